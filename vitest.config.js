import { availableParallelism } from 'node:os';
import { dirname, join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const root = fileURLToPath(new URL('.', import.meta.url));
const [src, dist] = [join(root, 'src', sep), join(root, 'dist', sep)];

// Generous limits: tests wait on conditions, so only a hang ever reaches them.
const usual = { testTimeout: 120_000, hookTimeout: 60_000, unstubEnvs: true };

/** Where a test imports from src, Node loads the build: that needs no transform, and runs at full speed. */
const fromBuild = {
  name: 'from-build',
  enforce: 'pre',
  resolveId(id, importer) {
    const path = importer && id.startsWith('.') ? resolve(dirname(importer), id) : '';
    return path.startsWith(src) ? dist + path.slice(src.length) : undefined;
  },
};

/** Its files share workers, so that the program is loaded and warmed up once in each. */
function project(name, more = {}) {
  const server = { deps: { external: [/\/dist\//] } };
  const include = [`test/${name}/**/*.test.ts`];
  return { plugins: [fromBuild], test: { ...usual, name, include, isolate: false, server, ...more } };
}

/** Each needs more than this checkout, and has a script of its own. */
const apart = [
  project('release', { globalSetup: 'test/release/build-release.ts' }),
  project('install', { testTimeout: 300_000 }),
  project('browser'),
  project('channels'),
  project('drivers', { testTimeout: 600_000, hookTimeout: 600_000 }),
];

export default defineConfig({
  test: {
    // Many tests wait on a pty or a socket, so it takes more workers than cores to keep a machine busy.
    maxWorkers: availableParallelism() + 2,
    projects: [
      project('core', {
        include: ['test/**/*.test.ts'],
        setupFiles: ['test/support/no-disk-sync.ts'],
        // Each worker optimises the program for itself. With inlining, that took a quarter of all the time.
        execArgv: ['--no-turbo-inlining'],
        // These tests reach no other machine, and extra authorities double the start of each process.
        env: { NODE_EXTRA_CA_CERTS: '' },
        exclude: apart.flatMap(({ test }) => test.include),
      }),
      ...apart,
    ],
  },
});
