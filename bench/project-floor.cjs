// The least that any auditor of a project must do: read its history, and read and hash the tracker's files.
const { execFileSync } = require('node:child_process');

execFileSync('git', ['log', '--raw', '--no-renames'], { cwd: process.argv[2], maxBuffer: Infinity });
process.argv[2] += '/backlog';
require('./floor.cjs');
