import { auditOnce } from '../engine/audit.js';
import { gatherReview, publishReview } from '../features/review/gather.js';
import { isSelfAlert } from '../rules/traits.js';
import type { AppContext, Printable } from './context.js';
import { engineOf, withStore } from './engine-and-store.js';

/** Writes the team review of a period. */
export async function review(context: AppContext, since: number, now: number): Promise<Printable> {
  const engine = engineOf(context);
  const { workspace } = engine;
  const facts = await withStore(context.place, 'read', async (store) => {
    const { units, findings } = await auditOnce(engine, store, now, context.progress);
    // Only a monitor can raise these, so a fresh audit does not find them.
    const selfAlerts = store.alerts.ofTeam().flatMap((alert) => (isSelfAlert(alert) ? alert.findings : []));
    return gatherReview({ workspace, store, units, now, recording: false }, [...findings, ...selfAlerts], since);
  });
  const { file, blocks } = await withStore(context.place, 'open', (store) => publishReview(workspace, store, facts));
  return {
    json: { schemaVersion: 1, file, ...facts, counted: undefined },
    blocks: [...blocks, { paragraph: { text: `Written to ${file}`, tone: 'faint' } }],
  };
}
