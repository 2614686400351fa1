/** The lobby over TLS 1.3, where each message is one line. */

import { createHash, X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { isIP, type Socket } from 'node:net';
import { Writable } from 'node:stream';
import { connect, createServer, type Server, type TLSSocket } from 'node:tls';
import { Failure, messageOf } from '../../base/failure.js';
import { ok, type Result } from '../../base/result.js';
import { type Address, LOBBY_PORT, makeAddress, parseAddress } from '../../lines/address.js';
import type { Limits } from '../limits.js';
import type { Certificate } from './certificate.js';
import type { Acceptor, Channel, ChannelListener, Endpoint, Identity } from './channel.js';
import { limitConnections, originOf } from './connection-limits.js';

const NEWLINE = Buffer.from('\n');
/** TLS keeps a buffer the size of its largest write for as long as the connection lasts. */
const MAX_WRITE_BYTES = 4096;
const CONNECT_TIMEOUT_MS = 15_000;
const HANDSHAKE_TIMEOUT_MS = 10_000;
/** How long the other end has to read the last messages before the socket is destroyed. */
const LINGER_MS = 1000;

const CONNECT_ERRORS: Readonly<Record<string, string>> = {
  ECONNREFUSED: 'nothing is listening there',
  ECONNRESET: 'it hung up, and may be full',
  ENOTFOUND: 'there is no such host',
  EAI_AGAIN: 'its name cannot be looked up',
  ABORT_ERR: 'it does not answer',
  ERR_SSL_WRONG_VERSION_NUMBER: 'what answers there is no lobby',
};

/** The server at an address. */
export function tlsEndpoint({ host, port }: Address): Endpoint {
  const label = makeAddress({ host, port });
  return {
    label,
    async connect() {
      // The client compares the identity with its pin, so a certificate need not come from an authority.
      const servername = isIP(host) ? undefined : host;
      const socket = connect({ host, port, servername, rejectUnauthorized: false });
      const channel = new SocketChannel(socket);
      try {
        await once(socket, 'secureConnect', { signal: AbortSignal.timeout(CONNECT_TIMEOUT_MS) });
        socket.setNoDelay();
        return { channel, ...identityOf(socket) };
      } catch (error) {
        channel.abort();
        const { code = messageOf(error) } = error as NodeJS.ErrnoException;
        throw new Failure(
          `Cannot reach ${label}: ${CONNECT_ERRORS[code] ?? code}.`,
          'Check the address, and that the server is running.',
        );
      }
    },
  };
}

/** What the other end has proved in the handshake. */
export function identityOf(socket: TLSSocket): Identity {
  const { fingerprint256, raw } = socket.getPeerCertificate();
  const key = new X509Certificate(raw).publicKey.export({ type: 'spki', format: 'der' });
  return {
    fingerprint: fingerprint256,
    key: createHash('sha256').update(key).digest('hex'),
    vouchedFor: socket.authorized,
  };
}

/** A bare host is taken to be on the usual port. */
export function parseEndpoint(text: string): Result<Endpoint> {
  const address = parseAddress(
    /^\s*[\w.-]*[a-z.][\w.-]*\s*$/i.test(text) ? `${text.trim()}:${LOBBY_PORT}` : text,
  );
  return address.ok ? ok(tlsEndpoint(address.value)) : address;
}

/** Gives a server a channel for each client that connects. The caller makes `listener` listen. */
export function serveTls(
  server: Acceptor,
  certificate: Certificate,
  limits: Limits,
): { listener: Server; renew(certificate: Certificate): void; close(): Promise<void> } {
  const settings = { minVersion: 'TLSv1.3', handshakeTimeout: HANDSHAKE_TIMEOUT_MS, noDelay: true } as const;
  const listener = createServer({ ...certificate, ...settings }, (socket) =>
    server.accept(new SocketChannel(socket), originOf(socket.remoteAddress, limits)),
  );
  listener.on('tlsClientError', (_, socket) => socket.destroy());
  const dropAll = limitConnections(listener, limits.connections, limits);
  const close = (): Promise<void> =>
    new Promise((resolve) => {
      const timer = setTimeout(dropAll, LINGER_MS);
      listener.close(() => resolve(clearTimeout(timer)));
    });
  // Those who are connected keep their connections.
  const renew = (renewed: Certificate): void => listener.setSecureContext({ ...renewed, ...settings });
  return { listener, renew, close };
}

class SocketChannel implements Channel {
  /** Gives the socket one piece at a time, or it would join them into one large write. */
  private readonly queue = new Writable({
    write: (piece, _, done) => this.socket.write(piece, () => done()),
    final: (done) => this.socket.end(() => done()),
  });

  constructor(private readonly socket: Socket) {
    socket.on('error', () => this.abort());
  }

  listen(listener: ChannelListener): void {
    const reader = new LineReader(listener.maxBytes);
    this.socket.on('close', () => listener.closed());
    this.socket.on('data', (chunk: Buffer) => {
      if (this.queue.writableEnded) return void this.socket.pause();
      listener.activity?.();
      const lines = reader.read(chunk);
      if (!lines) listener.tooLong();
      for (const line of lines ?? []) if (!this.queue.writableEnded) listener.message(line);
    });
  }

  send(message: Buffer): void {
    if (!this.socket.writable || this.queue.writableEnded) return;
    // Only the last piece is copied, so a long broadcast is held once for all its receivers.
    let rest = message;
    for (; rest.length >= MAX_WRITE_BYTES; rest = rest.subarray(MAX_WRITE_BYTES)) {
      this.queue.write(rest.subarray(0, MAX_WRITE_BYTES));
    }
    // Most messages are short and have nothing to wait for, so they skip the cost of the queue.
    (this.unsentBytes === 0 ? this.socket : this.queue).write(Buffer.concat([rest, NEWLINE]));
  }

  get unsentBytes(): number {
    return this.queue.writableLength + this.socket.writableLength;
  }

  close(): void {
    this.queue.end();
    setTimeout(() => this.abort(), LINGER_MS).unref();
  }

  abort(): void {
    this.socket.destroy();
  }
}

/** Cuts a stream into lines, and never holds more than one line's worth. */
export class LineReader {
  private held: Buffer[] = [];
  private heldBytes = 0;

  constructor(private readonly maxBytes: number) {}

  /** The lines that this chunk completes. Undefined once a line is too long. */
  read(chunk: Buffer): Buffer[] | undefined {
    const lines: Buffer[] = [];
    for (let start = 0; start < chunk.length; ) {
      const end = chunk.indexOf(NEWLINE, start);
      const piece = chunk.subarray(start, end < 0 ? undefined : end);
      this.heldBytes += piece.length;
      if (this.heldBytes > this.maxBytes) return undefined;
      this.held.push(piece);
      if (end < 0) break;
      lines.push(Buffer.concat(this.held));
      this.held = [];
      this.heldBytes = 0;
      start = end + 1;
    }
    return lines;
  }
}
