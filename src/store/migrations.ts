/** The store's format is the number of these that it has had. One that has been released is never edited. */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;

  -- The latest judgment of each unit. state and verdict are as shown, with any ruling applied.
  CREATE TABLE units (
    key TEXT PRIMARY KEY,
    layout TEXT NOT NULL,
    page TEXT NOT NULL,
    state TEXT NOT NULL,
    verdict TEXT,
    revised_at INTEGER NOT NULL,
    signature TEXT NOT NULL,
    ruling TEXT,
    memory TEXT NOT NULL,
    assessment TEXT NOT NULL
  ) STRICT;
  CREATE INDEX units_by_outcome ON units (state, verdict);
  CREATE INDEX units_by_time ON units (revised_at);

  CREATE TABLE revisions (
    id INTEGER PRIMARY KEY,
    unit TEXT NOT NULL REFERENCES units (key),
    revision TEXT NOT NULL
  ) STRICT;
  CREATE INDEX revisions_by_unit ON revisions (unit);

  -- One problem, from when it opens until it closes. owner is a unit's key, or the team check that raised it.
  CREATE TABLE alerts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    owner TEXT NOT NULL,
    name TEXT NOT NULL,
    code TEXT NOT NULL,
    channel TEXT NOT NULL,
    label TEXT NOT NULL,
    agent TEXT,
    opened_at INTEGER NOT NULL,
    closed_at INTEGER,
    baseline INTEGER NOT NULL,
    acknowledged INTEGER NOT NULL,
    logged INTEGER NOT NULL,
    announced INTEGER NOT NULL DEFAULT 0,
    findings TEXT NOT NULL
  ) STRICT;
  CREATE UNIQUE INDEX open_alerts ON alerts (owner, name) WHERE closed_at IS NULL;
  CREATE INDEX open_alerts_by_channel ON alerts (channel) WHERE closed_at IS NULL;
  CREATE INDEX alerts_by_code ON alerts (code);
  CREATE INDEX unlogged_alerts ON alerts (code) WHERE NOT logged;

  -- The content last seen at each deliverable's path, and since when.
  CREATE TABLE sightings (path TEXT PRIMARY KEY, hash TEXT NOT NULL, since INTEGER NOT NULL) STRICT, WITHOUT ROWID;

  -- What is still to be delivered. A row is added with the change that calls for it, and removed once it is done.
  CREATE TABLE pending_pages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    UNIQUE (kind, name)
  ) STRICT;
  CREATE TABLE pending_lines (id INTEGER PRIMARY KEY AUTOINCREMENT, day TEXT NOT NULL, line TEXT NOT NULL) STRICT;

  -- An alert that opened or resolved, until it is put into a message; then each message, for each target.
  CREATE TABLE pending_notices (
    alert INTEGER NOT NULL REFERENCES alerts (id),
    event TEXT NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (alert, event)
  ) STRICT;
  CREATE TABLE pending_sends (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    target TEXT NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0,
    cause TEXT NOT NULL DEFAULT '',
    due_at INTEGER NOT NULL,
    message TEXT NOT NULL
  ) STRICT;

  -- What each check of the team keeps between its runs.
  CREATE TABLE shelves (shelf TEXT, key TEXT, value TEXT NOT NULL, PRIMARY KEY (shelf, key)) STRICT, WITHOUT ROWID;

  -- The times when no monitor was watching.
  CREATE TABLE gaps (from_at INTEGER PRIMARY KEY, to_at INTEGER NOT NULL, cause TEXT NOT NULL) STRICT;
  `,
];
