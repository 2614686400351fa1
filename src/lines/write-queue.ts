import { writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

/** What may wait behind a stalled device, on top of the system's own buffer. The link resends the rest. */
const MAX_WAITING_BYTES = 4096;
const RETRY_MS = 20;

/** Writes in order to a device that may stall, and drops whole writes rather than pile them up. */
export class WriteQueue {
  private waitingBytes = 0;
  private last: Promise<void> = Promise.resolve();

  constructor(private readonly write: (bytes: Buffer) => Promise<void>) {}

  send(bytes: Buffer): void {
    if (this.waitingBytes > MAX_WAITING_BYTES) return;
    this.waitingBytes += bytes.length;
    // A write fails only when the device has gone, which its reader reports.
    const ended = () => {
      this.waitingBytes -= bytes.length;
    };
    this.last = this.last.then(() => this.write(bytes)).then(ended, ended);
  }

  emptied(): Promise<void> {
    return this.last;
  }
}

/**
 * Writes to a non-blocking descriptor, retrying until done or until `descriptor` returns null. The
 * libraries' own writes are not used: on a full terminal serialport's stops reading, and node-pty's spins.
 */
export async function writeNonBlocking(descriptor: () => number | null, bytes: Buffer): Promise<void> {
  let written = 0;
  for (let fd = descriptor(); fd !== null && written < bytes.length; fd = descriptor()) {
    try {
      written += writeSync(fd, bytes, written);
    } catch (error) {
      if (!wouldBlock(error)) throw error;
      await sleep(RETRY_MS);
    }
  }
}

export function wouldBlock(error: unknown): boolean {
  const { code } = error as NodeJS.ErrnoException;
  return code === 'EAGAIN' || code === 'EINTR';
}
