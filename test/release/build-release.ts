// Builds the released commit from git history, with the dependencies of its own lockfile. It runs once
// before the tests in this folder, and the build is kept for later runs.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const COMMIT = '42e4d07d7e3e5e8b98ee3620fecd1638042e4d88';
const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'serial-stratego-releases');

export default function setup(project) {
  const checkout = project.config.root;
  if (spawnSync('git', ['cat-file', '-e', COMMIT], { cwd: checkout }).status !== 0) {
    console.warn(`Skipping the tests against the release: this copy's git history lacks ${COMMIT}.`);
    return;
  }
  // The release's build holds bytecode, which crashes any Node but the one that made it.
  const folder = join(CACHE, `${COMMIT}-node-${process.version}-${process.platform}-${process.arch}`);
  if (!existsSync(folder)) build(checkout, folder);
  project.provide('releaseFolder', folder);
}

/** The folder appears whole or not at all, so several runs may build it at once. */
function build(checkout: string, folder: string) {
  mkdirSync(CACHE, { recursive: true });
  const cwd = mkdtempSync(join(CACHE, 'building-'));
  try {
    execFileSync('git', ['archive', '--output', join(cwd, 'source.tar'), COMMIT], { cwd: checkout });
    execFileSync('tar', ['-xf', 'source.tar'], { cwd });
    execFileSync(process.execPath, ['bin/build.mjs'], { cwd });
    renameSync(cwd, folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
