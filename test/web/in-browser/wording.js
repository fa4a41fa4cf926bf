import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { brief, finished, withKeys, words } from '../../support/files.js';
import { Scenario } from '../../support/scenario.js';
import { Scratch } from '../../support/scratch.js';
import { lists, sees, SLOW, visit } from '../browser.js';
import { serve } from '../served.js';

/** Runs a command as it was pasted, where no `a7sus4` is installed. */
const paste = (team, command, cwd = team.outside) =>
  execFileSync('/bin/sh', ['-c', command], { cwd, env: { PATH: process.env.PATH }, encoding: 'utf8' });

export function wordingTests(open) {
  test("a unit's page cites the brief, hints at a stray file, and dates and words things truly", SLOW, async () => {
    const team = new Scenario();
    const overdue = (id) => brief(id, { dispatched: team.ago('9d'), deadline: '1d' });
    team.write({ ...overdue('old'), ...finished('T-0', { artifact: null }) }, '9d');
    team.write({
      ...brief('T-1', { dispatched: team.ago('0s') }),
      'board/G.md': withKeys({ status: 'in progress', plan: [{ to: 'writer', title: 'Add it' }] }),
      'board/G-1.md': withKeys({ status: 'done', to: 'writer', goal: 'G', step: 1 }),
    });
    await team.record();
    team.wait('1m').move('dispatch/inbox/writer/T-1.md', 'dispatch/archive/T-1.md');
    team.write({ 'notes/T-1.md': words(50), 'dispatch/done/T-1.json': {}, ...overdue('new') });
    await team.wait('1m').record();

    const page = await open((await serve(team)).url);
    await sees(page, '#flights', '1 open goal');
    expect(await page.textContent('#flights')).not.toContain('not started');
    expect(await page.locator('#needs .unit').allTextContents()).toEqual(['new', 'T-1']);
    await page.getByRole('link', { name: '2 older problems' }).click();
    await lists(page, ['old', 'T-0']);

    await visit(page, 'unit?name=T-1');
    await sees(page, '#asked', 'line 4 of the brief');
    await sees(page, '#findings', 'notes/T-1.md may be the file that was meant');
    await sees(page, '#signals tr', /archive.*yes/);
    expect(await page.textContent('#timeline')).not.toContain('archive');

    await team.restart().run('override', 'T-1', '--verdict', 'PASS', '--reason', 'Sent by mail.');
    await sees(page, '.lead', /^✓PASS A person gave this verdict: Sent by mail\.$/);
    await sees(page, '.lead', /^The auditor had found: out\/T-1\.md does not exist/);
  });

  test('the all-clear needs a live monitor, and no sign of unaudited work', SLOW, async () => {
    const team = new Scratch({ ...finished('T-1'), 'a7sus4.yaml': 'layouts: [dispatch]\n' }, '1h');
    const monitor = await team.watch();
    const page = await open((await serve(team)).url);
    await sees(page, '#needs .good', 'Nothing needs fixing');
    monitor.kill('SIGKILL');
    await sees(page, '#needs', 'the record may be out of date');

    await monitor.ended;
    await team.write({ 'specs/001-cart/tasks.md': '- [x] T001 Add the cart\n' }).run('audit', '--record');
    await sees(page, '#needs', 'Some work may not have been audited');
    expect(await page.locator('#needs .good').count()).toBe(0);
    await page.locator('#missed').getByRole('link', { name: 'spec-kit' }).click();
    await sees(page, '#team', /tracker-left-out.*specs\/001-cart\/tasks\.md/);
  });

  test.for(['served', 'shared'])('a command runs as shown, with an apostrophe in the reason: %s', SLOW, async (how) => {
    const team = new Scratch(finished('T 1', { artifact: null }), '1h');
    const place = { root: team.root, home: team.path("../lead's home") };
    await team.run('audit', '--record', '--home', place.home, '--html', '../report.html');
    const url = how === 'served' ? (await serve({ place })).url : pathToFileURL(team.path('../report.html')).href;
    const folder = how === 'served' ? team.outside : team.root;
    const page = await open(`${url}#/review`);
    expect(paste(team, await page.textContent('main code'), folder)).toContain('Team review');

    await visit(page, 'unit?name=T+1');
    await sees(page, '#command', '"Seen on the dashboard"');
    await page.getByLabel('Your reason').fill(`It's "known", and costs $5!`);
    await sees(page, '#command', 'costs');
    expect(paste(team, await page.textContent('#command'), folder)).toContain(`person: It's "known", and costs $5!`);
  });
}
