// Holds src/ to the layers in docs/internals/architecture.md. Type imports count.
/** Lowest first. A folder imports only those before it. */
const LAYERS = [
  ...['util', 'model', 'text', 'layouts', 'config', 'rules', 'judge', 'report', 'store', 'workspace', 'evidence'],
  ...['deliver', 'engine', 'features', 'monitor', 'app', 'web', 'mcp', 'cli', 'studio', 'demo'],
];
const BEHIND_APP = LAYERS.slice(LAYERS.indexOf('store'), LAYERS.indexOf('app'));

const within = (folders) => `^src/(${folders.join('|')})/`;
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    ...LAYERS.map((folder, index) =>
      forbid(
        `layer-${folder}`,
        { path: within([folder]) },
        { path: '^src/', pathNot: within(LAYERS.slice(0, index + 1)) },
      ),
    ),
    forbid('folder-in-no-layer', { path: '^src/.+/', pathNot: within(LAYERS) }, {}),
    forbid(
      'only-through-app',
      { path: '^src/(cli/|web/|mcp/|index)', pathNot: '^src/cli/hook' },
      { path: within(BEHIND_APP), dependencyTypesNot: ['type-only'] },
    ),
    forbid('library-above-app', { path: '^src/index' }, { path: within(LAYERS.slice(LAYERS.indexOf('web'))) }),
    forbid('circle', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
  ],
  options: { includeOnly: '^src/', tsPreCompilationDeps: true },
};
