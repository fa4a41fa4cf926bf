import { IDENTITY } from '../config/places.js';
import type { TeamFinding } from '../model/problem.js';
import { codeOf, messageOf, Refusal } from '../util/errors.js';
import type { Finding } from '../model/report.js';
import { formatTime, HOUR } from '../util/time.js';
import { listSome } from '../util/words.js';
import { selfAlert } from '../rules/run.js';
import { isSelfAlert } from '../rules/traits.js';
import type { SetAside } from '../store/meta.js';
import type { Gap, Store } from '../store/store.js';
import type { Logger } from './log.js';

const STATE = `${IDENTITY}/state`;
/** The subjects of the alerts on something that is over, which only time ends. */
const PAST = ['downtime', 'state'];

/** The wording of each alert about the auditor itself. */
export const SELF_ALERTS = {
  config: (error: unknown): Finding =>
    selfAlert(
      'configuration',
      `The configuration was not applied: ${messageOf(error)}`,
      'Until it is corrected, the last good one stays in force.',
      'a7sus4.yaml',
    ),

  watcher: (cause: string): Finding =>
    selfAlert(
      'watcher',
      `File events are not available (${cause}), so the auditor is polling and verdicts come more slowly.`,
      'Raise fs.inotify.max_user_watches or max_user_instances (`a7sus4 doctor` shows them), or set `poll` in a7sus4.yaml.',
      '.',
    ),

  pages: (error: unknown): Finding =>
    selfAlert(
      'reports',
      `A report cannot be written: ${messageOf(error)}.`,
      'Free some space, or fix the path or its permissions. Nothing is lost: it is tried again.',
      '.',
    ),

  target: (target: string, cause: string): Finding =>
    selfAlert(
      `notify.${target}`,
      `The notify ${target} keeps failing: ${cause}.`,
      `Check notify.${target} in a7sus4.yaml. Its messages are kept, and tried again.`,
      'a7sus4.yaml',
    ),

  rejected: (subject: string, target: string, messages: readonly SetAside[]): Finding =>
    selfAlert(
      subject,
      `The notify ${target} would not take these messages, so they are not sent: ${listSome(
        messages.map(({ about, cause }) => `${about} (${cause})`),
        5,
      )}.`,
      `Read the open alerts on team-status, and check what notify.${target} accepts. Later messages are still sent.`,
      'a7sus4.yaml',
    ),

  removed: (): Finding =>
    selfAlert(
      'state',
      'The store was removed while the monitor ran. It has been put back whole, and the reports are written again. Any hook receipts, work-log and earlier reviews that went with it are lost.',
      'If `git clean -x` removed it, give a folder outside the checkout as --home: with no monitor running, the record would be lost. To start afresh, stop the monitor first.',
      STATE,
    ),

  setAside: (name: string): Finding =>
    selfAlert(
      'store',
      `The store was damaged. It is kept as ${name}, and a new one is filled from the team's files and the audit history.`,
      'Restore a backup if you have one. Move the damaged file out of the folder to clear this.',
      `${STATE}/${name}`,
    ),

  downtime: ({ from, to }: Gap): Finding =>
    selfAlert(
      'downtime',
      `The auditor finished no cycle from ${formatTime(from)} to ${formatTime(to)}. It has caught up on what happened meanwhile.`,
      'Run it as `watch --stay-up`, and set heartbeatUrl so that something else notices next time.',
      STATE,
    ),

  cycles(error: unknown): Finding {
    const code = codeOf(error) ?? '';
    const advice = /FULL|ENOSPC|IOERR/.test(code)
      ? 'Free some space on the disk that holds its state.'
      : /BUSY|LOCKED/.test(code)
        ? 'Close whatever else has its database open for writing.'
        : error instanceof Refusal
          ? 'Fix that.'
          : 'Run `a7sus4 doctor`.';
    return selfAlert(
      'cycles',
      `The auditor's cycles are failing, so nothing is being judged: ${messageOf(error).replace(/\.$/, '')}.`,
      `${advice} It keeps trying, and will catch up.`,
      STATE,
    );
  },
};

/** The self-alerts that are open now, one for each subject. They are kept when the store is replaced. */
export class SelfAlerts {
  readonly #open = new Map<string, TeamFinding>();

  constructor(
    private readonly log: Logger,
    private readonly now: () => number,
  ) {}

  /** Raises the subject's alert or, given none, clears it. */
  set(subject: string, finding: Finding | undefined, since?: number): void {
    const old = this.#open.get(subject);
    if (finding && finding.message !== old?.finding.message)
      this.log.error({ code: finding.code, subject }, finding.message);
    if (old && !finding) this.log.info({ subject }, `The self-alert on ${subject} is resolved.`);
    if (finding) this.#open.set(subject, { finding, since: old?.since ?? since ?? this.now() });
    else this.#open.delete(subject);
  }

  /** Checks that could not be recorded while whole cycles failed are the same problem, and run again anyway. */
  clearChecks(): void {
    for (const subject of this.#open.keys()) if (subject.startsWith('checks.')) this.#open.delete(subject);
  }

  /** Takes over the alerts on past events that the last monitor left open, so that a restart does not resolve them. */
  restorePast(store: Store): void {
    for (const { code, subject, findings, openedAt } of store.alerts.ofTeam())
      if (isSelfAlert({ code }) && PAST.includes(subject)) this.set(subject, findings[0], openedAt);
  }

  /** Ends the alerts on past events once people have had time to see them. */
  endPast(stallAfter: number): void {
    const before = this.now() - Math.max(stallAfter, HOUR);
    for (const subject of PAST) if ((this.#open.get(subject)?.since ?? Infinity) < before) this.set(subject, undefined);
  }

  all(): TeamFinding[] {
    return [...this.#open.values()];
  }
}
