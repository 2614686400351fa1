import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** Runs npm in a folder as a user would, without the settings that `npm run` passes on. Returns its stdout. */
export async function npm(cwd: string, ...args: string[]) {
  const ofThisRun = /^npm_(config_(local_prefix|prefix|loglevel)|package_.*|lifecycle_.*)$/;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !ofThisRun.test(name)));
  const { stdout } = await promisify(execFile)('npm', ['--no-audit', '--no-fund', ...args], { cwd, env });
  return stdout.trim();
}
