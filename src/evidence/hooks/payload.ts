import type { Receipt } from '../../model/receipt.js';
import { readLastMessage } from '../../text/last-message.js';
import type { Payload } from './input.js';

const TURN_ENDS = ['Stop', 'SubagentStop', 'AfterAgent', 'agent-turn-complete'];
const ACTIVITY = /^(UserPromptSubmit|BeforeAgent|SubagentStart|(Pre|Post)ToolUse(Failure)?|(Before|After)Tool)$/;
const ASKING_TOOLS = ['AskUserQuestion', 'ExitPlanMode', 'request_user_input', 'ask_user'];

/** What Gemini CLI sends for a turn with no text, as after an API error. */
const NO_TEXT = '[no response text]';

/** A name from a payload or a flag, cut to a length that no real one has. */
export const nameIn = (value: unknown): string | undefined =>
  typeof value === 'string' && value.trim() !== '' ? value.trim().slice(0, 256) : undefined;

function waitsForPerson(event: string, { notification_type: type, message, tool_name: tool }: Payload): boolean {
  if (event === 'Notification') return /permission|elicitation_dialog/i.test(nameIn(type) ?? nameIn(message) ?? '');
  if (event === 'PreToolUse' || event === 'BeforeTool') return ASKING_TOOLS.includes(nameIn(tool) ?? '');
  return event === 'PermissionRequest';
}

export function lastMessageIn(payload: Payload): string | undefined {
  const message = payload.last_assistant_message ?? payload['last-assistant-message'] ?? payload.prompt_response;
  return typeof message === 'string' ? message : undefined;
}

function kindOf(event: string, payload: Payload): Receipt['kind'] | undefined {
  if (ACTIVITY.test(event)) return 'activity';
  if (event === 'StopFailure') return 'error';
  // TaskCompleted can be vetoed and also fires for unfinished tasks, so it neither makes nor withdraws a claim.
  if (event === 'SessionEnd' || event === 'TaskCompleted') return 'end';
  if (!TURN_ENDS.includes(event)) return undefined;
  const text = lastMessageIn(payload)?.trim() ?? '';
  if (text === NO_TEXT) return 'end';
  const said = readLastMessage(text);
  if (said === 'question') return said;
  // On a subagent's stop these lists are its parent's.
  const lists = event === 'SubagentStop' ? [] : [payload.background_tasks, payload.session_crons];
  return lists.some((list) => Array.isArray(list) && list.length > 0) ? 'pending' : (said ?? 'stop');
}

/** In a subagent, `transcript_path` is its parent's. */
function transcriptIn(payload: Payload, isSubagent: boolean): string | undefined {
  const path = isSubagent ? payload.agent_transcript_path : payload.transcript_path;
  return typeof path === 'string' && path.length <= 4096 && path.endsWith('.jsonl') ? path : undefined;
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
  return kind && { kind, event, session, subagent, error, transcript: transcriptIn(payload, isSubagent) };
}
