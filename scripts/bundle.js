// Bundles the command and the dashboard's front end. Loading 500 modules one by one takes longer than most commands run.
import fs from 'node:fs';
import { resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { build } from 'esbuild';
import { readSettings } from '../dist/config/load.js';
import { layoutSchema } from '../dist/layouts/schema.js';
import { bytecodeFileOf, scriptOf } from './bytecode.cjs';

const shared = { bundle: true, logLevel: 'warning', metafile: true, legalComments: 'none' };
const command = {
  ...shared,
  platform: 'node',
  target: 'node20.19',
  // A CommonJS entry does not start the module loader, which is a fifth of the time of a hook.
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
  outdir: 'dist/bin',
  minifyWhitespace: true,
  banner: { js: '"use strict";const bundleUrl = require("node:url").pathToFileURL(__filename).href;' },
  define: { 'import.meta.url': 'bundleUrl' },
  supported: { 'dynamic-import': false },
};
const programApart = {
  name: 'program-apart',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/program\.js$/ }, () => ({ path: resolve('scripts/load-program.cjs') })),
};

const results = await Promise.all([
  build({ ...command, entryPoints: { a7sus4: 'src/cli/main.ts' }, plugins: [programApart] }),
  build({
    ...command,
    entryPoints: ['src/cli/program.ts'],
    // The addon cannot be bundled; the others are large, and few commands load them.
    external: [
      'better-sqlite3',
      '@modelcontextprotocol/server',
      'pino-pretty',
      'prom-client',
      'hono',
      '@hono/node-server',
      '@vscode/tree-sitter-wasm',
    ],
  }),
  build({
    ...shared,
    entryPoints: ['src/web/client/main.ts', 'src/web/client/main.css'],
    format: 'esm',
    target: 'es2022',
    minify: true,
    outdir: 'dist/web/bundle',
  }),
]);

/** Compiles every function now, so that no command has to. */
function compile(file) {
  setFlagsFromString('--no-lazy');
  const script = scriptOf(file);
  // V8 refuses bytecode that was saved under other flags.
  setFlagsFromString('--lazy');
  fs.writeFileSync(bytecodeFileOf(file), script.createCachedData());
}
compile('dist/bin/program.cjs');

const layouts = fs.readdirSync('layouts').filter((name) => name.endsWith('.yaml'));
fs.writeFileSync(
  'dist/bin/layouts.json',
  JSON.stringify(layouts.map((name) => readSettings(`layouts/${name}`, layoutSchema))),
);

for (const bin of Object.values(JSON.parse(fs.readFileSync('package.json', 'utf8')).bin)) fs.chmodSync(bin, 0o755);

const packages = results
  .flatMap(({ metafile }) => Object.keys(metafile.inputs))
  .flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []);
const notices = [...new Set(packages)].sort().map((folder) => {
  const { name, license } = JSON.parse(fs.readFileSync(`${folder}/package.json`, 'utf8'));
  const file = fs.readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `## ${name}\n\n${file ? fs.readFileSync(`${folder}/${file}`, 'utf8').trim() : `Licence: ${license}`}\n`;
});
fs.writeFileSync('dist/THIRD-PARTY.md', `# Licences of the bundled libraries\n\n${notices.join('\n')}`);
