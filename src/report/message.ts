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
export type Message = { team: string; at: string; text: string } & (
  (MessageEntry & { findings: Finding[] }) | { key: string; event: 'digest'; alerts: MessageEntry[] }
);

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
  const alerts = messages.flatMap((message): MessageEntry[] => {
    if (message.event === 'digest') return message.alerts;
    const { key, event, alert, code, subject, agent } = message;
    return [{ key, event, alert, code, subject, agent }];
  });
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
