import { posix } from 'node:path';
import { digest } from '../../../util/digest.js';
import { fold } from '../../../util/words.js';
import { DELIVERABLE_LIMIT } from '../../../workspace/file-index.js';
import type { Disk } from '../../../workspace/disk.js';
import type { Workspace } from '../../../workspace/workspace.js';
import { filesUnder, folderAt, subfolders } from '../files.js';
import { agentFolders } from './folders.js';

export interface Skill {
  folder: string;
  /** The team's skill of the same name, if this is a copy of one. */
  original?: string;
}

export interface SkillFileVersion {
  content: string;
  mtime: number;
}

const SKILL_FOLDERS = ['.claude/skills', '.agents/skills', '.codex/skills', '.gemini/skills'];
const NOT_ITS_OWN = /(^|\/)__pycache__\/|(^|\/)(thumbs\.db|desktop\.ini)$|(~|\.(pyc|swp|bak|orig|tmp))$/i;

function skillsIn(disk: Disk, path: string): string[] {
  const parent = folderAt(disk, path);
  return parent === undefined ? [] : subfolders(disk, parent, (name) => !name.startsWith('.'));
}

/** The folders under `skills/`, then those that the root and each agent load skills from. */
export function skillsOf(workspace: Workspace): Skill[] {
  const { disk } = workspace;
  const nameOf = (folder: string): string => fold(posix.basename(folder));
  const shared = skillsIn(disk, 'skills');
  const originals = new Map(
    shared.filter((folder) => disk.locate(`${folder}/SKILL.md`).kind !== 'absent').map((one) => [nameOf(one), one]),
  );
  const ofAgents = agentFolders(workspace).flatMap(({ path }) =>
    [...SKILL_FOLDERS, 'skills'].map((parent) => `${path}/${parent}`),
  );
  const loaded = [...SKILL_FOLDERS, ...ofAgents].flatMap((parent) => skillsIn(disk, parent));
  return [
    ...shared.map((folder) => ({ folder })),
    ...loaded.map((folder) => ({ folder, original: originals.get(nameOf(folder)) })),
  ];
}

/** Each file of a skill by its path within it, or nothing if any cannot be read. */
export function versionsOf(disk: Disk, folder: string): Map<string, SkillFileVersion> | undefined {
  const { files, unreadableFolders } = filesUnder(disk, folder);
  if (unreadableFolders.length > 0) return undefined;
  const versions = new Map<string, SkillFileVersion>();
  for (const path of files.filter((one) => !NOT_ITS_OWN.test(one))) {
    const file = disk.look(path);
    if (file.kind !== 'file') return undefined;
    const read = disk.read(file, DELIVERABLE_LIMIT);
    if (!read || read.cause !== undefined) return undefined;
    const content = read.text === undefined ? (read.hash ?? `${file.size} bytes`) : digest(read.text.trimEnd());
    versions.set(path.slice(folder.length + 1).normalize('NFC'), { content, mtime: file.mtime });
  }
  return versions;
}
