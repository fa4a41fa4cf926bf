import { memoizeByObject } from '../util/memoize.js';
import { fold } from '../util/words.js';
import { matchPath, patternsOf, type Layout } from './layout.js';
import { capturesIn, fill, type Captures, type Pattern } from './pattern.js';

/** The pattern with its wildcard folders left out: the plainest place where it matches. */
const plain = ({ source }: Pattern): string => source.replace(/(?<=^|\/)\*\*?\//g, '');

const repliesOf = memoizeByObject((layout: Layout) => {
  const patterns = patternsOf(layout, 'reply');
  return {
    places: patterns.map(plain),
    tails: [...new Set(patterns.map(tellingTail))],
    idCaptures: capturesIn(layout.id),
  };
});

/** Where the layout first expects a unit's reply. What the brief cannot know stays a `<capture>`. */
export function replyPlace(layout: Layout, captures: Captures): string | undefined {
  const {
    places: [first],
    idCaptures,
  } = repliesOf(layout);
  return first?.replace(
    /<(\w+)(?:\.\.\.)?>/g,
    (_, name: string) => (idCaptures.includes(name) ? captures[name] : undefined) ?? `<${name}>`,
  );
}

/** The shortest ending of a pattern that still tells a reply from any other file: `outbox/<id>.md`, `<id>-reply.md`. */
function tellingTail(pattern: Pattern): string {
  const segments = plain(pattern).split('/');
  let tail = segments.pop() ?? '';
  while (segments.length > 0 && !(tail.includes('<') && /\p{L}/u.test(tail.replace(/<[^<>]*>|\.\w+$/g, '')))) {
    tail = `${segments.pop() ?? ''}/${tail}`;
  }
  return tail;
}

/** Which of a unit's ids the text uses in the path of a reply, whatever language surrounds it. */
export function mentionedReplies(layout: Layout, captures: Captures, ids: string[], text: string): string[] {
  const { tails } = repliesOf(layout);
  if (tails.length === 0) return [];
  const haystack = fold(text).replaceAll('\\', '/');
  const occurs = (name: string): boolean => {
    for (let at = haystack.indexOf(name); at >= 0; at = haystack.indexOf(name, at + 1)) {
      if (!/[\w-]/.test(haystack[at - 1] ?? '')) return true;
    }
    return false;
  };
  return ids.filter((id) => tails.some((tail) => occurs(fold(fill(tail, { ...captures, id }) ?? '\0'))));
}

/** If a path read from prose is a reply's, the id that it carries. */
export function asReply(layout: Layout, captures: Captures, ids: string[], written: string): string | undefined {
  const segments = written
    .replaceAll('\\', '/')
    .split('/')
    .filter((segment) => segment !== '.')
    .slice(-12);
  for (const start of segments.keys()) {
    const match = matchPath(layout, segments.slice(start).join('/')).find(({ rule }) => rule.role === 'reply');
    // A pattern with no folder of its own must not claim files of that name in every folder.
    const isWhole = start === 0 || start < segments.length - 1 || /^([/~]|[a-z]:)/i.test(written);
    if (match && isWhole) return fill(layout.id, match.captures) ?? ids[0];
  }
  const ending = fold(`/${segments.join('/')}`);
  const { places } = repliesOf(layout);
  return ids.find((id) => places.some((place) => fold(`/${fill(place, { ...captures, id }) ?? ''}`).endsWith(ending)));
}
