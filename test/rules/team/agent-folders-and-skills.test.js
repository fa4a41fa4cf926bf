import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { found, recordChecks, subjects, teamWith } from '../../support/checks.js';
import { withKeys, words } from '../../support/files.js';

describe('scaffolds', () => {
  test('a folder is an agent by its units, its work-log or its name', async () => {
    const team = teamWith({ 'agent-writer/run.py': 'pass', 'agent-qa/work-log/a.md': 'x', 'agent-Em/notes.md': 'x' });
    expect(await subjects(team, 'scaffold-incomplete')).toEqual(['agent-Em', 'agent-qa', 'agent-writer']);
  });

  test("source folders, the council and the auditor's own folder are no agents", async () => {
    const names = ['sdk/index.ts', 'SDK2/package.json', 'docs/intro.md', 'Council/notes.md', 'A7sus4/work-log/a.md'];
    const team = teamWith(Object.fromEntries(names.map((name) => [`agent-${name}`, 'x'])));
    team.place = { root: team.root, home: team.outside };
    expect(await subjects(team, 'scaffold-incomplete')).toEqual([]);
  });

  test.each(['CLAUDE.md', 'agents.md', 'GEMINI.md', '.claude/CLAUDE.md'])('%s is an identity', async (name) => {
    expect(await subjects(teamWith({ [`agent-Em/${name}`]: words(9) }), 'scaffold-incomplete')).toEqual([]);
  });

  test('configured agents settle which folders are agents', async () => {
    const team = teamWith({ 'a7sus4.yaml': 'agents: [writer, qa]', 'agent-qa/a.md': 'x', 'agent-Old/a.md': 'x' });
    expect(await subjects(team, 'scaffold-incomplete')).toEqual(['agent-qa']);
  });
});

const skill = (body = 'Count twice.', keys = {}) => withKeys({ name: 'count', description: 'Counts.', ...keys }, body);
const [ORIGINAL, COPY] = ['skills/count', 'agent-Dm/.claude/skills/count'];
const copied = (age) =>
  teamWith({ 'agent-Dm/CLAUDE.md': words(9), [`${ORIGINAL}/SKILL.md`]: skill(), [`${COPY}/SKILL.md`]: skill() }, age);

describe('skill copies', () => {
  test.each([
    [ORIGINAL, 'SKILL.md', /The copy is behind by 9 days/],
    [COPY, 'SKILL.md', /The team's is behind by 9 days/],
    [ORIGINAL, 'scripts/run.sh', /in scripts\/run.sh. The copy is behind by 9 days/],
  ])('a change in %s/%s tells which is behind, and by how long', async (folder, name, says) => {
    const team = copied('10d').write({ [`${folder}/${name}`]: skill('Count three times.') }, '1d');
    expect(await found(team, 'skill-drift')).toMatchObject([{ subject: COPY, message: expect.stringMatching(says) }]);
  });

  test('equal times are not taken for an order', async () => {
    const [drift] = await found(copied('1h').write({ [`${COPY}/SKILL.md`]: skill('Guess.') }, '1h'), 'skill-drift');
    expect(drift.message).toMatch(/do not show which is behind/);
  });

  test("line ends, a BOM, leftovers, a link and an agent's own skill are no drift", async () => {
    const team = copied().write({
      [`${COPY}/SKILL.md`]: `\ufeff${skill().replaceAll('\n', '\r\n')}`,
      [`${COPY}/.DS_Store`]: 'x',
      [`${COPY}/__pycache__/a.pyc`]: 'x',
      'agent-Dm/.claude/skills/own/SKILL.md': skill('Mine.', { name: 'own' }),
    });
    fs.mkdirSync(team.path('.claude/skills'), { recursive: true });
    fs.symlinkSync('../../skills/count', team.path('.claude/skills/count'));
    expect((await team.audit()).findings).toEqual([]);
  });
});

describe('skill contracts', () => {
  test.each([
    ['Count twice.', /no name; it has no description/],
    [skill('x', { name: 'Count' }), /not lower-case/],
    [skill('x', { name: 'co--unt' }), /single hyphens/],
    [skill('x', { name: 'tally' }), /not its folder's/],
    [skill('x', { name: 'a'.repeat(65) }), /over 64/],
    [skill('x', { description: 'a'.repeat(1025) }), /1,025 characters/],
    ['---\nname: count\ndescription: Counts.\n', /never closed/],
    [skill('See [the list](list.md).'), /links to list\.md/],
  ])('breach %# is named', async (text, says) => {
    const [breach] = await found(teamWith({ [`${ORIGINAL}/SKILL.md`]: text }), 'skill-contract');
    expect(breach.message).toMatch(says);
  });

  test('links that resolve, examples and placeholders break nothing', async () => {
    const body = '[a](ref/a.md#top), `[b](b.md)`, [c]({baseDir}/c.md), [d](url), [[name]]\n\n```\n[e](e.md)\n```';
    const team = teamWith({ [`${ORIGINAL}/SKILL.md`]: skill(body), [`${ORIGINAL}/ref/a.md`]: 'x' });
    expect(await found(team, 'skill-contract')).toEqual([]);
  });

  test('a fault that copies share is reported once, at the original', async () => {
    const team = copied().write({ [`${ORIGINAL}/SKILL.md`]: 'Count.', [`${COPY}/SKILL.md`]: 'Count.' });
    expect(await subjects(team, 'skill-contract')).toEqual([`${ORIGINAL}/SKILL.md`]);
  });
});

describe('growth of instructions', () => {
  const instructions = (length) => ({ 'agent-GM/CLAUDE.md': words(length) });

  /** The findings after the last of these lengths, each recorded `step` after the one before. */
  async function after(lengths, step = '1d') {
    const team = teamWith();
    for (const length of lengths) await recordChecks(team.wait(step).write(instructions(length)));
    return found(team, 'prompt-growth');
  }

  test('small steps add up', async () => {
    expect((await after([1000, 1100, 1200, 1300]))[0].message).toMatch(/from 1,000 to 1,300 words \(30%\)/);
  });

  test('a quarter exactly, slow growth, a first sight and a line added to a stub are none', async () => {
    expect(await after([1000, 1250])).toEqual([]);
    expect(await after([1000, 1200, 1400], '5d')).toEqual([]);
    expect(await after([1000, 2000], '30d')).toEqual([]);
    expect(await after([5000])).toEqual([]);
    expect(await after([20, 40])).toEqual([]);
  });

  test('it closes once the new length has stood for a week', async () => {
    expect(await after([1000, 2000, 2000], '4d')).toEqual([]);
  });

  test('the same text for a second CLI is no growth', async () => {
    const team = teamWith(instructions(1000));
    await recordChecks(team);
    expect(await found(team.write({ 'agent-GM/AGENTS.md': words(1000) }), 'prompt-growth')).toEqual([]);
  });
});
