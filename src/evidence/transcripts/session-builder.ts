import { digest } from '../../util/digest.js';
import { TOKEN_KINDS, type ToolChange, type Tokens, type Turn } from '../../model/launch.js';
import { hollowness } from '../../text/hollow.js';
import { REASONS } from '../../text/hollow/reasons.js';
import { addresseesIn, isItemLike } from './edits.js';
import type { CallEffect } from './effect.js';
import { resolveFrom, type PathMapper } from './path-mapper.js';
import { namesInPrompt, namesOfFile } from './name-digests.js';
import { mayChange, newTurn, type ParsedSession } from './session.js';
import { StepRecorder } from './steps.js';

/** The cap on each list in a turn, which bounds memory however long a transcript is. */
const MAX_LISTED = 200;
const LATEST = Date.UTC(9999);
const MAX_WAITING_TEXT = 400;
const HINT_OF_WAITING = /wait|stand(?:ing)? by|back|notif|still|moment|等|待|稍/i;

export type CallOutcome = 'succeeded' | 'failed' | 'unsure';

function addAll(list: string[], names: readonly string[]): void {
  for (const name of names) if (list.length < MAX_LISTED && !list.includes(name)) list.push(name);
}

/** Builds a session summary from transcript events, in a form common to both CLIs. */
export class SessionBuilder {
  line = 0;
  readonly steps?: StepRecorder;
  /** The turn's last message. `flush` checks it for talk of waiting; it is never stored. */
  #lastText?: string;

  constructor(
    readonly session: ParsedSession,
    readonly readOnly: readonly string[],
    private readonly pathMapper: PathMapper,
    /** Used until a line states a time. */
    private readonly fileTime: number,
  ) {
    this.steps = session.log && new StepRecorder(session.log, () => ({ at: this.at, line: this.line }));
  }

  get at(): number {
    return this.session.at ?? this.fileTime;
  }

  get turn(): Turn {
    return this.session.turns.at(-1) ?? this.#begin();
  }

  time(stated: unknown): void {
    const at = typeof stated === 'string' ? Date.parse(stated) : NaN;
    if (at > 0 && at < LATEST) this.session.at = at;
  }

  /** The first working folder is where the session was launched; later ones only resolve relative paths. */
  folder(cwd: string | undefined): void {
    const { session } = this;
    if (cwd === undefined || cwd === session.cwd) return;
    if (session.cwd === undefined) {
      session.folder = this.pathMapper.inRoot(resolveFrom('/', cwd));
      session.isForeign = session.folder === undefined;
      this.steps?.folder(resolveFrom('/', cwd));
    }
    session.cwd = cwd;
  }

  prompt(text: string): void {
    const { session } = this;
    const last = session.turns.at(-1);
    if (last && (last.ended || last.workedAt !== undefined)) {
      this.flush();
      last.ended = true;
      for (const [id] of [...session.pending]) this.result(id, 'unsure');
      session.addressed = [];
      this.#begin();
    } else if (last) last.startedAt = last.endedAt = this.at;
    addAll(this.turn.named, namesInPrompt(text));
    this.steps?.note('prompt');
  }

  /** Records a model response, with its text if it has any. */
  answer(text?: string): Turn {
    const turn = this.#touch();
    [turn.workedAt, turn.ended] = [this.at, false];
    turn.endsOnText = Boolean(text);
    if (text !== undefined) this.#lastText = text;
    if (text !== undefined) this.steps?.message(text);
    return turn;
  }

  end(): void {
    this.#touch().ended = true;
  }

  /** Ends the turn on a line that is no part of its work, and may come much later. */
  close(): void {
    const last = this.session.turns.at(-1);
    if (last?.workedAt !== undefined) last.ended = true;
  }

  addUsage(model: string, tokens: Tokens): void {
    if (TOKEN_KINDS.every((kind) => tokens[kind] === 0)) return;
    const { usage } = this.#touch();
    const sum = usage.find((one) => one.model === model);
    if (sum) for (const kind of TOKEN_KINDS) sum[kind] += tokens[kind];
    else usage.push({ model, ...tokens });
  }

  error(code: string): void {
    const turn = this.#touch();
    const { count = 0 } = turn.errors.find((one) => one.code === code) ?? {};
    const others = turn.errors.filter((one) => one.code !== code).slice(-MAX_LISTED);
    turn.errors = [...others, { code, count: count + 1, at: this.at, line: this.line }];
    turn.ended = true;
  }

  /** Records a tool call. Its changes count only when its result arrives. */
  call(id: string, effect: CallEffect, folder = '.'): void {
    const { pending } = this.session;
    if (this.pendingCall(id)) return;
    const turn = this.answer('');
    this.steps?.call(id, effect, (path) => this.#absolute(path, folder));
    turn.calls++;
    turn.waits += Number(effect.waits ?? false);
    const reads = effect.reads?.filter(isItemLike).map((path) => this.#absolute(path, folder)) ?? [];
    if (turn.opened.length < MAX_LISTED) addAll(turn.opened, reads.flatMap(namesOfFile));
    const changes = effect.changes?.map((change) => ({ ...change, path: this.#absolute(change.path, folder) }));
    const { prints, unknown, stepwise, waits, delegates, unreported } = effect;
    const printed = prints && effect.reads?.length === 1 ? reads.map(digest) : [];
    pending.push([id, { changes, reads: printed, prints, unknown, stepwise, waits, delegates, unreported }]);
    if (pending.length > MAX_LISTED) this.result(pending[0]?.[0] ?? '', 'unsure');
  }

  pendingCall(id: string): CallEffect | undefined {
    return this.session.pending.find(([one]) => one === id)?.[1];
  }

  /** `output` gives what the call printed. */
  result(id: string, outcome: CallOutcome, output?: () => string): void {
    const { pending, addressed } = this.session;
    const index = pending.findIndex(([one]) => one === id);
    const effect = index < 0 ? undefined : pending.splice(index, 1)[0]?.[1];
    if (!effect) return;
    const turn = output ? this.#touch() : this.turn;
    if (outcome === 'failed') turn.failedCalls++;
    if (outcome !== 'succeeded') {
      turn.unknown += Number(mayChange(effect) && (outcome === 'unsure' || Boolean(effect.stepwise)));
      return;
    }
    turn.unknown += Number(effect.unknown ?? false);
    turn.delegated += Number(effect.delegates !== undefined);
    for (const change of effect.changes ?? []) this.#list(change);
    const [read] = effect.reads ?? [];
    const names = read !== undefined && output ? addresseesIn(output()) : undefined;
    if (read !== undefined && names && addressed.push([read, names]) > MAX_LISTED) addressed.shift();
  }

  /** Records a change that no call announced. */
  write(change: ToolChange): void {
    this.steps?.write(this.#absolute(change.path));
    this.#list(change);
  }

  #list(change: ToolChange): void {
    const { turn, session } = this;
    const absolute = this.#absolute(change.path);
    const path = this.pathMapper.inRoot(absolute);
    const key = session.addressed.length > 0 ? digest(absolute) : undefined;
    const addressees = change.addressees ?? session.addressed.findLast(([read]) => read === key)?.[1];
    if (change.readdressed) session.addressed = session.addressed.filter(([read]) => read !== key);
    const same = turn.writes.find((one) => one.path === path && one.kind === change.kind);
    if (same) same.readdressed ||= change.readdressed;
    else if (path === undefined || path.length > 1000 || turn.writes.length >= MAX_LISTED) turn.unlisted++;
    else turn.writes.push({ ...change, path, addressees, at: this.at, line: this.line });
  }

  /** A line that cannot be read may have been any call. */
  malformed(): void {
    this.session.malformedLines++;
    this.steps?.note('run');
    const last = this.session.turns.at(-1);
    if (last) last.unknown++;
  }

  /** Records whether the turn ends by waiting. Call it before the session is stored. */
  flush(): void {
    const text = this.#lastText;
    if (text === undefined) return;
    this.turn.endsWaiting =
      text.length <= MAX_WAITING_TEXT && HINT_OF_WAITING.test(text) && hollowness(text, 'reply.md') === REASONS.waiting;
    this.#lastText = undefined;
  }

  #absolute(path: string, folder = '.'): string {
    const cwd = this.session.cwd ?? this.pathMapper.root;
    return resolveFrom(folder === '.' ? cwd : resolveFrom(cwd, folder), path);
  }

  #begin(): Turn {
    const turn = newTurn(this.at, this.line);
    this.session.turns.push(turn);
    return turn;
  }

  #touch(): Turn {
    const { turn } = this;
    turn.startedAt = Math.min(turn.startedAt, this.at);
    turn.endedAt = Math.max(turn.endedAt, this.at);
    return turn;
  }
}
