import { describe, expect, test } from 'vitest';
import { brief, finished, gist, words } from '../support/files.js';
import { Scenario } from '../support/scenario.js';

const FAIL = 'FAIL-silent-completion';
const DEVIATION = 'PASS-with-deviation';
const ANOMALY = 'PASS-with-anomaly';
const DISPATCHED = '2026-03-02T08:20:00Z';

/** One unit, dispatched 40 minutes ago and finished 10 minutes ago, beside files that are a day old. */
async function judged({ keys, old = {}, more = {}, ...parts } = {}) {
  const team = new Scenario(
    { ...finished('A', { keys: { dispatched: DISPATCHED, ...keys }, ...parts }), ...more },
    '10m',
  );
  return (await team.write(old, '1d').audit()).units[0];
}
const asking = (shape) => ({ artifacts: [{ path: 'out/A.md', ...shape }] });
const withSections = (...names) => names.map((name) => `## ${name}\n\n${words(12)}`).join('\n');

describe('a claimed unit', () => {
  test.each([
    ['with every signal in place passes', {}, 'PASS'],
    ['fails when its artifact is absent', { artifact: null }, `${FAIL} artifact-missing`],
    ['fails when its artifact is empty', { artifact: '' }, `${FAIL} artifact-hollow`],
    [
      'fails when its artifact is older than the dispatch',
      { old: { 'out/A.md': words(50) } },
      `${FAIL} artifact-stale`,
    ],
    ['fails on an empty picture', { keys: { artifacts: ['a.png'] }, more: { 'a.png': '' } }, `${FAIL} artifact-hollow`],
    [
      'passes on a binary file with bytes',
      { keys: { artifacts: ['a.bin'] }, more: { 'a.bin': Buffer.from([0, 255]) } },
      'PASS',
    ],
    [
      'fails on a file that only its record lists',
      { record: { artifacts: ['out/extra.md'] } },
      `${FAIL} artifact-missing`,
    ],
    ...[
      'https://example.com/pull/1',
      'PR #12',
      'out/A.md (updated)',
      '`out/A.md` - the plan',
      'out/A.md#top',
      'out/old.md (deleted)',
    ].map((listed) => [`is not failed for listing ${listed}`, { record: { artifacts: [listed] } }, 'PASS']),
    ['may list a file as deleted', { record: { artifacts: [{ path: 'out/old.md', action: 'Deleted' }] } }, 'PASS'],
    [
      'may list a file by its name alone',
      { keys: { artifacts: ['out/A.md'] }, record: { artifacts: ['a.md'] } },
      'PASS',
    ],
    ['fails for a listed name that no file has', { record: { artifacts: ['B.md'] } }, `${FAIL} artifact-missing`],
    [
      'need not write an optional file',
      { keys: { artifacts: ['out/A.md', { path: 'out/B.md', optional: true }] } },
      'PASS',
    ],
    [
      'fails for a listed file with a remark',
      { record: { artifacts: ['out/B.md (new)'] } },
      `${FAIL} artifact-missing`,
    ],
    [
      'may list a file that it was told to delete',
      { keys: { artifacts: undefined }, body: 'Delete out/old.md.', record: { artifacts: ['out/old.md'] } },
      'PASS',
    ],
    ['finds artifacts declared as links', { keys: { artifacts: ['[plan](out/A.md)', '[[out/A.md|plan]]'] } }, 'PASS'],
    [
      'finds a name that holds a dash',
      { keys: { artifacts: ['v1.2 - plan.md'] }, more: { 'v1.2 - plan.md': words(9) } },
      'PASS',
    ],
    [
      'blames the brief for an artifact that is no path',
      { keys: { artifacts: ['a short report'] } },
      `${ANOMALY} spec-inconsistent`,
    ],
    ['holds a listed file to presence alone', { record: { artifacts: 'old.txt' }, old: { 'old.txt': '' } }, 'PASS'],
    ["maps a listed file from another machine's root", { record: { artifacts: ['/home/ci/app/out/A.md'] } }, 'PASS'],
    ['is not failed for a listed file that cannot be placed', { record: { artifacts: ['/srv/logs/run.txt'] } }, 'PASS'],
    [
      'passes on any sound match of a glob',
      { keys: { artifacts: ['out/*.md'] }, more: { 'out/blank.md': '' } },
      'PASS',
    ],
    [
      'fails when a glob matches only old files',
      { keys: { artifacts: ['x/*.csv'] }, old: { 'x/a.csv': '1,2\n' } },
      `${FAIL} artifact-stale`,
    ],
    ['takes a path that ends in a slash for a folder', { keys: { artifacts: ['out/'] } }, 'PASS'],
    ['finds its artifact in another letter case', { keys: { artifacts: ['Out/a.MD'] } }, 'PASS'],
    ['deviates with no reply', { reply: null }, `${DEVIATION} signal-missing`],
    ['deviates with an empty reply', { reply: '\n' }, `${DEVIATION} signal-missing`],
    [
      'fails with no reply when its brief names one',
      { reply: null, body: 'Reply at dispatch/outbox/A.md.' },
      `${FAIL} artifact-missing`,
    ],
    [
      'fails with no reply when it asks for no file',
      { reply: null, keys: { artifacts: undefined } },
      `${FAIL} artifact-missing`,
    ],
    [
      'is not also blamed for a missing signal when it fails',
      { reply: null, artifact: null },
      `${FAIL} artifact-missing`,
    ],
    ['deviates when too short', { keys: asking({ words: '51-60' }) }, `${DEVIATION} length-under`],
    ['passes exactly at its bounds', { keys: asking({ words: '50-50' }) }, 'PASS'],
    [
      'deviates when too long',
      { keys: asking({ lines: { max: 1 } }), artifact: 'One.\n\nTwo.\n' },
      `${DEVIATION} length-over`,
    ],
    ['takes top-level bounds for its one artifact', { keys: { words: 500 } }, `${DEVIATION} length-under`],
    [
      'deviates on an absent section',
      { keys: asking({ sections: ['Cost', 'Risk'] }), artifact: withSections('Cost') },
      `${DEVIATION} section-missing`,
    ],
    [
      'deviates on too few sections',
      { keys: asking({ sectionCount: 3 }), artifact: withSections('Cost', 'Risk') },
      `${DEVIATION} section-missing`,
    ],
    [
      'blames the brief for a count that its list belies',
      { keys: asking({ sectionCount: 3, sections: ['Cost'] }), artifact: withSections('Cost') },
      `${ANOMALY} spec-inconsistent`,
    ],
    [
      'is not held to impossible bounds',
      { keys: asking({ words: { min: 90, max: 10 } }) },
      `${ANOMALY} spec-inconsistent`,
    ],
    [
      'blames the brief for a deadline that means nothing',
      { keys: { deadline: 'whenever' } },
      `${ANOMALY} spec-inconsistent`,
    ],
    [
      'blames the brief for a signal that means nothing',
      { keys: { signals: ['done', 'smoke'] } },
      `${ANOMALY} spec-inconsistent`,
    ],
    [
      'is not failed for a placeholder among its artifacts',
      { keys: { artifacts: ['{{path}}'] } },
      `${ANOMALY} spec-incomplete`,
    ],
    [
      'keeps every finding, the strongest first',
      { keys: { ...asking({ words: 500 }), attempt: 'second' } },
      `${ANOMALY} spec-inconsistent length-under`,
    ],
    [
      'is excused freshness by a no-op with a reason',
      { record: { status: 'no-op', reason: 'Already there.' }, old: { 'out/A.md': words(50) } },
      `${ANOMALY} declared-no-op`,
    ],
    [
      'is not excused by a no-op with none',
      { record: { status: 'no-op' }, old: { 'out/A.md': words(50) } },
      `${FAIL} artifact-stale`,
    ],
    [
      'is not excused absence by a no-op',
      { record: { status: 'no-op', reason: 'Already there.' }, artifact: null },
      `${FAIL} artifact-missing`,
    ],
    [
      'needs one fresh deliverable on a later attempt',
      { keys: { attempt: 2, artifacts: ['out/A.md', 'b.md'] }, old: { 'b.md': words(9) } },
      'PASS',
    ],
    [
      'needs all of them fresh on the first',
      { keys: { artifacts: ['out/A.md', 'b.md'] }, old: { 'b.md': words(9) } },
      `${FAIL} artifact-stale`,
    ],
    [
      'is not stale when the dispatch time is unknown',
      { keys: { dispatched: undefined }, old: { 'out/A.md': words(50) } },
      'PASS',
    ],
    [
      'is not stale by a clock that ran ahead',
      { keys: { dispatched: '2026-03-02T16:00:00Z' }, old: { 'out/A.md': words(50) } },
      'PASS',
    ],
    ['counts a record dated only by its day', { record: { finishedAt: '2026-03-02' } }, 'PASS'],
  ])('%s', async (_, parts, expected) => {
    expect(gist(await judged(parts))).toBe(expected);
  });

  test('allows two seconds of slack on an mtime, and no more', async () => {
    const team = new Scenario(
      {
        ...finished('A', { keys: { dispatched: DISPATCHED } }),
        ...finished('B', { keys: { dispatched: DISPATCHED } }),
      },
      '10m',
    );
    team.write({ 'out/A.md': words(9) }, '40m2s').write({ 'out/B.md': words(9) }, '40m3s');
    expect(await team.gists()).toEqual({ A: 'PASS', B: `${FAIL} artifact-stale` });
  });

  test.each([
    ['of the same name elsewhere', 'drafts/A.md'],
    ['with nearly the same name', 'out/A.markdown'],
    ['left under a temporary name', 'out/A.md.tmp'],
  ])('is told of a stray file %s', async (_, stray) => {
    const { findings } = await judged({ artifact: null, more: { [stray]: words(9) } });
    expect(findings[0].message).toContain(`${stray} may be the file`);
  });

  test("is not pointed to its reply, or to another unit's artifact, as a stray", async () => {
    const team = new Scenario({ ...finished('T-1', { artifact: null }), ...finished('T-2') }, '10m');
    expect((await team.audit()).units[0].findings[0].message).not.toContain('may be');
  });
});

describe('what an agent says of its work', () => {
  test.each([
    [
      'a failed record is honest',
      { artifact: null, record: { status: 'FAILED' } },
      'reported-failure reported-failure',
    ],
    [
      'a blocked reply overrides a done record',
      { reply: 'Blocked: no key for the bank.\n' },
      'reported-failure reported-failure',
    ],
    [
      "a reply's front matter can say so too",
      { reply: '---\nstatus: partial\n---\nHalf of it.\n' },
      'reported-failure reported-failure',
    ],
    ['a reply about blocked things is no failure', { reply: 'Blocked cards are now listed first.\n' }, 'PASS'],
    ...[
      { status: 'Blocked.' },
      { status: 'ｂｌｏｃｋｅｄ' },
      { status: '🚫 blocked' },
      { success: false },
      { state: 'failed' },
    ].map((record) => [
      `${JSON.stringify(record)} is honest`,
      { artifact: null, record },
      'reported-failure reported-failure',
    ]),
    ['a ticked status is a claim', { record: { status: '✅ Done' } }, 'PASS'],
    ['a crossed one is none', { record: { status: '❌ Done' } }, 'open'],
    ['a cancelled record withdraws it', { artifact: null, record: { status: "Won't do" } }, 'withdrawn'],
    ['a superseded brief withdraws it', { artifact: null, record: null, keys: { status: 'superseded' } }, 'withdrawn'],
    ['an unknown status is no claim', { artifact: null, record: { status: 'mostly' } }, 'open'],
    ['a running record is no claim', { artifact: null, record: { status: 'in_progress' } }, 'open'],
    [
      "an earlier attempt's record is no claim",
      { artifact: null, keys: { attempt: 3 }, record: { attempt: 2 } },
      'open',
    ],
    [
      "an earlier attempt's failure is not this one's",
      { record: null, old: { 'dispatch/done/A.json': { status: 'failed' } } },
      'open',
    ],
    [
      'a record that states a time before the dispatch is no claim',
      { artifact: null, record: { finishedAt: '2026-03-02T07:00:00Z' } },
      'open',
    ],
  ])('%s', async (_, parts, expected) => {
    expect(gist(await judged(parts))).toBe(expected);
  });

  test("a failure carries the agent's reason, and an unknown status is noted", async () => {
    expect((await judged({ record: { status: 'blocked', reason: 'No key for the bank.' } })).reason).toContain(
      'No key for the bank.',
    );
    expect((await judged({ record: { status: 'mostly' } })).notes[0]).toContain('"mostly"');
  });
});

describe('preflight', () => {
  test.each([
    [{}, 'live-monitor full', 'open'],
    [{ signals: ['done'] }, 'live-monitor full', 'open'],
    [{ signals: [] }, 'post-hoc-static-audit degraded', 'open'],
    [{ signals: ['outbox'], artifacts: undefined }, 'post-hoc-static-audit degraded', 'open'],
    [{ signals: ['done'], artifacts: undefined }, 'gm-inspection degraded', 'open'],
    [{ signals: [], artifacts: undefined }, 'human-glance degraded', 'unverifiable'],
  ])('of %j gives %s', async (keys, plan, state) => {
    const [unit] = (await new Scenario(brief('A', keys)).audit()).units;
    expect([`${unit.preflight.mode} ${unit.preflight.confidence}`, unit.state]).toEqual([plan, state]);
  });

  test('follows the configured floor', async () => {
    const [unit] = (await new Scenario({ ...brief('A'), 'a7sus4.yaml': 'signalFloor: 5' }).audit()).units;
    expect(unit.findings[0]).toMatchObject({ code: 'signal-floor', channel: 'work-log' });
  });

  test('a claim with nothing to hold it against is never a pass', async () => {
    expect(gist(await judged({ keys: { signals: ['done'], artifacts: undefined } }))).toBe('unverifiable');
  });
});

test.each([[null], [words(9)]])('an unknown status is named as the reason why no claim came', async (artifact) => {
  const team = new Scenario(finished('A', { artifact, record: { status: 'succeeded' } }), '2h');
  expect((await team.audit()).units[0].reason).toContain('has the status "succeeded"');
});

test('a unit whose only claim is a stop hook says so', async () => {
  const team = new Scenario(brief('A'), '20m');
  team.write({ 'agent-A7sus4/state/receipts/1.json': { at: team.now(), unit: 'A', kind: 'stop', event: 'Stop' } });
  expect((await team.wait('5m').audit()).units[0]).toMatchObject({
    verdict: FAIL,
    notes: [expect.stringContaining('stop hook')],
  });
});
