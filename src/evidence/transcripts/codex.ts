import { TOKEN_KINDS, tokensOf, type Tokens } from '../../model/launch.js';
import { isMapping } from '../../util/schema.js';
import { SECOND } from '../../util/time.js';
import { wordSet } from '../../util/words.js';
import { readCall, readCommandEnd, readPatchEnd } from './codex-tools.js';
import type { SessionBuilder } from './session-builder.js';
import { amountOf, contentOf, fieldsOf, nameOf, textOf } from './json-values.js';
import type { Fields } from '../../text/parsed.js';

const LINES = wordSet(`
  session_meta turn_context response_item event_msg compacted token_usage_record world_state
  inter_agent_communication_metadata`);
/** Instructions and context that the CLI sends as user messages. */
const NO_PROMPT = /^\s*(?:<|# AGENTS\.md)/;
/** A forked session repeats its parent's history, with the old times or times this close to its own start. */
const INHERITED_WITHIN = SECOND;

function tokensIn(usage: unknown): Tokens | undefined {
  if (!isMapping(usage)) return undefined;
  const cacheRead = amountOf(usage.cached_input_tokens);
  const cacheWrite = amountOf(usage.cache_write_input_tokens);
  const input = Math.max(amountOf(usage.input_tokens) - cacheRead - cacheWrite, 0);
  return { input, cacheWrite, cacheWrite1h: 0, cacheRead, output: amountOf(usage.output_tokens) };
}

/** The total is cumulative, so only its growth counts. It may start from a parent's total, or reset to zero. */
function readUsage(builder: SessionBuilder, info: Fields, isInherited: boolean): void {
  const { session } = builder;
  const [before, total, last] = [session.total, tokensIn(info.total_token_usage), tokensIn(info.last_token_usage)];
  if (!total) return;
  session.total = total;
  if (isInherited) return;
  const first = before || session.inheritsUntil !== undefined ? (last ?? total) : total;
  const hasGrown = before && TOKEN_KINDS.every((kind) => total[kind] >= before[kind]);
  builder.addUsage(session.model ?? 'unknown', hasGrown ? tokensOf((kind) => total[kind] - before[kind]) : first);
}

function codeOf(error: unknown): string {
  const info = fieldsOf(error).codex_error_info;
  return nameOf(isMapping(info) ? Object.keys(info)[0] : info) ?? 'unknown';
}

function readEvent(builder: SessionBuilder, event: Fields): void {
  const item = fieldsOf(event.item);
  const { errors, workedAt = 0 } = builder.session.turns.at(-1) ?? {};
  switch (event.type) {
    case 'agent_message':
      builder.answer(textOf(event.message));
      break;
    case 'patch_apply_end':
      readPatchEnd(builder, nameOf(event.call_id) ?? '', event.success === true, event.changes);
      break;
    case 'item_completed':
      if (item.type === 'FileChange')
        readPatchEnd(builder, nameOf(item.id) ?? '', item.status === 'completed', item.changes);
      else if (item.type === 'CommandExecution')
        readCommandEnd(builder, item, amountOf(event.started_at_ms) || undefined);
      break;
    case 'error':
      builder.error(codeOf(event));
      break;
    case 'task_complete':
    case 'turn_complete': {
      // The error may have been an event of its own just before, and older versions do not repeat it here.
      const isRecorded = errors?.some(({ at }) => at >= workedAt);
      if (!isRecorded && event.error) builder.error(codeOf(event.error));
      else if (!isRecorded) builder.answer(textOf(event.last_agent_message));
      builder.end();
      break;
    }
    case 'turn_aborted':
      builder.end();
  }
}

function readMeta(builder: SessionBuilder, meta: Fields): void {
  const { session } = builder;
  const { subagent } = fieldsOf(meta.source);
  const spawn = fieldsOf(fieldsOf(subagent).thread_spawn);
  session.id = nameOf(meta.id) ?? '';
  session.isHeadless = meta.source === 'exec' || meta.originator === 'codex_exec';
  session.isSubagent = subagent !== undefined;
  session.parent = nameOf(spawn.parent_thread_id ?? meta.parent_thread_id);
  session.type = nameOf(meta.agent_role ?? spawn.agent_role ?? subagent);
  if (meta.forked_from_id ?? session.parent) session.inheritsUntil = builder.at + INHERITED_WITHIN;
  session.ownFrom = amountOf(meta.subagent_history_start_ordinal) || undefined;
  builder.folder(textOf(meta.cwd));
}

function promptIn({ type, role, content, message }: Fields): string | undefined {
  if (type === 'task_started' || type === 'turn_started') return '';
  const text = type === 'user_message' ? textOf(message) : role === 'user' ? contentOf(content) : undefined;
  return type === 'message' && NO_PROMPT.test(text ?? '') ? undefined : text;
}

/** Reads one line of a Codex rollout. False if it is of no known type. */
export function readCodexLine(builder: SessionBuilder, line: Fields): boolean {
  const { session } = builder;
  const { type, payload } = line;
  if (typeof type !== 'string' || !LINES.has(type) || !isMapping(payload)) return false;
  session.cli ??= 'codex';
  builder.time(line.timestamp);
  const isInherited =
    session.ownFrom !== undefined && typeof line.ordinal === 'number'
      ? line.ordinal < session.ownFrom
      : builder.at <= (session.inheritsUntil ?? -Infinity);
  const prompt = promptIn(payload);
  if (type === 'session_meta') {
    if (session.id === undefined) readMeta(builder, payload);
  } else if (type === 'turn_context') {
    session.model = nameOf(payload.model) ?? session.model;
    builder.folder(textOf(payload.cwd));
  } else if (prompt !== undefined) {
    if (isInherited && session.ownFrom !== undefined) return true;
    if (isInherited) session.turns = [];
    builder.prompt(prompt);
    if (session.id) builder.turn.key = `${session.id} ${builder.turn.line} ${builder.turn.startedAt}`;
  } else if (payload.type === 'token_count') readUsage(builder, fieldsOf(payload.info), isInherited);
  else if (isInherited) return true;
  else if (payload.type === 'message' && payload.role === 'assistant') builder.answer(contentOf(payload.content));
  else if (type === 'response_item') readCall(builder, payload);
  else if (type === 'event_msg') readEvent(builder, payload);
  return true;
}
