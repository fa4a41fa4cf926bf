import type { ClockJump } from '../util/time.js';
import { parseStored, type Database } from './database.js';

/** A message that its target would not take, and that is no longer tried. */
export interface SetAside {
  target: string;
  at: number;
  cause: string;
  /** The subject of its alert, unless it is a digest. */
  subject?: string;
  about: string;
}

/** The single values that the store keeps. */
export interface MetaValues {
  /** When the auditor first met the team. */
  firstMetAt: number;
  /** When a store from a version that did not look at the work in git was upgraded, or else 0. */
  workReadFrom: number;
  layouts: string[];
  /** For each layout looked for, when its folders were last listed. */
  lastLook: Record<string, number>;
  jumps: ClockJump[];
  /** The size of a work-log file before the lines now being added to it. */
  logCheckpoint: { day: string; size: number };
  /** The channels that the pages were last written to. */
  channels: string;
  /** A digest of the program and settings under which the resting units were judged. */
  restingBasis: string;
  /** The notifications composed in the last minute. */
  recentMessages: { at: number; digest: boolean }[];
  /** The latest messages that a target would not take. */
  setAside: SetAside[];
}

export class Meta {
  constructor(private readonly db: Database) {}

  get<Name extends keyof MetaValues>(name: Name): MetaValues[Name] | undefined {
    const row = this.db.get<{ value: string }>('SELECT value FROM meta WHERE name = ?', name);
    return row && (parseStored(row.value) as MetaValues[Name]);
  }

  set<Name extends keyof MetaValues>(name: Name, value: MetaValues[Name] | undefined): void {
    if (value === undefined) this.db.run('DELETE FROM meta WHERE name = ?', name);
    else
      this.db.run(
        'INSERT INTO meta VALUES (?, ?) ON CONFLICT DO UPDATE SET value = excluded.value WHERE value <> excluded.value',
        name,
        JSON.stringify(value),
      );
  }
}
