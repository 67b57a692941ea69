import { defineConfig } from 'vitest/config';
import { root } from './system.mjs';

const project = (name, options) => ({
  root,
  test: {
    name,
    include: [`test/${name}/**/*.test.mjs`],
    setupFiles: ['test/harness/vitest.setup.mjs'],
    // Windows on one server share their user settings, so files take turns.
    fileParallelism: false,
    expect: { poll: { timeout: 30_000, interval: 100 } },
    ...options,
  },
});

export default defineConfig({
  root,
  test: {
    projects: [
      project('ui', { testTimeout: 180_000, hookTimeout: 180_000, globalSetup: 'test/ui/support/server.mjs' }),
      project('clients', { testTimeout: 300_000 }),
      project('install', { testTimeout: 600_000, hookTimeout: 600_000 }),
    ],
  },
});
