import { isDeepStrictEqual } from 'node:util';
import {
  Composer,
  Lexer,
  Parser,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  type CST,
  type ParsedNode,
  type YAMLMap,
} from 'yaml';
import { isMapping } from '../../util/schema.js';
import { shorten, lineAt, refuse, type Fields, type Parsed } from '../parsed.js';
import { givenTwice, noteRepeats, type RepeatedKey } from './repeated-keys.js';
import { setAsidePlainLines } from './yaml-plain.js';
import { repairYaml } from './yaml-repair.js';

const DEEPEST = 100;
const PROBE = 16_000;
const MOST_ALIASED_VALUES = 100_000;
const NULL = /^(?:~|null|Null|NULL|)$/;
// The package compares each key with every earlier one, so duplicates are found here instead.
const OPTIONS = { schema: 'failsafe', uniqueKeys: false } as const;

class YamlError extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

export interface YamlOptions {
  /** The file's line on which the text starts. */
  firstLine?: number;
  /** A key given twice with different values keeps the last, and is noted for `repeatAt`. Otherwise it is an error. */
  lenient?: boolean;
  /** `title: [a, b]` is a list, as in a layout's `fields`. Otherwise it is text, as `title: [WIP]` is meant. */
  titleMayBeList?: boolean;
}

/** Reads a YAML mapping whose scalars keep their spelling. */
export function parseYaml(text: string, options: YamlOptions = {}): Parsed<{ fields: Fields }> {
  const plain = setAsidePlainLines(text);
  if (plain) {
    const rest = parseAll(plain.rest, { titleMayBeList: options.titleMayBeList });
    const fields: Fields = {};
    for (const [key, value] of rest.ok ? plain.entries : []) {
      if (value !== undefined) fields[key] = value;
      else if (rest.ok && Object.hasOwn(rest.fields, key)) fields[key] = rest.fields[key];
    }
    if (Object.keys(fields).length === plain.entries.size) return { ok: true, fields };
  }
  // Errors and repeated keys are reported from the whole text, so that their line numbers are right.
  return parseAll(text, options);
}

function parseAll(text: string, { firstLine = 1, lenient, titleMayBeList }: YamlOptions): Parsed<{ fields: Fields }> {
  if (text === '') return { ok: true, fields: {} };
  const yaml = repairYaml(text, titleMayBeList);
  const lineOf = (offset: number): number => firstLine - 1 + lineAt(yaml, offset);
  const reader = (): ValueReader => new ValueReader(lenient ? lineOf : undefined);
  // The yaml package creates an Error for each problem, and their stack traces dominate the cost of a bad file.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    if (yaml.length > 2 * PROBE) probe(yaml.slice(0, PROBE), reader());
    const root = compose(yaml);
    if (!root) return { ok: true, fields: {} };
    if (!isMap(root)) return refuse('it is not a YAML mapping of keys and values');
    return { ok: true, fields: reader().of(root) as Fields };
  } catch (error) {
    if (!(error instanceof YamlError)) return refuse('it is not valid YAML');
    return refuse(`${error.message} (line ${lineOf(error.offset)})`);
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** The parser reports nothing until it has read a whole document, so the opening of a long one is tried first. */
function probe(opening: string, reader: ValueReader): void {
  try {
    reader.of(compose(opening) ?? null);
  } catch (error) {
    // An error near the end may be caused by the cut.
    if (error instanceof YamlError && error.offset < PROBE / 2) throw error;
  }
}

function compose(yaml: string): ParsedNode | undefined {
  let root: ParsedNode | undefined;
  for (const { contents, errors } of new Composer(OPTIONS).compose(tokens(yaml))) {
    const [error] = errors;
    if (error) throw invalid(error.message, error.pos[0]);
    if (!contents || (isScalar(contents) && NULL.test(contents.source))) continue;
    if (root) throw new YamlError('it holds more than one YAML document', contents.range[0]);
    root = contents;
  }
  return root;
}

/** Drives the parser by hand, to stop before deep nesting exhausts the stack. */
function* tokens(yaml: string): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(yaml)) {
    for (const token of parser.next(lexeme)) {
      if (token.type === 'error') throw invalid(token.message, token.offset);
      yield token;
    }
    if (parser.stack.length > DEEPEST) throw new YamlError(`it is nested over ${DEEPEST} levels deep`, parser.offset);
  }
  yield* parser.end();
}

function invalid(message: string, offset: number): YamlError {
  const detail = shorten(message.replace(/\s+/g, ' '), 100);
  return new YamlError(`it is not valid YAML: ${detail.charAt(0).toLowerCase()}${detail.slice(1)}`, offset);
}

/** Turns nodes into plain values, counting what aliases would expand to without expanding them. */
class ValueReader {
  private readonly anchors = new Map<string, { value: unknown; size: number }>();
  private size = 0;
  private aliased = 0;

  /** With `lineOf`, repeated keys are noted and not refused. */
  constructor(private readonly lineOf?: (offset: number) => number) {}

  of(node: ParsedNode | null): unknown {
    if (!node) return null;
    if (isAlias(node)) return this.resolveAlias(node.source, node.range[0]);
    const before = this.size++;
    let value: unknown;
    if (isScalar(node)) value = node.type === 'PLAIN' && NULL.test(node.source) ? null : node.source;
    else if (isSeq(node)) value = node.items.map((item) => this.of(item));
    else value = this.mapping(node);
    if (node.anchor) this.anchors.set(node.anchor, { value, size: this.size - before });
    return value;
  }

  private resolveAlias(name: string, offset: number): unknown {
    const anchor = this.anchors.get(name);
    if (!anchor) throw new YamlError(`the alias *${shorten(name, 60)} refers to nothing before it`, offset);
    this.size += anchor.size;
    this.aliased += anchor.size;
    if (this.aliased > MOST_ALIASED_VALUES) throw new YamlError('its aliases expand to too many values', offset);
    return anchor.value;
  }

  private mapping(node: YAMLMap.Parsed): Fields {
    const own = new Map<string, unknown>();
    const merged: [string, unknown][][] = [];
    const repeats = new Map<string, RepeatedKey>();
    for (const pair of node.items) {
      const offset = pair.key.range[0];
      const read = this.of(pair.key);
      const key = isScalar(pair.key) ? pair.key.source : read;
      if (typeof key !== 'string') throw new YamlError('it has a key that is not plain text', offset);
      const value = this.of(pair.value);
      const bases = key === '<<' ? [value].flat() : [];
      if (bases.length > 0 && bases.every(isMapping)) {
        for (const base of bases) merged.push(Object.entries(base));
        continue;
      }
      if (own.has(key) && !repeats.has(key) && !isDeepStrictEqual(own.get(key), value)) {
        const { lineOf } = this;
        if (!lineOf) throw new YamlError(givenTwice(key), offset);
        // Counting lines is slow in a long file, and most repeats are never reported.
        repeats.set(key, { key, line: () => lineOf(offset) });
      }
      own.set(key, value);
    }
    for (const [key, value] of merged.flat()) if (!own.has(key)) own.set(key, value);
    const fields = Object.fromEntries(own);
    noteRepeats(fields, [...repeats.values()]);
    return fields;
  }
}
