import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

/** Vitest takes a short file for a quick one. These are slow, and would keep one worker busy after the others. */
const isSlow = ({ moduleId }) => Number(/fault-night|\/e2e\/|\/runner\//.test(moduleId));

class SlowFirst extends BaseSequencer {
  async sort(files) {
    const sorted = await super.sort(files);
    const short = sorted.splice(sorted.length / 2);
    return [...sorted, ...short.toSorted((a, b) => isSlow(b) - isSlow(a))];
  }
}

export default defineConfig(({ mode }) => ({
  test: {
    include: [mode === 'store-release' ? 'test/releases/store.ts' : 'test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    setupFiles: 'test/support/seed.ts',
    maxWorkers: 3,
    sequence: { sequencer: SlowFirst },
    // Each file has its own database and server. Loading the modules for each would take a fifth of the run.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 25 } },
  },
}));
