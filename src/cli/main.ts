#!/usr/bin/env node
import { hook } from './hook.js';

const [command, ...args] = process.argv.slice(2);

// A hook runs on every turn of every agent, so it loads nothing that the other commands need.
if (command === 'hook' && !args.includes('--help') && !args.includes('-h')) void hook(args);
else void import('./program.js');
