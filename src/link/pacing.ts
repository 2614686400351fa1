/** What lies between the players. */
export const VIAS = ['direct', 'write', 'talk', 'irc'] as const;
export type Via = (typeof VIAS)[number];

export interface Pacing {
  readonly via: Via;
  /** The line's nominal speed. The link measures the real one. */
  readonly baud: number;
}

/** How a channel wants to be treated. */
export interface Manners {
  /** Bytes that the line carries for each character typed. */
  readonly bytesPerChar: number;
  /** The least time between two lines. */
  readonly gapMs: number;
  /** The flood limit: `burstLines` at once, then one line in `lineMs`. */
  readonly lineMs: number;
  readonly burstLines: number;
  /** How long an acknowledgement waits for a reply that it can ride on. */
  readonly ackDelayMs: number;
  /** How late an answer may be before it is presumed lost, on a line that has been losing nothing. */
  readonly patienceMs: number;
}

const UNLIMITED = { gapMs: 0, lineMs: 0, burstLines: 1 };

export const MANNERS: Readonly<Record<Via, Manners>> = {
  direct: { ...UNLIMITED, bytesPerChar: 1, ackDelayMs: 20, patienceMs: 400 },
  // Our own echo shares the way back with the opponent's lines.
  write: { ...UNLIMITED, bytesPerChar: 2, ackDelayMs: 100, patienceMs: 800 },
  // Curses adds cursor movements, and four times as many again if both sides type at once.
  talk: { ...UNLIMITED, bytesPerChar: 4, ackDelayMs: 250, patienceMs: 1500 },
  // Servers allow a line in 2 s after a burst of five, and irssi a line in 2.5 s. It takes lines
  // with no gap between them for a paste.
  irc: { gapMs: 400, lineMs: 2500, burstLines: 4, bytesPerChar: 3, ackDelayMs: 1500, patienceMs: 7000 },
};
