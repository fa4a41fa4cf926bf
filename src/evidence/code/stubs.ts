import type { CodeBlock, CodeOutline } from './outline.js';
import type { CodePatterns } from './patterns/patterns.js';

/** A quick test on raw text: it may hold a stub. */
export const STUB_HINT = /\b(?:todo|fixme)\b|(?:not|un)[ _]?(?:yet )?implemented|implement me/i;

const TODO_COMMENT =
  /^[ \t/*#"'!]*(?:TODO|FIXME)\b(?!(?:\([^)]{0,40}\))?\W{0,4}(?:remove|delete|drop|deprecate|rename|move|consider|maybe|should we|do we)\b)/im;
const UNFINISHED =
  /\btodo\b|\bfixme\b|(?:not|un)[ _]?(?:yet )?implemented|\bimplement(?: me| this|ed in)\b|\bstub\b|\bplaceholder\b/i;
const TRIVIAL =
  /^(?:pass|\.\.\.|return|(?:return )?(?:(?:null|undefined|None|nil|true|false|True|False|0|""|''|\[\]|\{\}|\(\)|Ok\(\(\)\)|Promise\.resolve\(\))(?:, )?)+);?$/;
const OVERRIDDEN =
  /sub-?class|overrid|\babstract\b|(?:derived|child|concrete|base) class|must (?:be )?(?:implement|define)|should (?:be implemented|implement)/i;
const DELIBERATE =
  /unsupported\b|(?:not|n't|never|only) (?:be )?(?:support|available|applicable|needed|used|called|allowed)|\bno-?op\b|intentional|deliberate|on purpose|deprecated|\buse .* instead|platform|\b(?:on|for) (?:windows|linux|macos|darwin|wasm)/i;
const BASE_CLASS = /^_?(?:Base|Abstract)|(?:Base|Interface|Mixin|Protocol)$/;
const TEST_DOUBLE =
  /(?:^|_)(?:mock|fake|dummy|noop)|Mock|Fake|Dummy|No[oO]?p(?![a-z])|^_?(?:Stub|Null)[A-Z]|^_*not_?implemented|^unimplemented|^todo$|NotImplemented/i;
const PLATFORM_PATH = /[/_.-](?:windows|win32|linux|darwin|macos|unix|wasm|unsupported|other)[/.]/;

export interface StubBlock {
  block: CodeBlock;
  /** It is written the way that an abstract method is, and nothing says that it is unfinished. */
  mayBeAbstract: boolean;
}

function isPlaceholder({ statements, comments }: CodeBlock, patterns: CodePatterns): boolean {
  const [statement, ...rest] = statements;
  if (rest.length > 0) return false;
  if (!statement || TRIVIAL.test(statement.code)) return comments.some((comment) => TODO_COMMENT.test(comment));
  if (/\b(?:if|unless)\b/.test(statement.syntax)) return false;
  const message = /["'`][^]*["'`]/.exec(statement.code)?.[0];
  if (patterns.placeholder.test(statement.syntax)) {
    return message === undefined || statement.syntax.startsWith('todo!') || UNFINISHED.test(message);
  }
  return patterns.failure.test(statement.syntax) && UNFINISHED.test(message ?? '');
}

function isIntended(block: CodeBlock, patterns: CodePatterns): boolean {
  const words = [block.documentation, ...block.comments, ...block.statements.map(({ code }) => code)].join('\n');
  if (OVERRIDDEN.test(words) || DELIBERATE.test(words)) return true;
  if (
    [block, ...block.parents].some(
      ({ head, name }) => patterns.exempt.test(head) || patterns.test.test(head) || TEST_DOUBLE.test(name),
    )
  )
    return true;
  const owner = block.parents.at(-1);
  return (
    owner?.kind === 'class' &&
    (BASE_CLASS.test(owner.name) || OVERRIDDEN.test(owner.documentation + (owner.comments[0] ?? '')))
  );
}

/** The functions of a file whose body is only a placeholder for work that is still to be done. */
export function findStubs(outline: CodeOutline, patterns: CodePatterns): StubBlock[] {
  return outline.blocks
    .filter((block) => block.kind === 'function' && isPlaceholder(block, patterns) && !isIntended(block, patterns))
    .map((block) => ({
      block,
      mayBeAbstract:
        block.parents.at(-1)?.kind === 'class' &&
        block.statements.some(({ syntax }) => patterns.abstractStatement?.test(syntax)) &&
        !/\b(?:todo|fixme|yet)\b/i.test(block.code + block.comments.join('\n')),
    }));
}

/** Whether a file is built for some platforms only, where a function may be left out on purpose. */
export const isPlatformFile = (path: string, text: string, patterns: CodePatterns): boolean =>
  PLATFORM_PATH.test(path) || patterns.platformFile?.test(text) === true;
