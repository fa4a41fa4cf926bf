import { briefSchema, recordSchema, replySchema } from './file-schemas.js';
import { alternatives, capturesIn } from './pattern.js';
import type { LayoutSpec } from './schema.js';

const KEYS = {
  briefs: Object.keys(briefSchema.shape),
  replies: Object.keys(replySchema.shape),
  records: Object.keys(recordSchema.shape),
  activity: [] as string[],
};

/** What would make a well-formed layout match nothing, or never see a claim, without a word. */
export function* flawsIn(layout: LayoutSpec): Generator<{ path: (string | number)[]; message: string }> {
  const strangers = (fields: object | undefined, known: string[]): string[] =>
    Object.keys(fields ?? {})
      .filter((key) => !known.includes(key))
      .map((key) => `"${key}" is none of the auditor's keys, which go on the left: ${known.join(', ')}`);

  for (const message of strangers(layout.fields, KEYS.briefs)) yield { path: ['fields'], message };
  for (const list of ['briefs', 'replies', 'records', 'activity'] as const) {
    for (const [index, { path, fields, id, under = [], tasks, headings }] of layout[list].entries()) {
      for (const message of strangers(fields, KEYS[list])) yield { path: [list, index, 'fields'], message };
      if (id ?? fields?.id ?? (list === 'briefs' && layout.fields.id)) continue;
      for (const source of path.flatMap(alternatives)) {
        const groups = (tasks ?? headings)?.flatMap((opening) => ['task', 'slug', ...capturesIn(opening)]) ?? [];
        const given = [...[source, ...under].flatMap(capturesIn), ...groups, ...(under.length > 0 ? ['n'] : [])];
        const lacking = capturesIn(layout.id).find((name) => !given.includes(name));
        if (lacking === undefined) continue;
        const message = `${source} has no <${lacking}>, so its files belong to no unit; add it, change \`id\`, or map \`fields: {id: …}\``;
        yield { path: [list, index], message };
      }
    }
  }

  const needs = { record: 'records', reply: 'replies', move: 'a brief rule that is `archived`' };
  const has = {
    record: layout.records.length > 0,
    reply: layout.replies.length > 0,
    move: layout.briefs.some(({ archived }) => archived),
  };
  for (const claim of layout.claim ?? []) {
    if (claim !== 'status' && !has[claim]) yield { path: ['claim'], message: `"${claim}" needs ${needs[claim]}` };
  }
}
