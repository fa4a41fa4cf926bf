// The rescan is an hour away, so each of these rests on the monitor following refs and worktrees.
import { expect, test } from 'vitest';
import { history } from '../../src/engine/audit.js';
import { receiver } from '../support/live.js';
import { eventually } from '../support/scratch.js';
import { deleteBranch, deviation, INTEGRATIONS, liveProject, MISSING, ROUNDED } from './support.js';

const unitOf = (team) => team.fromStore(history).units[0];

test('a late commit on a branch clears a FAIL, and both are notified', async () => {
  const hook = await receiver();
  const team = await liveProject({ notify: { webhook: hook.url } }).up();
  await team.handOut('T-1').worktree('T-1-round').claim('T-1').shows({ 'T-1': MISSING });
  await eventually(() => expect(hook.told()).toEqual(['opened T-1']));
  await team.commit('Round', ROUNDED, '../tree').shows({ 'T-1': 'PASS' });
  await eventually(() => expect(hook.told()).toEqual(['opened T-1', 'resolved T-1']));
  expect(unitOf(team).work).toMatchObject({ branch: 'T-1-round', files: ['src/price.js'], merged: false });
});

test('late work that is not committed clears a FAIL at the next rescan', async () => {
  const team = await liveProject({ rescan: '500ms' }).handOut('T-1').handOut('T-2').worktree('T-2-round').up();
  await team.claim('T-1').claim('T-2').shows({ 'T-1': MISSING, 'T-2': MISSING });
  await team.edit(ROUNDED, '../tree').shows({ 'T-1': MISSING, 'T-2': deviation('work-uncommitted') });
  await team.edit(ROUNDED).shows({ 'T-1': 'PASS' });
});

test.for(['../tree', 'trees/one'])('a claim written only in the worktree %s is seen', async (at) => {
  const team = await liveProject().handOut('T-1').worktree('T-1-round', at).commit('Round', ROUNDED, at).up();
  await team.shows({ 'T-1': 'open' });
  await team.claim('T-1', undefined, at).shows({ 'T-1': 'PASS' });
});

test('the worktree in which its hook ran is its own', async () => {
  const team = await liveProject().handOut('T-1').worktree('side').edit(ROUNDED, '../tree').up();
  await team.claim('T-1').shows({ 'T-1': 'unverifiable no-work-found' });
  const input = JSON.stringify({ hook_event_name: 'Stop', session_id: 's1', cwd: team.path('../tree') });
  await team.start(['hook', '--unit', 'T-1'], { input, cwd: team.path('../tree') }).ended;
  await team.shows({ 'T-1': deviation('work-uncommitted') });
  await team.git('commit -am Round', '../tree').shows({ 'T-1': 'PASS' });
  expect(unitOf(team).work.branch).toBe('side');
});

test('an unmerged branch is reported in time, until it is squashed and deleted', async () => {
  const team = await liveProject({ mergeWithin: '1s' }).handOut('T-1').worktree('T-1-round').up();
  await team.commit('Round', ROUNDED, '../tree').claim('T-1').commitPaperwork().shows({ 'T-1': 'PASS work-unmerged' });
  await deleteBranch(INTEGRATIONS.squash(team)).shows({ 'T-1': 'PASS' });
  await eventually(() => expect(unitOf(team).work.merged).toBe(true));
  expect(new Set(unitOf(team).revisions.flatMap(({ verdict }) => verdict ?? []))).toEqual(new Set(['PASS']));
});

test("an edit to a story's entry in the shared log is seen", async () => {
  const prd = (passes) => ({ 'prd.json': { userStories: [{ id: 'US-1', title: 'Round prices', passes }] } });
  const log = (files) => ({ 'progress.txt': `## US-1\n- Files changed: ${files}\n` });
  const team = liveProject({ layouts: ['ralph'] }).commit('Plan', prd(false));
  await team.commit('Round', { ...ROUNDED, ...prd(true), ...log('src/price.js, src/tax.js') }).up();
  await team.shows({ 'US-1': deviation('claim-unsupported') });
  await team.edit(log('src/price.js')).shows({ 'US-1': 'PASS' });
});

test("a commit on one unit's branch clears the FAIL of another that it names, and one on the main branch that of any", async () => {
  const team = liveProject({ rescan: '1h' }).handOut('T-1').handOut('T-2').handOut('T-3', 'Fix the tax rate.');
  await team.worktree('T-1-round').up();
  await team.claim('T-2').claim('T-3').shows({ 'T-1': 'open', 'T-2': MISSING, 'T-3': MISSING });
  await team.commit('T-2: round', ROUNDED, '../tree').shows({ 'T-1': 'open', 'T-2': 'PASS', 'T-3': MISSING });
  await team.commit('T-3: tax', { 'src/tax.js': 'export const rate = 0.21;\n' }).shows({ 'T-3': 'PASS' });
});
