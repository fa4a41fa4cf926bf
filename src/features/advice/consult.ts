import fs from 'node:fs';
import { join } from 'node:path';
import type { TeamContext } from '../../evidence/team/source.js';
import { IDENTITY } from '../../config/places.js';
import { isBaseline, type TeamFinding } from '../../model/problem.js';
import { digest } from '../../util/digest.js';
import type { Assessment } from '../../model/report.js';
import { DAY, HOUR, iso, MINUTE, formatTime } from '../../util/time.js';
import { compare } from '../../util/words.js';
import { selfAlert } from '../../rules/run.js';
import type { KeyValueTable } from '../../store/key-value-table.js';
import type { Store } from '../../store/store.js';
import type { Recorded } from '../../store/units.js';
import { adviceTable, revisionOf } from '../../store/advice.js';
import { answerOf } from './answer.js';
import { advicePrompt } from './prompt.js';
import { MIB } from '../../util/file-contents.js';
import { envWithout, runSubprocess } from '../../util/subprocess.js';

const FIRST_PAUSE = 5 * MINUTE;
const LONGEST_PAUSE = HOUR;

/** What is kept between runs, so that a restart resets neither the budget nor a pause. */
interface UsageState {
  day: string;
  spent: number;
  /** A digest of the command and its time-out. What follows is forgotten when they change. */
  setup: string;
  limit?: { since: number; pause: number; until: number };
  trouble?: { at: number; message: string };
}

const wantsAdvice = ({ state, verdict, preflight }: Assessment): boolean =>
  verdict === 'PASS-with-anomaly' || (state === 'unverifiable' && preflight.mode === 'gm-inspection');

const usageTable = (store: Store): KeyValueTable<UsageState> => store.table('second-context');
/** For each unit, the revision and setup that got no answer. */
const unansweredTable = (store: Store): KeyValueTable<string> => store.table('unanswered');

/** The units to ask about, newest first. The baseline is left out, and so is whatever a person has decided. */
function waiting({ store, units, now }: TeamContext, setup: string): Recorded[] {
  const baselineBefore = store.alerts.baselineBefore(now);
  const isWanted = (unit: Assessment): boolean =>
    wantsAdvice(unit) && !isBaseline(Date.parse(unit.since), baselineBefore);
  if (!units.some(isWanted)) return [];
  const isUnasked = (one: Recorded): boolean =>
    adviceTable(store).get(one.key)?.revision !== revisionOf(one) &&
    unansweredTable(store).get(one.key) !== `${revisionOf(one)} ${setup}`;
  return store.units
    .all()
    .filter((one) => !one.decision && isWanted(one.judgment.assessment) && isUnasked(one))
    .sort((a, b) => compare(b.judgment.assessment.since, a.judgment.assessment.since));
}

function alertsOf({ trouble, limit }: UsageState, now: number): TeamFinding[] {
  const alert = (since: number, message: string, advice: string): TeamFinding[] => [
    { since, finding: selfAlert('secondContext', message, `${advice} No verdict depends on it.`, 'a7sus4.yaml') },
  ];
  if (trouble && now < trouble.at + DAY) {
    const advice = `Run secondContext.command by hand in ${IDENTITY}/, and see that it answers at once.`;
    return alert(trouble.at, trouble.message, advice);
  }
  return limit && limit.since + DAY < now && now < limit.until + LONGEST_PAUSE
    ? alert(
        now,
        `The second context has been rate-limited since ${formatTime(limit.since)}.`,
        "Check its account's limits.",
      )
    : [];
}

/** Asks the second context about each unit that wants it, until the budget, a rate limit or a failure ends the run. */
export async function consult(context: TeamContext): Promise<TeamFinding[]> {
  const { workspace, store, now, signal } = context;
  const { command, timeout, dailyBudget } = workspace.config.secondContext;
  if (!command || !context.recording) return [];
  const [day, setup] = [iso(now).slice(0, 10), digest(JSON.stringify([command, timeout]))];
  const kept = usageTable(store).get('ledger');
  const usage: UsageState = {
    ...(kept?.setup === setup && kept),
    day,
    setup,
    spent: kept?.day === day ? kept.spent : 0,
  };
  const save = (): void => usageTable(store).set('ledger', usage);
  const mayAsk = (): boolean => usage.spent < dailyBudget && now >= (usage.limit?.until ?? now) && !signal?.aborted;
  const cwd = join(workspace.place.home, IDENTITY);
  // With these set, the command's own stop hook would be taken for an audited agent's claim.
  const env = envWithout(/^A7_(UNIT|AGENT)$/);

  for (const recorded of mayAsk() ? waiting(context, setup) : []) {
    if (!mayAsk()) break;
    const [{ key }, unit, revision] = [recorded, recorded.judgment.assessment, revisionOf(recorded)];
    // Counted before asking, so that a monitor that keeps dying cannot overspend.
    usage.spent++;
    save();
    fs.mkdirSync(cwd, { recursive: true });
    const input = advicePrompt(workspace.disk, unit);
    const ending = await runSubprocess(command, { cwd, env, input, timeout, signal, maxOutput: MIB });
    if (ending.ended === 'aborted') break;
    const answer = answerOf(ending, timeout);

    store.db.transaction(() => {
      if ('limited' in answer || ending.ended === 'not-started') usage.spent--;
      if ('limited' in answer) {
        const pause = usage.limit ? Math.min(2 * usage.limit.pause, LONGEST_PAUSE) : FIRST_PAUSE;
        usage.limit = { since: usage.limit?.since ?? now, pause, until: now + pause };
      } else if ('problem' in answer) {
        usage.limit = undefined;
        usage.trouble = { at: now, message: `Asked about ${unit.id}, the second context ${answer.problem}.` };
        if (ending.ended !== 'not-started') unansweredTable(store).set(key, `${revision} ${setup}`);
      } else {
        usage.limit = usage.trouble = undefined;
        adviceTable(store).set(key, { attempt: unit.attempt, at: iso(now), revision, text: answer.advice });
        store.pending.addPage('unit', key);
      }
      save();
    });
    if (!('advice' in answer)) break;
  }
  return alertsOf(usage, now);
}
