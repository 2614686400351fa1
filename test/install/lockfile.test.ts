// `npm start` after a pull. The project here is a tiny one with our build script, so that installs are quick.
import { cpSync, existsSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { CHECKOUT } from '../support/installation.js';
import { scratch } from '../support/screen.js';
import { npm } from './npm.js';

function write(folder: string, files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(join(folder, name, '..'), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

/** A dependency on a tarball, which needs no registry. */
async function tarball(manifest, files = {}) {
  const folder = scratch();
  write(folder, { 'package.json': JSON.stringify({ version: '1.0.0', ...manifest }), ...files });
  return { [manifest.name]: `file:${join(folder, await npm(folder, 'pack', '--silent'))}` };
}

it('installs when the lockfile asks for something else, and only then', async () => {
  const [compiler, first, second, extra, unfit] = await Promise.all([
    tarball({ name: 'typescript' }, { 'bin/tsc': "require('node:fs').mkdirSync('dist')" }),
    tarball({ name: 'part' }),
    tarball({ name: 'part', version: '2.0.0' }),
    tarball({ name: 'extra' }),
    tarball({ name: 'unfit', os: [`!${process.platform}`] }),
  ]);
  const [upstream, clone] = [scratch(), scratch()];
  write(clone, {
    'src/main.ts': '',
    'tsconfig.json': '',
    'bin/bundle.mjs': 'export function makeBundles() {}',
  });
  cpSync(join(CHECKOUT, 'bin/build.mjs'), join(clone, 'bin/build.mjs'));

  const pull = async (dependencies, optionalDependencies) => {
    const manifest = { name: 'app', scripts: { start: 'node bin/build.mjs' }, devDependencies: compiler };
    write(upstream, { 'package.json': JSON.stringify({ ...manifest, dependencies, optionalDependencies }) });
    await npm(upstream, 'install', '--package-lock-only');
    for (const name of ['package.json', 'package-lock.json']) cpSync(join(upstream, name), join(clone, name));
  };
  /** An install empties node_modules, and so removes a mark that was left there. */
  const start = async () => {
    write(clone, { 'node_modules/mark/mark': '' });
    await npm(clone, 'start');
    const manifests = ['part', 'extra'].map((name) => join(clone, 'node_modules', name, 'package.json'));
    const versions = manifests.filter(existsSync).map((path) => JSON.parse(readFileSync(path, 'utf8')));
    const outcome = existsSync(join(clone, 'node_modules/mark')) ? 'kept' : 'installed';
    return [outcome, ...versions.map(({ name, version }) => `${name} ${version}`)].join(', ');
  };

  await pull(first, {});
  expect(await start()).toBe('installed, part 1.0.0');
  utimesSync(join(clone, 'package-lock.json'), new Date(), new Date());
  expect(await start()).toBe('kept, part 1.0.0');
  await pull(second, unfit);
  expect(await start()).toBe('installed, part 2.0.0');
  expect(await start()).toBe('kept, part 2.0.0');
  await pull(second, extra);
  expect(await start()).toBe('installed, part 2.0.0, extra 1.0.0');
  await pull({}, extra);
  expect(await start()).toBe('installed, extra 1.0.0');
});
