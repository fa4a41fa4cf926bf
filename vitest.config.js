import os from 'node:os';
import { configDefaults, defineConfig } from 'vitest/config';

/** The long runs: on random or huge input, and under random kills. Ordinary behaviour is tested in `quick`. */
const PROOFS = ['test/simulation/*.test.js', 'test/**/*.proof.test.js'];

export default defineConfig({
  test: {
    // Many tests wait for another process, so there are more workers than cores.
    maxWorkers: Math.min(os.availableParallelism() + 3, 8),
    // A worker loads the source once, not once for each file, so a test must undo what it changes in its process.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      {
        extends: true,
        test: { name: 'quick', include: ['test/**/*.test.js'], exclude: [...configDefaults.exclude, ...PROOFS] },
      },
      { extends: true, test: { name: 'proofs', include: PROOFS } },
    ],
  },
});
