/** What the doors for ssh and telnet share: a listening socket, and the limits on those who come to it. */
import { createServer, type Socket } from 'node:net';
import { type Address, listenOn } from '../lines/address.js';
import { endsWithin } from '../lines/deadline.js';
import { type Limits, RateLimiter } from '../lobby/limits.js';
import { limitConnections, originOf } from '../lobby/transport/connection-limits.js';
import type { Caller, Wire } from './caller.js';
import { oldestInCrowd } from './crowding.js';
import { GUEST_LIMITS, TIME_IS_UP } from './limits.js';

const KEEPALIVE_MS = 10_000;
/** How long a closed connection may take to deliver its last bytes. */
const LINGER_MS = 1000;

/** Who is behind a door. */
export interface Reception {
  /** The limits by address. */
  readonly limits: Limits;
  /** How many guests there is room for. */
  readonly places: number;
  welcome(caller: Caller): void;
}

export interface TcpDoor {
  readonly address: Address;
  close(): Promise<void>;
}

/** The parts of a wire that are the same for any socket. */
export type SocketWire = Pick<Wire, 'label' | 'origin' | 'admit'> & {
  /** Gives the caller a moment to close the connection, and then cuts it. */
  dismiss(): void;
  /** Takes the connection's caller to the reception. */
  welcome(caller: Caller): void;
};

export async function openTcpDoor(
  protocol: string,
  address: Address,
  reception: Reception,
  serve: (socket: Socket, wire: SocketWire) => void,
): Promise<TcpDoor> {
  const { limits, places } = reception;
  /** Oldest first, each with its origin. */
  const waiting = new Map<Socket, string | undefined>();
  const server = createServer({ noDelay: true, keepAlive: true, keepAliveInitialDelay: KEEPALIVE_MS });
  const dropAll = limitConnections(server, Infinity, limits);

  server.on('connection', (socket) => {
    const origin = originOf(socket.remoteAddress, limits);
    let caller: Caller | undefined;
    const welcome = (arrived: Caller): void => {
      caller = arrived;
      reception.welcome(caller);
    };
    // A hang-up restores the terminal, which a lobby's login screen has taken over.
    const expire = (): void => void (caller ? caller.hangUp(TIME_IS_UP) : socket.destroy());
    const timer = setTimeout(expire, GUEST_LIMITS.admissionMs).unref();
    const admit = (): void => {
      clearTimeout(timer);
      waiting.delete(socket);
    };
    const dismiss = (): void => void setTimeout(() => socket.destroy(), LINGER_MS).unref();
    socket.on('error', () => socket.destroy()).on('close', admit);
    waiting.set(socket, origin);
    if (waiting.size > places + GUEST_LIMITS.waiting) makeRoom(waiting);
    limitTraffic(socket);
    const label = `${protocol} from ${socket.remoteAddress?.replace('::ffff:', '')}`;
    serve(socket, { label, origin, admit, dismiss, welcome });
  });

  const close = async (): Promise<void> => {
    for (const socket of waiting.keys()) socket.destroy();
    await endsWithin(LINGER_MS, new Promise((closed) => server.close(closed)));
    dropAll();
  };
  return { address: await listenOn(server, address), close };
}

function makeRoom(waiting: Map<Socket, string | undefined>): void {
  const oldest = oldestInCrowd([...waiting.keys()], (socket) => waiting.get(socket));
  if (oldest) waiting.delete(oldest.destroy());
}

/** ssh and telnet answer some requests by themselves, so a caller's own limits are not enough. */
function limitTraffic(socket: Socket): void {
  const rate = new RateLimiter<Socket>(GUEST_LIMITS.socketRate);
  socket.on('data', ({ length }) => {
    if (!rate.take(socket, length) || socket.writableLength > GUEST_LIMITS.unsentBytes) socket.destroy();
  });
}
