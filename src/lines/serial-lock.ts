// Finds out who holds a port without opening it, because opening changes the holder's settings.
import type { BigIntStats } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { deviceNumbers, readSystemFile } from './ports.js';

const LOCK_FOLDERS = [
  '/run/lock',
  '/run/lock/lockdev',
  '/var/lock',
  '/var/spool/lock',
  '/var/spool/locks',
  '/var/spool/uucp',
];

/** Names the program that holds a port by a lock file or a `flock`, if there is one. */
export async function portHolder(path: string): Promise<string | undefined> {
  const device = process.platform !== 'win32' && (await stat(path, { bigint: true }).catch(() => undefined));
  // Windows refuses a second open by itself, and a missing port is reported on opening.
  if (!device) return undefined;
  return lockFileHolder([path, await realpath(path).catch(() => path)]) ?? flockHolder(device);
}

/** minicom, cu and pppd write their process number to a file such as /run/lock/LCK..ttyUSB0. */
function lockFileHolder(paths: readonly string[]): string | undefined {
  // For /dev/pts/3, some write LCK..3 and others LCK..pts_3.
  const names = paths.flatMap((path) => [basename(path), path.replace('/dev/', '').replaceAll('/', '_')]);
  for (const file of LOCK_FOLDERS.flatMap((folder) => names.map((name) => join(folder, `LCK..${name}`)))) {
    const pid = Number.parseInt(readSystemFile(file), 10);
    // A script may lock the port for us, and then become this process.
    if (pid !== process.pid && isRunning(pid)) return `${describeProcess(pid)}, which holds ${file}`;
  }
  return undefined;
}

/** Linux lists each lock as "1: FLOCK ADVISORY WRITE pid major:minor:inode 0 EOF". */
function flockHolder({ dev, ino }: BigIntStats): string | undefined {
  const file = [...deviceNumbers(dev).map((part) => part.toString(16).padStart(2, '0')), ino].join(':');
  const pid = new RegExp(`^\\d+: FLOCK .* (\\d+) ${file} `, 'm').exec(readSystemFile('/proc/locks'))?.[1];
  if (pid === undefined) return undefined;
  // The lock lasts while any process has the descriptor, even after the one that took it has ended.
  return isRunning(Number(pid)) ? describeProcess(Number(pid)) : 'another program';
}

function isRunning(pid: number): boolean {
  // A zombie has ended, but still takes signals. Linux gives the state after the program's name.
  const isZombie = /\) Z [^)]*$/.test(readSystemFile(`/proc/${pid}/stat`));
  try {
    return pid > 0 && !isZombie && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function describeProcess(pid: number): string {
  // The system knows our own copies only as "node".
  const [, script = ''] = readSystemFile(`/proc/${pid}/cmdline`).split('\0');
  const isCopy = basename(script, '.js') === 'stratego';
  const name = isCopy ? 'another copy of Stratego' : readSystemFile(`/proc/${pid}/comm`);
  return `${name || 'another program'} (process ${pid})`;
}
