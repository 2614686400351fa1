import { pick, type Random } from '../../src/base/random.js';

/** What a simulated line does to what it carries. Chances run from 0 to 1. */
export interface Conditions {
  /** Ten bits a byte. Without it the line is as fast as a socket. */
  readonly baud?: number;
  /** One way; 1 unless given. */
  readonly latencyMs?: number;
  /** For each byte: it has a bit flipped, is dropped, or gains a random byte before it, in equal shares. */
  readonly damage?: number;
  /** For each line: it vanishes whole. */
  readonly loss?: number;
  /** For each line: it arrives twice. */
  readonly duplicates?: number;
  /** For each line: somebody's remark comes before it. */
  readonly chatter?: number;
  /** A sender hears its own lines. */
  readonly echo?: boolean;
  /** The eighth bit of each byte is set at random. */
  readonly eighthBit?: boolean;
  /** Nothing passes at all. */
  readonly down?: boolean;
  /** Nothing passes within these spans of time. */
  readonly outages?: readonly { readonly from: number; readonly to: number }[];
  /** Flow control holds everything until this time, and loses nothing. */
  readonly heldUntil?: number;
  /** A chat server: passes `burst` lines at once, then one in `lineMs`, and queues the rest. */
  readonly queue?: { readonly lineMs: number; readonly burst: number };
}

const REMARKS = [
  "<carol> it's 50% off, or $5 & a coffee\r\n",
  '\x1b[1;24r\x1b[24;1H\x1b[K*** dave has joined\r\n',
  '\x07Message from erin@localhost on pts/3 ...\r\n',
  "$NOT?A?PACKET?AT?ALL& %nor_is_this_one_here'\r\n",
].map((text) => Buffer.from(text));

/** The way out from one endpoint. Lines keep their order, and each arrives with its last byte. */
export class Path {
  private wireFreeAt = 0;
  private queueClearAt = 0;

  constructor(private readonly random: Random) {}

  carry(line: Uint8Array, now: number, conditions: Conditions): { at: number; bytes: Uint8Array }[] {
    const { baud = Infinity, latencyMs = 1, queue, outages = [] } = conditions;
    const start = Math.max(now, this.wireFreeAt, conditions.heldUntil ?? 0);
    this.wireFreeAt = start + (line.length * 10_000) / baud;
    let at = this.wireFreeAt;
    if (conditions.down || outages.some(({ from, to }) => start < to && at >= from)) return [];
    if (queue) {
      at = Math.max(at, this.queueClearAt - (queue.burst - 1) * queue.lineMs);
      this.queueClearAt = Math.max(this.queueClearAt, at) + queue.lineMs;
    }
    if (this.chance(conditions.loss)) return [];
    const pieces = [line];
    if (this.chance(conditions.duplicates)) pieces.push(line);
    if (this.chance(conditions.chatter)) pieces.unshift(pick(REMARKS, this.random));
    return pieces.map((piece) => ({ at: at + latencyMs, bytes: this.spoil(piece, conditions) }));
  }

  private chance(probability = 0): boolean {
    return probability > 0 && this.random() < probability;
  }

  private below(limit: number): number {
    return Math.floor(this.random() * limit);
  }

  private spoil(line: Uint8Array, { damage, eighthBit }: Conditions): Uint8Array {
    const bytes: number[] = [];
    for (const byte of line) {
      const harm = this.chance(damage) ? pick(['flip', 'drop', 'insert'], this.random) : undefined;
      if (harm === 'insert') bytes.push(this.below(256));
      if (harm !== 'drop') bytes.push(harm === 'flip' ? byte ^ (1 << this.below(8)) : byte);
    }
    return Uint8Array.from(eighthBit ? bytes.map((byte) => byte | (this.below(2) << 7)) : bytes);
  }
}
