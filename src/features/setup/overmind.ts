import { appendLines, type MergedFile } from './merge.js';

const RESTART = 'OVERMIND_AUTO_RESTART';
const CAN_DIE = 'OVERMIND_CAN_DIE';

/** The other places that Overmind takes its settings from. */
export interface OtherOvermindSettings {
  /** `~/.overmind.env`, which the team's `.overmind.env` overrides. */
  personal: string;
  /** The team's `.env`, which overrides it. */
  dotEnv: string;
}

/** The last assignment to a variable: the names in its list, and the offset at which another can be added. */
function listIn(text: string, variable: string): { names: string[]; end: number } | undefined {
  const assignment = new RegExp(
    `^\\uFEFF?[ \\t]*(?:export[ \\t]+)?${variable}[ \\t]*[=:][ \\t]*(?:"([^"\\r\\n]*)|'([^'\\r\\n]*)|([^#\\r\\n]*))`,
    'gm',
  );
  const last = [...text.matchAll(assignment)].at(-1);
  if (!last) return undefined;
  const names = (last[1] ?? last[2] ?? last[3] ?? '').split(',').map((name) => name.trim());
  return { names: names.filter(Boolean), end: last.index + last[0].trimEnd().length };
}

/** Adds the process `name` to those that Overmind restarts. */
export function mergeOvermind(text: string, name: string, { personal, dotEnv }: OtherOvermindSettings): MergedFile {
  const effective = (variable: string): string[] =>
    (listIn(dotEnv, variable) ?? listIn(text, variable) ?? listIn(personal, variable))?.names ?? [];
  const unchanged = (...notes: string[]): MergedFile => ({ text, notes });

  if (effective(CAN_DIE).includes(name))
    return unchanged(
      `${CAN_DIE} lists ${name}, so Overmind will not restart it. To have it restarted, move it to ${RESTART}.`,
    );
  const restarted = effective(RESTART);
  if (restarted.includes(name) || restarted.includes('all')) return unchanged();
  // `.env` usually holds secrets, so it is never edited.
  if (listIn(dotEnv, RESTART))
    return unchanged(`.env sets ${RESTART}, which overrides .overmind.env. Add ${name} to the list in .env.`);

  const own = listIn(text, RESTART);
  if (!own) return { text: appendLines(text, [`${RESTART}=${[...restarted, name].join(',')}`]), notes: [] };
  const [before, after] = [text.slice(0, own.end), text.slice(own.end)];
  const comma = own.names.length > 0 && !before.endsWith(',') ? ',' : '';
  return { text: before + comma + name + after, notes: [] };
}
