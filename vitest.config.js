import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

// Generous limits: tests wait on conditions, so only a hang ever reaches them.
const limits = { testTimeout: 120_000, hookTimeout: 60_000 };

/** A folder of tests that needs more than this checkout, and so can be run or left out by itself. */
function project(name, more = {}) {
  return { test: { ...limits, name, include: [`test/${name}/**/*.test.ts`], ...more } };
}

const apart = [
  project('release', { globalSetup: 'test/release/build-release.ts' }),
  project('install', { testTimeout: 300_000 }),
  project('channels'),
  project('drivers', { testTimeout: 600_000, hookTimeout: 600_000 }),
];
const core = project('core', {
  include: ['test/**/*.test.ts'],
  exclude: apart.flatMap(({ test }) => test.include),
});

export default defineConfig({
  test: {
    // Most tests wait on a pty or a socket, so one more worker than cores keeps a small machine busy.
    maxWorkers: availableParallelism() + 1,
    projects: [core, ...apart],
  },
});
