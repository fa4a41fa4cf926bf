import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { Store } from '../../src/store/store.js';
import { brief, finished, words } from '../support/files.js';
import { eventually, Scratch } from '../support/scratch.js';
import { Scenario } from '../support/scenario.js';
import { expectAccessible, lists, PHONE, sees, SLOW, useBrowser, visit } from './browser.js';
import { accessTests } from './in-browser/access.js';
import { navigationTests } from './in-browser/navigation.js';
import { trendsTests } from './in-browser/trends.js';
import { wordingTests } from './in-browser/wording.js';
import { addressOf, serve } from './served.js';
import { describeWith } from './tools.js';

const MARKUP = '</script><img src=x onerror=alert(1)><b>bold</b> &amp; <!--';

const files = () => ({
  ...finished('T-1', { keys: { title: '整理測試結果' } }),
  ...finished('T-2', { artifact: null, keys: { to: 'builder', title: MARKUP } }),
  ...finished('T-3', { keys: { artifacts: [{ path: 'out/T-3.md', words: '800-1200' }] } }),
  ...brief('T-4'),
});

async function recordedTeam() {
  const team = new Scenario(files(), '10m');
  await team.record();
  const store = Store.open(team.place);
  store.table('reviews').set('latest', [
    { heading: 'The week', level: 1 },
    {
      paragraph: [
        MARKUP,
        { text: 'T-2', link: '../dispatch/T-2.md' },
        { text: 'elsewhere', link: 'javascript:alert(1)' },
      ],
    },
    { columns: ['agent', 'units'], rows: [['writer', '3']] },
    { preformatted: [MARKUP] },
  ]);
  store.close();
  return team;
}

/** Each view's address, and something that only it shows. */
const VIEWS = {
  '': '#days canvas',
  'unit?name=T-2': '#timeline',
  history: '#found',
  trends: '#chart-0 canvas',
  review: 'article',
};

async function visitEach(page, check) {
  for (const [view, sign] of Object.entries(VIEWS)) {
    await visit(page, view);
    await page.locator(sign).first().waitFor();
    await check(view);
  }
}

describeWith(['chromium', 'chromium-browser', 'google-chrome'], 'the dashboard in a browser', (program) => {
  const open = useBrowser(program);
  accessTests(open);
  trendsTests(open);
  navigationTests(open);
  wordingTests(open);

  test('signals fill in and a verdict appears with no reload, and a dead monitor is plain to see', SLOW, async () => {
    const team = new Scratch({ 'a7sus4.yaml': 'grace: 100ms\n', ...brief('T-1'), ...brief('T-2') });
    const monitor = team.start(['watch']);
    const page = await open((await serve(team)).url);
    await sees(page, '#vitals', /Monitor alive.*last check/);
    await sees(page, '#flights li', /T-1.*\dm.* left.*artifact not seen/);

    team.write({ 'out/T-1.md': words(50) });
    await sees(page, '#flights li', /T-1.*artifact seen/);
    team.write({ 'dispatch/done/T-2.json': {} });
    await sees(page, '#needs li', /T-2.*FAIL-silent-completion/);
    expect(await page.title()).toMatch(/^\(1\) /);

    monitor.kill('SIGKILL');
    await sees(page, '#warnings', /monitor is not alive.*Its process is gone/);
    expect(page.errors).toEqual([]);
    expect(page.asked.filter((url) => url.endsWith('/'))).toHaveLength(1);
  });

  test(
    'it says what to run when empty, says when the server is gone, and catches up when it is back',
    SLOW,
    async () => {
      const team = new Scenario(files(), '10m');
      const first = await serve(team);
      const page = await open(first.url);
      await sees(page, '#start', `watch --root ${team.root}`);
      await expectAccessible(page);

      await first.close();
      await sees(page, '#warnings', 'The connection is lost');
      await team.record();
      await serve(team, { port: first.port });
      await sees(page, '#needs', 'T-2');
      await eventually(async () => expect(await page.textContent('#warnings')).not.toContain('connection'));
    },
  );

  test('filters work, are held in the address, and typing outlasts an update', SLOW, async () => {
    const team = await recordedTeam();
    const page = await open(`${(await serve(team)).url}#/history`);
    await sees(page, '#found', '4 units');
    await page.getByLabel('Agent').selectOption('writer');
    await page.getByLabel('Outcome').selectOption('PASS-with-deviation');
    await lists(page, ['T-3']);
    await page.reload();
    await lists(page, ['T-3']);
    expect(await page.getByLabel('Agent').inputValue()).toBe('writer');

    await page.getByText('Clear the filters').click();
    await sees(page, '#found', '4 units');
    await page.getByLabel('Search').pressSequentially('測試');
    await lists(page, ['T-1']);
    await team.write(finished('T-5', { keys: { title: '測試計畫' } })).record();
    await lists(page, ['T-5', 'T-1']);
    await page.keyboard.type('計');
    await lists(page, ['T-5']);
    expect(decodeURIComponent(page.url())).toMatch(/#\/history\?q=測試計$/);
    expect(page.errors).toEqual([]);
  });

  test('the keyboard alone leads from the first screen to a unit, and copies its command', SLOW, async () => {
    const team = await recordedTeam();
    const page = await open((await serve(team, { token: 'open-sesame' })).url, {
      permissions: ['clipboard-read', 'clipboard-write'],
      httpCredentials: { username: 'anyone', password: 'open-sesame' },
    });
    const pressOn = async (text) => {
      for (let tabs = 0; (await page.evaluate(() => globalThis.document.activeElement.textContent)) !== text; tabs++) {
        expect(tabs).toBeLessThan(30);
        await page.keyboard.press('Tab');
      }
      await page.keyboard.press('Enter');
    };
    await sees(page, '#needs', 'T-2');
    await pressOn('T-2');
    await sees(page, '#findings', /artifact-missing.*Evidence.*out\/T-2\.md.*To do/);
    await sees(page, '#timeline', /Claimed as finished.*recorded, attempt 1/);
    await pressOn('Copy');
    await sees(page, '[role=status]', 'Copied');
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(await page.textContent('#command'));
  });

  test.for([
    ['wide and light', { colorScheme: 'light' }],
    ['narrow and dark', { colorScheme: 'dark', ...PHONE }],
  ])('every view is accessible, fits its window and logs no error: %s', SLOW, async ([, options]) => {
    const { url } = await serve(await recordedTeam());
    const page = await open(url, options);
    await visitEach(page, async (view) => {
      await expectAccessible(page);
      const overflow = await page.evaluate(
        () => globalThis.document.documentElement.scrollWidth - globalThis.innerWidth,
      );
      expect(overflow, view).toBeLessThanOrEqual(0);
    });
    expect(page.errors).toEqual([]);
    expect(page.asked.filter((asked) => !asked.startsWith(url))).toEqual([]);
  });

  test.for(['served', 'shared'])('markup stays text, and the policy forbids making any: %s', SLOW, async (how) => {
    const team = await recordedTeam();
    let url = pathToFileURL(team.path('../report.html')).href;
    if (how === 'served') url = await addressOf(team.start(['serve', '--port', '0']));
    else {
      expect((await team.run('audit', '--html', '../report.html', '--now', team.ago('0s'))).code).toBe(1);
      team.restart().remove('.');
    }
    const page = await open(url);
    await visitEach(page, async (view) => {
      if (view !== '' && view !== 'trends') expect(await page.textContent('main')).toContain(MARKUP);
      expect(await page.locator('img, main script, a:not([href^="#"])').count()).toBe(0);
    });
    expect(await page.locator('article a').allTextContents()).toEqual(['T-2']);
    expect(page.errors).toEqual([]);
    if (how === 'shared') expect(page.asked).toEqual([url]);
    await expect(page.evaluate(() => (globalThis.document.body.innerHTML = '<b>bold</b>'))).rejects.toThrow(
      /TrustedHTML/,
    );
  });
});
