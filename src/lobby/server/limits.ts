import type { Rate } from './rate-limiter.js';

const SECOND_MS = 1000;
const MINUTE_MS = 60 * SECOND_MS;
const DAY_MS = 24 * 60 * MINUTE_MS;

const perSecond = (count: number, burst: number): Rate => ({ everyMs: SECOND_MS / count, burst });
const perMinute = (count: number, burst: number): Rate => ({ everyMs: MINUTE_MS / count, burst });

/** What one client may cost the others. docs/lobby.md states each of these. */
export const LIMITS = {
  connections: 2000,
  connectionsPerAddress: 50,
  connectRate: perSecond(2, 100),
  /** Everyone behind a tunnel or a proxy comes from loopback, so it is spared the limits for each address. */
  sparesLoopback: true,

  loginMs: 30 * SECOND_MS,
  /** Three missed pings. */
  silenceMs: 35 * SECOND_MS,
  unreadBytes: 1024 * 1024,
  /** A legal move is free, since it takes the opponent's move to earn another. */
  requestRate: perSecond(20, 100),
  /** What lands on another player's screen: chat, challenges, offers. */
  speechRate: perSecond(1, 15),

  /** For one name from one address, so that a guesser cannot lock out the name's owner elsewhere. */
  wrongPasswordRate: perMinute(1, 5),
  loginRate: perMinute(20, 60),
  registerRate: perMinute(0.2, 20),
  waitingPasswords: 64,
  /** With 8 blocks and 5 passes, one of OWASP's settings for scrypt: 16 MB for each hash. */
  scryptCost: 2 ** 14,

  watchersPerGame: 100,
  challengesPerPlayer: 20,
  /** How long a player may be away before the opponent can take the win. */
  graceMs: 2 * MINUTE_MS,
  /** A game that both players have left for this long is stopped. */
  forsakenMs: 7 * DAY_MS,

  webConnections: 200,
  webRate: perSecond(10, 60),
};

export type Limits = Readonly<typeof LIMITS>;

/** The key that an address is counted under, or undefined if it is spared. An IPv6 host owns a whole /64. */
export function originOf(address: string | undefined, limits: Limits): string | undefined {
  const plain = (address ?? '').replace(/^::ffff:(?=\d+\.)/, '');
  if (limits.sparesLoopback && (plain === '::1' || plain.startsWith('127.'))) return undefined;
  if (!plain.includes(':')) return plain;
  const [head = [], tail = []] = plain.split('::').map((half) => half.split(':').filter(Boolean));
  const zeros = new Array<string>(Math.max(0, 8 - head.length - tail.length)).fill('0');
  return [...head, ...zeros, ...tail].slice(0, 4).join(':');
}
