import fs from 'node:fs';
import { basename, parse } from 'node:path';
import type { Place } from '../config/places.js';
import type { Config } from '../config/schema.js';
import { HOUR, MINUTE, SECOND } from '../util/time.js';
import { digestOf, entriesOf, messageFor, shortened, type Message } from '../report/message.js';
import type { Send, Target } from '../store/sends.js';
import type { Store } from '../store/store.js';
import { post, runCommand, type Rejection } from './targets.js';

const MOST_IN_A_MINUTE = 5;
/** A digest waits for a burst to end, but not for long. */
const DIGEST_QUIET = 1500;
const DIGEST_LONGEST_WAIT = 10 * SECOND;
const LONGEST_BACKOFF = 15 * MINUTE;
/** Slack takes one message a second. */
const PAUSE: Record<Target, number> = { command: 0, webhook: SECOND };
/** The most bytes that a webhook is sent, and the most once it has rejected the message. */
const WEBHOOK_BYTES = { first: 64 * 1024, again: 2 * 1024 };
/** After this many failures that may be the message's fault, a later message is tried to see whether they are. */
const FAILURES_BEFORE_PROBE = 3;
/** The monitor must stop within two seconds. */
const LONGEST_WAIT_TO_CLOSE = SECOND;
const TARGETS: Target[] = ['command', 'webhook'];

export const teamName = ({ root }: Place): string => basename(root);

/** Sends one message to one target, once. */
export function send(
  target: Target,
  message: Message,
  place: Place,
  { command = [], webhook = '', timeout }: Config['notify'],
  signal: AbortSignal,
): Promise<Rejection | undefined> {
  // If the root is gone, a command that lives elsewhere can still report that.
  const cwd = fs.existsSync(place.root) ? place.root : parse(place.root).root;
  return target === 'command'
    ? runCommand(command, cwd, `${JSON.stringify(message)}\n`, { timeout, signal })
    : post(webhook, JSON.stringify(shortened(message, WEBHOOK_BYTES.first)), 'application/json', { timeout, signal });
}

/** The delay before retrying a target that has rejected a message, after `failures` earlier rejections. */
export const retryDelay = (failures: number, { retryAfter = 0 }: Rejection): number =>
  Math.max(Math.min(SECOND * 2 ** failures, LONGEST_BACKOFF), Math.min(retryAfter, HOUR));

export const targetsOf = (notify: Config['notify']): Target[] =>
  TARGETS.filter((target) => notify[target] !== undefined);

/** The first later message that may overtake those before it, because it is about other alerts than theirs. */
function firstUnrelated(queue: readonly Send[]): Send | undefined {
  const earlier = new Set<string>();
  return queue.find(({ message }, index) => {
    const alerts = entriesOf(message).map(({ alert }) => alert);
    if (index > 0 && !alerts.some((alert) => earlier.has(alert))) return true;
    for (const alert of alerts) earlier.add(alert);
    return false;
  });
}

interface SendResult {
  target: Target;
  sent: Send;
  rejection?: Rejection;
  at: number;
}

/** Turns alerts into messages and sends them in the background, so that a dead target delays nothing else. */
export class Notifier {
  readonly #sending = new Map<Target, Promise<void>>();
  readonly #pausedUntil = new Map<Target, number>();
  readonly #stop = new AbortController();
  /** Send results not yet stored. They are stored from `pump` and `idle`, so store errors reach their caller. */
  #results: SendResult[] = [];
  /** For a target that keeps rejecting its first message: whether it has since taken a later one. */
  readonly #suspects = new Map<Target, { id: number; tookAnother: boolean }>();

  constructor(
    private readonly place: Place,
    private readonly notify: Config['notify'],
    private readonly store: Store,
    private readonly clock: () => number,
    private readonly onResult: () => void = () => undefined,
    private readonly transport = send,
  ) {}

  /** Stores send results, queues new messages and starts the sends that are due. `flush` sends a digest at once. */
  pump({ flush = false } = {}): void {
    const now = this.clock();
    this.#recordResults();
    this.#compose(now, flush);
    for (const target of TARGETS) {
      if (this.#sending.has(target)) continue;
      const next = this.#next(target, now);
      // A wait longer than any that is ever set means that the clock has gone back.
      const waits = (until: number, longest: number): boolean => now < until && until <= now + longest;
      if (!next || (!this.#suspects.get(target)?.tookAnother && waits(next.dueAt, HOUR))) continue;
      if (waits(this.#pausedUntil.get(target) ?? 0, PAUSE[target])) continue;
      const sending = this.transport(target, next.message, this.place, this.notify, this.#stop.signal).then(
        (rejection) => {
          if (rejection && this.#stop.signal.aborted) return;
          this.#results.push({ target, sent: next, rejection, at: this.clock() });
          this.#sending.delete(target);
          this.onResult();
        },
      );
      this.#sending.set(target, sending);
    }
  }

  /** Whether a message is waiting only for the pause between two, and not for a retry. */
  get hasDue(): boolean {
    return targetsOf(this.notify).some(
      (target) => this.#suspects.get(target)?.tookAnother === true || this.#next(target, this.clock())?.failures === 0,
    );
  }

  /** Waits for the messages in flight. */
  async idle(): Promise<void> {
    await Promise.all(this.#sending.values());
    this.#recordResults();
  }

  /** Waits briefly for the messages in flight, which their targets may have already. The rest stay queued. */
  async close(): Promise<void> {
    const timer = setTimeout(() => this.#stop.abort(), LONGEST_WAIT_TO_CLOSE);
    await this.idle().finally(() => clearTimeout(timer));
  }

  #recordResults(): void {
    for (const result of this.#results) this.#record(result);
    this.#results = [];
  }

  #record({ target, sent, rejection, at }: SendResult): void {
    const { sends } = this.store;
    const suspect = this.#suspects.get(target);
    const wasProbe = suspect !== undefined && suspect.id !== sent.id;
    this.#suspects.delete(target);
    this.#pausedUntil.set(target, at + PAUSE[target]);
    if (!rejection) {
      sends.done(sent);
      if (wasProbe) this.#suspects.set(target, { ...suspect, tookAnother: true });
      return;
    }
    if (wasProbe) return;

    const { cause, blamesMessage } = rejection;
    if (blamesMessage === 'surely' || (blamesMessage && suspect?.tookAnother)) {
      const shorter = target === 'webhook' ? shortened(sent.message, WEBHOOK_BYTES.again) : sent.message;
      if (JSON.stringify(shorter) === JSON.stringify(sent.message)) {
        sends.setAside(target, sent, cause, at);
        return;
      }
      sends.replace(sent, shorter);
      if (suspect) this.#suspects.set(target, suspect);
      return;
    }
    sends.failed(sent, cause, at + retryDelay(sent.failures, rejection));
    if (blamesMessage && sent.failures + 1 >= FAILURES_BEFORE_PROBE)
      this.#suspects.set(target, { id: sent.id, tookAnother: false });
  }

  #compose(now: number, flush: boolean): void {
    const { store } = this;
    const waiting = store.alerts.notices();
    const [first, last] = [waiting[0], waiting.at(-1)];
    if (!first || !last) return;
    const targets = targetsOf(this.notify);
    const recent = (store.meta.get('recentMessages') ?? []).filter(({ at }) => Math.abs(now - at) < MINUTE);
    const wasDigested = recent.some(({ digest }) => digest);
    const digest = targets.length > 0 && (wasDigested || recent.length + waiting.length > MOST_IN_A_MINUTE);
    const isBurstOngoing = Math.abs(now - last.at) < DIGEST_QUIET && now - first.at < DIGEST_LONGEST_WAIT;
    if (digest && (wasDigested || (isBurstOngoing && !flush))) return;

    store.db.transaction(() => {
      const team = teamName(this.place);
      const unacknowledged = targets.length > 0 ? waiting.filter(({ alert }) => !alert.acknowledged) : [];
      const singles = unacknowledged.map((notice) => messageFor(notice, team));
      const messages = digest && singles.length > 1 ? [digestOf(singles, team, now)] : singles;
      for (const message of messages) for (const target of targets) store.sends.add(target, message, now);
      for (const notice of waiting) store.alerts.doneNotice(notice, targets.length > 0 && !notice.alert.acknowledged);
      store.meta.set('recentMessages', [...recent, ...messages.map(() => ({ at: now, digest }))]);
    });
  }

  /** The next message for a target. A long backlog is merged into a digest, to avoid flooding the target. */
  #next(target: Target, now: number): Send | undefined {
    const { store } = this;
    const queue = store.sends.queue(target);
    const [head, second, ...rest] = queue;
    if (head && this.notify[target] === undefined) {
      store.db.transaction(() => queue.forEach((stale) => store.sends.done(stale)));
      return undefined;
    }
    if (second && queue.length > MOST_IN_A_MINUTE + 1) {
      store.db.transaction(() => {
        store.sends.replace(
          second,
          digestOf(
            [second, ...rest].map(({ message }) => message),
            teamName(this.place),
            now,
          ),
        );
        for (const merged of rest) store.sends.done(merged);
      });
    }
    const isInDoubt = head && this.#suspects.get(target)?.tookAnother === false && now < head.dueAt;
    return (isInDoubt ? firstUnrelated(store.sends.queue(target)) : undefined) ?? head;
  }
}
