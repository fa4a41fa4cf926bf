import * as z from 'zod';
import { nativeFields, parseContent, qualifies } from '../../layouts/content.js';
import { pathsIn } from '../../layouts/declared.js';
import { briefSchema } from '../../layouts/file-schemas.js';
import { compileLayout, matchPath } from '../../layouts/layout.js';
import { layoutSchema } from '../../layouts/schema.js';
import { digest } from '../../util/digest.js';
import { flag, oneOf, whole } from '../../util/schema.js';
import type { StatusKind } from '../../model/status.js';
import type { Unreadable } from '../../model/unit.js';
import { truncate } from '../../util/words.js';
import { readSettings } from '../../config/load.js';
import { packagePath } from '../../util/package.js';
import type { Fields } from '../../text/fields.js';
import { RISKS } from '../settings.js';
import type { MarkdownDoc } from '../markdown-folder.js';

/** The auditor's board layout, so that both programs read an item alike. */
const LAYOUT = compileLayout(readSettings(packagePath('layouts/board.yaml'), layoutSchema));

const words = z.string('expected text').optional();

/** The keys that only the studio reads. */
const ownSchema = z.object({
  risk: oneOf(RISKS).optional(),
  approved: flag.optional(),
  review: flag.optional(),
  needs: z.unknown().optional(),
  shortfall: z.union([z.string(), z.array(z.string()).transform((all) => all.join('; '))], 'expected text').optional(),
  saw: words,
  stepsDone: whole(0).default(0),
  step: whole(1).optional(),
  attempt: whole(1).default(1),
  plan: z.unknown().optional(),
});

export interface BoardItem extends Omit<z.infer<typeof ownSchema>, 'needs'> {
  doc: MarkdownDoc;
  fields: Fields;
  body: string;
  id: string;
  title?: string;
  to: string[];
  /** The status as written, and what it means if the word is known. */
  word: string;
  status?: Exclude<StatusKind, 'noOp'>;
  reason?: string;
  needsPerson: boolean;
  artifacts: string[];
  after: string[];
  reviews: string[];
  corrects: string[];
  goal?: string;
  branch?: string;
}

const split = (names: string[] = []): string[] =>
  names
    .flatMap((name) => name.split(','))
    .map((name) => name.trim().replace(/^@/, ''))
    .filter(Boolean);

/** Undefined for a file with no status, which is not an item. */
export function readItem(doc: MarkdownDoc): BoardItem | Unreadable | undefined {
  const { path, text } = doc;
  const [match] = matchPath(LAYOUT, path);
  if (!match) return undefined;
  const content = parseContent(match, path, text);
  if (!content.ok) return { path, cause: content.cause };
  if (!qualifies(match, content.fields)) return undefined;
  const native = nativeFields(briefSchema, match, content.fields);
  if (!native.ok) return { path, cause: native.cause };
  const own = nativeFields(ownSchema, match, content.fields);
  if (!own.ok) return { path, cause: own.cause };
  const { id, title, to, status: word = '', reason, artifacts = [], after, reviews, corrects, goal } = native.fields;
  const status = LAYOUT.statusOf(word);
  const { fields, body = '' } = content;
  return {
    ...own.fields,
    ...{ doc, fields, body, word, reason, goal },
    branch: native.fields.branch?.replace(/^refs\/heads\//, ''),
    id: id === undefined || /^(\{\{.*\}\}|<.*>)$/.test(id) ? (match.captures.id ?? path) : truncate(id, 200),
    title: title ?? /^# +(.+)/.exec(body.trimStart())?.[1],
    status: status === 'noOp' ? 'finished' : status,
    needsPerson: typeof own.fields.needs === 'string' && /^person$/i.test(own.fields.needs),
    artifacts: artifacts.flatMap((artifact) => pathsIn(artifact.path)),
    ...{ to: split(to), after: split(after), reviews: split(reviews), corrects: split(corrects) },
  };
}

export const isOpen = ({ status }: BoardItem): boolean => status === 'notStarted' || status === 'started';

export const isGoal = ({ plan }: BoardItem): boolean => plan !== undefined;

/** Includes the mtime, since an item that is reopened and finished again may have the same bytes. */
export const fingerprintOf = ({ doc }: BoardItem): string => `v-${digest(`${doc.mtime} ${doc.raw}`)}`;
