import { createServer, type Server, type TLSSocket } from 'node:tls';
import { messageOf } from '../../base/failure.js';
import { type Archive, archiveIn } from '../db/archive.js';
import { type Database, StorageFailure } from '../db/database.js';
import { MAX_REQUEST_BYTES } from '../protocol/requests.js';
import type { Certificate } from '../transport/certificate.js';
import { LineReader } from '../transport/tls.js';
import { ClientSession } from './client-session.js';
import { guardGate } from './connection-limits.js';
import { Hall } from './dispatcher.js';
import type { KnownVariants } from './known-variants.js';
import { type Limits, originOf } from './limits.js';
import { Outlet } from './send-queue.js';

/** How often clocks are checked and the lobby's changes are sent. */
const BEAT_MS = 250;
const HANDSHAKE_MS = 10_000;
/** How long clients have to read that the server is going down. */
const CLOSING_MS = 1000;

interface ServerOptions {
  readonly db: Database;
  readonly certificate: Certificate;
  readonly knownVariants: KnownVariants;
  readonly limits: Limits;
  log(text: string): void;
  /** The database has failed. The server has stopped, so that it acknowledges nothing that it cannot keep. */
  onFailure(failure: StorageFailure): void;
}

/** The lobby on a TLS socket. The caller makes `listener` listen, and closes the database afterwards. */
export class LobbyServer {
  readonly listener: Server;
  readonly archive: Archive;
  readonly hall: Hall;
  private readonly sessions = new Set<ClientSession>();
  private readonly beat: NodeJS.Timeout;
  private readonly cutAll: () => void;
  private lastSession = 0;
  private closing: Promise<void> | undefined;

  constructor(private readonly options: ServerOptions) {
    const { db, certificate, knownVariants, limits, log } = options;
    this.archive = archiveIn(db);
    this.hall = new Hall(this.archive, knownVariants, limits);
    this.hall.tables.restore(log);
    const settings = { minVersion: 'TLSv1.3', handshakeTimeout: HANDSHAKE_MS, noDelay: true } as const;
    this.listener = createServer({ ...certificate, ...settings }, (socket) => this.accept(socket));
    this.listener.on('tlsClientError', (_, socket) => socket.destroy());
    this.cutAll = guardGate(this.listener, limits.connections, limits);
    this.beat = setInterval(() => this.shield(() => this.tick()), BEAT_MS);
    this.tick();
  }

  /** Every game is on disk already, so there is nothing to do but say goodbye. */
  close(): Promise<void> {
    this.closing ??= new Promise((resolve) => {
      clearInterval(this.beat);
      const reason = 'The server is shutting down. Games go on when it is back.';
      for (const session of this.sessions) session.sendOff('shutdown', reason);
      const timer = setTimeout(this.cutAll, CLOSING_MS);
      this.listener.close(() => resolve(clearTimeout(timer)));
    });
    return this.closing;
  }

  private tick(): undefined {
    this.hall.announce(this.options.db.setting('announcement') ?? '');
    this.hall.tick(this.sessions, performance.now());
  }

  private accept(socket: TLSSocket): void {
    const { limits } = this.options;
    const origin = originOf(socket.remoteAddress, limits);
    const follow = this.hall.follow.bind(this.hall);
    const session = new ClientSession(
      new Outlet(socket, limits.unreadBytes),
      ++this.lastSession,
      origin,
      follow,
    );
    const reader = new LineReader(MAX_REQUEST_BYTES);
    const read = (chunk: Buffer): undefined => {
      const lines = reader.read(chunk);
      if (!lines) session.dismiss('limit', `A message holds at most ${MAX_REQUEST_BYTES} bytes.`);
      for (const line of lines ?? []) {
        if (session.state !== 'closed')
          this.shield(() => this.hall.receive(session, line.toString()), socket);
      }
    };
    this.sessions.add(session);
    socket.on('data', (chunk: Buffer) => {
      if (session.state === 'closed') socket.pause();
      else this.shield(() => read(chunk), socket);
    });
    socket.on('error', () => socket.destroy());
    socket.on('close', () => {
      this.sessions.delete(session);
      this.shield(() => void session.enter('closed'));
    });
  }

  /** A bug costs the client that met it its connection, and nobody else anything. */
  private shield(work: () => Promise<void> | undefined, socket?: TLSSocket): void {
    const recover = (error: unknown): void => {
      if (this.closing) return;
      if (error instanceof StorageFailure) {
        void this.close();
        this.options.onFailure(error);
      } else {
        this.options.log(`This is a bug: ${(error as Error).stack ?? messageOf(error)}`);
        socket?.destroy();
      }
    };
    try {
      if (!this.closing) work()?.catch(recover);
    } catch (error) {
      recover(error);
    }
  }
}
