import fs from 'node:fs';
import { join } from 'node:path';
import { isMapping, tryParseJson } from '../../util/schema.js';
import { normalText } from '../../util/words.js';
import { readText } from './changes.js';

/** A project's files, by their paths from its root. */
interface Project {
  has: (...names: string[]) => boolean;
  read: (name: string) => string;
}

function ofNode({ has, read }: Project): string[] | undefined {
  const manifest = tryParseJson(read('package.json'));
  const { scripts, packageManager } = isMapping(manifest) ? manifest : {};
  const script = isMapping(scripts) ? scripts.test : undefined;
  // `npm init` writes a script that only fails.
  if (typeof script !== 'string' || /no test specified/.test(script)) return undefined;
  const named = typeof packageManager === 'string' ? /^(npm|pnpm|yarn|bun)@/.exec(packageManager)?.[1] : undefined;
  const manager =
    named ??
    (has('pnpm-lock.yaml') ? 'pnpm' : has('yarn.lock') ? 'yarn' : has('bun.lock', 'bun.lockb') ? 'bun' : 'npm');
  // `bun test` is Bun's own runner, and not the script.
  return manager === 'bun' ? ['bun', 'run', 'test'] : [manager, 'test'];
}

function ofPython({ has, read }: Project): string[] | undefined {
  const settings = ['pyproject.toml', 'setup.cfg', 'tox.ini', 'requirements.txt', 'requirements-dev.txt'];
  const usesPytest =
    has('pytest.ini', 'conftest.py', 'tests/conftest.py') ||
    settings.some((name) => /\bpytest\b/.test(read(name))) ||
    (has('pyproject.toml', 'setup.py') && has('tests'));
  if (!usesPytest) return undefined;
  return [has('.venv/bin/python') ? '.venv/bin/python' : 'python3', '-m', 'pytest'];
}

const withTarget =
  (program: string, ...files: string[]) =>
  ({ read }: Project): string[] | undefined =>
    files.some((name) => /^test *:(?!=)/m.test(read(name))) ? [program, 'test'] : undefined;

const withFile =
  (file: string, ...command: string[]) =>
  ({ has }: Project): string[] | undefined =>
    has(file) ? command : undefined;

/** What the project itself calls its tests comes before its language's usual command. */
const FINDERS = [
  ofNode,
  withTarget('make', 'Makefile', 'makefile', 'GNUmakefile'),
  withTarget('just', 'justfile', 'Justfile'),
  withFile('Cargo.toml', 'cargo', 'test'),
  withFile('go.mod', 'go', 'test', './...'),
  ofPython,
  withFile('gradlew', './gradlew', 'test'),
  withFile('mvnw', './mvnw', 'test'),
  withFile('pom.xml', 'mvn', 'test'),
  withFile('.rspec', 'bundle', 'exec', 'rspec'),
  withFile('mix.exs', 'mix', 'test'),
];

/** The command that runs a project's tests, going by the files in its root. Nothing is run. */
export function testCommandOf(root: string): string[] | undefined {
  const project: Project = {
    has: (...names) => names.some((name) => fs.existsSync(join(root, name))),
    read: (name) => normalText(readText(join(root, name)).text ?? ''),
  };
  return FINDERS.map((find) => find(project)).find(Boolean);
}
