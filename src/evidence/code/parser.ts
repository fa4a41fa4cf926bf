import { createRequire } from 'node:module';
import type * as TreeSitter from '@vscode/tree-sitter-wasm';
import { yieldIfBusy } from '../../util/yield.js';
import type { CodeLanguage } from './languages.js';

const LONGEST_PARSED = 512 * 1024;
/** The time of a query grows with the square of the depth. */
const DEEPEST_MATCH = 200;

interface Grammar {
  parser: TreeSitter.Parser;
  query: TreeSitter.Query;
}

let library: Promise<typeof TreeSitter.default> | undefined;
const grammars = new Map<string, Promise<Grammar>>();

async function loadLibrary(): Promise<typeof TreeSitter.default> {
  const { default: loaded } = await import('@vscode/tree-sitter-wasm');
  await loaded.Parser.init();
  return loaded;
}

async function loadGrammar({ grammar, patterns }: CodeLanguage): Promise<Grammar> {
  const { Language, Parser, Query } = await (library ??= loadLibrary());
  const file = createRequire(import.meta.url).resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`);
  const language = await Language.load(file);
  return { parser: new Parser().setLanguage(language), query: new Query(language, patterns.query) };
}

/**
 * Calls `read` with the syntax tree of a text and the matches of the language's query. The tree is freed afterwards,
 * so `read` must not keep nodes. Returns nothing for a text that is too long or has a syntax error.
 */
export async function withTree<Result>(
  language: CodeLanguage,
  text: string,
  read: (root: TreeSitter.Node, matches: TreeSitter.QueryMatch[]) => Result,
): Promise<Result | undefined> {
  if (text.length > LONGEST_PARSED) return undefined;
  const loading = grammars.get(language.grammar) ?? loadGrammar(language);
  grammars.set(language.grammar, loading);
  const { parser, query } = await loading;
  await yieldIfBusy();
  // Recovering from errors is the slow part of parsing, so it stops at the first.
  const tree = parser.parse(text, null, { progressCallback: ({ hasError }) => hasError });
  try {
    return tree && !tree.rootNode.hasError
      ? read(tree.rootNode, query.matches(tree.rootNode, { maxStartDepth: DEEPEST_MATCH }))
      : undefined;
  } finally {
    tree?.delete();
    parser.reset();
  }
}
