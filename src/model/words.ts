/** The form in which names, ids and paths are compared. */
export const fold = (name: string): string => name.normalize('NFC').toLowerCase();

/** The form in which keys are compared, so that `finished_at` is `finishedAt`. */
export const foldKey = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, '');

export const number = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ',');

export const count = (n: number, noun: string, plural = `${noun}s`): string =>
  `${number(n)} ${n === 1 ? noun : plural}`;

/** "a, b, c and 4 more". */
export function some(names: readonly string[], most = 3): string {
  const rest = names.length - most;
  return rest > 0 ? `${names.slice(0, most).join(', ')} and ${number(rest)} more` : names.join(', ');
}

export function clip(text: string, most = 300): string {
  const line = text
    .slice(0, most * 4)
    .replace(/\s+/g, ' ')
    .trim();
  return line.length > most
    ? `${Array.from(line)
        .slice(0, most - 1)
        .join('')}…`
    : line;
}

/** Code-point order: the same on every machine, unlike a locale's. */
export const compare = (a: string, b: string): number => (a < b ? -1 : Number(a > b));
