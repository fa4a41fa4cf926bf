import { readBefore, statIfThere } from '../../util/files.js';
import { PathMapper, userPath } from '../../evidence/transcripts/path-mapper.js';
import { namesInPrompt } from '../../evidence/transcripts/name-digests.js';
import { listSources } from '../../evidence/transcripts/list-files.js';
import { readTranscript } from '../../evidence/transcripts/transcript.js';
import { fieldsOf, nameOf, parseFields } from '../../evidence/transcripts/json-values.js';
import type { Fields } from '../../text/parsed.js';
import { MTIME_SLACK } from '../../util/time.js';
import type { Studio } from '../studio.js';
import { roleOf } from '../settings.js';
import type { LaunchExit, Order } from './records.js';

const TAIL_BYTES = 1 << 16;
const BY_STATUS: Record<string, string> = { 429: 'rate_limit', 503: 'overloaded', 529: 'overloaded' };

export const tailOf = (file: string): string => readBefore(file, statIfThere(file)?.size ?? 0, TAIL_BYTES).toString();

/** The JSON object with which the output ends, on one line or several. */
const lastObject = (output: string): Fields | undefined => parseFields(output.slice(output.lastIndexOf('\n{') + 1));

/** Only a field that holds a code counts. Words such as "overloaded" in a message could be the agent's own. */
function codeIn(result: Fields | undefined, hasFailed: boolean): string | undefined {
  // After a clean exit, an `error` may be part of the answer.
  const { code, type } = fieldsOf(hasFailed && result?.error);
  const status = result?.is_error === true ? result.api_error_status : code;
  if (typeof status === 'number' && status >= 400) return BY_STATUS[status] ?? `http_${status}`;
  return nameOf(code) ?? nameOf(type) ?? (result?.is_error === true ? 'unknown' : undefined);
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

/** The code that the CLI itself gave for the error that ended a launch, if it gave one. */
export async function errorCodeOf(
  { root, settings, launches }: Studio,
  order: Order,
  exit: LaunchExit,
): Promise<string | undefined> {
  if (exit.how !== 'exited') return undefined;
  const sessions = roleOf(settings, order.role)?.sessions;
  const recorded = sessions === undefined ? undefined : await codeInSession(userPath(root, sessions), order);
  const printed = (name: string): string | undefined =>
    codeIn(lastObject(tailOf(launches.path(order, name))), exit.code !== 0);
  return recorded ?? printed('stdout') ?? printed('stderr');
}
