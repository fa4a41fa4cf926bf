#!/usr/bin/env node
// A hook runs on every turn of every agent, so it loads nothing that the other commands need.
await (process.argv[2] === 'hook' ? import('./hook.js') : import('./program.js'));
