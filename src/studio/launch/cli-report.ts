import { stripVTControlCharacters } from 'node:util';
import { readBefore, statIfThere } from '../../util/files.js';
import { PathMapper, userPath } from '../../evidence/transcripts/path-mapper.js';
import { namesInPrompt } from '../../evidence/transcripts/name-digests.js';
import { listSources } from '../../evidence/transcripts/list-files.js';
import { readTranscript } from '../../evidence/transcripts/transcript.js';
import { fieldsOf, nameOf, parseFields, textOf } from '../../evidence/transcripts/json-values.js';
import type { Fields } from '../../text/parsed.js';
import { MTIME_SLACK } from '../../util/time.js';
import { truncate } from '../../util/words.js';
import type { Studio } from '../studio.js';
import { roleOf } from '../settings.js';
import { TAIL } from './output-file.js';
import type { LaunchExit, Order } from './records.js';

const BY_STATUS: Record<string, string> = { 429: 'rate_limit', 503: 'overloaded', 529: 'overloaded' };

/** The code of an error to which the CLI gave none. */
export const UNKNOWN = 'unknown';

/** What an agent's CLI said about how a launch ended. */
export interface CliReport {
  error?: { code: string; message?: string };
  /** The tool calls that it did not allow. */
  denied?: string[];
  /** The last line of its output that says something. */
  lastLine?: string;
}

export const tailOf = (file: string, length = TAIL): string =>
  readBefore(file, statIfThere(file)?.size ?? 0, length).toString();

/** The JSON object with which the output ends, on one line or several. */
const lastObject = (output: string): Fields | undefined => parseFields(output.slice(output.lastIndexOf('\n{') + 1));

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** Only a field that holds a code gives one. Words such as "overloaded" in a message could be the agent's own. */
function errorIn(result: Fields = {}, hasFailed = false): CliReport['error'] {
  const subtype = result.type === 'result' ? nameOf(result.subtype)?.match(/^error.*/)?.[0] : undefined;
  const isFailedResult = result.is_error === true || subtype !== undefined;
  // After a clean exit, an `error` may be part of the answer.
  const error = hasFailed ? result.error : undefined;
  if (!isFailedResult && !error) return undefined;
  const { code, type, message } = fieldsOf(error);
  const status = isFailedResult ? result.api_error_status : code;
  const named = [code, type, subtype].map(nameOf).find((name) => name !== undefined && !/^error$/i.test(name));
  const said = [message, error, ...listOf(result.errors), result.result].map(textOf).find((text) => text?.trim());
  return {
    code: typeof status === 'number' && status >= 400 ? (BY_STATUS[status] ?? `http_${status}`) : (named ?? UNKNOWN),
    message: said && truncate(said),
  };
}

function deniedIn(result: Fields | undefined): string[] {
  const calls = listOf(result?.permission_denials).map((denial) => {
    const { tool_name: tool, tool_input: input } = fieldsOf(denial);
    const target = textOf(fieldsOf(input).command ?? fieldsOf(input).file_path);
    return `${nameOf(tool) ?? 'a tool'}${target ? ` (${truncate(target, 80)})` : ''}`;
  });
  return [...new Set(calls)].slice(0, 3);
}

/** Skips what follows the message in a stack trace. */
function lastLineOf(output: string): string | undefined {
  const lines = stripVTControlCharacters(output.slice(-8192)).split('\n');
  const last = lines.findLast((line) => /\p{L}/u.test(line) && !/^\s+at |^Node\.js v\d/.test(line));
  return last && truncate(last);
}

/** The error code that ended this launch's session, from a Claude Code transcript or a Codex rollout. */
async function codeInSession(folder: string, { id, at, cwd }: Order): Promise<string | undefined> {
  const [name = ''] = namesInPrompt(id);
  const { sources } = await listSources([folder]);
  const how = { pathMapper: new PathMapper(cwd, []), readOnly: [], basis: '', onChunk: () => undefined };
  for (const source of sources.filter(({ time }) => time >= Date.parse(at) - MTIME_SLACK)) {
    const session = (await readTranscript(source, undefined, how).catch(() => undefined))?.session;
    if (!session?.turns.some(({ named }) => named.includes(name)) || session.isSubagent) continue;
    const { errors = [], workedAt = 0 } = session.turns.at(-1) ?? {};
    return errors.findLast((error) => error.at >= workedAt)?.code;
  }
  return undefined;
}

export async function cliReportOf(
  { root, settings, launches }: Studio,
  order: Order,
  exit: LaunchExit,
): Promise<CliReport> {
  if (exit.how !== 'exited') return {};
  const sessions = roleOf(settings, order.role)?.sessions;
  const recorded = sessions === undefined ? undefined : await codeInSession(userPath(root, sessions), order);
  const [stdout = '', stderr = ''] = ['stdout', 'stderr'].map((name) => tailOf(launches.path(order, name)));
  const result = lastObject(stdout);
  const printed = [result, lastObject(stderr)].flatMap((object) => errorIn(object, exit.code !== 0) ?? []);
  const codes = [recorded ?? [], printed.map(({ code }) => code)].flat();
  const code = codes.find((one) => one !== UNKNOWN) ?? codes[0];
  return {
    error: code === undefined ? undefined : { code, message: printed.find(({ message }) => message)?.message },
    denied: deniedIn(result),
    lastLine: lastLineOf(stderr) ?? lastLineOf(stdout),
  };
}
