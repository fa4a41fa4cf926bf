import type { Receipt } from '../../model/receipt.js';
import type { Payload } from './input.js';

const TURN_ENDS = ['Stop', 'SubagentStop', 'AfterAgent', 'agent-turn-complete'];
const ACTIVITY = /^(UserPromptSubmit|BeforeAgent|SubagentStart|(Pre|Post)ToolUse(Failure)?|(Before|After)Tool)$/;
const ASKING_TOOLS = ['AskUserQuestion', 'ExitPlanMode', 'request_user_input', 'ask_user'];

const LOOKED_AT = 4000;
const OPTION = /^(\s{2,}\S|[\s>*_]*([-*+•・|]|[(（[]?(\d{1,2}|[a-z])[.)）\]:、]|[①-⑳]|option\s+\w+\b))/i;
const BETWEEN_OPTIONS = /^\W*or\W*$|^[\s`~*_=-]*$/i;
const ASIDE = /\s*[(（[][^()（）[\]]{0,120}[)）\]][.。*_]*$/;
/** A question mark, or a Japanese or Chinese question that does without one, and then no more words. */
const QUESTION = /([?？؟]|(ます|です|でしょう|ましょう|ません)か|[吗嗎])[^\p{L}\p{N}]{0,20}$/u;
/** A last sentence that only urges an answer to what came before it. */
const NUDGE =
  /(?<=[?？\n][\s*_"”)]{0,8})(please|let me know|just|reply|tell me|if (so|not|yes)|otherwise|once you|I('ll| will| can| recommend| suggest)|[请請]|教えて)[^?？\n]{0,200}$/i;
const FENCED = /^ *```.*\n[^]*?^ *```/gm;
const CHOICE = /\b(which|choose|pick|would you|do you|should I|shall I)\b.{0,120}[:：][*_]*$/i;

const asks = (line: string): boolean => QUESTION.test(line) || QUESTION.test(line.replace(ASIDE, ''));

/** Whether a message ends with a question. Unclear cases count as one, since a question never fails an agent. */
export function endsOnQuestion(message: string): boolean {
  const text = message
    .trimEnd()
    .slice(-LOOKED_AT)
    .replace(/\r\n?/g, '\n')
    .replace(FENCED, '')
    .trimEnd()
    .replace(NUDGE, '');
  const lines = text.split('\n').map((line) => line.trimEnd());
  const fromTheEnd = lines.filter((line) => !BETWEEN_OPTIONS.test(line)).reverse();
  for (const [nth, line] of fromTheEnd.entries()) {
    // Above a list, a heading such as "What changed?" asks nobody.
    if (nth > 0 && line.startsWith('#')) return false;
    if (asks(line) || (nth > 0 && CHOICE.test(line))) return true;
    if (!OPTION.test(line) && !/^\W*options\W*$/i.test(line)) return false;
  }
  return false;
}

/** A name from a payload or a flag, cut to a length that no real one has. */
export const nameIn = (value: unknown): string | undefined =>
  typeof value === 'string' && value.trim() !== '' ? value.trim().slice(0, 256) : undefined;

function waitsForPerson(event: string, { notification_type: type, message, tool_name: tool }: Payload): boolean {
  if (event === 'Notification') return /permission|elicitation_dialog/i.test(nameIn(type) ?? nameIn(message) ?? '');
  if (event === 'PreToolUse' || event === 'BeforeTool') return ASKING_TOOLS.includes(nameIn(tool) ?? '');
  return event === 'PermissionRequest';
}

function kindOf(event: string, payload: Payload): Receipt['kind'] | undefined {
  if (ACTIVITY.test(event)) return 'activity';
  if (event === 'StopFailure') return 'error';
  // TaskCompleted can be vetoed and also fires for unfinished tasks, so it neither makes nor withdraws a claim.
  if (event === 'SessionEnd' || event === 'TaskCompleted') return 'end';
  if (!TURN_ENDS.includes(event)) return undefined;
  const message = payload.last_assistant_message ?? payload['last-assistant-message'] ?? payload.prompt_response;
  if (typeof message === 'string' && endsOnQuestion(message)) return 'question';
  // On a subagent's stop these lists are its parent's.
  const lists = event === 'SubagentStop' ? [] : [payload.background_tasks, payload.session_crons];
  return lists.some((list) => Array.isArray(list) && list.length > 0) ? 'pending' : 'stop';
}

/** The fields of a payload that go into a receipt; never its text. Undefined for an irrelevant event. */
export function receiptFieldsOf(payload: Payload): Omit<Receipt, 'at' | 'unit' | 'agent'> | undefined {
  const event = nameIn(payload.hook_event_name) ?? nameIn(payload.type) ?? '';
  const session = nameIn(payload.session_id) ?? nameIn(payload['thread-id']);
  // A prompt for permission holds up the work whichever subagent raised it.
  if (waitsForPerson(event, payload)) return { kind: 'question', event, session };
  const kind = kindOf(event, payload);
  // A session started as a named agent has an `agent_type` too, but no `agent_id`.
  const isSubagent = event === 'SubagentStop' || nameIn(payload.agent_id) !== undefined;
  const subagent = isSubagent ? (nameIn(payload.agent_type) ?? '(unnamed)') : nameIn(payload.teammate_name);
  const error = kind === 'error' ? (/^\w{1,64}$/.exec(nameIn(payload.error) ?? '')?.[0] ?? 'unknown') : undefined;
  return kind && { kind, event, session, subagent, error };
}
