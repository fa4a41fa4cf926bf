import fs from 'node:fs';
import { join, resolve } from 'node:path';
import { readGit } from './run.js';

/** Makes `top` a repository that has the objects of the one around `source`, and none of its refs, hooks or settings. */
export async function borrowObjects(source: string, top: string): Promise<void> {
  const asked = ['--show-object-format', '--git-path', 'objects', '--git-path', 'shallow'];
  const [format = 'sha1', objects = '', shallow = ''] = (await readGit(source, ['rev-parse', ...asked])).split('\n');
  const git = join(top, '.git');
  for (const folder of [join(git, 'objects', 'info'), join(git, 'refs')]) fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(join(git, 'objects', 'info', 'alternates'), `${resolve(source, objects)}\n`);
  // Some libraries refuse a repository with an extension, so the usual format is left unstated.
  const extension = `[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = ${format}\n`;
  fs.writeFileSync(join(git, 'config'), format === 'sha1' ? '' : extension);
  if (fs.existsSync(resolve(source, shallow))) fs.copyFileSync(resolve(source, shallow), join(git, 'shallow'));
}
