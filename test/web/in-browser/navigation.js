import { expect, test } from 'vitest';
import { brief, finished, withKeys, words } from '../../support/files.js';
import { Scenario } from '../../support/scenario.js';
import { eventually } from '../../support/scratch.js';
import { expectAccessible, lists, PHONE, sees, SLOW, visit } from '../browser.js';
import { serve } from '../served.js';

const LONG_ID = `A-${'very-long-'.repeat(7)}name`;
const numbered = (count) => Array.from({ length: count }, (_, index) => `T-${index + 1}`);
const missing = (ids, keys) => Object.assign({}, ...ids.map((id) => finished(id, { artifact: null, keys })));

const review = (team) => team.run('review', '--now', team.ago('0s'));

/** Two reviews, a week apart. The second has more cases than it names, and an id that two layouts share. */
async function reviewedTeam() {
  const team = new Scenario(finished('early', { artifact: '' }), '1h');
  await team.record();
  await review(team);
  team.wait('8d').write(missing([LONG_ID, ...numbered(11)]), '2h');
  team.write({ 'board/T-1.md': withKeys({ status: 'done', to: 'builder', artifacts: ['out/board.md'] }) }, '3h');
  team.write({ 'out/board.md': '' }, '3h');
  team.write({ ...finished('fine'), ...finished('short', { keys: { words: '800-1200' } }), ...brief('busy') }, '20m');
  team.write(finished('gave-up', { record: { status: 'failed', reason: 'No access.' }, keys: { attempt: 2 } }), '20m');
  await team.restart().record();
  await review(team);
  return team;
}

const scrollOf = (page) => page.evaluate(() => globalThis.scrollY);

export function navigationTests(open) {
  test("each of the review's names and counts leads to its own units, and fits a phone", SLOW, async () => {
    const team = await reviewedTeam();
    await team.write({ 'out/T-11.md': words(50) }).record();
    const page = await open(`${(await serve(team)).url}#/review`, PHONE);
    const follow = async (within, name) => {
      await visit(page, 'review');
      await page.locator(within).getByRole('link', { name, exact: true }).first().click();
    };

    await follow('article li:has-text("artifact-hollow")', 'T-1');
    await sees(page, '#facts', 'board/T-1.md');
    await follow('article li:has-text("artifact-missing")', 'T-1');
    await sees(page, '#facts', 'dispatch/archive/T-1.md');
    await follow('article', `${LONG_ID.slice(0, 59)}…`);
    await sees(page, 'h1', LONG_ID);
    await follow('article', '12 cases');
    await lists(page, [LONG_ID, ...numbered(11)]);
    await follow('article', '4 more');
    await lists(page, ['T-6', 'T-7', 'T-8', 'T-9']);
    await page.getByLabel('Search').fill('T-7');
    await lists(page, ['T-7']);
    await follow('article', 'FAIL-silent-completion');
    await sees(page, '#found', '13 units');
    await follow('article', '1 artifact-hollow');
    await sees(page, 'h1', 'early');
    await follow('article', 'review before this one');
    await sees(page, 'article h2', 'Team review, 2026-03-02');

    const views = {
      '': '#agents',
      history: '#found',
      review: 'article table',
      trends: '#chart-0',
      'unit?name=T-2': '#ack',
    };
    for (const [view, sign] of Object.entries(views)) {
      await visit(page, view);
      await page.locator(sign).first().waitFor();
      const faults = await page.evaluate(() => {
        const all = (selector) => [...globalThis.document.querySelectorAll(selector)];
        for (const details of all('details')) details.open = true;
        const small = all('a, summary, button').filter((one) => one.getBoundingClientRect().height < 32);
        const cut = all('.table').filter((one) => one.scrollWidth > one.clientWidth);
        const squeezed = all('td:first-child').filter((one) => one.clientWidth < 200);
        return [...small, ...cut, ...squeezed].map((one) => one.textContent);
      });
      expect(faults, view).toEqual([]);
    }
    await visit(page, 'review');
    await page.locator('article').waitFor();
    await expectAccessible(page);
    expect(page.errors).toEqual([]);
  });

  test(
    'a filter finds a second assignee and outlasts a click, Back keeps the place, and a banner stays',
    SLOW,
    async () => {
      const shared = withKeys({ status: 'done', assignee: ['@writer', '@editor'], artifacts: ['out/none.md'] });
      const team = new Scenario({ ...missing(numbered(40)), 'board/B-1.md': shared }, '1h');
      await team.record();
      const page = await open(`${(await serve(team)).url}#/history`);
      await page.getByLabel('Agent').selectOption('editor');
      await lists(page, ['B-1']);
      await page.locator('tbody').getByRole('link', { name: 'artifact-missing' }).click();
      await eventually(async () => expect(await page.getByLabel('Finding').inputValue()).toBe('artifact-missing'));
      expect(await page.getByLabel('Agent').inputValue()).toBe('editor');
      await lists(page, ['B-1']);

      await page.getByText('Clear the filters').click();
      const link = page.getByRole('link', { name: 'T-30', exact: true });
      await link.scrollIntoViewIfNeeded();
      const place = await scrollOf(page);
      expect(place).toBeGreaterThan(500);
      const banner = await page.getByText('The monitor is not alive').boundingBox();
      expect(banner.y).toBeGreaterThanOrEqual(0);
      await link.click();
      await sees(page, 'h1', 'T-30');
      expect(await scrollOf(page)).toBe(0);
      await page.goBack();
      await eventually(async () => expect(await scrollOf(page)).toBe(place));
    },
  );
}
