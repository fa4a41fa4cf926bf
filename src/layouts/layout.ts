import { memoizeByObject, memoize } from '../util/memoize.js';
import { statusReader, type StatusReader } from '../model/status.js';
import type { ClaimKind, Signal } from '../model/unit.js';
import { compilePatterns, leadsTo, type Captures, type Pattern } from './pattern.js';
import type { LayoutSpec, FileRuleSpec } from './schema.js';

export type FileRole = 'brief' | 'reply' | 'record' | 'activity';

export interface FileRule extends FileRuleSpec {
  role: FileRole;
  /** Where two files compete to be the brief, the lower rank wins. */
  rank: number;
  patterns: Pattern[];
}

/** A layout ready for use: its values filled in, its patterns compiled, its defaults decided. */
export interface Layout extends Omit<LayoutSpec, 'briefs' | 'replies' | 'records' | 'activity' | 'claim' | 'signals'> {
  /** As it was given. */
  spec: LayoutSpec;
  /** What each of its values came to. */
  filled: Record<string, string>;
  rules: FileRule[];
  claim: ClaimKind[];
  claimSignal: Signal;
  signals: Signal[];
  statusOf: StatusReader;
}

export interface Match {
  layout: Layout;
  rule: FileRule;
  /** Left out for a draft, which lies anywhere. */
  pattern?: Pattern;
  captures: Captures;
}

const SIGNAL_OF: Record<ClaimKind, Signal> = { record: 'done', status: 'done', reply: 'outbox', move: 'archive' };

export const withValues = (text: string, values: Record<string, string>): string =>
  text.replace(/\$(\w+)/g, (whole, name: string) => values[name] ?? whole);

export function compileLayout(spec: LayoutSpec, values: Record<string, string> = {}): Layout {
  const { briefs, replies, records, activity, ...rest } = spec;
  const known = {
    ...Object.fromEntries(Object.entries(spec.values).map(([name, from]) => [name, from.default])),
    ...values,
  };
  const fallback = records.length > 0 ? 'record' : replies.length > 0 ? 'reply' : 'status';
  const claim = spec.claim ?? [fallback];
  const first = claim[0] ?? fallback;
  const compile = (role: FileRole, rules: FileRuleSpec[]): FileRule[] =>
    rules.map((rule, rank) => ({
      started: first !== 'status',
      prose: spec.prose,
      ...rule,
      fields: role === 'brief' ? { ...spec.fields, ...rule.fields } : rule.fields,
      role,
      rank,
      patterns: rule.path.flatMap((path) => compilePatterns(withValues(path, known))),
    }));
  const { terminal } = spec.statuses;
  return {
    ...rest,
    spec,
    filled: known,
    rules: [
      ...compile('record', records),
      ...compile('reply', replies),
      ...compile('activity', activity),
      ...compile('brief', briefs),
    ],
    claim,
    claimSignal: SIGNAL_OF[first],
    signals: spec.signals ?? [SIGNAL_OF[first]],
    paperwork: spec.paperwork.map((path) => withValues(path, known)),
    detect: spec.detect.map((folder) => withValues(folder, known)),
    statusOf: statusReader({ ...spec.statuses, terminal: terminal && withValues(terminal, known) }),
  };
}

/** A unit is finished by a status in its own file, so that file is its addressee's to change, and not its sender's. */
export const claimsByStatus = ({ claim }: Layout): boolean => claim.includes('status');

const LEFTOVER = /^[.#~]|~$|\.(tmp|temp|bak|orig|swp|part|lock)(\.\w+)?$|\.sync-conflict-|conflicted copy/i;
const NO_WORK = /^(readme(\.[\w-]+)?|_?template|.*\.template|claude|agents|gemini)\.md$/;

/** Read-me files, templates, agents' standing instructions and what editors leave behind are never a unit's files. */
export function isNoWork(path: string): boolean {
  const name = path.slice(path.lastIndexOf('/') + 1);
  // `CLAUDE.md` instructs an agent; `claude.md` may be the slot of one.
  const instructs = /^(claude|agents|gemini)\.md$/.test(name);
  return LEFTOVER.test(name) || (!instructs && NO_WORK.test(name.toLowerCase()));
}

/** Finds, in each of the layouts, the first rule of each role that a path fits. */
export function matcher(layouts: readonly Layout[]): (path: string) => Match[] {
  const all = layouts.flatMap((layout) =>
    layout.rules.flatMap((rule) => rule.patterns.map((pattern) => ({ layout, rule, pattern }))),
  );
  const reaching = memoize((folder) => all.filter(({ pattern }) => leadsTo(pattern, folder)));
  return (path) => {
    const matches: Match[] = [];
    for (const { layout, rule, pattern } of reaching(path.slice(0, Math.max(path.lastIndexOf('/'), 0)))) {
      // Rules with conditions on a file's content may share a path, so all are kept until it is read.
      const isSettled = matches.some(
        (match) =>
          match.rule === rule || (match.layout === layout && match.rule.role === rule.role && !match.rule.where),
      );
      const captures = isSettled ? undefined : pattern.match(path);
      if (captures) matches.push({ layout, rule, pattern, captures });
    }
    return matches.length > 0 && isNoWork(path) ? [] : matches;
  };
}

const matcherOf = memoizeByObject((layout: Layout) => matcher([layout]));

export const matchPath = (layout: Layout, path: string): Match[] => matcherOf(layout)(path);

export const patternsOf = (layout: Layout, role?: FileRole): Pattern[] =>
  layout.rules.filter((rule) => role === undefined || rule.role === role).flatMap((rule) => rule.patterns);
