// Finds out who holds a port without opening it, because opening changes the holder's settings.
import { once } from 'node:events';
import type { BigIntStats } from 'node:fs';
import { realpath, rm, stat } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { ok, type Result, refusals } from '../base/result.js';
import { deviceNumbers, readSystemFile } from './ports.js';

const LOCK_FOLDERS = ['/run/lock', '/var/lock', '/var/spool/lock', '/var/spool/locks', '/var/spool/uucp'];
/** A suspended copy accepts a connection, but never sends its process number. */
const ANSWER_LIMIT_MS = 1000;
const SOCKET_NAME_BYTES = 108;
const ANOTHER_COPY = 'another copy of Stratego';

const refuse = refusals({ held: (holder: string) => `it is in use by ${holder}` });

/**
 * Refuses a port that is held by a `flock`, a lock file or another copy. Otherwise marks it as ours,
 * and returns a function that removes the mark. Only our own copies look for the mark.
 */
export async function claimPort(path: string): Promise<Result<() => void, 'held'>> {
  const device = process.platform !== 'win32' && (await stat(path, { bigint: true }).catch(() => undefined));
  // Windows refuses a second open by itself, and a missing port is reported on opening.
  if (!device) return ok(() => {});
  const address = markAddress(device);
  const paths = [path, await realpath(path).catch(() => path)];
  const holder = (await copyAt(address)) ?? lockFileHolder(paths) ?? flockHolder(device);
  if (holder) return refuse('held', holder);

  const mark = createServer((socket) => socket.on('error', () => {}).end(String(process.pid))).unref();
  // Outside Linux, a copy that was killed leaves the socket's file behind.
  if (process.platform !== 'linux') await rm(address).catch(() => {});
  await once(mark.listen(address), 'listening').catch(() => {});
  // Two copies may have started at the same moment.
  const rival = mark.listening ? undefined : await copyAt(address);
  return rival ? refuse('held', rival) : ok(() => void mark.close());
}

/** The mark is a listening socket, which unlike a lock file cannot outlive its process. */
function markAddress({ dev, ino }: BigIntStats): string {
  const name = `serial-stratego-port-${dev}-${ino}`;
  // Node 20 pads the name of an abstract socket and later versions do not, so it is padded here.
  return process.platform === 'linux' ? `\0${name}`.padEnd(SOCKET_NAME_BYTES, '\0') : join(tmpdir(), name);
}

async function copyAt(address: string): Promise<string | undefined> {
  const socket = connect(address);
  try {
    const [pid] = await once(socket, 'data', { signal: AbortSignal.timeout(ANSWER_LIMIT_MS) });
    return `${ANOTHER_COPY} (process ${Number(pid)})`;
  } catch (error) {
    return (error as Error).name === 'AbortError' ? ANOTHER_COPY : undefined;
  } finally {
    socket.destroy();
  }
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
  const zombie = /^State:\s+Z/m.test(readSystemFile(`/proc/${pid}/status`));
  try {
    return pid > 0 && !zombie && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function describeProcess(pid: number): string {
  return `${readSystemFile(`/proc/${pid}/comm`) || 'another program'} (process ${pid})`;
}
