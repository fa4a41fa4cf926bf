import { posix } from 'node:path';
import { compact } from '../util/memoize.js';
import type { ProseReading, Remark, Shape } from '../model/requirements.js';
import type { Deliverable } from '../model/unit.js';
import { fold } from '../util/words.js';
import { readProse } from '../text/prose/read.js';
import { declaredArtifacts, declaredShape } from './declared.js';
import type { BriefFields } from './file-schemas.js';
import type { Match } from './layout.js';
import { fill } from './pattern.js';
import { asReply, mentionedReplies, replyPlace } from './reply-names.js';

/** The files that a brief asks for, whether it declares them or says so in prose. */
export interface Asks {
  artifacts: Deliverable[];
  reply?: Deliverable;
  /** The prose tells the agent to write a reply that carries this id. */
  replyId?: string;
  /** The folded ids with which the text mentions a reply's path. */
  replyMentions: string[];
  removes: string[];
  doubts: Remark[];
}

export interface Faults {
  invalidValues: Remark[];
  placeholders: Remark[];
}

const SHAPELESS: Shape = { lengths: compact([]), sections: compact([]) };

const merge = (a: Shape, b: Shape): Shape => ({
  lengths: compact([...a.lengths, ...b.lengths]),
  sections: compact([...a.sections, ...b.sections]),
  sectionCount: a.sectionCount ?? b.sectionCount,
  ...(a.contains && { contains: a.contains }),
});

interface BriefText {
  path: string;
  body: string;
  line: number;
  /** The line that declares an artifact. */
  lineOf: (path: string) => number | undefined;
}

type AskedFile = ProseReading['files'][number];

/** A path into the brief's own folder follows it to an archive, which may put a date before its name. */
function inOwnFolder(asked: string, brief: string): string {
  const [own, written] = [posix.dirname(brief).split('/'), asked.split('/')];
  const name = own.at(-1)?.replace(/^\d{4}-\d\d-\d\d-/, '');
  const at = own[0] === written[0] ? written.findIndex((segment, nth) => nth > 0 && segment === name) : -1;
  return at < 0 ? asked : [...own, ...written.slice(at + 1)].join('/');
}

/**
 * A plan is written before the work, and the files that it names are often merged into others or thrown away. So one
 * that was to be created bears the claim out, and one that is absent is only noted. One to be updated was there anyway.
 */
function asForecast({ path, intent, line }: AskedFile, brief: string): Deliverable[] {
  if (intent !== 'write') return [];
  return [
    { path: inOwnFolder(path, brief), source: 'prose', intent: 'update', line, shape: SHAPELESS, isForecast: true },
  ];
}

export function readAsks(
  { layout, rule, captures: inPath }: Match,
  ids: string[],
  fields: BriefFields,
  text: BriefText,
  { invalidValues, placeholders }: Faults,
): Asks {
  const captures = { ...inPath, id: ids[0] ?? '' };
  const place = replyPlace(layout, captures);
  const asks: Asks = {
    artifacts: declaredArtifacts(fields.artifacts ?? [], invalidValues, placeholders).map((one) => ({
      ...one,
      line: text.lineOf(one.path),
    })),
    reply: place === undefined ? undefined : { path: place, source: 'reply', intent: 'write', shape: SHAPELESS },
    replyMentions: compact(rule.prose ? mentionedReplies(layout, captures, ids, text.body).map(fold) : []),
    removes: compact([]),
    doubts: compact([]),
  };

  if (asks.artifacts.length === 0 && rule.prose) {
    const prose = readProse(text.body, text.line, {
      agent: fields.to?.[0]?.replace(/^@/, '') ?? fill(layout.agent, captures),
      isTask: rule.tasks !== undefined,
    });
    asks.removes = prose.removed;
    asks.doubts = prose.doubts;
    if (asks.reply) asks.reply.shape = prose.reply;
    for (const file of prose.files) {
      const replyId = asks.reply && asReply(layout, captures, ids, file.path);
      if (rule.details === true || rule.headings) {
        asks.artifacts.push(...asForecast(file, text.path));
      } else if (!asks.reply || replyId === undefined) {
        asks.artifacts.push({ ...file, source: 'prose' });
      } else if (asks.replyId === undefined && file.intent === 'write') {
        asks.replyId = replyId;
        asks.reply = { ...file, source: 'reply', shape: merge(asks.reply.shape, file.shape) };
      }
    }
  }

  // Bounds and sections at the top of the front matter are said of the one thing that the brief asks for.
  const [first, second] = asks.artifacts;
  const sole = second ? undefined : (first ?? asks.reply);
  if (sole && rule.prose) sole.shape = merge(sole.shape, declaredShape(fields, invalidValues));
  return asks;
}
