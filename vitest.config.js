import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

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

/** Games against the release take longest. Started last, they would leave the other cores idle at the end. */
class ReleaseFirst extends BaseSequencer {
  async sort(files) {
    const place = (file) => (file.project.name === 'release' ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => place(a) - place(b));
  }
}

export default defineConfig({
  test: {
    // Most tests wait on a pty or a socket, so it takes more workers than cores to keep a machine busy.
    maxWorkers: availableParallelism() + 3,
    sequence: { sequencer: ReleaseFirst },
    projects: [core, ...apart],
  },
});
