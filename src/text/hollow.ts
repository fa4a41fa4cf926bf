import { baseName, isProse } from './file-kind.js';
import { NAMES_A_TEMPLATE, TEMPLATES, anywhere } from './hollow/cues.js';
import { hollowDocument } from './hollow/document.js';
import { hollowHtml, isHtml } from './hollow/html.js';
import { REASONS, type Reason } from './hollow/reasons.js';
import { hollowSource } from './hollow/source-code.js';
import { isErrorResponse, isStackTrace } from './hollow/stubs.js';

const MARKER_NAME =
  /^(?:__init__\.pyi?|py\.typed|\.(?:git|hg)?keep(?:me)?|\.nojekyll|\.nomedia|\.hushlogin|\.npmignore|\.gdignore|\.metadata_never_index|\.watchmanconfig|_success)$/;
const EMPTY_SAMPLE =
  /(?:^|[/\\])(?:tests?|specs?|_*fixtures?_*|testdata)[/\\](?:[^/\\]+[/\\])?(?:empty|blank)[^/\\]*$/i;
const MARKER_WORD = /^\.(?:empty|placeholder)$|\.(?:keep|done|ok|flag|marker|stamp|touch|sentinel)$/;
const TEMPLATE_NAME = anywhere(NAMES_A_TEMPLATE);
const TEMPLATE_FOLDER = /(?:^|\/)(?:_layouts|_includes|partials|archetypes|snippets)\//i;
const SLOTS_EXPECTED = anywhere([...TEMPLATES, '(?:^|/)prompts/']);
const FIXTURE_PATH = /(?:^|\/)(?:_*fixtures?_*|testdata|__snapshots__|__mocks__)\//i;

/** File names for which each reason is expected, such as an outline with only headings. */
const EXPECTED: Partial<Record<Reason, RegExp>> = {
  headings: /outline|agenda|(?<![a-z])toc(?![a-z])|headings|headlines|titles|^_index\.|大[綱纲]|目次/,
  frontMatter: /^_index\./,
  placeholder: /placeholder|lorem|^loading\./,
  note: /todo|tasks|backlog/,
  error: /error.*\.json$|\.(?:log|err)$/,
  crash: /error|stderr|trace|crash|repro|failure|^[45]\d\d\.|\.(?:log|err)$/,
  waiting: /\.log$|loading|waiting/,
};

/** Whether a file is meant to be empty, as `__init__.py` and `.gitkeep` are. */
export function emptyByConvention(path: string): boolean {
  const name = baseName(path);
  return MARKER_NAME.test(name) || MARKER_WORD.test(name) || EMPTY_SAMPLE.test(path);
}

/** Why a file has no real content, as a phrase that follows its name. Undefined if it has some. */
export function hollowness(text: string, path: string): string | undefined {
  if (emptyByConvention(path)) return undefined;
  if (!/[^\s\p{Cc}\p{Cf}]/u.test(text)) return REASONS.empty;
  const reason = reasonFor(text, path);
  return reason && !isExpected(reason, path.replaceAll('\\', '/')) ? REASONS[reason] : undefined;
}

function reasonFor(text: string, path: string): Reason | undefined {
  if (isErrorResponse(text)) return 'error';
  if (isStackTrace(text)) return 'crash';
  if (isProse(path)) return hollowDocument(text);
  return hollowSource(text) ?? (isHtml(path) ? hollowHtml(text) : undefined);
}

function isExpected(reason: Reason, path: string): boolean {
  if (FIXTURE_PATH.test(path) || EXPECTED[reason]?.test(baseName(path))) return true;
  if (reason === 'error' || reason === 'crash' || reason === 'waiting') return false;
  if (TEMPLATE_FOLDER.test(path) || (reason === 'template' && SLOTS_EXPECTED.test(path))) return true;
  return path.split(/[/.]/).some((name) => TEMPLATE_NAME.test(name));
}
