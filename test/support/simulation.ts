/** Endpoints on a line in simulated time. One seed repeats a run exactly. */
import { type Entropy, seededRandom } from '../../src/base/random.js';
import { type Conditions, Path } from './simulation-path.js';

export type { Conditions };

/** What an endpoint returns: anything of type `send` goes down the line, the rest is ignored. */
type Output = readonly { readonly type: string; readonly bytes?: Uint8Array }[];

export interface Endpoint {
  readonly deadline: number;
  receive(bytes: Uint8Array, now: number): Output;
  tick(now: number): Output;
}

/** So many steps at one instant mean that an endpoint's deadline never moves. */
const MAX_STEPS_AT_ONCE = 10_000;

export function seededEntropy(seed: number): Entropy {
  const random = seededRandom(seed);
  return (length) => Uint8Array.from({ length }, () => Math.floor(random() * 256));
}

/** Each endpoint hears all the others: two make a cable, more make a chat channel. */
export class Simulation {
  now = 0;
  /** Every line written, before the line had its way with it. */
  readonly log: { from: number; at: number; text: string }[] = [];
  private readonly paths: Path[];
  private readonly arrivals: { at: number; to: number; bytes: Uint8Array }[] = [];

  /** An endpoint may be replaced at any time, as if restarted, and so may the conditions. */
  constructor(
    readonly endpoints: Endpoint[],
    public conditions: Conditions = {},
    seed = 1,
  ) {
    const random = seededRandom(seed);
    this.paths = endpoints.map(() => new Path(random));
  }

  /** Puts on the line what an endpoint returned to a call from outside, such as a command. */
  emit(from: number, output: Output): void {
    for (const { type, bytes } of output) {
      if (type !== 'send' || !bytes) continue;
      this.log.push({ from, at: this.now, text: Buffer.from(bytes).toString('latin1') });
      for (const arrival of this.paths[from].carry(bytes, this.now, this.conditions)) {
        for (const to of this.endpoints.keys()) {
          if (to !== from || this.conditions.echo) this.schedule({ to, ...arrival });
        }
      }
    }
  }

  /** Runs until `done`, which is asked after every step and may act. False if the time ran out first. */
  runUntil(done: () => boolean, limitMs = 24 * 3_600_000): boolean {
    const end = this.now + limitMs;
    for (let stepsAtOnce = 0; !done(); stepsAtOnce++) {
      const deadlines = this.endpoints.map(({ deadline }) => deadline);
      const arrivalAt = this.arrivals[0]?.at ?? Infinity;
      const at = Math.max(this.now, Math.min(arrivalAt, ...deadlines));
      if (at > end) {
        this.now = end;
        return false;
      }
      if (at > this.now) stepsAtOnce = 0;
      if (stepsAtOnce > MAX_STEPS_AT_ONCE) throw new Error(`An endpoint spins at ${at} ms`);
      this.now = at;
      if (arrivalAt <= at) {
        const [{ to, bytes }] = this.arrivals.splice(0, 1);
        this.emit(to, this.endpoints[to].receive(bytes, at));
      } else {
        const due = deadlines.findIndex((deadline) => deadline <= at);
        this.emit(due, this.endpoints[due].tick(at));
      }
    }
    return true;
  }

  /** Nothing is on its way. */
  get quiet(): boolean {
    return this.arrivals.length === 0;
  }

  runFor(ms: number): void {
    this.runUntil(() => false, ms);
  }

  private schedule(arrival: { at: number; to: number; bytes: Uint8Array }): void {
    this.arrivals.splice(this.arrivals.findLastIndex(({ at }) => at <= arrival.at) + 1, 0, arrival);
  }
}
