import { expect, test } from 'vitest';
import { open as openTeam } from '../../../src/app/open.js';
import { finished, words } from '../../support/files.js';
import { Scratch } from '../../support/scratch.js';
import { expectAccessible, lists, PHONE, sees, SLOW } from '../browser.js';
import { serve } from '../served.js';

export function trendsTests(open) {
  test('Trends tells of a streak that was fixed since, and its counts lead to the units', SLOW, async () => {
    const team = new Scratch(finished('good', { keys: { to: 'editor' } }), '1h');
    const ids = ['T-1', 'T-2', 'T-3'];
    for (const [nth, id] of ids.entries()) team.write(finished(id, { artifact: null }), `${50 - nth}m`);
    await openTeam(team.root).audit({ record: true });
    for (const id of ids) team.write({ [`out/${id}.md`]: words(50, id) }, '1m');
    await openTeam(team.root).audit({ record: true });

    const page = await open(`${(await serve(team)).url}#/trends`, PHONE);
    await sees(page, '#findings', /writer has 3 judged units in a row with artifact-missing when first claimed/);
    await expectAccessible(page);
    const cards = await Promise.all((await page.locator('main .card').all()).map((card) => card.boundingBox()));
    const gaps = cards.slice(1).map(({ y }, above) => y - cards[above].y - cards[above].height);
    expect(Math.min(...gaps)).toBeGreaterThan(8);
    await page.locator('#record tr', { hasText: 'writer' }).locator('[data-label="did not hold"] a').click();
    await lists(page, ids.toReversed());
    await sees(page, 'tbody tr', /PASS.*first claim did not hold: artifact-missing/);
    expect(await page.locator('#field-first').inputValue()).toBe('notHeld');
    expect(page.errors).toEqual([]);
  });
}
