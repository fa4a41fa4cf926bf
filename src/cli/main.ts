#!/usr/bin/env node
import { gateHook } from './hook-gate.js';
import { hook } from './hook.js';

const [command, ...args] = process.argv.slice(2);
const asksForHelp = args.includes('--help') || args.includes('-h');

// A hook runs on every turn of every agent, so it loads nothing that the other commands need.
if (command === 'hook' && !asksForHelp) void hook(args);
else if (command === 'gate' && args.includes('--hook') && !asksForHelp) void gateHook(args);
else void import('./program.js').then(({ main }) => main());
