import fs from 'node:fs';
import os from 'node:os';
import { join, relative } from 'node:path';
import { IDENTITY, type Place } from '../../config/places.js';
import { findConfig, loadConfig } from '../../config/load.js';
import type { Layout } from '../../layouts/layout.js';
import type { Progress } from '../../util/yield.js';
import { packagePath } from '../../util/package.js';
import { Workspace } from '../../workspace/workspace.js';
import { isWithin } from '../../workspace/disk.js';
import { whyNotWritable, readText, type FileChange } from './changes.js';
import { shellLine } from '../../util/shell-quote.js';
import type { Invocation } from '../../workspace/invocation.js';
import { mergeIgnore, type MergedFile } from './merge.js';
import { mergeOvermind } from './overmind.js';
import { mergeProcfile } from './procfile.js';
import { testCommandOf } from './test-command.js';
import { configText, launcherText } from './templates.js';
import { shortPath } from '../../workspace/paths.js';

const NATIVE = 'dispatch';
const NATIVE_FOLDERS = ['inbox', 'archive', 'outbox', 'done'];
const SKILL = 'skills/audit-cycle/SKILL.md';
const IGNORED = [`/${IDENTITY}/state/`, '*.a7tmp'];

export interface Survey {
  /** `new`: none fits, so the native one is set up. */
  source: 'detected' | 'configured' | 'new';
  layouts: { name: string; units: number }[];
  /** The same layouts in full. */
  inUse: Layout[];
}

export interface SetupPlan {
  changes: FileChange[];
  notes: string[];
  /** The flags that every command needs when it is run from the root. */
  flags: string[];
}

export async function survey(place: Place, progress?: Progress): Promise<Survey> {
  const workspace = new Workspace(place, loadConfig(place));
  await workspace.refresh({ scan: 'all', progress });
  const units = workspace.units.all();
  const inUse = workspace.layouts();
  const layouts = inUse.map(({ name }) => ({ name, units: units.filter(({ layout }) => layout === name).length }));
  if (layouts.length === 0)
    return {
      source: 'new',
      layouts: [{ name: NATIVE, units: 0 }],
      inUse: workspace.chosen.layouts.filter(({ name }) => name === NATIVE),
    };
  return { source: workspace.chosen.detecting ? 'detected' : 'configured', layouts, inUse };
}

const sameText = (a: string, b: string): boolean => a.replaceAll('\r\n', '\n') === b.replaceAll('\r\n', '\n');

/** Everything that `init` would do. It only reads. */
export function planSetup(place: Place, { source, layouts }: Survey, { argv, kind }: Invocation): SetupPlan {
  const { root, home } = place;
  const flags = home === root ? [] : ['--home', shortPath(root, home)];
  const plan: SetupPlan = { changes: [], notes: [], flags };

  function propose(file: string, purpose: string, merge: (old?: string) => MergedFile, mode?: number): void {
    const { text: old, problem } = readText(file);
    const { text, notes } = merge(old);
    const isUnchanged = problem === undefined && text === (old ?? '');
    const reason = isUnchanged ? undefined : (whyNotWritable(file, place) ?? problem);
    if (reason !== undefined) {
      plan.changes.push({ file, purpose, action: 'skip' });
      plan.notes.push(`${shortPath(root, file)} is not changed, because ${reason}. Fix that and run init again.`);
      return;
    }
    plan.notes.push(...notes);
    if (!isUnchanged) plan.changes.push({ file, purpose, action: old === undefined ? 'create' : 'extend', text, mode });
    else if (old !== undefined) plan.changes.push({ file, purpose, action: 'keep' });
  }

  /** Proposes a file that only the auditor uses. An existing one is kept. */
  function proposeOwnFile(file: string, purpose: string, text: string, mode = 0o666): void {
    const differs = `${shortPath(root, file)} is kept, and differs from what this installation would write. To update it, delete it and run init again.`;
    propose(
      file,
      purpose,
      (old) => ({ text: old ?? text, notes: old === undefined || sameText(old, text) ? [] : [differs] }),
      mode,
    );
  }

  const config = findConfig(place);
  if (config === undefined)
    proposeOwnFile(
      join(home, 'a7sus4.yaml'),
      'settings',
      configText(
        layouts.map(({ name }) => name),
        testCommandOf(root),
      ),
    );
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
      `This copy of a7sus4 is in npx's cache, so the Procfile line and ${IDENTITY}/a7sus4 work only until that is cleared. To avoid that, install a7sus4 and run init again to see what to change.`,
    );
  return plan;
}
