import { explainsState, isGoodNews, ruleOf } from '../../rules/traits.js';
import type { TeamContext } from '../../evidence/team/source.js';
import { teamRecordOf } from '../../model/claim-record.js';
import { copiedUnits, endOf, hasEnded } from '../../model/ended-work.js';
import { Channels } from '../../deliver/channels.js';
import { countPasses, passBasisOf } from '../../model/pass-basis.js';
import type { Finding } from '../../model/report.js';
import { iso } from '../../util/time.js';
import { outcomeOf } from '../../model/verdict.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Block } from '../../report/blocks.js';
import type { Review } from './page/facts.js';
import { reviewPage } from './page/page.js';
import { reviewPageOf, saveReview } from '../../store/reviews.js';
import type { Store } from '../../store/store.js';
import { countBy } from '../../util/collections.js';
import { casesFor, lessonsIn } from './cases.js';
import { agentRows, chartsOf, trendUnits } from './figures.js';
import { Links } from './links.js';
import { ownRecord } from './own-record.js';
import { refusedClaims } from './refusals.js';

const channelsOf = ({ place, config }: Workspace): Channels => new Channels(place, config.channels);

/** The review of the period from `since` to now, given the team's open findings. It writes nothing. */
export function gatherReview(context: TeamContext, findings: readonly Finding[], since: number): Review {
  const { workspace, store, units, now } = context;
  const links = new Links(channelsOf(workspace), store);
  const over = units.filter((unit) => hasEnded(unit) && endOf(unit).at <= now);
  const ended = over.filter((unit) => endOf(unit).at >= since);
  const before = over.filter((unit) => endOf(unit).at < since && endOf(unit).at >= since - (now - since));
  // A goal's work is counted in its tasks.
  const openWork = units.filter(({ state, isParent }) => state === 'open' && !isParent);
  const copied = copiedUnits(units);
  const dated = over.filter((unit) => !copied.has(unit));
  const claims = units.flatMap((unit) =>
    (unit.firstClaims ?? [])
      .filter(({ at }) => at >= iso(since) && at <= iso(now))
      .map((claim) => ({ ...claim, key: links.key(unit) })),
  );

  const all = casesFor(context, findings, since, links);
  const recent = all.filter(({ at }) => at >= iso(since));
  const open = recent.filter(({ status }) => status === 'open');
  const trends = open.filter(({ code }) => ruleOf(code).chart);
  const older = all.filter(({ at, status, action }) => at < iso(since) && status === 'open' && action === 'fix-now');
  return {
    from: iso(since),
    to: iso(now),
    ended: countBy(ended, outcomeOf),
    endedBefore: countBy(before, outcomeOf),
    passes: countPasses(ended),
    firstClaims: teamRecordOf(claims),
    inProgress: openWork.length,
    undated: ended.length - dated.filter((unit) => endOf(unit).at >= since).length,
    lastEndedAt: over.length > 0 ? iso(over.reduce((last, unit) => Math.max(last, endOf(unit).at), 0)) : undefined,
    decisions: open.filter((one) => one.action !== 'none' && !isGoodNews(one) && !trends.includes(one)),
    older: countBy(older, ({ code }) => code),
    unchecked: ended
      .filter(({ state, decision }) => state === 'unverifiable' && !decision)
      .filter((unit) => !unit.findings.some(explainsState))
      .map((unit) => ({ subject: unit.id, ...links.unit(unit) })),
    refused: refusedClaims(context, since, links),
    trends,
    trendUnits: workspace.config.checks.health.lifecycle === 'off' ? undefined : trendUnits(dated, now),
    charts: chartsOf(units, trends, since, now),
    agents: agentRows(ended),
    streaksBroken: recent.filter(isGoodNews),
    lessons: lessonsIn(recent, links),
    auditor: ownRecord(context, ended, since, links),
    links: { index: links.history('index.md'), previous: links.reviewBefore(iso(now).slice(0, 10)) },
    counted: {
      ended: ended.map((unit) => ({
        key: links.key(unit),
        agent: unit.agent,
        outcome: outcomeOf(unit),
        basis: passBasisOf(unit),
        retried: unit.attempt > 1,
      })),
      open: openWork.map((unit) => ({ key: links.key(unit) })),
      older,
      claims,
    },
  };
}

/** Writes the review's page, and keeps its blocks for the dashboard. Returns the page's absolute path and blocks. */
export function publishReview(workspace: Workspace, store: Store, review: Review): { file: string; blocks: Block[] } {
  const [channels, day, blocks] = [channelsOf(workspace), review.to.slice(0, 10), reviewPage(review)];
  channels.write('history', reviewPageOf(day), () => blocks);
  store.db.transaction(() => saveReview(store, { day, blocks }, iso(Date.now()).slice(0, 10)));
  return { file: channels.path('history', reviewPageOf(day)), blocks };
}
