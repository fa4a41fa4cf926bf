import { posix } from 'node:path';
import { parseContent, valueAt } from '../../layouts/content.js';
import { matchPath, type FileRole, type Layout } from '../../layouts/layout.js';
import type { BriefOrders, ClaimStatements, TestsPass } from '../../model/statements.js';
import type { Unit } from '../../model/unit.js';
import { readClaim } from '../../text/claim/read-claim.js';
import { readOrders } from '../../text/claim/read-orders.js';
import type { Fields } from '../../text/fields.js';
import { readHeadings } from '../../text/lines.js';
import { logEntryFor } from '../../text/log-entry.js';
import { memoizeByObject } from '../../util/memoize.js';
import { foldKey } from '../../util/words.js';
import { dependencyOn } from '../../workspace/dependency-index.js';
import { DELIVERABLE_LIMIT } from '../../workspace/file-index.js';
import type { Workspace } from '../../workspace/workspace.js';

/** What a unit's own files say about its work. */
export interface UnitTexts {
  orders: BriefOrders;
  /** One for each file that holds part of the claim. */
  claims: (ClaimStatements & { path: string })[];
  /** The text of the brief and of the claim together. */
  all: string;
  /** It lives through its children. */
  isParent: boolean;
}

interface Text {
  path: string;
  body: string;
  line: number;
  fields: Fields;
}

/** The body twice over, with line numbers kept: without the sections under these headings, and with only those. */
function splitSections({ body }: Text, headings: readonly string[]): [rest: string, sections: string] {
  if (headings.length === 0) return [body, ''];
  const wanted = headings.map(foldKey);
  const starts = new Map(readHeadings(body, 0).map((heading) => [heading.line, heading]));
  const sides: [string[], string[]] = [[], []];
  let level: number | undefined;
  for (const [index, text] of body.split('\n').entries()) {
    const heading = starts.get(index);
    if (heading && heading.level <= (level ?? Infinity))
      level = wanted.includes(foldKey(heading.text.replace(/[*:：]/g, ''))) ? heading.level : undefined;
    sides[0].push(level === undefined ? text : '');
    sides[1].push(level === undefined ? '' : text);
  }
  return [sides[0].join('\n'), sides[1].join('\n')];
}

function rawText({ disk }: Workspace, unit: Unit, path: string, limit?: number): string {
  const entry = unit.branchCopies?.has(path) ? undefined : disk.look(path);
  return (
    unit.branchCopies?.get(path) ?? (entry?.kind === 'file' ? disk.readSmall(entry, limit)?.text : undefined) ?? ''
  );
}

function logPathOf(workspace: Workspace, unit: Unit): string | undefined {
  const { log } = workspace.layoutOf(unit).statements;
  return log && posix.join(posix.dirname(unit.brief.path), log);
}

/** The log that the unit shares with the others in its file, as it is now. It changes without the unit changing. */
export function logDependencyOf(workspace: Workspace, unit: Unit): ReturnType<typeof dependencyOn> | undefined {
  const path = logPathOf(workspace, unit);
  return path === undefined ? undefined : dependencyOn(workspace.disk.look(path));
}

/** The unit's section of that log. */
function logged(workspace: Workspace, unit: Unit): Text[] {
  const path = logPathOf(workspace, unit);
  if (path === undefined) return [];
  const entry = logEntryFor(rawText(workspace, unit, path, DELIVERABLE_LIMIT), posix.basename(unit.id));
  return entry ? [{ ...entry, path, fields: {} }] : [];
}

function textOf(workspace: Workspace, layout: Layout, unit: Unit, path: string, role: FileRole): Text {
  const match = matchPath(layout, path).find(({ rule }) => rule.role === role);
  const raw = rawText(workspace, unit, path);
  const content = match && parseContent(match, path, raw);
  if (!content?.ok) return { path, body: raw, line: 1, fields: {} };
  const keys = [...(match?.rule.fields?.body ?? ['body']), ...(role === 'brief' ? [] : ['summary', 'reason', 'notes'])];
  const body =
    content.body ??
    keys
      .flatMap((key) => valueAt(content.fields, key) ?? [])
      .filter((one) => typeof one === 'string')
      .join('\n\n');
  return { path, body, line: content.bodyLine, fields: content.fields };
}

function read(workspace: Workspace, layout: Layout, unit: Unit): UnitTexts {
  const { path, line = 1, text, statements = {} } = unit.brief;
  const brief =
    text === undefined
      ? textOf(workspace, layout, unit, path, 'brief')
      : { path, body: text, line, fields: statements };
  const [asked, notes] = splitSections(brief, layout.statements.headings);
  const fields = Object.fromEntries(layout.statements.fields.map((key) => [key, valueAt(brief.fields, key)]));
  const claims = [
    { ...brief, body: notes, fields },
    ...Object.values(fields).flatMap((body) => (typeof body === 'string' ? { path, body, line, fields: {} } : [])),
    ...logged(workspace, unit),
    ...(unit.reply ? [textOf(workspace, layout, unit, unit.reply.path, 'reply')] : []),
    ...unit.statusReports.flatMap((report) =>
      report.source === 'record' && !report.isRow ? textOf(workspace, layout, unit, report.path, 'record') : [],
    ),
    ...(unit.stopMessage === undefined
      ? []
      : [{ path: 'the last message', body: unit.stopMessage, line: 1, fields: {} }]),
  ];
  return {
    orders: readOrders(asked, brief.line, unit.title),
    claims: claims.map((claim) => ({ ...readClaim(claim.body, claim.line, claim.fields), path: claim.path })),
    all: [unit.title, asked, ...claims.map(({ body }) => body)].join('\n'),
    isParent: unit.isParent === true,
  };
}

/** A unit is a new object whenever its files change, so each version is read once for each version of its log. */
export const textsOf = memoizeByObject((workspace: Workspace) => {
  const known = new WeakMap<Unit, { stamp?: number | string; texts: UnitTexts }>();
  return (unit: Unit): UnitTexts => {
    const [last, stamp] = [known.get(unit), logDependencyOf(workspace, unit)?.stamp];
    const texts = last && last.stamp === stamp ? last.texts : read(workspace, workspace.layoutOf(unit), unit);
    known.set(unit, { stamp, texts });
    return texts;
  };
});

/** Where the claim says that the whole test suite passes, if it does. */
export const testsPassOf = ({ claims }: UnitTexts): (TestsPass & { path: string }) | undefined =>
  claims.flatMap(({ testsPass, path }) => (testsPass ? { ...testsPass, path } : []))[0];

/** Whether the unit should have changed something. A question, a review, or a claim that nothing needed changing wins. */
export function isWorkExpected(
  { orders, claims, isParent }: UnitTexts,
  { expectsWork }: Layout,
  isNoOp: boolean,
): boolean {
  if (isNoOp || isParent || orders.orders === 'no-change' || claims.some(({ says }) => says === 'unchanged'))
    return false;
  return (
    expectsWork ||
    orders.orders === 'change' ||
    claims.some(({ says, files, commits }) => says === 'changed' || files.length + commits.length > 0)
  );
}
