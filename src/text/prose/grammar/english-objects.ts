import type { Verb } from '../cues/cue.js';
import { isBare, isDocument } from '../paths.js';
import { type Token, has, is, isFile, isMark, skip, verbOf } from '../token.js';
import { type Clause, type Mention, type PathRole, hedgeIn, isName, runOfFiles, unwrapFiles } from './clause.js';
import { type Approach, type Distance, roleOf } from './english-roles.js';

const isFiller = (token: Token): boolean =>
  is(token, 'determiner', 'file', 'folder', 'your', 'forward', 'new') || isMark(token, ':');
const isPreposition = (token: Token | undefined): boolean => is(token, 'to', 'in', 'from', 'named');
const isParticiple = (token: Token | undefined, ending: RegExp): boolean =>
  token?.kind === 'word' &&
  !is(token, 'document', 'file', 'symptom', 'determiner', 'pronoun') &&
  ending.test(token.raw);

/** "a package.json parser" and "config.ts's exports" refer to something other than the file. */
function modifiesNext(next: Token | undefined): boolean {
  if (next?.kind !== 'word') return false;
  if (is(next, 'copula', 'modal', 'test', 'part', 'runtime', 'symptom') || (is(next, 'program') && !is(next, 'file')))
    return true;
  if (is(next, 'inspect', 'include')) return !/ing$|ed$/.test(next.text) && !is(next, 'document', 'source');
  return next.cues.size === 0 && !/(?:ing|ed|ly)$/.test(next.text);
}

/** How far a word takes the clause from its verb's own object. */
function distanceAfter(tokens: Token[], index: number): Distance | undefined {
  const [before, token, next] = [tokens[index - 1], tokens[index], tokens[index + 1]];
  if (is(token, 'example') && index > 0 && !is(before, 'determiner')) return 'gone';
  if (is(token, 'copula') && is(before, 'relative')) return undefined;
  // "Everything that you can find" is still the content of the file to come.
  if (is(token, 'relative') && next?.text === 'you' && /^(?:that|which)$/.test(token?.text ?? '')) return 'topic';
  if (is(token, 'modal') && before?.text === 'you') return 'topic';
  if (is(token, 'negated', 'copula', 'modal', 'when', 'conditional', 'opener')) return 'gone';
  if (is(token, 'relative')) return index === 0 || /^(?:what|how|why)$/.test(token?.text ?? '') ? 'topic' : 'purpose';
  if (is(token, 'source', 'from') || token?.text.startsWith('by ')) return 'source';
  if (
    token?.text === 'to' &&
    /^(?:guide|intro(?:duction)?|approach|changes?|answers?|response|reply|updates?)$/.test(before?.text ?? '')
  )
    return 'topic';
  if (
    token?.text === 'to' &&
    before?.kind !== 'number' &&
    next?.kind === 'word' &&
    !is(next, 'determiner', 'your', 'document', 'file', 'forward')
  )
    return 'purpose';
  if (is(token, 'topic')) return 'topic';
  if (is(token, 'detail') || isPreposition(token)) return 'detail';
  if (index === 0 || is(before, 'determiner', 'your', 'detail', 'topic', 'and')) return undefined;
  if (isParticiple(token, /^[a-z]{3,}ing$/))
    return is(next, 'determiner', 'your', 'relative', 'forward') || isName(next) || is(before, 'document')
      ? 'topic'
      : undefined;
  return isParticiple(token, /^[a-z]{2,}ed$|^(?:found|shown|given|seen|written|made|set|kept)$/) &&
    (isPreposition(next) || next?.text === 'by')
    ? 'source'
    : undefined;
}

/** "A temporary file X", "X as needed", "failures (if any)", "any questions". */
function hedgeAround(object: Token[], after: Token | undefined): Mention['hedge'] {
  if (object.length <= 3 && object.some(({ raw }) => raw === '(if any)')) return 'conditional';
  if (object[0]?.text === 'any') return 'conditional';
  const adjectives = object.filter(({ text }) => !/ed$|ions?$|^future|^follow/.test(text));
  return hedgeIn(after && /^(?:as|where) |^(?:later|at some point)$/.test(after.text) ? [after] : adjectives, [
    'optional',
  ]);
}

/** The preposition of "in a short report X", where X is that report's name. */
function describedAt(tokens: Token[], file: number): number | undefined {
  if (tokens[file]?.kind !== 'path' || !is(tokens[file - 1], 'document')) return undefined;
  return [file - 3, file - 4].find((at) => is(tokens[at], 'in', 'to') && /^an?$/.test(tokens[at + 1]?.text ?? ''));
}

const ORDER: Distance[] = ['object', 'detail', 'topic', 'source', 'purpose', 'gone'];

/** The files that the words after a verb have it act on. */
export function objectsOf(verb: Verb, words: Token[], verbWord?: Token): Mention[] {
  const tokens = unwrapFiles(words);
  const mentions: Mention[] = [];
  let object: Token[] = [];
  let distance: Distance = 'object';
  let start = 0;
  let found = false;
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index];
    if (!token) break;
    if (isName(token)) {
      const { files, end, alternative } = runOfFiles(tokens, index);
      // "In your report (a.md)" names the report.
      const owned =
        tokens[index - 2]?.text === 'your' && is(tokens[index - 1], 'document') && is(tokens[index - 3], 'in', 'to');
      const apposed = isMark(tokens[index - 1], ',') && is(tokens[index - 2], 'file');
      const link = owned
        ? index - 3
        : (describedAt(tokens, index) ?? skip(tokens, index - (apposed ? 2 : 1), isFiller, -1));
      const via = isPreposition(tokens[link]) ? tokens[link] : undefined;
      const after = tokens[skip(tokens, end, ({ kind }) => kind === 'aside')];
      const onward = isPreposition(after) ? tokens[skip(tokens, end + 1, isFiller)] : undefined;
      const approach: Approach = {
        verb,
        verbWord,
        rest: tokens.slice(end, end + 4),
        object,
        distance,
        via,
        before: tokens.slice(start, via ? link : index),
        after,
        onward,
        found,
        isNew: has(tokens.slice(link + 1, index), 'new'),
      };
      const isChoice = alternative || is(after, 'or') || is(tokens[link], 'or') || (via && is(tokens[link - 1], 'or'));
      const hedge = isChoice ? 'alternative' : hedgeAround(object, after);
      const roles = files.map((file) =>
        modifiesNext(after) && verb !== 'update' ? undefined : roleOf(file, approach),
      );
      files.forEach((file, position) => {
        const role = roles[position];
        if (role) mentions.push({ token: inFolder(file, after, onward), role, hedge });
      });
      found ||= roles.some(
        (role, position) => role && role !== 'unsure' && role !== 'remove' && isFile(files[position]),
      );
      if (via && ORDER.indexOf(distance) < 1) distance = 'detail';
      index = end - 1;
    } else if (
      found &&
      (is(token, 'and') || isMark(token, ',')) &&
      distance !== 'gone' &&
      startsAnotherObject(tokens, index, distance)
    ) {
      [object, distance, start, found] = [[], 'object', index + 1, false];
    } else if (!(
      isPreposition(token) && isName(tokens[skip(tokens, index + 1, (word) => isFiller(word) || isMark(word, ','))])
    )) {
      const further = distanceAfter(tokens, index);
      if (further && ORDER.indexOf(further) > ORDER.indexOf(distance)) distance = further;
      if (distance === 'object') object.push(token);
    }
  }
  return mentions;
}

/** In "write the plan to X and the risks to Y" the verb serves twice; in "…and mail the owner" it does not. */
function startsAnotherObject(tokens: Token[], joint: number, distance: Distance): boolean {
  const [first, second] = [tokens[joint + 1], tokens[joint + 2]];
  const afterFile = isName(
    tokens[skip(tokens, joint - 1, (token) => token.kind === 'aside' || isMark(token, ','), -1)],
  );
  if (!afterFile || ORDER.indexOf(distance) > 2) return false;
  if (is(first, 'determiner', 'your', 'document')) return true;
  return (
    first?.cues.size === 0 &&
    !first.text.endsWith('ing') &&
    !is(second, 'determiner', 'pronoun', 'your') &&
    !isName(second)
  );
}

/** "notes.md in /tmp/run" must not be looked for under the root. */
function inFolder(file: Token, after: Token | undefined, folder: Token | undefined): Token {
  if (file.kind !== 'path' || !isBare(file.text) || folder?.kind !== 'place' || is(after, 'from')) return file;
  return /^(?:[/~]|[A-Za-z]:[\\/])/.test(folder.text)
    ? { ...file, text: `${folder.text.replace(/[/\\]$/, '')}/${file.text}` }
    : file;
}

/** "The report must be saved to X", "X should be updated", "Your notes go in X". */
export function passiveOf(tokens: Token[]): Pick<Clause, 'verb' | 'hedge' | 'mentions'> | undefined {
  const index = tokens.findIndex((token) => is(token, 'passive'));
  const verb = verbOf(tokens[index]);
  if (!verb) return undefined;
  const start = tokens.slice(0, index).findLastIndex((token, at) => isMark(token, ',') && !isFile(tokens[at - 1])) + 1;
  const modal = skip(tokens, index - 1, (token) => is(token, 'lead') && !is(token, 'must'), -1);
  const subject = tokens.slice(start, is(tokens[modal], 'must') ? modal : index);
  const placed = !tokens[index]?.text.startsWith('be ') && verb === 'save';
  if (!is(tokens[modal], 'must') && !placed && !tokens[index]?.text.startsWith('needs')) return undefined;
  if (placed && (!has(subject, 'document', 'your', 'test') || has(subject, 'modal'))) return undefined;
  const atRunTime =
    (has(subject, 'runtime', 'each') && !has(subject, 'your')) ||
    (has(subject.slice(1, 3), 'program') && has(subject, 'document'));
  const byAnother = tokens.slice(index).some((token, at) => token.text === 'by' && !is(tokens[index + at + 1], 'your'));
  const hedge =
    hedgeIn(subject) ?? (atRunTime || byAnother || has(subject, 'other', 'relative') ? 'described' : undefined);
  return { verb, hedge, mentions: objectsOf(verb, [...subject, ...tokens.slice(index + 1)]) };
}

/** "Make sure the report is saved to X". Said of data or code, the same words test a program. */
export function ensuredOf(tokens: Token[]): Mention[] | undefined {
  const copula = tokens.findIndex((token) => token.text === 'is');
  const [subject, [participle, ...rest]] = [tokens.slice(0, Math.max(copula, 0)), tokens.slice(copula + 1)];
  const isOwn =
    subject.length <= 4 && is(subject.at(-1), 'document') && !has(subject, 'other', 'negated', 'program', 'each');
  if (!isOwn || !/^(?:saved|written)\b/.test(participle?.text ?? '')) return undefined;
  const words = [...subject, ...(participle && is(participle, 'named') ? [participle] : []), ...rest];
  return objectsOf('create', words).filter(({ token }) => isDocument(token.text));
}

/** An item with no verb, under a lead-in that supplies one: "docs/a.md — the plan", "A plan in docs/a.md". */
export function listedFiles(tokens: Token[], role: PathRole): Mention[] {
  const start = skip(tokens, 0, (token) => isFiller(token) || token.kind === 'mark');
  const { files, end, alternative } = runOfFiles(tokens, start);
  if (files.length > 0) {
    if (is(tokens[end], 'copula', 'described') || (is(tokens[end], 'include') && tokens[end]?.text.endsWith('s')))
      return [];
    const hedge = alternative || is(tokens[end], 'or') ? 'alternative' : undefined;
    return files.map((token) => ({ token, role, hedge }));
  }
  if (role !== 'write' || has(tokens, 'copula', 'modal', 'described', 'inputLabel', 'other')) return [];
  const changed = /^(?:updated?s?|changes?|edits?|fix(?:es)?|revised|modified)\b/.test(
    tokens[skip(tokens, 0, isFiller)]?.text ?? '',
  );
  return objectsOf('create', tokens).map((mention) =>
    changed && mention.role === 'write' ? { ...mention, role: 'update' } : mention,
  );
}
