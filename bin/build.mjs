// Makes a checkout runnable: installs what the lockfile says if that is not what is there, and compiles
// if the source has changed. Everything goes to stderr, because stdout belongs to the program.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const LOCKFILE = 'package-lock.json';
/** npm's own list of what it installed, in the lockfile's form. */
const INSTALLED = 'node_modules/.package-lock.json';
const STAMP = 'dist/.built';

function run(command, args) {
  const { status } = spawnSync(command, args, { cwd: root, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

function changedAt(path) {
  return statSync(join(root, path)).mtimeMs;
}

function packagesIn(path) {
  return JSON.parse(readFileSync(join(root, path), 'utf8')).packages;
}

function needsInstall() {
  if (!existsSync(join(root, INSTALLED))) return true;
  const { '': project, ...locked } = packagesIn(LOCKFILE);
  const installed = packagesIn(INSTALLED);
  // An optional package may be missing because it does not fit this machine. Each of our own is tried
  // once for each change of the lockfile, and the others come with the package that needs them.
  const ours = Object.keys(project.optionalDependencies ?? {}).map((name) => `node_modules/${name}`);
  const untried = changedAt(LOCKFILE) > changedAt(INSTALLED) ? ours : [];
  const excused = (path) => !installed[path] && locked[path].optional && !untried.includes(path);
  return Object.keys({ ...locked, ...installed }).some(
    (path) => installed[path]?.version !== locked[path]?.version && !excused(path),
  );
}

function needsCompile() {
  if (!existsSync(join(root, STAMP))) return true;
  const sources = readdirSync(join(root, 'src'), { recursive: true }).map((name) => join('src', name));
  const built = changedAt(STAMP);
  return ['src', 'tsconfig.json', LOCKFILE, 'bin/bundle.mjs', ...sources].some(
    (path) => changedAt(path) > built,
  );
}

if (needsInstall()) {
  // Under `npm install --global` this inherits that flag, and has to be told otherwise (npm/cli#8440).
  const here = ['--global=false', '--prefix', root];
  // The compiler and the bundler keep their programs in optional packages.
  const tools = ['--include=dev', '--include=optional'];
  const install = ['ci', ...here, ...tools, '--ignore-scripts', '--no-audit', '--no-fund'];
  const npm = process.env.npm_execpath;
  if (npm) run(process.execPath, [npm, ...install]);
  else run('npm', install);
}

if (needsCompile()) {
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  // Checking is left to `npm run typecheck`, since it needs the types of packages that a machine may lack.
  run(process.execPath, [join(root, 'node_modules/typescript/bin/tsc'), '--noCheck']);
  // Imported only here, since the bundler may have been installed a moment ago.
  await (await import('./bundle.mjs')).makeBundles();
  writeFileSync(join(root, STAMP), '');
}
