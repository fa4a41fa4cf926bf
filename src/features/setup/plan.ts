import fs from 'node:fs';
import os from 'node:os';
import { join, relative, sep } from 'node:path';
import { IDENTITY, type Place } from '../../config/places.js';
import { findConfig, loadConfig } from '../../config/load.js';
import type { Progress } from '../../util/yield.js';
import { packagePath } from '../../util/package.js';
import { Workspace } from '../../workspace/workspace.js';
import { whyNotWritable, readText, type FileChange } from './changes.js';
import { shellLine } from '../../util/shell-quote.js';
import { isWithin, type Invocation } from './invocation.js';
import { mergeIgnore, type MergedFile } from './merge.js';
import { mergeOvermind } from './overmind.js';
import { mergeProcfile } from './procfile.js';
import { configText, launcherText } from './templates.js';

const NATIVE = 'dispatch';
const NATIVE_FOLDERS = ['inbox', 'archive', 'outbox', 'done'];
const SKILL = 'skills/audit-cycle/SKILL.md';
const IGNORED = [`/${IDENTITY}/state/`, '*.a7tmp'];

export interface Survey {
  /** `new`: none fits, so the native one is set up. */
  source: 'detected' | 'configured' | 'new';
  layouts: { name: string; units: number }[];
}

export interface SetupPlan {
  changes: FileChange[];
  notes: string[];
  /** What follows a command's name when it is run from the root. */
  flags: string[];
}

export async function survey(place: Place, progress?: Progress): Promise<Survey> {
  const workspace = new Workspace(place, loadConfig(place));
  await workspace.scan('all', progress);
  workspace.takeDirty();
  const units = [...workspace.units.all()];
  const layouts = workspace
    .layouts()
    .map(({ name }) => ({ name, units: units.filter(({ layout }) => layout === name).length }));
  if (layouts.length === 0) return { source: 'new', layouts: [{ name: NATIVE, units: 0 }] };
  return { source: workspace.chosen.detecting ? 'detected' : 'configured', layouts };
}

/** A path as people and command lines in the root name it. */
export const fromRoot = ({ root }: Place, path: string): string =>
  isWithin(root, path) ? relative(root, path).split(sep).join('/').replace(/^-/, './-') : path;

const sameText = (a: string, b: string): boolean => a.replaceAll('\r\n', '\n') === b.replaceAll('\r\n', '\n');

/** Everything that `init` would do. It only reads. */
export function planSetup(place: Place, { source, layouts }: Survey, { argv, kind }: Invocation): SetupPlan {
  const { root, home } = place;
  const flags = home === root ? [] : ['--home', fromRoot(place, home)];
  const plan: SetupPlan = { changes: [], notes: [], flags };

  function propose(file: string, purpose: string, merge: (old?: string) => MergedFile, mode?: number): void {
    const { text: old, obstacle } = readText(file);
    const { text, notes } = merge(old);
    const isUnchanged = obstacle === undefined && text === (old ?? '');
    const reason = isUnchanged ? undefined : (whyNotWritable(file, place) ?? obstacle);
    if (reason !== undefined) {
      plan.changes.push({ file, purpose, action: 'skip' });
      plan.notes.push(`${fromRoot(place, file)} is left alone, because ${reason}. Mend that and run init again.`);
      return;
    }
    plan.notes.push(...notes);
    if (!isUnchanged) plan.changes.push({ file, purpose, action: old === undefined ? 'create' : 'extend', text, mode });
    else if (old !== undefined) plan.changes.push({ file, purpose, action: 'keep' });
  }

  /** A file that is wholly the auditor's. One that is there stays as it is. */
  function proposeOwnFile(file: string, purpose: string, text: string, mode = 0o666): void {
    const differs = `${fromRoot(place, file)} is kept, and differs from what this installation would write. To renew it, delete it and run init again.`;
    propose(
      file,
      purpose,
      (old) => ({ text: old ?? text, notes: old === undefined || sameText(old, text) ? [] : [differs] }),
      mode,
    );
  }

  const config = findConfig(place);
  if (config === undefined)
    proposeOwnFile(join(home, 'a7sus4.yaml'), 'settings', configText(layouts.map(({ name }) => name)));
  else plan.changes.push({ file: config, purpose: 'settings', action: 'keep' });
  for (const folder of source === 'new' ? NATIVE_FOLDERS : [])
    proposeOwnFile(join(root, NATIVE, folder, '.gitkeep'), 'native layout', '\n');

  const identity = join(home, IDENTITY);
  const packaged = (path: string): string => fs.readFileSync(packagePath(path), 'utf8');
  const toRoot = isWithin(root, home) ? relative(identity, root) : root;
  proposeOwnFile(join(identity, 'CLAUDE.md'), 'its identity', packaged(`${IDENTITY}/CLAUDE.md`));
  proposeOwnFile(join(identity, 'a7sus4'), 'its commands', launcherText(toRoot, argv, flags), 0o777);
  proposeOwnFile(join(home, SKILL), 'its skill', packaged(SKILL));
  proposeOwnFile(join(identity, '.claude', SKILL), 'a coding agent', packaged(SKILL));
  propose(join(home, '.gitignore'), 'ignoring state', (old = '') => mergeIgnore(old, IGNORED));

  const command = `exec ${shellLine([...argv, 'watch', ...flags, '--stay-up', '--log', 'text'])}`;
  const procfile = mergeProcfile(readText(join(root, 'Procfile')).text ?? '', command);
  propose(join(root, 'Procfile'), 'the monitor', () => procfile);
  propose(join(root, '.overmind.env'), 'restarting it', (old = '') =>
    mergeOvermind(old, procfile.name, {
      personal: readText(join(os.homedir(), '.overmind.env')).text ?? '',
      dotEnv: readText(join(root, '.env')).text ?? '',
    }),
  );

  if (kind === 'npx')
    plan.notes.push(
      `This copy of a7sus4 is in npx's cache, so the Procfile line and ${IDENTITY}/a7sus4 work only until that is cleared. For lasting use, install a7sus4 and run init again to see what to change.`,
    );
  return plan;
}
