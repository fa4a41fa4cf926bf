import { diagnose, type CheckResult } from '../features/setup/doctor.js';
import type { Block, Tone } from '../report/blocks.js';
import { count } from '../util/words.js';
import type { AppContext, Printable } from './context.js';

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

export async function doctor({ place, progress }: AppContext): Promise<Printable<{ ok: boolean }>> {
  const checks = await diagnose(place, process.env, progress);
  const json = { schemaVersion: 1, ok: checks.every(({ level }) => level !== 'fault'), checks };
  return { json, blocks: toBlocks(checks) };
}
