import { TOKEN_KINDS, tokensOf, type Tokens } from '../../model/launch.js';
import { isMapping } from '../../util/schema.js';
import { SECOND } from '../../util/time.js';
import { changesInPatch, compareDiff } from './edits.js';
import { HARMLESS, UNKNOWN, WAITS, type CallEffect } from './effect.js';
import { wordSet } from '../../util/words.js';
import { effectOfShell } from './shell.js';
import type { CallOutcome, SessionBuilder } from './session-builder.js';
import { amountOf, contentOf, fieldsOf, nameOf, parseFields, textOf, textsOf } from './json-values.js';
import type { Fields } from '../../text/parsed.js';

const LINES = wordSet('session_meta turn_context response_item event_msg compacted token_usage_record');
const SHELLS = wordSet('shell shell_command exec_command container.exec local_shell');
const HARMLESS_TOOLS = wordSet(`
  update_plan view_image read_file list_dir grep_files web_search request_user_input close_agent list_mcp_resources
  list_mcp_resource_templates read_mcp_resource`);
const HARMLESS_ITEMS = wordSet('web_search_call tool_search_call');
/** Instructions and context that the CLI sends as user messages. */
const NO_PROMPT = /^\s*(?:<|# AGENTS\.md)/;
/** A forked session repeats its parent's history, with the old times or times this close to its own start. */
const INHERITED_WITHIN = SECOND;

function effectOf(tool: string, input: Fields, readOnly: readonly string[]): CallEffect {
  if (HARMLESS_TOOLS.has(tool) || readOnly.includes(tool)) return HARMLESS;
  if (tool === 'wait' || tool === 'wait_agent' || (tool === 'write_stdin' && !input.chars)) return WAITS;
  if (tool === 'spawn_agent') return { delegates: '' };
  const changes = tool === 'apply_patch' ? changesInPatch(textOf(input.input) ?? '') : [];
  if (changes.length > 0) return { changes };
  const command = input.cmd ?? input.command;
  if (!SHELLS.has(tool) || !(typeof command === 'string' || Array.isArray(command))) return UNKNOWN;
  return effectOfShell(textOf(command) ?? textsOf(command), readOnly);
}

/** A result has no flag for failure: each version of the CLI words it differently. */
function readResult(builder: SessionBuilder, id: string, raw: string): void {
  const wrapped = raw.startsWith('{"output"') ? parseFields(raw) : undefined;
  const text = textOf(wrapped?.output) ?? raw;
  const start = wrapped ? null : /^Output:\n/m.exec(text.slice(0, 400));
  const header = text.slice(0, start?.index ?? 200);
  const code =
    fieldsOf(wrapped?.metadata).exit_code ?? /^(?:Exit code:|Process exited with code) (-?\d+)/m.exec(header)?.[1];
  let outcome: CallOutcome = 'unsure';
  if (typeof code === 'number' || typeof code === 'string') outcome = Number(code) === 0 ? 'succeeded' : 'failed';
  else if (/^(?:Success\b|\{"agent_id")/.test(text)) outcome = 'succeeded';
  else if (/^(?:apply_patch verification failed|patch rejected|failed to parse)/i.test(text)) outcome = 'failed';
  builder.result(id, outcome, () => text.slice(start ? start.index + start[0].length : 0));
}

function readItem(builder: SessionBuilder, item: Fields): void {
  const type = textOf(item.type) ?? '';
  const id = nameOf(item.call_id ?? item.id) ?? '';
  if (type === 'message' && item.role === 'assistant') builder.answer(contentOf(item.content));
  else if (type.endsWith('_call_output'))
    readResult(builder, id, contentOf(fieldsOf(item.output).content ?? item.output));
  else if (type.endsWith('_call') && !HARMLESS_ITEMS.has(type)) {
    const given = item.arguments ?? item.action ?? { input: item.input };
    const input = fieldsOf(typeof given === 'string' ? parseFields(given) : given);
    const effect = effectOf(textOf(item.name) ?? type.replace(/_call$/, ''), input, builder.readOnly);
    builder.call(id, effect, textOf(input.workdir ?? input.working_directory));
  }
}

function tokensIn(usage: unknown): Tokens | undefined {
  if (!isMapping(usage)) return undefined;
  const cacheRead = amountOf(usage.cached_input_tokens);
  const input = Math.max(amountOf(usage.input_tokens) - cacheRead, 0);
  return { input, cacheWrite: 0, cacheRead, output: amountOf(usage.output_tokens) };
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

/** A patch applied from inside another tool shows only in the event that ends it. */
function readPatchEnd(builder: SessionBuilder, id: string, succeeded: boolean, changes: unknown): void {
  if (builder.pendingCall(id)?.unknown !== true && builder.pendingCall(id)) {
    builder.result(id, succeeded ? 'succeeded' : 'failed');
    return;
  }
  for (const [path, change] of Object.entries(succeeded ? fieldsOf(changes) : {})) {
    const { type, unified_diff: diff } = fieldsOf(change);
    const lines = (textOf(diff) ?? '').split('\n').filter((line) => !/^(?:---|\+\+\+) /.test(line));
    const kind = type === 'add' ? 'created' : type === 'delete' ? 'removed' : 'edited';
    builder.write({ path, kind, ...(type === 'update' ? compareDiff(path, lines) : {}) });
  }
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
  session.parent = nameOf(spawn.parent_thread_id);
  session.type = nameOf(meta.agent_role ?? spawn.agent_role ?? subagent);
  if (meta.forked_from_id ?? session.parent) session.inheritsUntil = builder.at + INHERITED_WITHIN;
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
  const isInherited = builder.at <= (session.inheritsUntil ?? -Infinity);
  const prompt = promptIn(payload);
  if (type === 'session_meta') {
    if (session.id === undefined) readMeta(builder, payload);
  } else if (type === 'turn_context') {
    session.model = nameOf(payload.model) ?? session.model;
    builder.folder(textOf(payload.cwd));
  } else if (prompt !== undefined) {
    if (isInherited) session.turns = [];
    builder.prompt(prompt);
    if (session.id) builder.turn.key = `${session.id} ${builder.turn.line} ${builder.turn.startedAt}`;
  } else if (payload.type === 'token_count') readUsage(builder, fieldsOf(payload.info), isInherited);
  else if (isInherited) return true;
  else if (type === 'response_item') readItem(builder, payload);
  else if (type === 'event_msg') readEvent(builder, payload);
  return true;
}
