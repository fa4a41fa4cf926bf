import { tokensOf, type ToolChange } from '../../model/launch.js';
import { compareDiff, compareFiles, compareParts } from './edits.js';
import { HARMLESS, UNKNOWN, WAITS, type CallEffect } from './effect.js';
import { wordSet } from '../../util/words.js';
import { effectOfShell } from './shell.js';
import type { SessionBuilder } from './session-builder.js';
import type { StepRecorder } from './steps.js';
import { amountOf, contentOf, fieldsOf, itemsOf, nameOf, textOf, textsOf } from './json-values.js';
import type { Fields } from '../../text/parsed.js';

const OTHER_LINES = wordSet(`
  system summary progress attachment file-history-snapshot queue-operation custom-title ai-title last-prompt tag
  agent-name agent-color agent-setting permission-mode mode pr-link worktree-state relocated bridge-session frame-link
  atis-latch`);
const HARMLESS_TOOLS = wordSet(`
  Glob Grep LS LSP NotebookRead WebFetch WebSearch ToolSearch Skill TodoRead TodoWrite TaskList TaskGet AskUserQuestion
  EnterPlanMode ExitPlanMode StructuredOutput ListMcpResourcesTool ReadMcpResourceTool TaskCreate TaskUpdate`);
const WAITING_TOOLS = wordSet('BashOutput TaskOutput AgentOutputTool Sleep ScheduleWakeup');
/** Text that the CLI inserts as user messages. */
const NO_PROMPT =
  /^(?:<(?:task-notification|local-command|system-reminder|bash-)|\[Request interrupted|Stop hook feedback:)/;
/** The `system` lines that follow a turn. A message's `stop_reason` is nearly always null. */
const TURN_ENDS = wordSet('stop_hook_summary turn_duration');
const MESSAGES_REMEMBERED = 64;

function effectOf(tool: string, input: Fields, readOnly: readonly string[]): CallEffect {
  const path = textOf(input.file_path ?? input.notebook_path);
  if (HARMLESS_TOOLS.has(tool) || readOnly.includes(tool)) return HARMLESS;
  if (WAITING_TOOLS.has(tool)) return WAITS;
  if (tool === 'Task' || tool === 'Agent') return { delegates: nameOf(input.subagent_type) ?? '', stepwise: true };
  if (tool === 'Bash' && typeof input.command === 'string') {
    const effect = effectOfShell(input.command, readOnly);
    // In the background, a result only says that it was started.
    return input.run_in_background === true && effect.changes?.length ? { ...UNKNOWN, script: effect.script } : effect;
  }
  if (tool === 'Read') return { reads: path === undefined ? [] : [path], prints: true };
  if (path === undefined) return UNKNOWN;
  if (tool === 'Write') return { changes: [{ path, kind: 'written' }] };
  if (tool === 'NotebookEdit') return { changes: [{ path, kind: 'edited' }] };
  if (tool !== 'Edit' && tool !== 'MultiEdit') return UNKNOWN;
  const changes = (tool === 'Edit' ? [input] : itemsOf(input.edits).map(fieldsOf)).flatMap((edit): ToolChange[] => {
    const [before, after] = [textOf(edit.old_string), textOf(edit.new_string)];
    if (before === undefined || after === undefined) return [{ path, kind: 'edited' }];
    const detail = before === '' ? ({ kind: 'created' } as const) : compareParts(path, before, after);
    return detail ? [{ path, ...detail }] : [];
  });
  return { changes };
}

/** Refines a change with the tool's result, which often holds the file's earlier text. */
function refined(change: ToolChange, details: Fields, output: string): ToolChange[] {
  const { path } = change;
  if (change.kind === 'created' || details.type === 'create' || output.startsWith('File created'))
    return [{ path, kind: 'created' }];
  const [before, old, fresh] = [details.originalFile, details.oldString, details.newString].map(textOf);
  const edited =
    before && old && fresh !== undefined && before.includes(old)
      ? before[details.replaceAll === true ? 'replaceAll' : 'replace'](old, () => fresh)
      : undefined;
  const after = edited ?? textOf(details.content);
  const diff = itemsOf(details.structuredPatch).flatMap((hunk) => textsOf(fieldsOf(hunk).lines));
  const detail =
    before !== undefined && after !== undefined
      ? compareFiles(path, before, after)
      : diff.length > 0
        ? compareDiff(path, diff)
        : { ...change, kind: change.kind === 'written' && details.type === 'update' ? 'edited' : change.kind };
  return detail ? [{ ...detail, path }] : [];
}

/** An error that states no exit code never ran: it was refused, or malformed. Long output is shown only by its start. */
function readExit(steps: StepRecorder, id: string, failed: boolean, output: string): void {
  const code = failed ? /^(?:Error: )?Exit code (\d+)/.exec(output)?.[1] : 0;
  if (code !== undefined && !output.includes('<persisted-output>')) steps.exit(id, Number(code), output);
}

function readResult(builder: SessionBuilder, block: Fields, details: Fields): void {
  const id = nameOf(block.tool_use_id) ?? '';
  const effect = builder.pendingCall(id);
  const [change, ...others] = effect?.changes ?? [];
  const failed = block.is_error === true;
  if (effect && change && others.length === 0 && !effect.stepwise && !failed)
    effect.changes = refined(change, details, contentOf(block.content));
  const child = nameOf(details.agentId);
  if (effect?.delegates && child !== undefined) builder.session.children.push([child, effect.delegates]);
  const isCutShort = details.interrupted === true || details.backgroundTaskId !== undefined;
  if (details.status === 'async_launched') builder.steps?.note('background');
  if (builder.steps && !isCutShort) readExit(builder.steps, id, failed, contentOf(block.content));
  builder.result(id, failed ? 'failed' : isCutShort ? 'unsure' : 'succeeded', () =>
    contentOf(block.content)
      .slice(0, 4000)
      .replace(/^ *\d+[→\t]/gm, ''),
  );
}

function readUser(builder: SessionBuilder, line: Fields): void {
  const { content } = fieldsOf(line.message);
  const results = itemsOf(content)
    .map(fieldsOf)
    .filter(({ type }) => type === 'tool_result');
  for (const block of results) readResult(builder, block, fieldsOf(results.length === 1 && line.toolUseResult));
  // Older versions write a subagent's lines into its parent's transcript.
  const isAside = line.isSidechain === true && !builder.session.isSubagent;
  if (results.length > 0 || isAside || line.isMeta === true || line.isCompactSummary === true) return;
  const text = contentOf(content);
  if (text.startsWith('[Request interrupted')) builder.close();
  if (text.startsWith('<bash-input>')) builder.steps?.note('run');
  if (text.startsWith('<task-notification>')) builder.steps?.note('change');
  if (!NO_PROMPT.test(text)) builder.prompt(text);
}

/** Each block of a message repeats its usage, and an early one may hold a placeholder: the largest figures count. */
function readUsage(builder: SessionBuilder, message: Fields): void {
  const { counted } = builder.session;
  const [id, usage] = [nameOf(message.id), fieldsOf(message.usage)];
  const known = counted.findLast((one) => one[0] === id);
  const cacheWrite1h = amountOf(fieldsOf(usage.cache_creation).ephemeral_1h_input_tokens);
  const stated = {
    input: amountOf(usage.input_tokens),
    cacheWrite: Math.max(amountOf(usage.cache_creation_input_tokens), cacheWrite1h),
    cacheWrite1h,
    cacheRead: amountOf(usage.cache_read_input_tokens),
    output: amountOf(usage.output_tokens),
  };
  const most = known ? tokensOf((kind) => Math.max(stated[kind], known[1][kind])) : stated;
  const added = known ? tokensOf((kind) => most[kind] - known[1][kind]) : stated;
  builder.addUsage(nameOf(message.model) ?? 'unknown', added);
  if (known) known[1] = most;
  else if (id !== undefined && counted.push([id, most]) > MESSAGES_REMEMBERED) counted.shift();
}

function readAssistant(builder: SessionBuilder, line: Fields): void {
  const message = fieldsOf(line.message);
  if (line.isApiErrorMessage === true) {
    // The status comes first: an overloaded server is reported under several codes.
    const status = amountOf(line.apiErrorStatus);
    builder.error(status === 529 ? 'overloaded' : status === 429 ? 'rate_limit' : (nameOf(line.error) ?? 'unknown'));
    return;
  }
  if (message.model === '<synthetic>') return;
  const turn = builder.answer();
  if (turn.key === undefined && nameOf(line.uuid) !== undefined) turn.key = `${String(line.uuid)} ${builder.at}`;
  readUsage(builder, message);
  for (const block of itemsOf(message.content).map(fieldsOf)) {
    if (block.type === 'text') builder.answer(textOf(block.text));
    if (block.type === 'tool_use')
      builder.call(nameOf(block.id) ?? '', effectOf(textOf(block.name) ?? '', fieldsOf(block.input), builder.readOnly));
  }
  if (message.stop_reason === 'end_turn' || message.stop_reason === 'stop_sequence') builder.end();
}

/** Reads one line of a Claude Code transcript. False if it is of no known type. */
export function readClaudeLine(builder: SessionBuilder, line: Fields): boolean {
  const { session } = builder;
  const { type } = line;
  if (type === 'agent-setting') session.type = nameOf(line.agentSetting);
  // What a person, or a job that has ended, says in the middle of a turn.
  if (fieldsOf(line.attachment).type === 'queued_command') builder.steps?.note('change');
  if (type === 'system' && TURN_ENDS.has(textOf(line.subtype) ?? '')) builder.close();
  if (type !== 'user' && type !== 'assistant') return typeof type === 'string' && OTHER_LINES.has(type);
  if (session.cli === undefined) {
    session.cli = 'claude-code';
    session.isSubagent ||= line.isSidechain === true;
    if (session.isSubagent) session.parent ??= nameOf(line.sessionId);
  }
  if (typeof line.entrypoint === 'string') session.isHeadless = line.entrypoint.startsWith('sdk');
  builder.time(line.timestamp);
  builder.folder(textOf(line.cwd));
  if (session.isForeign) return true;
  if (type === 'user') readUser(builder, line);
  else readAssistant(builder, line);
  return true;
}
