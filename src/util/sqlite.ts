import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { codeOf, Refusal } from './errors.js';
import { shellLine } from './shell-quote.js';

const require = createRequire(import.meta.url);

function installedLibrary(): { folder: string; major: number } {
  const manifest = require.resolve('better-sqlite3/package.json');
  return { folder: dirname(manifest), major: Number.parseInt((require(manifest) as { version: string }).version) };
}

function addonRefusal(problem: string, command: string[], cause?: unknown): Refusal {
  const message = `The SQLite addon ${problem}. With Node ${process.version} on the PATH, run: ${shellLine(command)}`;
  return new Refusal(message, { cause });
}

/** Opens a database. If the native addon is missing or does not fit this Node, the error gives the command that fixes it. */
export function openSqlite(source: string | Buffer, options?: Sqlite.Options): Sqlite.Database {
  const { folder, major } = installedLibrary();
  // On Node 20, loading version 13 crashes the process, so there would be no error to catch.
  if (major >= 13 && Number.parseInt(process.versions.node) < 22) {
    const downgrade = ['npm', 'install', 'better-sqlite3@12', '--prefix', dirname(dirname(folder))];
    throw addonRefusal('was installed for Node 22 or later', downgrade);
  }
  try {
    return new Sqlite(source, options);
  } catch (error) {
    // Version 12 lists the paths that it looked at in `tries`.
    const isMissing = codeOf(error) === 'MODULE_NOT_FOUND' || (error instanceof Error && 'tries' in error);
    if (!isMissing && codeOf(error) !== 'ERR_DLOPEN_FAILED') throw error;
    // `npm run` works in every kind of installation. `npm rebuild` does nothing where npm blocks install scripts.
    const build = ['npm', 'run', major >= 13 ? 'build-release' : 'install', '--prefix', folder];
    const problem = isMissing
      ? 'is missing, as happens when npm blocks install scripts'
      : 'is damaged, or was built for another version of Node or another system';
    throw addonRefusal(problem, build, error);
  }
}
