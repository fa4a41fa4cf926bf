/** One file before and after a unit's work. A side is left out where the file did not exist. */
export interface ChangedText {
  path: string;
  before?: string;
  after?: string;
}

export interface WeakenedTest {
  path: string;
  /** In the new text or, for what was deleted, in the old. */
  line: number;
  how: 'deleted' | 'skipped' | 'narrowed';
  /** The test's name. For `narrowed`, what narrows the run, such as `test.only`. */
  name: string;
}

export interface Stub {
  path: string;
  line: number;
  /** The function's name. */
  name: string;
}

/** What the diff of a unit's work shows. */
export interface DiffFaults {
  weakenedTests: WeakenedTest[];
  stubs: Stub[];
}
