import { count } from '../../util/words.js';
import type { Block, Tone } from '../../report/blocks.js';
import { diagnose, type CheckResult } from '../../features/setup/doctor.js';
import { placeFrom, type CommonOptions } from '../options.js';
import { print, printJson, withProgress } from '../output.js';

const TONES: Record<CheckResult['level'], Tone> = { ok: 'good', warning: 'warn', fault: 'bad' };

function toBlocks(results: CheckResult[]): Block[] {
  const tally = (level: CheckResult['level']): string =>
    count(results.filter((one) => one.level === level).length, level);
  const rows = results.map(({ check, level, message, cure }) => [
    check,
    { text: level, tone: TONES[level] },
    cure === undefined ? message : [`${message} `, { text: cure, tone: 'strong' as const }],
  ]);
  // The table wraps a long command, so it is repeated on one line for copying.
  const commands = results.flatMap(({ cure = '' }) => /, run: (.*)/.exec(cure)?.slice(1) ?? []);
  return [
    { columns: ['Check', 'Result', 'Detail'], rows },
    ...commands.map((command) => ({ preformatted: [command] })),
    { paragraph: `${tally('fault')}, ${tally('warning')}.` },
  ];
}

export async function run(options: CommonOptions, dir?: string): Promise<number> {
  const place = placeFrom(options, dir);
  const checks = await withProgress((progress) => diagnose(place, process.env, progress));
  const ok = checks.every(({ level }) => level !== 'fault');
  if (options.json) printJson({ schemaVersion: 1, ok, checks });
  else print(toBlocks(checks));
  return Number(!ok);
}
