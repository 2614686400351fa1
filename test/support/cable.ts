// A null-modem cable made of two real ptys, with no system package.
import { execFileSync } from 'node:child_process';
import { closeSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ReadStream } from 'node:tty';
import { WriteQueue, writeNonBlocking } from '../../src/lines/write-queue.js';

const pty = createRequire(import.meta.url)('node-pty');

/** A start bit, eight data bits and a stop bit. */
const BITS_PER_BYTE = 10;

/** The hardware's side of a serial port. A program opens `path`, which outlives any unplugging. */
export class Jack {
  readonly #folder = mkdtempSync(join(tmpdir(), 'stratego-jack-'));
  readonly path: string;
  /** Gets what the program writes. */
  onData: (bytes: Buffer) => void = () => {};
  #pty: { slave: number; reader: ReadStream; outbox: WriteQueue } | undefined;

  constructor(name = 'tty') {
    this.path = join(this.#folder, name);
    this.replug();
  }

  write(bytes: Uint8Array | string) {
    this.#pty?.outbox.send(Buffer.from(bytes));
  }

  /** Stops reading, as flow control would, so that the program's writes back up. */
  stall() {
    this.#pty?.reader.pause();
  }

  unplug() {
    const plugged = this.#pty;
    if (!plugged) return;
    this.#pty = undefined;
    rmSync(this.path);
    plugged.reader.destroy();
    closeSync(plugged.slave);
  }

  replug() {
    if (this.#pty) return;
    const { master, slave, pty: device } = pty.native.open(80, 24);
    // The slave is held open so that it stays raw, and so that the master outlives each program.
    execFileSync('stty', [process.platform === 'linux' ? '-F' : '-f', device, 'raw', '-echo']);
    const reader = new ReadStream(master).on('data', (bytes: Buffer) => this.onData(bytes));
    const outbox = new WriteQueue((bytes) =>
      writeNonBlocking(() => (reader.destroyed ? null : master), bytes),
    );
    this.#pty = { slave, reader, outbox };
    symlinkSync(device, this.path);
  }

  close() {
    this.unplug();
    rmSync(this.#folder, { recursive: true, force: true });
  }
}

export type End = 'a' | 'b';

/** Sees each chunk that an end sends, and returns what arrives. Undefined lets it pass unchanged. */
export type Filter = (bytes: Buffer, from: End) => Uint8Array | undefined;

export class Cable {
  readonly #jacks = { a: new Jack('ttyA'), b: new Jack('ttyB') };
  /** The paths of the two ports. */
  readonly a = this.#jacks.a.path;
  readonly b = this.#jacks.b.path;
  /** May be changed at any time. */
  filter: Filter | undefined;

  constructor({ baud, filter }: { baud?: number; filter?: Filter } = {}) {
    this.filter = filter;
    for (const [from, to] of [
      ['a', 'b'],
      ['b', 'a'],
    ] as const) {
      const deliver = (bytes: Uint8Array) => this.#jacks[to].write(bytes);
      const carry = baud ? paced(baud, deliver) : deliver;
      this.#jacks[from].onData = (bytes) => carry(this.filter?.(bytes, from) ?? bytes);
    }
  }

  /** Makes bytes arrive at one end, as if from the other. */
  inject(to: End, bytes: Uint8Array | string) {
    this.#jacks[to].write(bytes);
  }

  /** Pulls out the adapter at one end, or at both. */
  unplug(end?: End) {
    for (const jack of this.#jacksAt(end)) jack.unplug();
  }

  replug(end?: End) {
    for (const jack of this.#jacksAt(end)) jack.replug();
  }

  close() {
    for (const jack of this.#jacksAt()) jack.close();
  }

  #jacksAt(end?: End) {
    return end ? [this.#jacks[end]] : Object.values(this.#jacks);
  }
}

/** Hands each byte on when its last bit would have arrived. Late timers do not add up. */
function paced(baud: number, deliver: (bytes: Uint8Array) => void) {
  const byteMs = (1000 * BITS_PER_BYTE) / baud;
  let waiting = Buffer.alloc(0);
  let startedAt = 0;
  const step = () => {
    const due = Math.min(waiting.length, Math.floor((performance.now() - startedAt) / byteMs));
    if (due > 0) deliver(waiting.subarray(0, due));
    waiting = waiting.subarray(due);
    startedAt += due * byteMs;
    if (waiting.length > 0) setTimeout(step, startedAt + byteMs - performance.now()).unref();
  };
  return (bytes: Uint8Array) => {
    if (waiting.length === 0 && bytes.length > 0) {
      startedAt = performance.now();
      setTimeout(step, byteMs).unref();
    }
    waiting = Buffer.concat([waiting, bytes]);
  };
}

export interface Ended {
  /** Null after a signal. */
  code: number | null;
  signal: number | null;
  stdout: string;
  stderr: string;
}

/**
 * Starts a program that holds no end of any cable, so that it notices an unplug. A child of
 * `child_process` inherits the masters; node-pty closes them. For a screen, use `pty.spawn` itself.
 */
export function startProcess(command: string, args: string[], options: { env?: object; cwd?: string } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'stratego-process-'));
  const [out, err] = [join(folder, 'stdout'), join(folder, 'stderr')];
  for (const file of [out, err]) writeFileSync(file, '');
  // Descriptor 9 keeps the pty open: with no user left, node-pty would hang up on the program.
  const redirect = 'out=$1 err=$2; shift 2; exec "$@" 9<&0 </dev/null >"$out" 2>"$err"';
  const child = pty.spawn('/bin/sh', ['-c', redirect, 'sh', out, err, command, ...args], {
    cwd: options.cwd,
    env: { ...process.env, ...options.env },
  });
  let ended: Ended | undefined;
  const stdout = () => ended?.stdout ?? readFileSync(out, 'utf8');
  const stderr = () => ended?.stderr ?? readFileSync(err, 'utf8');
  const exited = new Promise<Ended>((resolve) => {
    child.onExit(({ exitCode, signal }) => {
      ended = { code: signal ? null : exitCode, signal: signal || null, stdout: stdout(), stderr: stderr() };
      rmSync(folder, { recursive: true });
      resolve(ended);
    });
  });
  const kill = (signal = 'SIGKILL') => {
    if (!ended) child.kill(signal);
    return exited;
  };
  return { pid: child.pid as number, stdout, stderr, exited, kill };
}
