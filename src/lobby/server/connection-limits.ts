import type { Server, Socket } from 'node:net';
import { type Limits, originOf } from './limits.js';
import { Allowance } from './rate-limiter.js';

/** Turns away connections beyond the limits before they cost anything. Returns a way to cut all the rest. */
export function guardGate(server: Server, most: number, limits: Limits): () => void {
  const sockets = new Set<Socket>();
  const counts = new Map<string | undefined, number>();
  const arrivals = new Allowance<string>(limits.connectRate);
  server.maxConnections = most;
  // A connection that the system cannot accept is no reason to drop the others.
  server.once('listening', () => server.on('error', () => {}));
  server.prependListener('connection', (socket: Socket) => {
    const origin = originOf(socket.remoteAddress, limits);
    const count = (change: number): number => {
      const total = (counts.get(origin) ?? 0) + change;
      if (total > 0) counts.set(origin, total);
      else counts.delete(origin);
      return total;
    };
    sockets.add(socket);
    socket.once('close', () => {
      sockets.delete(socket);
      count(-1);
    });
    const crowded = count(1) > limits.connectionsPerAddress && origin !== undefined;
    // The server's own listener runs next, and needs the socket whole.
    if (crowded || !arrivals.take(origin)) process.nextTick(() => socket.destroy());
  });
  return () => {
    for (const socket of sockets) socket.destroy();
  };
}
