import { isSource, isTest } from '../prose/paths.js';
import {
  ADVERBS,
  DETERMINERS,
  FILE_NOUNS,
  IRREGULAR_PAST,
  NAME_NOUNS,
  NOT_WORK,
  PAST,
  REPORTING,
  SUBORDINATE,
  SYMPTOMS,
} from './claim-cues.js';
import type { Passage } from './outline.js';
import { anyOf, everywhere, pattern } from './pattern.js';
import { type FileAction, type Said, namesAmong, stated } from './said.js';
import { ASIDE, CODE, FILE, PATH, TERM, runOf, termsIn } from './terms.js';

type Deed = keyof typeof PAST;

const DEEDS = Object.entries(PAST).map(([deed, verbs]) => [deed as Deed, pattern`^${anyOf(verbs)}$`] as const);
const deedOf = (verb: string): Deed => DEEDS.find(([, verbs]) => verbs.test(verb))?.[0] ?? 'change';
const ACTIONS: Record<Deed, FileAction> = {
  create: 'created',
  add: 'created',
  delete: 'deleted',
  fix: 'changed',
  move: 'changed',
  change: 'changed',
};

const VERB = anyOf(...Object.values(PAST));
const ADVERB = `(?:${anyOf(ADVERBS)},? )*`;
const WRITER = `(?:I|we)(?:'ve)? `;
const MODIFIERS = `(?:${anyOf(DETERMINERS, FILE_NOUNS)}:? ){0,5}`;
/** What may follow a name that is the whole object. In "`a.js` import" or "`a.yml` parsing", it is not. */
const OBJECT_END = `(?= ?(?:$|[.;:!—–→-]|,(?! (?:and )?${TERM})|${ASIDE})| (?:and(?! ${TERM})|to|with|for|so|that|which|as|by|in|at|under|from|because|since|accordingly|too|entirely|using|covering|containing|providing)\\b)`;

const HAS_VERB = pattern`\b${VERB}\b`;
const OWN_VERB = everywhere(
  pattern`(^|[:;—–] ?| - |,? (?:and|then|so|but) |, |\b(?=${WRITER}))${ADVERB}(${WRITER}${ADVERB})?(${VERB})\b(?![-/])`,
);
/** After "confirmed that", a further verb may be another's. */
const OWN_CLAUSE = pattern`^(?!.*\b${anyOf(REPORTING)}\b)${ADVERB}(?:${WRITER}|(?:[a-z]+ed|${anyOf(IRREGULAR_PAST)})\b)`;
/** "Deleted tasks are hidden" and "Fixed in T-4" tell of no deed. */
const NO_DEED = pattern`^ (?:(?:by|at|on|as part|elsewhere|in(?! ${FILE}))\b|(?!(?:the|an?) )(?:(?!(?:so|that|where|when|which|and|to|how|what) )[^ ,;:]+ ){1,3}(?:is|are|was|were|now|can|will|remains?|stays?|appears?|still)\b)`;
const NO_WORK = pattern`^:? (?:(?!(?:to|for|in|and|with) )[\w'-]+ ){0,2}${anyOf(NOT_WORK.en)}(?= ?(?:$|[.,;:]|${TERM})| (?:to|in|with|on|for|and|at|of|above|below|new|changes?|files?|code)\b)`;

const OBJECT = pattern`^:? ${MODIFIERS}(?:(?:at|called|named) )?(${runOf(FILE)})(?: (?:test )?${anyOf(FILE_NOUNS)})?${OBJECT_END}(.{0,24})`;
const PLACE = pattern`^((?: [^ ;:]+){0,9}?) (in|to|into|from|inside) (?:the |both |a |new )*(${runOf(FILE)})(?: file)?${OBJECT_END}`;
const ENDS_OBJECT = pattern`\b${anyOf(SUBORDINATE)}\b|[a-z]{2}(?:ed|ing)$|(?<! the| an?|^) [a-z]{2,}ing |(?:,| and) [a-z]+ed\b`;
const SYMPTOM = pattern`\b${anyOf(SYMPTOMS)}\b`;
const PREPOSITIONS: Record<Deed, RegExp> = {
  create: /^in/,
  add: /^(?:in|to)/,
  delete: /^(?:in|from)/,
  fix: /^in(?!to)/,
  move: /^(?:in|to)/,
  change: /^in/,
};

const NAME_NOUN = anyOf(NAME_NOUNS);
const NAMED = pattern`^:? (?:${anyOf(DETERMINERS, 'private, public, static, async, exported, pure')} ){0,4}((?:${NAME_NOUN}:? ){0,2})(${runOf(CODE)})((?: ${NAME_NOUN}){0,2})${OBJECT_END}(.{0,40})`;
/** "Added `trim()` to the loop" adds a call. */
const CALL_SITE = pattern`^ (?:to|in|at) (?!(?:the )?(?:${FILE}|\w+ (?:class|module)))`;

const PASSIVE = pattern`(?:^|[:;] )${MODIFIERS}(${runOf(FILE)})(?: files?)?(?: ?${ASIDE})? (?:was|were|has been|have been) ${ADVERB}(${VERB})\b(?! (?:by|in|on|when|from|to (?:the|${PATH}))\b)`;
const FILE_FIRST = pattern`^(?:in )?(${runOf(FILE)})(?: ?${ASIDE})? ?(?:[:,—–]|- ) ?${ADVERB}(?:${WRITER})?(${VERB})\b(.*)`;

function readObject(deed: Deed, verb: string, rest: string, passage: Passage, said: Said): void {
  const [, run, after = ''] = OBJECT.exec(rest) ?? [];
  const files = termsIn(run, passage, 'file');
  // Adding a file to a list, or removing it from one, does nothing to the file.
  const inList =
    deed === 'add'
      ? /^ (?:to (?!cover|test|verify|handle|hold|provide)|as|in)/.test(after)
      : deed === 'delete' && /^ (?:from|in) (?!the repo)/.test(after);
  if (deed === 'move') {
    const [, target] = RENAMED.exec(rest) ?? [];
    if (/^(?:renamed|moved)$/i.test(verb)) said.files.push(...stated(termsIn(target, passage, 'file'), 'created'));
  } else if (!inList && !(deed === 'fix' && files.some(({ text }) => isTest(text))))
    said.files.push(...stated(files, ACTIONS[deed]));
}
const RENAMED = pattern`^ ${FILE} (?:to|→|->) (${FILE})${OBJECT_END}`;

function readPlace(deed: Deed, verb: string, rest: string, passage: Passage, said: Said): void {
  const [, object = '', preposition = '', run] = PLACE.exec(rest) ?? [];
  if (!run || !PREPOSITIONS[deed].test(preposition) || ENDS_OBJECT.test(object) || RENAMED.test(rest)) return;
  if (preposition === 'to' && deed === 'move' && !/^(?:moved|extracted)$/i.test(verb)) return;
  const files = termsIn(run, passage, 'file');
  if (deed === 'fix' && SYMPTOM.test(object)) return;
  if (/\bcoverage$/.test(object) && !files.every(({ text }) => isTest(text))) return;
  // What a program writes in a data file is told in the same words as a change to that file.
  said.files.push(
    ...stated(/^(?:implemented|wired)$/i.test(verb) ? files.filter(({ text }) => isSource(text)) : files, 'changed'),
  );
}

function readNames(rest: string, passage: Passage, said: Said): void {
  const [, before, run, after, tail = ''] = NAMED.exec(rest) ?? [];
  const hasNoun = Boolean(before) || Boolean(after);
  if (hasNoun || !CALL_SITE.test(tail)) said.names.push(...namesAmong(termsIn(run, passage, 'code'), hasNoun));
}

/** Reads an English sentence whose subject is the writer, stated or left out. */
export function readEnglishClaim(passage: Passage): Said {
  const { text } = passage;
  const said: Said = { files: [], names: [], changed: false };
  if (!HAS_VERB.test(text)) return said;
  for (const { 0: whole, 1: joint = '', 2: writer, 3: verb = '', index } of text.matchAll(OWN_VERB)) {
    const clause =
      text
        .slice(0, index)
        .split(/[:;—–] ?| - /)
        .at(-1) ?? '';
    const opens = index === 0 || /[:;—–-]/.test(joint);
    const rest = text.slice(index + whole.length);
    if (writer ? /\b(?:that|which|file|files|code|what)\s*$/.test(clause) : !opens && !OWN_CLAUSE.test(clause))
      continue;
    if (NO_DEED.test(rest) || /^,| or /.test(rest.slice(0, 4))) continue;
    const deed = deedOf(verb);
    const before = said.files.length;
    readObject(deed, verb, rest, passage, said);
    readPlace(deed, verb, rest, passage, said);
    // What is implemented may have been declared before, so its name need not be new.
    if (/^(?:added|introduced|created|wrote)$/i.test(verb)) readNames(rest, passage, said);
    const isLabel = !/[.!]$/.test(text) && /^(?: [\w-]+){0,2}:|^$/.test(rest) && !/^fixed$/i.test(verb);
    if (
      said.files.length === before &&
      deed !== 'create' &&
      !isLabel &&
      passage.kind !== 'heading' &&
      !NO_WORK.test(rest)
    )
      said.changed = true;
  }
  const [, subject, participle] = PASSIVE.exec(text) ?? [];
  if (participle && deedOf(participle) !== 'move' && !/^generated$/i.test(participle))
    said.files.push(...stated(termsIn(subject, passage, 'file'), ACTIONS[deedOf(participle)]));
  const [, first, verb, rest = ''] = FILE_FIRST.exec(text) ?? [];
  if (verb && !NO_DEED.test(rest) && !/^(?:generated|written)$/i.test(verb) && !termsIn(rest, passage, 'file').length)
    said.files.push(...stated(termsIn(first, passage, 'file'), /^\.?$/.test(rest) ? ACTIONS[deedOf(verb)] : 'changed'));
  return said;
}
