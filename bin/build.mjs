// Makes a checkout runnable: installs the dependencies if they are missing, and compiles if the
// source has changed. Everything goes to stderr, because stdout belongs to the program.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { makeBundle } from './bundle.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const compiler = join(root, 'node_modules/typescript/bin/tsc');
const stamp = join(root, 'dist/.built');

function run(command, args) {
  const { status } = spawnSync(command, args, { cwd: root, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

function isStale() {
  if (!existsSync(stamp)) return true;
  const built = statSync(stamp).mtimeMs;
  const sources = readdirSync(join(root, 'src'), { recursive: true }).map((name) => join('src', name));
  return ['src', 'tsconfig.json', 'bin/bundle.mjs', ...sources].some(
    (path) => statSync(join(root, path)).mtimeMs > built,
  );
}

if (!existsSync(compiler)) {
  // Under `npm install --global` this inherits that flag, and has to be told otherwise (npm/cli#8440).
  const here = ['--global=false', '--prefix', root];
  const install = ['ci', ...here, '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  const npm = process.env.npm_execpath;
  if (npm) run(process.execPath, [npm, ...install]);
  else run('npm', install);
}

if (isStale()) {
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  run(process.execPath, [compiler]);
  await makeBundle();
  writeFileSync(stamp, '');
}
