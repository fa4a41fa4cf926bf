import { recordOnce } from '../../engine/record-once.js';
import { deliverNow } from '../../deliver/deliver-now.js';
import { Refusal } from '../../util/errors.js';
import { outcomeOf, VERDICTS, type Verdict } from '../../model/verdict.js';
import { foldKey } from '../../util/words.js';
import { loadConfig } from '../../config/load.js';
import { Workspace } from '../../workspace/workspace.js';
import { outcomeText } from '../../report/blocks.js';
import { decisionText } from '../../report/unit-page.js';
import { takeLock } from '../../store/lock.js';
import { shown } from '../../store/units.js';
import { choose } from '../choose.js';
import { placeOf, type CommonOptions } from '../options.js';
import { print, printJson, warn } from '../output.js';
import { withStore } from '../with-store.js';

function verdictOption(written: string): Verdict {
  const wanted = foldKey(written);
  const verdict = VERDICTS.find((one) =>
    [one, one.replace('PASS-with-', ''), one.replace('-silent-completion', '')].some(
      (name) => foldKey(name) === wanted,
    ),
  );
  if (!verdict) throw new Refusal(`--verdict: "${written}" is no verdict. Choose from ${VERDICTS.join(', ')}.`);
  return verdict;
}

/** `ack`, or with a verdict, `override`. */
export async function run(options: CommonOptions & { reason: string; verdict?: string }, name = ''): Promise<number> {
  const place = placeOf(options);
  const verdict = options.verdict === undefined ? undefined : verdictOption(options.verdict);
  const reason = options.reason.trim();
  if (reason === '') throw new Refusal('--reason is empty. Say why, for whoever reads the record later.');
  const workspace = new Workspace(place, loadConfig(place));
  await workspace.scan('all');
  workspace.takeDirty();
  const present = Array.from(workspace.units.all(), ({ key, id, layout, brief }) => ({
    key,
    id,
    layout,
    brief: brief.path,
  }));
  const recorded = await withStore(place, 'read', (store) =>
    store.units.all().map(({ key, judgment }) => ({ key, ...judgment.assessment })),
  );
  const { key } = choose(
    name,
    [...present, ...recorded.filter((one) => !workspace.units.get(one.key))],
    '`a7sus4 audit` shows those that need attention.',
  );

  const unit = await withStore(place, 'open', async (store) => {
    // The decision is on the unit as it is now, which with no monitor running may not be on record yet.
    await recordOnce(workspace, store, Date.now());
    const decided = store.db.transaction(() => {
      const before = store.units.get(key);
      if (!before) throw new Refusal(`The monitor has not recorded ${name} yet. Try again in a moment.`);
      if (!verdict && shown(before).findings.length === 0)
        throw new Refusal(`${name} has no finding to acknowledge. To change its verdict, use \`override\`.`);
      return (
        store.units.decide(key, { kind: verdict ? 'override' : 'ack', verdict, reason }, Date.now()) ?? shown(before)
      );
    });
    const lock = takeLock(place, 0);
    try {
      if (lock) (await deliverNow(place, workspace.config, store, Date.now())).forEach(warn);
    } finally {
      lock?.release();
    }
    return decided;
  });

  if (options.json) printJson(unit);
  else
    print([
      {
        paragraph: [
          `${unit.id}: `,
          outcomeText(outcomeOf(unit)),
          `. ${unit.decision ? decisionText(unit.decision) : ''}`,
        ],
      },
    ]);
  return 0;
}
