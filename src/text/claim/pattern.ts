import { phrases } from '../prose/cues/cue.js';

/** A pattern for any of the comma-separated phrases, each of which may itself be a small pattern. */
export const anyOf = (...lists: string[]): string =>
  `(?:${lists
    .flatMap(phrases)
    .sort((one, other) => other.length - one.length)
    .join('|')})`;

/** A pattern in any letter case. A line break and the indent after it are left out. */
export const pattern = (parts: TemplateStringsArray, ...values: string[]): RegExp =>
  new RegExp(String.raw(parts, ...values).replace(/\n\s*/g, ''), 'i');

export const everywhere = ({ source }: RegExp): RegExp => new RegExp(source, 'gi');

/** The same cue in English, where it is a whole word, and in scripts that have no spaces. */
export interface Phrases {
  en: string;
  zh: string;
  ja: string;
}

export const inAnyLanguage = ({ en, zh, ja }: Phrases): string => `(?:\\b${anyOf(en)}\\b|${anyOf(zh, ja)})`;
