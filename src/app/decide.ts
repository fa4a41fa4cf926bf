import { deliverNow } from '../deliver/deliver-now.js';
import { auditOnce } from '../engine/audit.js';
import type { Engine } from '../engine/engine.js';
import { recordOnce } from '../engine/record-once.js';
import { isFailedByPerson, teamKeyOf, teamSubjectOf } from '../model/problem.js';
import type { Assessment, Decision, Finding } from '../model/report.js';
import { takeLock } from '../store/lock.js';
import type { Store } from '../store/store.js';
import { shown } from '../store/units.js';
import { Refusal } from '../util/errors.js';
import { fold } from '../util/words.js';
import type { AppContext } from './context.js';
import { findKey, hasUnit, unitNames } from './find-unit.js';
import { engineOf, withStore } from './engine-and-store.js';

export interface Decided {
  /** Absent if only findings on the team were acknowledged. */
  unit?: Assessment;
  /** Those on the team. */
  findings: Finding[];
}

/** The findings on the team with this subject: those that the files show now, and those that only a monitor raises. */
async function teamFindingsOn(subject: string, engine: Engine, store: Store): Promise<Finding[]> {
  const { findings } = await auditOnce(engine, store, Date.now());
  const keys = new Set(findings.map(teamKeyOf));
  const recorded = store.alerts.ofTeam().flatMap((alert) => alert.findings.filter((one) => !keys.has(teamKeyOf(one))));
  return [...findings, ...recorded].filter((one) => fold(teamSubjectOf(one)) === fold(subject.replace(/^\.\//, '')));
}

/** Records a person's decision: an acknowledgement of a unit or of a subject of the team or, with a verdict, an override. */
export async function decide(
  context: AppContext,
  name: string,
  { verdict, reason }: Pick<Decision, 'verdict' | 'reason'>,
): Promise<Decided> {
  const { place, warn } = context;
  const engine = engineOf(context);
  await engine.refresh({ scan: 'all' });
  const { names, onTeam } = await withStore(place, 'read', async (store) => ({
    names: unitNames(engine.workspace, store),
    onTeam: await teamFindingsOn(name, engine, store),
  }));
  const isOnlyOnTeam = onTeam.length > 0 && !hasUnit(name, names);
  if (isOnlyOnTeam && verdict) throw new Refusal(`${name} is no unit, so it has no verdict. Use \`ack\`.`);
  const key = isOnlyOnTeam ? undefined : findKey(name, names, '`a7sus4 audit` shows those that need attention.');
  const findings = verdict ? [] : onTeam;

  function decideUnit(store: Store, key: string): Assessment | undefined {
    const recorded = store.units.get(key);
    if (!recorded) throw new Refusal(`The monitor has not recorded ${name} yet. Try again in a moment.`);
    const before = shown(recorded);
    if (verdict !== undefined || before.findings.length > 0 || isFailedByPerson(before))
      return store.units.decide(key, { kind: verdict ? 'override' : 'ack', verdict, reason }, Date.now()) ?? before;
    if (findings.length > 0) return undefined;
    throw new Refusal(`${name} has no finding to acknowledge. To change its verdict, use \`override\`.`);
  }

  return withStore(place, 'open', async (store) => {
    // The decision is on things as they are now, which with no monitor running may not be on record yet.
    await recordOnce(engine, store, Date.now());
    const unit = store.db.transaction(() => {
      store.acknowledge(findings, reason, Date.now());
      return key === undefined ? undefined : decideUnit(store, key);
    });
    const lock = takeLock(place, 0);
    try {
      for (const message of lock ? await deliverNow(place, engine.workspace.config, store, Date.now()) : [])
        warn?.(message);
    } finally {
      lock?.release();
    }
    return { unit, findings: findings.map(store.acknowledgements.apply) };
  });
}
