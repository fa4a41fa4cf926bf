/** What a verb does to the files near it. */
export const VERBS = [
  'create', // makes its object, or its destination
  'save', // makes its destination; its object is the content
  'convert', // reads its object, makes its destination
  'update',
  'add',
  'implement',
  'fix',
  'remove',
  'move',
  'keep', // sets a limit
  'include', // says what a document holds
  'delegate', // has somebody else do what follows
  'inspect', // any other verb
] as const;
export type Verb = (typeof VERBS)[number];

/** A hedge: a reason why words that look like an order are not one. Each is also the name of its cue. */
export type Hedge =
  'negated' | 'optional' | 'conditional' | 'alternative' | 'example' | 'described' | 'quoted' | 'addressed';

type Grammar =
  | 'lead' // may come before an order: "please", "next"
  | 'address' // starts an order wherever it stands: "you must"
  | 'and'
  | 'or'
  | 'but' // ends a negation or a description
  | 'when' // a condition, unless `finished` follows
  | 'finished'
  | 'opener' // opens a clause that is not the main one
  | 'modal'
  | 'must'
  | 'copula'
  | 'passive'
  | 'determiner'
  | 'your'
  | 'pronoun'
  | 'forward' // points to a list that follows
  | 'to'
  | 'in'
  | 'named'
  | 'from'
  | 'topic' // "of", "about": what follows is subject matter
  | 'detail' // "for", "with": what follows qualifies the object
  | 'source' // what follows is to be read
  | 'relative' // what follows is no longer the verb's
  | 'object' // marks the object: 把, を
  | 'subject'
  | 'possessive'
  | 'ending' // may follow a verb that is an order
  | 'advise' // asks for a plan of changes, not the changes
  | 'run'
  | 'check' // looks at a file, and may leave it as it is
  | 'supply' // a `save` whose object may be the file itself
  | 'apply' // takes its object from one place and puts it in another
  | 'writing' // goes on from another order: "…, writing your notes to X"
  | 'waived' // says of a ticked task that it was skipped
  | 'retracts' // takes back the sentence before
  | 'stop'
  | 'each';

type Noun =
  | 'file'
  | 'document'
  | 'folder'
  | 'whole'
  | 'part'
  | 'reply'
  | 'program'
  | 'other'
  | 'person'
  | 'outcome' // what the work yields or surveys, and no one file holds yet
  | 'blank' // says that a file is to have no content yet
  | 'notFile'
  | 'runtime'
  | 'symptom' // shows in a file, and may be caused elsewhere
  | 'defect' // lies in a file of code, and is only listed in a document
  | 'given'
  | 'test'
  | 'new';

type Label =
  | 'outputLabel'
  | 'updateLabel'
  | 'removeLabel'
  | 'fileLabel'
  | 'inputLabel'
  | 'asideLabel' // heads text that asks for nothing
  | 'ownerLabel'
  | 'labelFiller'
  | 'handsOff'; // the whole brief is to change nothing

type Measure =
  | 'words'
  | 'chars'
  | 'lines'
  | 'length'
  | 'atMost'
  | 'atLeast'
  | 'about'
  | 'orLess'
  | 'orMore'
  | 'orSo'
  | 'range'
  | 'section'
  | 'counter';

/** `plain` marks a phrase as ordinary, which hides any shorter cue inside it. */
export type Cue = Verb | Hedge | Grammar | Noun | Label | Measure | 'plain';

/** Phrases by cue, separated by commas. A phrase may have several cues, and the longest phrase wins. */
export type Cues = Partial<Record<Cue, string>>;

export type Language = 'en' | 'zh' | 'ja';

export const phrases = (list: string): string[] =>
  list
    .split(/,(?!\d+\})/)
    .map((phrase) => phrase.trim())
    .filter(Boolean);
