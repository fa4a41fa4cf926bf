import { expect, test } from 'vitest';
import { sourceCopy } from './support/source-copy.js';

test('the linter refuses an import against the layers, past app/, or in a circle', { timeout: 300_000 }, () => {
  const copy = sourceCopy().write({
    'src/model/upwards.ts': "import type { Store } from '../store/store.js';\nexport type Kept = Store;",
    'src/cli/past-app.ts': "import '../engine/engine.js';",
    'src/cli/of-studio.ts': "await import('../studio/main.js');",
    'src/util/one.ts': "import './two.js';",
    'src/util/two.ts': "import './one.js';",
    'src/unplaced/file.ts': "import '../util/time.js';",
  });
  copy.tool('depcruise', 'src', '--output-type', 'json', '--output-to', 'found.json');
  const { violations } = JSON.parse(copy.read('found.json')).summary;
  expect(violations.map(({ from, rule }) => `${rule.name} ${from}`).sort()).toEqual([
    'circle src/util/one.ts',
    'folder-in-no-layer src/unplaced/file.ts',
    'layer-cli src/cli/of-studio.ts',
    'layer-model src/model/upwards.ts',
    'only-through-app src/cli/past-app.ts',
  ]);
});
