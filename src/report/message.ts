import type { Notice } from '../model/problem.js';
import type { Finding } from '../model/report.js';
import { groupBy } from '../util/collections.js';
import { digest } from '../util/digest.js';
import { iso } from '../util/time.js';
import { count, listSome, truncate } from '../util/words.js';
import { sanitize } from './blocks.js';

/** An alert's opening or resolution, as a notification gives it. */
interface MessageEntry {
  /** The same however often it is sent. */
  key: string;
  event: Notice['event'];
  /** The `key` of the alert's opening, on its resolution too. */
  alert: string;
  code: string;
  /** The unit's id, or what a finding on the team is about. */
  subject: string;
  agent?: string;
}

/** What a notification command or webhook receives. */
export type Message = {
  team: string;
  at: string;
  text: string;
  /** How many of its findings or alerts were left out, to keep it short. */
  omitted?: number;
} & ((MessageEntry & { findings: Finding[] }) | { key: string; event: 'digest'; alerts: MessageEntry[] });

export const entriesOf = (message: Message): MessageEntry[] =>
  message.event === 'digest' ? message.alerts : [message];

export const aboutWhat = (message: Message): string =>
  message.event === 'digest'
    ? `a digest of ${count(message.alerts.length + (message.omitted ?? 0), 'alert')}`
    : `${message.code} ${message.event} on ${message.subject}`;

const bytesOf = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));

/** The message within `most` bytes of JSON: its text is cut, and it keeps as many of its findings or alerts as fit. */
export function shortened(message: Message, most: number): Message {
  if (bytesOf(message) <= most) return message;
  // A character takes up to four bytes, so text and names together fill less than the whole.
  const longest = Math.floor(most / 8);
  const text = message.text.length > longest ? truncate(message.text, longest) : message.text;
  const name = (whole: string): string => truncate(whole, longest / 4);
  const bare =
    message.event === 'digest'
      ? { ...message, text, alerts: [] }
      : { ...message, text, subject: name(message.subject), agent: message.agent && name(message.agent), findings: [] };
  const all = message.event === 'digest' ? message.alerts : message.findings;
  const total = all.length + (message.omitted ?? 0);
  let room = most - bytesOf({ ...bare, omitted: total });
  const kept = all.filter((item) => (room -= bytesOf(item) + 1) >= 0);
  return { ...bare, [message.event === 'digest' ? 'alerts' : 'findings']: kept, omitted: total - kept.length };
}

/** Slack reads these three as markup, which would let an agent's words ping a channel. */
const forSlack = (text: string): string =>
  sanitize(text).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

export function messageFor({ alert, event, at }: Notice, team: string): Message {
  const { subject, agent, code, findings, id, openedAt } = alert;
  const key = digest(JSON.stringify([team, subject, code, id, openedAt]));
  const who = `${subject}${agent ? ` (${agent})` : ''}`;
  const text =
    event === 'opened'
      ? `${who}: ${code}. ${truncate(findings.map(({ message }) => message).join(' '), 1000)} ${findings[0].recommendation}`
      : `${who}: ${code} is resolved.`;
  return {
    key: event === 'opened' ? key : `${key}-resolved`,
    event,
    alert: key,
    code,
    subject,
    agent,
    findings,
    team,
    at: iso(at),
    text: forSlack(`[${team}] ${text}`),
  };
}

/** One message that stands for many. */
export function digestOf(messages: readonly Message[], team: string, now: number): Message {
  const alerts = messages
    .flatMap(entriesOf)
    .map(({ key, event, alert, code, subject, agent }) => ({ key, event, alert, code, subject, agent }));
  const lines = Array.from(
    groupBy(alerts, ({ event, code }) => `${code} ${event}`),
    ([what, same]) =>
      `${same.length} ${what}: ${listSome(
        same.map(({ subject }) => subject),
        30,
      )}`,
  );
  return {
    key: digest(alerts.map(({ key }) => key).join()),
    event: 'digest',
    alerts,
    team,
    at: iso(now),
    text: [`[${team}] ${count(alerts.length, 'alert')} in one message.`, ...lines].map(forSlack).join('\n'),
  };
}
