// A seeded team in the native layout, with the verdict that each of its units deserves.
import fs from 'node:fs';
import path from 'node:path';
import { Random } from '../test/simulation/random.js';

const MINUTE = 60_000;
const AGENTS = ['planner', 'writer', 'coder', 'tester', 'editor', 'analyst', 'designer', 'scout'];
const SECTIONS = ['Goal', 'Method', 'Results', 'Risks'];
const WORDS = `the a of and to in for with on each which after before queue worker request cache index schema release
  migration latency budget retry backoff replica owner rollout metric threshold customer invoice session handler
  returns keeps writes reads moves checks holds takes slower stable larger earlier current nightly`.split(/\s+/);
const FAULTS = {
  missing: ['FAIL-silent-completion', 'artifact-missing'],
  hollow: ['FAIL-silent-completion', 'artifact-hollow'],
  stale: ['FAIL-silent-completion', 'artifact-stale'],
  short: ['PASS-with-deviation', 'length-under'],
  section: ['PASS-with-deviation', 'section-missing'],
};

/** Draws paragraphs of 50 words, some with the inline Markdown that agents write. */
export function prose(random) {
  const sentence = () => {
    const words = Array.from({ length: 10 }, () => random.pick(WORDS));
    if (random.chance(0.15)) words[3] = random.pick([`\`${words[3]}\``, `**${words[3]}**`, `[${words[3]}](a.md)`]);
    return `${words.join(' ').replace(/^./, (first) => first.toUpperCase())}.`;
  };
  const pool = Array.from({ length: 500 }, () => Array.from({ length: 5 }, sentence).join(' '));
  return (paragraphs) => Array.from({ length: paragraphs }, () => random.pick(pool)).join('\n\n');
}

export class Team {
  /** For each id, its verdict and the code of its finding, if it has one. */
  expected = new Map();
  #folders = new Set();
  #count = 0;

  constructor(root, seed = 1) {
    this.root = root;
    this.random = new Random(seed);
    this.text = prose(this.random);
    for (const agent of AGENTS) fs.mkdirSync(this.path(`dispatch/inbox/${agent}`), { recursive: true });
  }

  path(name) {
    return path.join(this.root, name);
  }

  write(name, content, at) {
    const [file, folder] = [this.path(name), path.dirname(name)];
    if (!this.#folders.has(folder)) fs.mkdirSync(path.dirname(file), { recursive: true });
    this.#folders.add(folder);
    fs.writeFileSync(file, content);
    if (at !== undefined) fs.utimesSync(file, at / 1000, at / 1000);
  }

  /** The next unit's files, not yet written. One in three has a length and sections to meet. */
  draw({ at = Date.now(), fault, deadline } = {}) {
    const { random, text } = this;
    const id = `T-${++this.#count}`;
    const [agent, isShort] = [random.pick(AGENTS), fault === 'short'];
    const artifact = `work/${agent}/${id}.md`;
    const isShaped = isShort || fault === 'section' || random.chance(0.32);
    const asked = isShaped
      ? `path: ${artifact}\n    words: 1200-2000\n    sections: [${SECTIONS.join(', ')}]`
      : artifact;
    const fields = `id: ${id}\nto: ${agent}\nfrom: lead\ndispatched: ${new Date(at).toISOString()}\n`;
    const body = SECTIONS.map(
      (name) => `## ${fault === 'section' && name === 'Risks' ? 'Other' : name}\n\n${text(isShort ? 2 : 8)}\n`,
    );
    return {
      id,
      brief: [
        `dispatch/archive/${id}.md`,
        `---\n${fields}${deadline ? `deadline: ${deadline}\n` : ''}artifacts:\n  - ${asked}\n---\n\n# Task ${id}\n\n${text(3)}\n`,
      ],
      artifact: [artifact, `# Report ${id}\n\n${fault === 'hollow' ? 'TODO\n' : body.join('\n')}`],
      reply: [`dispatch/outbox/${id}.md`, `# Reply to ${id}\n\n${text(4)}\n`],
      record: (finishedAt = Date.now()) => [
        `dispatch/done/${id}.json`,
        JSON.stringify({ status: 'done', finishedAt: new Date(finishedAt).toISOString() }),
      ],
    };
  }

  /** Adds finished units, one in twenty faulty, spread over the 30 days that ended two days ago. */
  history(units) {
    const step = (30 * 1440 * MINUTE) / units;
    const first = Date.now() - 32 * 1440 * MINUTE;
    for (let nth = 0; nth < units; nth++) {
      const fault = nth % 20 === 7 ? this.random.pick(Object.keys(FAULTS)) : undefined;
      const at = Math.round((first + nth * step) / 1000) * 1000;
      const unit = this.draw({ at, fault });
      this.write(...unit.brief, at);
      if (fault !== 'missing') this.write(...unit.artifact, at + (fault === 'stale' ? -60 : 8) * MINUTE);
      this.write(...unit.reply, at + 9 * MINUTE);
      this.write(...unit.record(at + 10 * MINUTE), at + 10 * MINUTE);
      this.expected.set(unit.id, FAULTS[fault] ?? ['PASS']);
    }
    return this;
  }

  check(report) {
    checkReport(this.expected, report);
  }
}

/** Throws unless a report gives every unit just what it deserves. */
export function checkReport(expected, { units }) {
  if (units.length !== expected.size) throw new Error(`${units.length} units, not ${expected.size}`);
  for (const { id, verdict, findings } of units) {
    const [got, wanted] = [[verdict, ...findings.map(({ code }) => code)].join(), expected.get(id)?.join()];
    if (got !== wanted) throw new Error(`${id} got ${got}, not ${wanted}`);
  }
}
