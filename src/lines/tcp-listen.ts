import { createServer, type Server, type Socket } from 'node:net';
import { makeAddress } from './address.js';
import type { Line } from './line.js';
import { listenOn } from './listen.js';
import { SocketLine } from './socket-line.js';

/** How long a new caller waits for the old one to show a sign of life. */
const PATIENCE_MS = 5000;
const MAX_HELD_BYTES = 4096;

export async function listenLine(host: string, port: number, patienceMs = PATIENCE_MS): Promise<Line> {
  const server = createServer();
  return new ListeningLine(server, makeAddress(await listenOn(server, { host, port })), patienceMs);
}

/**
 * Serves one caller at a time. A peer that lost its network leaves a connection that looks open, so
 * a second caller is kept waiting, and takes over unless the first one speaks.
 */
class ListeningLine extends SocketLine {
  private waiting: { socket: Socket; held: Buffer; timer: NodeJS.Timeout } | undefined;

  constructor(
    private readonly server: Server,
    address: string,
    private readonly patienceMs: number,
  ) {
    super(`listening on ${address}`);
    this.setTrouble('Waiting for the other player to connect.');
    server.on('connection', (socket) => (this.socket ? this.keepWaiting(socket) : this.adopt(socket)));
    // A caller that could not be accepted, for want of descriptors, will call again.
    server.on('error', () => {});
  }

  protected dropped(): void {
    if (this.waiting) this.admit();
    else this.setTrouble('The connection dropped. Waiting for the other player to connect again.');
  }

  protected override receive(bytes: Uint8Array): void {
    this.turnAway();
    super.receive(bytes);
  }

  protected override release(): Promise<void> {
    this.turnAway();
    this.server.close();
    return super.release();
  }

  private keepWaiting(socket: Socket): void {
    this.turnAway();
    const waiting = {
      socket,
      held: Buffer.alloc(0),
      timer: setTimeout(() => this.admit(), this.patienceMs),
    };
    this.waiting = waiting;
    socket.on('data', (bytes) => {
      waiting.held = Buffer.concat([waiting.held, bytes]).subarray(-MAX_HELD_BYTES);
    });
    socket.on('error', () => socket.destroy());
    socket.on('close', () => this.waiting === waiting && this.turnAway());
  }

  private admit(): void {
    const waiting = this.endWait();
    if (waiting) this.adopt(waiting.socket.removeAllListeners('data'), waiting.held);
  }

  private turnAway(): void {
    this.endWait()?.socket.destroy();
  }

  private endWait() {
    const waiting = this.waiting;
    clearTimeout(waiting?.timer);
    this.waiting = undefined;
    return waiting;
  }
}
