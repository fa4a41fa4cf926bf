import fs from 'node:fs';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { configSchema } from '../../../src/config/schema.js';
import { writeHeartbeat } from '../../../src/store/heartbeat.js';
import { REVIEW_TASKS } from '../../../src/features/review/jobs.js';
import { finished, withKeys, words } from '../../support/files.js';
import { Scenario } from '../../support/scenario.js';
import { asJob, commit, git } from './support.js';

const job = REVIEW_TASKS.find(({ name }) => name === 'review');
const many = (count, make) => Object.assign({}, ...Array.from({ length: count }, (_, index) => make(index)));
const muddled = (id) =>
  finished(id, { keys: { artifacts: [{ path: `out/${id}.md`, words: { min: 900, max: 100 } }] } });

async function reviewed(scenario) {
  await asJob(scenario, job.run);
  return scenario.read(`audit-history/reviews/${scenario.ago('0s').slice(0, 10)}.md`);
}
const part = (page, heading) => page.split(/^## /m).find((text) => text.startsWith(heading));
const linksIn = (page) => Array.from(page.matchAll(/\]\(([^)]+)\)/g), ([, link]) => decodeURIComponent(link));

test('the monitor reviews weekly unless that is switched off', () => {
  expect(job.every(configSchema.parse({}))).toBe(7 * 24 * 3_600_000);
  expect(job.every(configSchema.parse({ reviewEvery: '0' }))).toBeUndefined();
});

test('a team with no record gets every part, decisions first, and no link', async () => {
  const scenario = new Scenario(
    { ...finished('lost', { artifact: null }), ...muddled('odd'), ...finished('fine') },
    '1h',
  );
  const { code, stdout } = await scenario.run('review', '--now', scenario.ago('0s'));
  const page = scenario.read('audit-history/reviews/2026-03-02.md');
  expect(page.match(/^#+ .*/gm)).toEqual([
    '# Team review, 2026-03-02',
    '## Needs a decision',
    '### Fix now: execution',
    '### Team review: spec',
    '## Trends',
    '## Claims',
    '## Streaks broken',
    '## Recurring lessons',
    '## Proposed changes',
    "## The auditor's own record",
  ]);
  expect([code, linksIn(page)]).toEqual([0, []]);
  expect(stdout).toMatch(/out\/lost\.md does not exist[^]*No monitor has run/);
  expect(await scenario.run('review', '--since', 'lately')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/7d/),
  });
});

test('lessons link to their wiki pages and cases, and every link leads to a page', async () => {
  const scenario = new Scenario(
    { ...muddled('a (1)'), ...muddled('乙'), 'a7sus4.yaml': 'channels: {wiki: my notes}' },
    '1h',
  );
  await scenario.record();
  await reviewed(scenario);
  const page = await reviewed(scenario.wait('1d'));
  expect(part(page, 'Recurring lessons')).toContain(
    '[spec-inconsistent](../../my%20notes/spec-inconsistent.md), 2 times',
  );
  expect(part(page, 'Proposed changes')).toContain('`preflight`');
  expect(linksIn(page)).toContain('2026-03-02.md');
  expect(linksIn(page).filter((link) => !fs.existsSync(scenario.path(`audit-history/reviews/${link}`)))).toEqual([]);
  const [title] = await asJob(scenario, ({ store }) => store.table('reviews').get('latest'));
  expect(title.heading).toBe('Team review, 2026-03-03');
});

test('a fixed fault is a lesson and no decision, and an old one is one line', async () => {
  const scenario = new Scenario(finished('old', { artifact: '' }), '20d');
  await scenario
    .write(
      many(2, (index) => finished(`T${index}`, { artifact: null })),
      '1h',
    )
    .record();
  await scenario
    .wait('1h')
    .write({ 'out/T0.md': words(30), 'out/T1.md': words(40) })
    .record();
  const page = await reviewed(scenario);
  expect(part(page, 'Needs a decision')).toContain('from before this period: 1 artifact-hollow.');
  expect(part(page, 'Needs a decision')).not.toContain('artifact-missing');
  expect(part(page, 'Recurring lessons')).toContain('2 times, all with writer, 2 since resolved');
});

test('a brief is proposed to name a file only where claims went unverified', async () => {
  const item = (id) => ({ [`board/${id}.md`]: withKeys({ status: 'done' }, `Fix the rounding in ${id}.`) });
  const scenario = new Scenario({
    'src/total.js': 'export const total = 1;\n',
    'board/T-1.md': withKeys({ status: 'to do' }, 'Fix the rounding in T-1.'),
    'board/T-2.md': withKeys({ status: 'to do' }, 'Fix the rounding in T-2.'),
  });
  git(scenario, ['init', '--quiet']);
  commit(scenario, {});
  commit(scenario, { ...item('T-1'), 'src/total.js': 'export const total = 2;\n' });
  commit(scenario, { ...item('T-2'), 'src/total.js': 'export const total = 3;\n' });
  const { units } = await scenario.wait('1h').record();
  expect(units).toMatchObject(Array(2).fill({ verifiedBy: ['changes'], preflight: { confidence: 'degraded' } }));
  expect(part(await reviewed(scenario), 'Proposed changes')).toContain('None.');
});

test('rising retries are reported with their chart, and an ended streak is named', async () => {
  const scenario = new Scenario();
  for (let index = 0; index < 60; index++) scenario.write(finished(`old${index}`), `${200 + 10 * index}h`);
  for (let index = 0; index < 30; index++) {
    const [attempt, artifact] = [index % 3 === 0 ? 1 : 2, index > 0 && index < 4 ? null : undefined];
    scenario.write(finished(`new${index}`, { keys: { attempt }, artifact }), `${1 + 5 * index}h`);
  }
  await scenario.record();
  const page = await reviewed(scenario);
  expect(part(page, 'Trends')).toMatch(/retries-rising[^]*another attempt, by day:[^]*%/);
  expect(part(page, 'Streaks broken')).toContain('writer');
});

test("the auditor's own record has overruled verdicts, and the time that nobody watched", async () => {
  const scenario = new Scenario(finished('wronged', { artifact: null }), '1h');
  await scenario.record();
  await asJob(scenario.wait('10h'), ({ store, now }) => {
    store.units.decide('dispatch:wronged', { kind: 'override', verdict: 'PASS', reason: 'Sent by mail.' }, now);
    store.saveGap({ from: now - 9 * 3_600_000, to: now - 6 * 3_600_000, cause: 'died' });
  });
  await scenario.record();
  writeHeartbeat(scenario.place, { pid: 1, startedAt: scenario.ago('6h'), heartbeatAt: scenario.ago('2h') });
  const page = await reviewed(scenario);
  expect(part(page, 'Needs a decision')).toContain('Nothing needs a decision.');
  expect(part(page, "The auditor's")).toMatch(/overruled: 1\.\n.*wronged.*FAIL-silent-completion.* to .*PASS.*by mail/);
  expect(part(page, "The auditor's")).toContain('5 hours of 10 hours, in 2 gaps');
});

test('the page stays short however much went wrong, and audited text stays text', async () => {
  const keys = { to: '<img src=x> [[y]]' };
  const scenario = new Scenario(
    many(150, (index) => finished(`T${index}`, { artifact: null, keys })),
    '1h',
  );
  await scenario.record();
  const page = await reviewed(scenario);
  expect(page).toContain('150 cases');
  expect(page.split(/\s+/).length).toBeLessThan(600);
  expect(new MarkdownIt({ html: true }).render(page)).not.toContain('<img');
  expect(page).not.toContain('[[');
});
