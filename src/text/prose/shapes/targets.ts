import type { ProseBlock } from '../blocks.js';
import type { AskedFile, AskedFiles } from '../deliverables.js';
import type { Clause } from '../grammar/clause.js';
import { isDocument, wordsOfName } from '../paths.js';
import { type Token, has, is } from '../token.js';
import type { Passage } from '../walk.js';

/** What a length or list of sections applies to. `unclear` is reported as a doubt; `undefined` is ignored. */
export type ShapeTarget = AskedFile | 'reply' | 'unclear' | undefined;

const singular = (word: string): string => word.replace(/s$/, '');
const one = (files: AskedFile[]): ShapeTarget => (files.length > 1 ? 'unclear' : files[0]);
/** Two matches are enough to know that a reference is ambiguous. */
function note<Key>(map: Map<Key, AskedFile[]>, key: Key, file: AskedFile): void {
  const known = map.get(key) ?? [];
  if (known.length < 2 && !known.includes(file)) map.set(key, [...known, file]);
}

/** Works out which file "it", "the report" or no word at all refers to. */
export class ShapeTargets {
  private readonly byNoun = new Map<string, AskedFile[]>();
  private readonly byBlock = new Map<ProseBlock, AskedFile[]>();
  private readonly documents: AskedFile[];
  private readonly asked: AskedFile[];
  private latest?: { block: ProseBlock; files: AskedFile[] };

  constructor(
    private readonly deliverables: AskedFiles,
    passages: Passage[],
  ) {
    this.asked = deliverables.files.filter(({ intent }) => intent !== 'label');
    this.documents = this.asked.filter(({ path, intent }) => isDocument(path) && intent === 'write');
    for (const { block, clauses } of passages) {
      for (const clause of clauses) {
        const files = this.filesOf(clause);
        for (const file of files) {
          const at = clause.tokens.findIndex((token) => deliverables.named(token) === file);
          const from = clause.tokens.findLastIndex((token, index) => index < at && token.kind === 'path') + 1;
          const phrase = files.length === 1 ? clause.tokens : clause.tokens.slice(from, Math.max(at, 0));
          const nouns = phrase.filter((token) => is(token, 'document', 'reply')).map(({ text }) => singular(text));
          for (const noun of [...nouns, ...wordsOfName(file.path)]) note(this.byNoun, noun, file);
          for (let at: ProseBlock | undefined = block; at; at = at.parent) note(this.byBlock, at, file);
        }
      }
    }
  }

  filesOf({ hedge, mentions }: Clause): AskedFile[] {
    const firm = hedge ? [] : mentions.filter((mention) => !mention.hedge && mention.role !== 'label');
    return [...new Set(firm.flatMap(({ token }) => this.deliverables.named(token) ?? []))];
  }

  /** Called for each clause in turn, so that "it" can be the file just asked for. */
  pass(block: ProseBlock, clause: Clause): void {
    const files = this.filesOf(clause);
    if (files.length > 0) this.latest = { block, files };
  }

  asksForFile(block: ProseBlock): boolean {
    return this.byBlock.has(block);
  }

  /** The file, or the reply, that some words name; `false` if they name nothing at all. */
  named(words: Token[]): ShapeTarget | false {
    const paths = words.filter(({ kind }) => kind === 'path' || kind === 'place');
    const files = [...new Set(paths.flatMap((token) => this.deliverables.named(token) ?? []))];
    if (files.length > 0) return one(files);
    const nouns = words.filter((token) => is(token, 'document', 'reply'));
    const known = nouns.map(({ text }) => this.byNoun.get(singular(text))).find(Boolean);
    if (has(words, 'reply') && !nouns.some((noun) => is(noun, 'reply') && this.byNoun.has(singular(noun.text))))
      return 'reply';
    return known ? one(known) : false;
  }

  /** What is meant when nothing is named: the file just asked for, else the only one near, else the reply. */
  implied(block: ProseBlock): ShapeTarget {
    if (this.asked.length === 0)
      return this.deliverables.files.length > 0 || this.deliverables.doubts.length > 0 ? 'unclear' : 'reply';
    if (this.latest?.block === block) return one(this.latest.files);
    for (let at = block.parent; at; at = at.parent) {
      const near = this.byBlock.get(at);
      if (near?.length === 1) return near[0];
    }
    return this.documents.length === 1 ? this.documents[0] : one(this.asked);
  }

  get anyFileYet(): boolean {
    return this.latest !== undefined;
  }
}
