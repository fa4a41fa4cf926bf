// A program of its own. When the auditor closes its standard input, or dies, it ends a check's processes and removes its folder.
import fs from 'node:fs';
import { killTree } from '../../util/process-tree.js';

const [folder = '', variable = ''] = process.argv.slice(2);

process.stdin.resume().on('close', () => {
  killTree({ variable });
  // Git may still be writing the copy.
  fs.rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
});
