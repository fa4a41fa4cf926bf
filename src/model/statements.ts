/** A path, name or hash as it was written, and its line in the file, counted from 1. */
export interface Quoted {
  text: string;
  line?: number;
}

/** A statement that the project's whole test suite passes. */
export interface TestsPass extends Quoted {
  /** How many tests, and the usual name of the command that ran them, if it says. */
  count?: number;
  runner?: string;
}

/** What a claim says about the work. Plans, follow-ups, quotations and mere mentions are no statements. */
export interface ClaimStatements {
  /** `listed`: it stands in a list, table or key of changed files, and not in a sentence. */
  files: (Quoted & { action: 'created' | 'changed' | 'deleted'; listed: boolean })[];
  /** Functions, classes and other identifiers said to have been added. */
  names: Quoted[];
  /** Hashes given as the commits of this work. */
  commits: Quoted[];
  branches: Quoted[];
  /** It points to a pull or merge request, or to another repository. */
  pointsElsewhere: boolean;
  /** Every path and file name in the text, stated or not. */
  mentions: string[];
  /** `changed`: it says that something was changed. `unchanged`: it says that nothing needed changing. */
  says?: 'changed' | 'unchanged';
  /** It says that tests were removed, skipped, replaced or merged. */
  tellsOfTests: boolean;
  /** Left out if it speaks only of some tests, or also tells of one that fails. */
  testsPass?: TestsPass;
}

/** What a brief orders about the work. */
export interface BriefOrders {
  /** `no-change`: a question, a review, or a step that only runs or checks something. Left out where the text does not tell. */
  orders?: 'change' | 'no-change';
  /** Every path and file name in the text. */
  mentions: string[];
  /** Files that are themselves to be deleted, without condition. */
  deletes: Quoted[];
  /** Paths, folders or globs that the agent is told not to change, without condition. */
  forbids: Quoted[];
  /** The absolute path that it gives as the working directory. */
  workFolder?: string;
  /** It has tests removed, skipped, replaced or merged. */
  tellsOfTests: boolean;
  /** It asks for a stub, a skeleton, or a test that fails first. */
  asksForStub: boolean;
}
