// Codex's tool calls and their results, whether the model calls a tool itself or from a script.
import { unescape } from 'node:querystring';
import type { Fields } from '../../text/parsed.js';
import { wordSet } from '../../util/words.js';
import { changesInPatch, compareDiff } from './edits.js';
import { HARMLESS, UNKNOWN, WAITS, type CallEffect } from './effect.js';
import { contentOf, fieldsOf, nameOf, parseFields, textOf, textsOf } from './json-values.js';
import type { CallOutcome, SessionBuilder } from './session-builder.js';
import { effectOfShell } from './shell.js';

const SHELLS = wordSet('shell shell_command exec_command container.exec local_shell');
const HARMLESS_TOOLS = wordSet(`
  update_plan view_image read_file list_dir grep_files web_search request_user_input close_agent list_agents send_message
  list_mcp_resources list_mcp_resource_templates read_mcp_resource`);
const HARMLESS_ITEMS = wordSet('web_search_call tool_search_call');
const CALLS_REMEMBERED = 64;
/** A tool's name and the start of its arguments. With no name, the script picks a tool in some other way. */
const SCRIPT_CALL = /\btools(?:\.(\w+)(?=\(([^)]{0,200}))|\[|\.\w)/g;
const TYPES_TEXT = /\bchars["']?\s*:(?!\s*(?:""|''))/;

const commandIn = (value: unknown): string | string[] | undefined =>
  Array.isArray(value) ? textsOf(value) : textOf(value);

function effectOf(tool: string, input: Fields, readOnly: readonly string[]): CallEffect {
  if (HARMLESS_TOOLS.has(tool) || readOnly.includes(tool)) return HARMLESS;
  if (tool === 'wait' || tool === 'wait_agent' || (tool === 'write_stdin' && !input.chars)) return WAITS;
  if (tool === 'spawn_agent') return { delegates: '' };
  const changes = tool === 'apply_patch' ? changesInPatch(textOf(input.input) ?? '') : [];
  if (changes.length > 0) return { changes };
  const command = commandIn(input.cmd ?? input.command);
  return SHELLS.has(tool) && command !== undefined ? effectOfShell(command, readOnly) : UNKNOWN;
}

/** What a script does besides its commands and patches, each of which is reported as an item when it ends. */
function effectOfScript(script: string, readOnly: readonly string[]): CallEffect {
  const effect = { unknown: false, waits: false, stepwise: true, unreported: 0 };
  for (const [, tool = '', args = ''] of script.matchAll(SCRIPT_CALL)) {
    if (SHELLS.has(tool) || tool === 'apply_patch') {
      effect.unreported++;
      continue;
    }
    const { unknown, delegates, waits } = effectOf(tool, { chars: TYPES_TEXT.test(args) }, readOnly);
    effect.unknown ||= unknown === true || delegates !== undefined;
    effect.waits ||= waits === true;
  }
  return effect;
}

/** A result has no flag for failure: each version of the CLI words it differently. */
function readResult(builder: SessionBuilder, id: string, raw: string): void {
  const effect = builder.pendingCall(id);
  if (effect?.unreported !== undefined) {
    // A command that outlives its script may be doing anything.
    effect.unknown ||= effect.unreported > 0;
    if (effect.unreported > 0) builder.steps?.note('change');
    builder.result(id, raw.startsWith('Script failed') ? 'failed' : 'succeeded', () => '');
    return;
  }
  const wrapped = raw.startsWith('{"output"') ? parseFields(raw) : undefined;
  const text = textOf(wrapped?.output) ?? raw;
  const start = wrapped ? null : /^Output:\n/m.exec(text.slice(0, 400));
  const header = text.slice(0, start?.index ?? 200);
  const code =
    fieldsOf(wrapped?.metadata).exit_code ?? /^(?:Exit code:|Process exited with code) (-?\d+)/m.exec(header)?.[1];
  let outcome: CallOutcome = 'unsure';
  if (typeof code === 'number' || typeof code === 'string') outcome = Number(code) === 0 ? 'succeeded' : 'failed';
  else if (/^(?:Success\b|\{\s*"(?:agent_id|task_name)")/.test(text)) outcome = 'succeeded';
  else if (/^(?:apply_patch verification failed|patch rejected|failed to parse)/i.test(text)) outcome = 'failed';
  const output = text.slice(start ? start.index + start[0].length : 0);
  if (effect?.delegates !== undefined) builder.steps?.note('background');
  if (effect && code !== undefined) builder.steps?.exit(id, Number(code), output);
  builder.result(id, outcome, () => output);
}

/** Reads a `response_item` if it is a call or the output of one. */
export function readCall(builder: SessionBuilder, item: Fields): void {
  const type = textOf(item.type) ?? '';
  const id = nameOf(item.call_id ?? item.id) ?? '';
  if (type.endsWith('_call_output')) readResult(builder, id, contentOf(fieldsOf(item.output).content ?? item.output));
  if (!type.endsWith('_call') || HARMLESS_ITEMS.has(type)) return;
  const tool = textOf(item.name) ?? type.replace(/_call$/, '');
  const script = tool === 'exec' ? textOf(item.input) : undefined;
  const given = item.arguments ?? item.action ?? { input: item.input };
  const input = fieldsOf(typeof given === 'string' ? parseFields(given) : given);
  const { readOnly, session } = builder;
  const effect = script === undefined ? effectOf(tool, input, readOnly) : effectOfScript(script, readOnly);
  if ((session.called ??= []).push(id) > CALLS_REMEMBERED) session.called.shift();
  builder.call(id, effect, textOf(input.workdir ?? input.working_directory));
}

/** Counts an item against the script that is running. The script is one call, however many items it gives. */
function takeFromScript({ session }: SessionBuilder): boolean {
  const script = session.pending.findLast(([, { unreported }]) => unreported !== undefined)?.[1];
  if (script?.unreported !== undefined) script.unreported--;
  return script !== undefined;
}

/** A patch applied from inside another tool shows only in the event that ends it. */
export function readPatchEnd(builder: SessionBuilder, id: string, succeeded: boolean, changes: unknown): void {
  const effect = builder.pendingCall(id);
  if (effect && effect.unknown !== true && effect.unreported === undefined) {
    builder.result(id, succeeded ? 'succeeded' : 'failed');
    return;
  }
  if (takeFromScript(builder) && !succeeded) builder.turn.failedCalls++;
  for (const [path, change] of Object.entries(succeeded ? fieldsOf(changes) : {})) {
    const { type, unified_diff: diff, move_path: target } = fieldsOf(change);
    const lines = (textOf(diff) ?? '').split('\n').filter((line) => !/^(?:---|\+\+\+) /.test(line));
    const kind = type === 'add' ? 'created' : type === 'delete' ? 'removed' : 'edited';
    const detail = type === 'update' ? compareDiff(path, lines) : undefined;
    if (typeof target === 'string') builder.write({ path, kind: 'moved' });
    if (typeof target !== 'string' || detail) builder.write({ path: textOf(target) ?? path, kind, ...detail });
  }
}

/** The folder in a `file:` URL, which may be another system's. */
function folderIn(cwd: string | undefined): string | undefined {
  if (!cwd?.startsWith('file://')) return cwd;
  return unescape(cwd.replace(/^file:\/\/[^/]*(?:\/(?=[a-z]:))?/i, ''));
}

/** Reads a command that has ended. One that a script ran is known only from this. */
export function readCommandEnd(builder: SessionBuilder, item: Fields, startedAt?: number): void {
  const id = nameOf(item.id) ?? '';
  const { exit_code: code, status } = item;
  if (!builder.session.called?.includes(id)) {
    const command = commandIn(item.command);
    const isInScript = takeFromScript(builder);
    const effect = command === undefined ? UNKNOWN : effectOfShell(command, builder.readOnly);
    builder.call(id, status === 'declined' ? HARMLESS : { ...effect, startedAt }, folderIn(textOf(item.cwd)));
    builder.turn.calls -= Number(isInScript);
  }
  const outcome = code === 0 ? 'succeeded' : typeof code === 'number' || status === 'declined' ? 'failed' : 'unsure';
  const output = textOf(item.aggregated_output ?? item.stdout) ?? '';
  if (typeof code === 'number') builder.steps?.exit(id, code, output);
  builder.result(id, outcome, () => output);
}
