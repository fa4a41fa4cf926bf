import type { ClaimStatements, Quoted } from '../../model/statements.js';
import { groupBy } from '../../util/collections.js';

export type StatedFile = ClaimStatements['files'][number];
export type FileAction = StatedFile['action'];

/** What one sentence of a claim says was done. */
export interface Said {
  files: StatedFile[];
  names: Quoted[];
  /** It tells of a change, with or without a file. */
  changed: boolean;
}

export const stated = (files: Quoted[], action: FileAction, listed = false): StatedFile[] =>
  files.map((file) => ({ ...file, action, listed }));

const NAME = /^(?:[A-Za-z_$][\w$]*(?:\.|::|#))*([A-Za-z_$][\w$]{2,})(\([^()]*\))?$/;

/** The identifiers among some code. Without a noun such as "function", only a call's parentheses make one. */
export const namesAmong = (code: Quoted[], hasNoun: boolean): Quoted[] =>
  code.flatMap(({ text, line }) => {
    const [, name, call] = NAME.exec(text) ?? [];
    // `console.log()` is a call that was added, and `Cart.total()` a method.
    return name && (hasNoun || (call && !/^[a-z]\w*\./.test(text))) ? [{ text: name, line }] : [];
  });

/** The first of each text. */
export const once = (all: Quoted[]): Quoted[] => [...groupBy(all, ({ text }) => text).values()].map(([first]) => first);
