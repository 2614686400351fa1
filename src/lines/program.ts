import { closeSync, constants as files, openSync } from 'node:fs';
import { constants } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { IPty } from 'node-pty';
import { loadOptional } from '../base/load.js';
import { endsWithin } from './deadline.js';
import { WriteQueue, writeNonBlocking } from './write-queue.js';

/** The terminal that @xterm/headless emulates. */
const TERM = 'xterm-256color';
/** Time for the program to pass on the last bytes written, before it is hung up on. */
const LINGER_MS = 250;
const EXIT_LIMIT_MS = 1000;

export interface WindowSize {
  readonly columns: number;
  readonly rows: number;
}

export interface Exit {
  readonly code: number;
  /** "SIGKILL", if a signal ended it. */
  readonly signal: string | undefined;
}

/** node-pty has these on Unix, though its types leave them out. */
type Pty = IPty & {
  readonly fd?: number;
  readonly ptsName?: string;
  on(event: 'close', listener: () => void): void;
};

/** One run of the user's command in a pty. No shell outlives it to read what is typed later. */
export class Program {
  readonly exited: Promise<Exit>;
  private readonly queue: WriteQueue;
  /** False once node-pty has closed the descriptor, whose number may then be another file's. */
  private open = true;

  private constructor(
    private readonly pty: Pty,
    output: (bytes: Uint8Array) => void,
  ) {
    const { fd } = pty;
    this.queue = new WriteQueue(async (bytes) =>
      process.platform === 'win32'
        ? pty.write(bytes)
        : writeNonBlocking(() => (this.open && fd) || null, bytes),
    );
    pty.on('close', () => {
      this.open = false;
    });
    pty.onData((data) => output(Buffer.from(data)));
    const release = holdOpen(pty.ptsName);
    this.exited = new Promise((resolve) => {
      pty.onExit(({ exitCode, signal }) => {
        release();
        resolve({ code: exitCode, signal: signalName(signal) });
      });
    });
  }

  static async start(
    command: string,
    size: WindowSize,
    output: (bytes: Uint8Array) => void,
  ): Promise<Program> {
    const { spawn } = loadOptional<typeof import('node-pty')>('node-pty', 'Running a program as the line');
    const options = { name: TERM, cols: size.columns, rows: size.rows };
    const pty =
      process.platform === 'win32'
        ? spawn('cmd.exe', `/d /s /c "${command}"`, options)
        : spawn('/bin/sh', ['-c', command], { ...options, encoding: null });
    return new Program(pty as Pty, output);
  }

  send(bytes: Buffer): void {
    this.queue.send(bytes);
  }

  resize({ columns, rows }: WindowSize): void {
    if (this.open) this.pty.resize(columns, rows);
  }

  async stop(): Promise<void> {
    const passedOn = this.queue.emptied().then(() => sleep(LINGER_MS));
    await endsWithin(EXIT_LIMIT_MS, passedOn);
    for (const signal of ['SIGHUP', 'SIGKILL']) {
      if (await endsWithin(0, this.exited)) return;
      this.signalGroup(signal);
      await endsWithin(EXIT_LIMIT_MS, this.exited);
    }
  }

  /** Signals the whole process group, since the command may be a pipeline. */
  private signalGroup(signal: string): void {
    try {
      process.kill(-this.pty.pid, signal);
    } catch {
      // Windows has no process groups.
      this.pty.kill();
    }
  }
}

/**
 * Node takes a hang-up on the pty for the end of its data, and can drop a program's last words. While
 * we hold the program's end too there is no hang-up, and node-pty reads on for 200 ms after the exit.
 */
export function holdOpen(device: string | undefined): () => void {
  try {
    const end = openSync(device ?? '', files.O_RDONLY | files.O_NOCTTY);
    return () => closeSync(end);
  } catch {
    // Windows has no such device.
    return () => {};
  }
}

function signalName(signal: number | undefined): string | undefined {
  return Object.entries(constants.signals).find(([, number]) => number === signal)?.[0];
}
