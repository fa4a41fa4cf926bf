import type { TeamContext } from '../../evidence/team/source.js';
import { endOf } from '../../model/ended-work.js';
import { problemsOf, type Problem } from '../../model/problem.js';
import type { Finding } from '../../model/report.js';
import { CODES } from '../../rules/registry.js';
import { isShared, ruleOf } from '../../rules/traits.js';
import { groupBy } from '../../util/collections.js';
import { iso } from '../../util/time.js';
import { compare } from '../../util/words.js';
import type { Links } from './links.js';
import type { Lesson, ReviewCase, UnitLink } from './page/facts.js';

const MOST_RESOLVED_OF_A_CODE = 5000;

function toReviewCase({ subject, agent, findings: [first] }: Problem, at: number, link?: UnitLink): ReviewCase {
  const { code, cause, action, message, recommendation, acknowledged } = first;
  const status = acknowledged ? 'decided' : 'open';
  return { code, cause, action, subject, agent, message, recommendation, at: iso(at), status, ...link };
}

/** Every case that is open now, and those that came and went since `since`, newest first. */
export function casesFor(
  context: TeamContext,
  findings: readonly Finding[],
  since: number,
  links: Links,
): ReviewCase[] {
  const { units, store, now } = context;
  // A fault that a person has overridden to PASS is the auditor's, and no lesson for the team.
  const counted = units.filter(({ decision, verdict }) => !(decision?.verdict && verdict === 'PASS'));
  const current = problemsOf({ units: counted, findings })
    .filter((problem) => !(problem.unit && isShared(problem)))
    .map((problem) => {
      const { unit } = problem;
      // What is wrong with the team, or with a unit still open, is wrong now.
      return toReviewCase(problem, !unit || unit.state === 'open' ? now : endOf(unit).at, unit && links.unit(unit));
    })
    .filter(({ at }) => at <= iso(now));
  const currentKeys = new Set(current.map(({ code, subject, message }) => `${code} ${subject} ${message}`));
  const resolved = CODES.flatMap((code) => store.alerts.latestOf(code, MOST_RESOLVED_OF_A_CODE).alerts)
    .filter(({ openedAt, closedAt = Infinity }) => openedAt >= since && closedAt <= now)
    .filter(({ baseline, acknowledged }) => !baseline && !acknowledged)
    .map((alert): ReviewCase => ({
      ...toReviewCase(alert, alert.openedAt, links.unitAt(alert.page)),
      status: 'resolved',
    }))
    .filter(({ code, subject, message }) => !currentKeys.has(`${code} ${subject} ${message}`));
  return [...current, ...resolved].sort((a, b) => compare(b.at, a.at) || compare(a.subject, b.subject));
}

/** The faults that came up more than once and that a change of method could prevent, the gravest first. */
export function lessonsIn(cases: readonly ReviewCase[], links: Links): Lesson[] {
  const isFail = ({ code }: Lesson): number => Number(ruleOf(code).effect === 'fail');
  return [...groupBy(cases, ({ code }) => code)]
    .filter(([code, same]) => same.length > 1 && ruleOf(code).proposal !== undefined)
    .map(([code, same]) => ({ code, cases: same, link: links.lesson(code), proposal: ruleOf(code).proposal }))
    .sort((a, b) => isFail(b) - isFail(a) || b.cases.length - a.cases.length || compare(a.code, b.code));
}
