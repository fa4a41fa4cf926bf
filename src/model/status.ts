export type StatusKind = 'finished' | 'failure' | 'withdrawn' | 'started' | 'notStarted' | 'noOp';

/** The meaning of a status as written, or nothing if the word is unknown. */
export type StatusReader = (status: string) => StatusKind | undefined;

export type StatusWords = Partial<Record<StatusKind, readonly string[]>> & {
  /** When given, the only status that means finished. */
  terminal?: string;
};

const COMMON: Record<StatusKind, readonly string[]> = {
  finished: ['done', 'complete', 'completed', 'success', 'ok', 'pass', 'closed'],
  failure: ['failed', 'fail', 'error', 'blocked', 'blocker', 'partial', 'stopped', 'abandoned'],
  withdrawn: ['cancelled', 'canceled', 'superseded', "won't do"],
  started: ['in progress', 'doing', 'running'],
  notStarted: ['to do', 'open', 'pending', 'backlog'],
  noOp: ['no-op'],
};

const fold = (status: string): string =>
  status
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_'’-]|[.!。]$/g, '');
const EMOJI = /[\p{Extended_Pictographic}]|\ufe0f/gu;

/** Reads the statuses common to every layout, and a layout's own, which take precedence. */
export function statusReader(own: StatusWords = {}): StatusReader {
  const kinds = new Map<string, StatusKind>();
  const learn = (words: StatusWords): void => {
    for (const kind of Object.keys(COMMON) as StatusKind[]) {
      for (const word of words[kind] ?? []) kinds.set(fold(word), kind);
    }
  };
  learn(COMMON);
  const terminal = fold(own.terminal ?? '');
  // A board whose last column is "Cancelled" or "Blocked" has not made that word mean finished.
  if (terminal && (kinds.get(terminal) ?? 'finished') === 'finished') {
    for (const word of COMMON.finished) kinds.delete(word);
    kinds.set(terminal, 'finished');
  }
  learn(own);
  return (status) => {
    const known = kinds.get(fold(status));
    if (known) return known;
    // A picture may decorate a status, but "❌ Done" is not done.
    const plain = kinds.get(fold(status.replace(EMOJI, '')));
    return plain !== 'finished' || /[✅✔☑🎉]/u.test(status) ? plain : undefined;
  };
}
