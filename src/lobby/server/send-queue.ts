import type { Socket } from 'node:net';
import { Writable } from 'node:stream';

/** TLS keeps a buffer the size of its largest write for as long as the connection lasts. */
const PIECE_BYTES = 4096;
/** How long a client that is being sent away has to read why. */
const PARTING_MS = 1000;

/** The sending side of a connection. It holds little memory, and cuts off a client that does not read. */
export class Outlet {
  /** Hands the socket one piece at a time. */
  private readonly queue = new Writable({
    write: (piece, _, done) => this.socket.write(piece, () => done()),
    final: (done) => this.socket.end(() => done()),
  });

  constructor(
    private readonly socket: Socket,
    private readonly maxUnreadBytes: number,
  ) {}

  write(bytes: Buffer): void {
    if (this.queue.writableLength > this.maxUnreadBytes) this.socket.destroy();
    if (!this.socket.writable || this.queue.writableEnded) return;
    for (let at = 0; at < bytes.length; at += PIECE_BYTES)
      this.queue.write(bytes.subarray(at, at + PIECE_BYTES));
  }

  end(): void {
    this.queue.end();
    setTimeout(() => this.socket.destroy(), PARTING_MS).unref();
  }
}
