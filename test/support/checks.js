import { recordOnce } from '../../src/engine/record-once.js';
import { history } from '../../src/engine/audit.js';
import { loadConfig } from '../../src/config/load.js';
import { Engine } from '../../src/engine/engine.js';
import { Store } from '../../src/store/store.js';
import { finished } from './files.js';
import { Scenario } from './scenario.js';

/** A team with one sound unit, so that it has a layout, and these files besides. */
export const teamWith = (files = {}, age = '1h') => new Scenario({ ...finished('T-0'), ...files }, age);

/** The team findings of one code in a plain audit. */
export const found = async (team, code) => (await team.audit()).findings.filter((one) => one.code === code);

export const subjects = async (team, code) => (await found(team, code)).map(({ subject }) => subject);

/** Does what `audit --record` does, and returns the team findings that are then on record. */
export async function recordChecks(team, layout = undefined) {
  const store = Store.open(team.place);
  try {
    await recordOnce(new Engine(team.place, loadConfig(team.place), layout), store, team.now());
    return history(store).findings;
  } finally {
    store.close();
  }
}
