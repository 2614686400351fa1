/** `burst` at once, then one in every `everyMs`. */
export interface Rate {
  readonly everyMs: number;
  readonly burst: number;
}

const FIRST_SWEEP_KEYS = 1024;

/** A token bucket for each key, kept as the time at which it will be full again. */
export class Allowance<Key> {
  private readonly fullAt = new Map<Key, number>();
  private sweepAtKeys = FIRST_SWEEP_KEYS;

  constructor(private readonly rate: Rate) {}

  /** Pays the cost if there is enough left, and says whether there was. An undefined key is not limited. */
  take(key: Key | undefined, cost = 1, now = performance.now()): boolean {
    if (key === undefined) return true;
    const { everyMs, burst } = this.rate;
    const affordable = this.owedMs(key, now) + cost * everyMs <= burst * everyMs;
    if (affordable) this.charge(key, cost, now);
    return affordable;
  }

  /** Pays whether or not there is enough. A negative cost is a refund. */
  charge(key: Key, cost: number, now = performance.now()): void {
    this.fullAt.set(key, now + this.owedMs(key, now) + cost * this.rate.everyMs);
    if (this.fullAt.size >= this.sweepAtKeys) this.sweep(now);
  }

  private owedMs(key: Key, now: number): number {
    return Math.max(0, (this.fullAt.get(key) ?? now) - now);
  }

  private sweep(now: number): void {
    for (const [key, fullAt] of this.fullAt) if (fullAt <= now) this.fullAt.delete(key);
    this.sweepAtKeys = Math.max(FIRST_SWEEP_KEYS, 2 * this.fullAt.size);
  }
}
