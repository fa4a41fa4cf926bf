import type { Node, QueryMatch } from '@vscode/tree-sitter-wasm';
import type { CodeLanguage } from './languages.js';
import { withTree } from './parser.js';
import type { CodePatterns } from './patterns/patterns.js';

const KINDS = ['function', 'class', 'call'] as const;
const ATTRIBUTES = new Set(['decorator', 'attribute_item']);
const STATEMENT_LISTS = new Set(['statement_block', 'block', 'statement_list', 'body_statement', 'block_body']);
const LONGEST_HEAD = 4000;

export interface CodeStatement {
  /** Without comments. */
  code: string;
  /** Without comments or the text of strings. */
  syntax: string;
}

/** A function, a class, or a call that takes a name and a function. */
export interface CodeBlock {
  kind: (typeof KINDS)[number];
  name: string;
  line: number;
  /** All that comes before the body, with attributes, and without comments or the text of strings. */
  head: string;
  /** The whole block, without comments. */
  code: string;
  statements: CodeStatement[];
  /** Comments and docstrings inside the block. */
  comments: string[];
  /** The comments right above the block. */
  documentation: string;
  /** The blocks around this one, outermost first. */
  parents: CodeBlock[];
}

export interface CodeOutline {
  blocks: CodeBlock[];
  /** The statements at the top level. */
  statements: CodeStatement[];
  /** The text of each string. */
  strings: Set<string>;
  /** Whether the file holds nothing but functions, the classes around them, imports and exports. */
  isOnlyFunctions: boolean;
}

interface Span {
  start: number;
  end: number;
}

const spanOf = (node: Node): Span => ({ start: node.startIndex, end: node.endIndex });
const childrenOf = (node: Node): Node[] => node.namedChildren.filter((child) => child !== null);
const unquote = (text: string): string => text.replace(/^(['"`])([^]*)\1$/, '$2');

/** Replaces spans with spaces, so that offsets stay the same. The spans come in the order of their starts. */
function blank(text: string, spans: Span[]): string {
  let result = '';
  for (const { start, end } of spans) {
    if (start >= result.length && end > start) result += text.slice(result.length, start) + ' '.repeat(end - start);
  }
  return result + text.slice(result.length);
}

function statementsOf(body: Node): Node[] {
  return STATEMENT_LISTS.has(body.type)
    ? childrenOf(body).flatMap((child) => (child.type === 'statement_list' ? childrenOf(child) : child))
    : [body];
}

/** Where a block starts, counting the decorators or attributes above it. */
function startOf(node: Node): number {
  let start = node.startIndex;
  for (let above = node.previousNamedSibling; above; above = above.previousNamedSibling) {
    if (ATTRIBUTES.has(above.type)) start = above.startIndex;
    else if (!above.isExtra) break;
  }
  return start;
}

function outlineOf(text: string, patterns: CodePatterns, root: Node, matches: QueryMatch[]): CodeOutline {
  const captured = matches.map(({ captures }) => new Map(captures.map(({ name, node }) => [name, node])));
  const spans = (name: string): Span[] =>
    captured
      .flatMap((nodes) => nodes.get(name) ?? [])
      .map(spanOf)
      .sort((a, b) => a.start - b.start);
  const comments = spans('comment');
  const strings = spans('string');
  const code = blank(text, comments);
  const syntax = blank(
    code,
    strings.map(({ start, end }) => ({ start: start + 1, end: end - 1 })),
  );
  const read = (nodes: Node[]): CodeStatement[] =>
    nodes
      .map(spanOf)
      .map(({ start, end }) => ({ code: code.slice(start, end).trim(), syntax: syntax.slice(start, end).trim() }))
      .filter((statement) => statement.code);

  const found = new Map<number, Span & { kind: CodeBlock['kind']; name: Node; body: Node | undefined }>();
  for (const nodes of captured) {
    for (const kind of KINDS) {
      const [node, name, body] = [nodes.get(kind), nodes.get('name'), nodes.get('body')];
      if (!node || !name || found.get(node.id)?.body) continue;
      found.set(node.id, {
        kind,
        name,
        body,
        end: node.endIndex,
        start: kind === 'call' ? node.startIndex : startOf(node),
      });
    }
  }

  let open: { block: CodeBlock; end: number }[] = [];
  const blocks = [...found.values()]
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .map(({ kind, name, body, start, end }) => {
      open = open.filter((outer) => outer.end >= end);
      const lineStart = text.lastIndexOf('\n', start) + 1;
      let codeEnd = lineStart;
      while (codeEnd > 0 && /\s/.test(code.charAt(codeEnd - 1))) codeEnd--;
      const block: CodeBlock = {
        kind,
        name: unquote(name.text),
        line: name.startPosition.row + 1,
        head: syntax.slice(start, Math.min(body?.startIndex ?? end, start + LONGEST_HEAD)),
        code: code.slice(start, end),
        statements: body ? read(statementsOf(body)) : [],
        comments: comments
          .filter((one) => one.start >= start && one.start < end)
          .map((one) => text.slice(one.start, one.end)),
        documentation: text.slice(codeEnd, lineStart).trim(),
        parents: open.map((outer) => outer.block),
      };
      open.push({ block, end });
      return block;
    });

  const isOnlyFunctions = (node: Node): boolean => {
    const block = found.get(node.id);
    if (block?.kind === 'function') return true;
    if (block?.kind === 'class' && block.body) return childrenOf(block.body).every(isOnlyFunctions);
    if (read([node]).every((statement) => patterns.boilerplate.test(statement.code))) return true;
    return patterns.wrappers.includes(node.type) && childrenOf(node).every(isOnlyFunctions);
  };

  return {
    blocks,
    statements: read(childrenOf(root)),
    strings: new Set(strings.map(({ start, end }) => unquote(code.slice(start, end)))),
    isOnlyFunctions: childrenOf(root).every(isOnlyFunctions),
  };
}

/** The blocks of a file as plain data, or nothing if it cannot be parsed. */
export async function readOutline(language: CodeLanguage, text: string): Promise<CodeOutline | undefined> {
  if (!text) return { blocks: [], statements: [], strings: new Set(), isOnlyFunctions: true };
  return withTree(language, text, (root, matches) => outlineOf(text, language.patterns, root, matches));
}
