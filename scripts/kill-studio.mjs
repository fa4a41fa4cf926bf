// Kills a working studio at random, and counts what was lost or doubled. Needs a build.
// node scripts/kill-studio.mjs [--kills 100] [--seed 1] [--runners]
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { killAtRandom, NO_FAULTS } from '../test/studio/kills.js';

const { kills, seed, runners } = parseArgs({
  options: {
    kills: { type: 'string', default: '100' },
    seed: { type: 'string', default: '1' },
    runners: { type: 'boolean' },
  },
}).values;
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'a7-kills-'));
const result = await killAtRandom(folder, { kills: Number(kills), seed: Number(seed), runners });
console.dir(result, { depth: null });
if (isDeepStrictEqual(result.faults, NO_FAULTS)) fs.rmSync(folder, { recursive: true });
else {
  console.error(`The team's files stay in ${folder}.`);
  process.exitCode = 1;
}
