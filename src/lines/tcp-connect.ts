import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { Failure } from '../base/failure.js';
import { quoted } from '../base/text.js';
import { type Address, makeAddress } from './address.js';
import { endsWithin } from './deadline.js';
import type { Line } from './line.js';
import { SocketLine } from './socket-line.js';

const RETRY_MS = 1000;
/** Left to itself, the system waits two minutes for a host that does not answer. */
const ATTEMPT_LIMIT_MS = 8000;
/** Long enough for a line that works to be handed over already up. */
const FIRST_WAIT_MS = 3000;

/** Throws a Failure for an unknown host. Any other is called again and again until it answers. */
export async function connectLine(host: string, port: number): Promise<Line> {
  await lookup(host).catch(() => {
    throw new Failure(`Cannot find the host ${quoted(host)}.`, 'Check its spelling and your network.');
  });
  const line = new CallingLine({ host, port });
  await endsWithin(FIRST_WAIT_MS, line.call());
  return line;
}

class CallingLine extends SocketLine {
  private attempt: Socket | undefined;
  private retry: NodeJS.Timeout | undefined;

  constructor(private readonly address: Address) {
    super(makeAddress(address));
    this.setTrouble(`Connecting to ${this.label}.`);
  }

  async call(): Promise<void> {
    const socket = connect({ ...this.address, timeout: ATTEMPT_LIMIT_MS });
    this.attempt = socket.once('timeout', () => socket.destroy(new Error('timed out')));
    try {
      await once(socket, 'connect');
    } catch (error) {
      const refused = (error as NodeJS.ErrnoException).code === 'ECONNREFUSED';
      this.callLater(refused ? `Nobody is listening at ${this.label}.` : `${this.label} does not answer.`);
      return;
    } finally {
      this.attempt = undefined;
    }
    this.adopt(socket.setTimeout(0));
  }

  protected dropped(): void {
    this.callLater(`The connection to ${this.label} dropped.`);
  }

  protected override release(): Promise<void> {
    clearTimeout(this.retry);
    this.attempt?.destroy();
    return super.release();
  }

  private callLater(cause: string): void {
    this.setTrouble(`${cause} Trying again.`);
    if (!this.closed) this.retry = setTimeout(() => this.call(), RETRY_MS);
  }
}
