import { type ByColor, byColor, type Color } from '../../base/color.js';
import type { Clocks, TimeControl } from '../protocol/shapes.js';

/** A chess clock with an increment for each move. */
export class GameClock {
  private readonly left: Record<Color, number>;
  private running: Color | undefined;
  private since = 0;

  constructor(
    private readonly control: TimeControl,
    left: ByColor<number> = byColor(() => 1000 * control.baseSeconds),
  ) {
    this.left = { ...left };
  }

  read(now: number): Clocks {
    const spent = (color: Color): number => (color === this.running ? now - this.since : 0);
    const left = byColor((color) => Math.max(0, Math.ceil(this.left[color] - spent(color))));
    return { ...left, running: this.running };
  }

  /** The side whose time is up. */
  fallen(now: number): Color | undefined {
    return this.running && now - this.since >= this.left[this.running] ? this.running : undefined;
  }

  /** Runs that side's clock, or neither. */
  run(color: Color | undefined, now: number): void {
    if (this.running) this.left[this.running] = this.read(now)[this.running];
    this.running = color;
    this.since = now;
  }

  /** Stops the clock after a move, and returns what each side has left. */
  press(color: Color, now: number): ByColor<number> {
    this.run(undefined, now);
    this.left[color] += 1000 * this.control.incrementSeconds;
    return { ...this.left };
  }
}
