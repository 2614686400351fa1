import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

// Generous limits: tests wait on conditions, so only a hang ever reaches them.
const limits = { testTimeout: 120_000, hookTimeout: 60_000 };

export default defineConfig({
  test: {
    // Most tests wait on a pty or a socket, so one more worker than cores keeps a small machine busy.
    maxWorkers: availableParallelism() + 1,
    projects: [
      { test: { ...limits, name: 'core', include: ['test/**/*.test.ts'], exclude: ['test/channels/**'] } },
      { test: { ...limits, name: 'channels', include: ['test/channels/**/*.test.ts'] } },
    ],
  },
});
