import { readSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { SerialPort } from 'serialport';
import { Failure, messageOf } from '../base/failure.js';
import { printable } from '../base/text.js';
import { endsWithin } from './deadline.js';
import { loadSerialPort } from './ports.js';
import { driverOptions, type SerialSettings } from './serial-settings.js';
import { WriteQueue, wouldBlock, writeNonBlocking } from './write-queue.js';

type Port = Awaited<ReturnType<typeof SerialPort.binding.open>>;

const READ_BYTES = 4096;
/** A whole packet at 300 baud. */
const DRAIN_LIMIT_MS = 2000;
const CLOSE_LIMIT_MS = 1000;
/** Modems ignore a drop shorter than their register S25, which is 50 ms as shipped. */
const DTR_LOW_MS = 500;

const LIST_PORTS = 'Check the cable or adapter. "stratego ports" lists the ports.';

/** serialport's errors carry no code, so their text is all there is to go by. */
const OPEN_ERRORS: readonly (readonly [pattern: RegExp, cause: string, advice: string])[] = [
  [/no such|not found|not a directory/i, 'there is no such port', LIST_PORTS],
  [
    /cannot lock|busy|access denied/i,
    'it is in use by another program',
    'Close that program, or choose another port.',
  ],
  [
    /permission denied|not permitted/i,
    'permission is denied',
    'Join the group that owns the port (dialout, or uucp on Arch), then log in again.',
  ],
  [/inappropriate ioctl|is a directory|input\/output/i, 'it is not a serial port', LIST_PORTS],
  [/parity|baud/i, 'it cannot use these settings', 'Try a usual baud rate, such as 19200, with N81.'],
];

/** One spell of an open port, from opening to closing or unplugging. */
export class SerialDevice {
  private readonly buffer = Buffer.allocUnsafe(READ_BYTES);
  private readonly queue: WriteQueue;

  private constructor(private readonly port: Port) {
    this.queue = new WriteQueue((bytes) =>
      'poller' in port ? writeNonBlocking(() => port.fd, bytes) : port.write(bytes),
    );
  }

  static async open(path: string, settings: SerialSettings): Promise<SerialDevice> {
    const { binding } = loadSerialPort();
    try {
      // The types leave out mark and space parity, which only the driver for Windows takes.
      const options = driverOptions(settings);
      return new SerialDevice(await binding.open({ ...options, path, parity: options.parity as 'none' }));
    } catch (error) {
      const message = messageOf(error);
      const [, cause = message, advice = LIST_PORTS] =
        OPEN_ERRORS.find(([pattern]) => pattern.test(message.replace(path, ''))) ?? [];
      throw new Failure(printable(`Cannot open ${path}: ${cause}.`), advice);
    }
  }

  send(bytes: Buffer): void {
    this.queue.send(bytes);
  }

  /** The next bytes to arrive, or undefined once the port is closed or gone. */
  async read(): Promise<Uint8Array | undefined> {
    while (this.port.isOpen) {
      try {
        const length = await this.fillBuffer();
        return length === 0 ? undefined : Buffer.from(this.buffer.subarray(0, length));
      } catch (error) {
        if (!wouldBlock(error)) break;
      }
    }
    return undefined;
  }

  /** Resolves to false if flow control or a slow line still holds some bytes back. */
  drain(): Promise<boolean> {
    const drained = this.queue.emptied().then(() => this.port.drain());
    return endsWithin(DRAIN_LIMIT_MS, drained);
  }

  async dropDtr(): Promise<boolean> {
    try {
      await this.port.set({ dtr: false, rts: true });
      await sleep(DTR_LOW_MS);
      await this.port.set({ dtr: true, rts: true });
      return true;
    } catch {
      return false;
    }
  }

  async close(): Promise<void> {
    // The system would wait on held-back bytes, so they are thrown away.
    if (!(await this.drain())) await endsWithin(CLOSE_LIMIT_MS, this.port.flush());
    await endsWithin(CLOSE_LIMIT_MS, this.port.close());
  }

  /** On Unix, serialport's own read takes the end of an unplugged port for "try again", and spins. */
  private async fillBuffer(): Promise<number> {
    const { port } = this;
    if (!('poller' in port)) return (await port.read(this.buffer, 0, READ_BYTES)).bytesRead;
    const failed = await new Promise((resolve) => port.poller.once('readable', resolve));
    return failed || port.fd === null ? 0 : readSync(port.fd, this.buffer);
  }
}
