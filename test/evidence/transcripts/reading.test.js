import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadConfig } from '../../../src/config/load.js';
import { auditOnce } from '../../../src/engine/audit.js';
import { Engine } from '../../../src/engine/engine.js';
import { checksOf } from '../../../src/engine/team-checks.js';
import { transcriptsOf } from '../../../src/evidence/transcripts/transcripts.js';
import { runsOf } from '../../../src/features/runs/runs.js';
import { Store, storePath } from '../../../src/store/store.js';
import { withKeys } from '../../support/files.js';
import { LoggedTeam } from '../../support/transcripts.js';

const BOARD = { 'board/T-1.md': withKeys({ to: 'lead', status: 'in progress' }) };
const teamOf = ({ place }) => new Engine(place, loadConfig(place));

/** Runs the log audit as a recording pass does, and returns its findings. */
async function record(scenario) {
  const [team, store] = [teamOf(scenario), Store.open(scenario.place)];
  try {
    const { units } = await auditOnce(team, store, scenario.now());
    return await checksOf(['logs'])[0].run({
      workspace: team.workspace,
      store,
      units,
      now: scenario.now(),
      recording: true,
    });
  } finally {
    store.close();
  }
}

test('with a record, only what a transcript has gained is read', async () => {
  const team = new LoggedTeam(BOARD);
  const claude = team.claude('agent-lead').prompt('Go.').say('Done.');
  await record(team);
  expect(await team.runs()).toMatchObject({ team: { launches: 1 }, sources: { bytesRead: 0 } });
  const { size } = fs.statSync(claude.file);
  claude.prompt('More.').say('Done.');
  expect(await team.runs()).toMatchObject({
    team: { launches: 2 },
    sources: { bytesRead: fs.statSync(claude.file).size - size },
  });
});

test('a transcript that was cut, replaced or removed counts as it now is', async () => {
  const team = new LoggedTeam(BOARD);
  const claude = team.claude('agent-lead').prompt('Go.').say('Done.');
  const first = fs.readFileSync(claude.file, 'utf8');
  const both = fs.readFileSync(claude.prompt('More.').say('Done.').file, 'utf8');
  for (const [text, roles] of [
    [both.replaceAll('agent-lead', 'agent-else'), ['else', 'else']],
    [first, ['lead']],
    [both.replaceAll('agent-lead', 'agent-longer'), ['longer', 'longer']],
  ]) {
    await record(team);
    fs.truncateSync(claude.file);
    claude.raw(text);
    expect((await team.runs()).launches.map(({ role }) => role)).toEqual(roles);
  }
  await record(team);
  fs.rmSync(claude.file);
  await record(team);
  const store = Store.read(team.place);
  expect(store.table('transcripts').entries()).toEqual([]);
  store.close();
});

test('a transcript read in pieces, cut anywhere, gives what it gives when read whole', async () => {
  const scenario = new LoggedTeam(BOARD);
  const scripts = [
    scenario
      .claude('agent-gm')
      .prompt('看 T-1。')
      .read('board/T-1.md')
      .bash('echo 快 >> ../board/T-1.md')
      .raw('{"type":"new"}\nnot json\n')
      .say('One.', { id: 'm' })
      .say('Waiting for the tests.', { id: 'm' })
      .prompt('More.')
      .fail('unknown', 529),
    scenario
      .codex('agent-lead')
      .prompt('T-1')
      .tokens([9, 2, 1])
      .patch('*** Add File: 帳.md\n+一')
      .tokens([20, 5, 3])
      .done(),
  ];
  const wholes = scripts.map(({ file }) => fs.readFileSync(file));
  const look = async (team) => {
    const runs = await runsOf(team.workspace, 0, scenario.now());
    return { ...runs, sources: { ...runs.sources, bytesRead: 0 } };
  };
  const expected = await look(teamOf(scenario));
  expect(expected.sources).toMatchObject({ unknownLines: 1, malformedLines: 1 });
  const cuts = fc.array(
    fc.nat(999).map((n) => n / 1000),
    { minLength: 1, maxLength: 4 },
  );
  await fc.assert(
    fc.asyncProperty(cuts, async (shares) => {
      const team = teamOf(scenario);
      for (const share of [...shares, 1].sort((a, b) => a - b)) {
        scripts.forEach(({ file }, n) =>
          fs.writeFileSync(file, wholes[n].subarray(0, Math.round(share * wholes[n].length))),
        );
        await look(team);
      }
      expect(await look(team)).toEqual(expected);
    }),
    { seed: 7, numRuns: 15 },
  );
});

test('a byte-order mark, CRLF, blank lines and a last line with no end change nothing', async () => {
  const team = new LoggedTeam(BOARD);
  const claude = team.claude('agent-lead').prompt('Work on T-1.').say('Done.');
  const text = fs.readFileSync(claude.file, 'utf8');
  fs.truncateSync(claude.file);
  claude.raw(`\ufeff${text.trimEnd().replaceAll('\n', '\r\n\r\n')}`);
  expect(await team.runs()).toMatchObject({
    launches: [{ unit: 'T-1', outcome: 'nothing' }],
    sources: { malformedLines: 0 },
  });
});

test('a long line is read, one over the limit is skipped, and the rest still counts', async () => {
  const team = new LoggedTeam();
  team
    .claude('.')
    .prompt('Go.')
    .say('字'.repeat(300_000))
    .say('x'.repeat(17 << 20))
    .say('Done.');
  expect(await team.runs()).toMatchObject({
    launches: [{ outcome: 'unknown', tokens: { output: 20 } }],
    sources: { malformedLines: 1 },
  });
});

test('a reading long enough for two threads gives what a short one gives, and can be stopped', async () => {
  const team = new LoggedTeam(BOARD);
  const scripts = Array.from({ length: 12 }, (_, nth) =>
    team.claude(`agent-${nth}`).prompt('Go.').write(`notes-${nth}.md`, 'Text.').say('Done.'),
  );
  const short = await team.runs();
  expect(short.launches).toHaveLength(12);
  for (const script of scripts) script.line({ type: 'progress', data: 'x'.repeat(6 << 20) });
  const long = await team.runs();
  expect(long.launches).toEqual(short.launches);
  expect(long.sources.bytesRead).toBe(scripts.reduce((sum, { file }) => sum + fs.statSync(file).size, 0));

  const progress = () => {
    throw new Error('Stop.');
  };
  await expect(transcriptsOf(teamOf(team).workspace).look({ progress })).rejects.toThrow('Stop.');
});

test('lines with any value in any field never stop the reading', async () => {
  const team = new LoggedTeam(BOARD);
  const scripts = [
    team.claude('agent-gm').prompt('T-1').edit('board/T-1.md', 'ledger', 'books').bash('ls').fail('unknown', 529),
    team
      .codex('agent-gm')
      .prompt('T-1')
      .shell('ls')
      .patch('*** Delete File: a')
      .tokens([3, 2, 1], [3, 2, 1])
      .fail({ a: 1 }),
  ];
  const ODD = [null, -1, 1e308, '', '\0', '__proto__', '+275760-09-13', [], [null], [{ toString: 1 }], { toString: 1 }];
  const variants = (value) =>
    typeof value !== 'object' || value === null
      ? []
      : Object.keys(value).flatMap((key) =>
          [...ODD, ...variants(value[key])].map((odd) => Object.assign(structuredClone(value), { [key]: odd })),
        );
  for (const script of scripts) {
    const lines = fs
      .readFileSync(script.file, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const bent = lines.flatMap((line, n) =>
      variants(line).flatMap((odd) => [lines.at(n - 1), odd, lines[n + 1] ?? {}]),
    );
    script.raw(`${bent.map((line) => JSON.stringify(line)).join('\n')}\n`);
  }
  const { team: totals, sources } = await team.runs();
  expect(sources).toMatchObject({ transcripts: 2, malformedLines: 0, unreadable: [] });
  expect(Object.values(totals.tokens).every(Number.isSafeInteger)).toBe(true);
});

test('nothing that was said or typed reaches a report or the record', async () => {
  const team = new LoggedTeam(BOARD);
  team
    .claude('agent-gm')
    .prompt('Look at T-1, quince-7 and notes/quince.md')
    .bash('grep quince quince.md')
    .bash("cat >> ../board/T-1.md <<'END'\nquince > quince.txt\nEND", { content: 'quince' })
    .tool('Task', { prompt: 'quince', description: 'quince' })
    .say('Waiting for quince.')
    .bash('grep -e quince.md -r .', null)
    .bash('cat quince.md', null);
  team
    .codex('agent-lead')
    .prompt('quince')
    .shell('quince --now')
    .event('task_complete', { error: { message: 'quince', codex_error_info: 'a quince fell' } });
  const findings = await record(team);
  expect(findings).toHaveLength(1);
  const kept = fs.readFileSync(storePath(team.place), 'latin1');
  expect(kept).toContain('agent-gm');
  const all = kept + JSON.stringify([findings, await team.runs(), await team.audit()]);
  expect(all.match(/.{0,80}quince/g)).toBeNull();
});
