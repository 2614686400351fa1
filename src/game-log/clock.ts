import { type ByColor, byColor, type Color } from '../base/color.js';
import type { GameLog } from './game-log.js';
import type { TimeControl } from './time-control.js';

/** The milliseconds that each side has left, and whose are counting down. */
export interface ClockReading extends ByColor<number> {
  readonly running?: Color | undefined;
}

export function fullTime(control: TimeControl | undefined): Record<Color, number> {
  return byColor(() => 1000 * (control?.baseSeconds ?? 0));
}

/** What the next move earns: nothing if it replaces one that was taken back, which has had the increment. */
export function nextIncrementMs(control: TimeControl | undefined, log: GameLog | undefined): number {
  return control && !log?.undonePlies ? 1000 * control.incrementSeconds : 0;
}

/** A chess clock as a value: it is told the time, and each change gives a new clock. */
export class Clock {
  /** `start` is what it read at the time `since`. */
  constructor(
    private readonly start: ClockReading,
    private readonly since = 0,
  ) {}

  get running(): Color | undefined {
    return this.start.running;
  }

  /** When the running side's time is up. */
  get deadline(): number {
    return this.running ? this.since + this.start[this.running] : Infinity;
  }

  read(now: number): ClockReading {
    const { start, running } = this;
    return running
      ? { ...start, [running]: Math.max(0, Math.ceil(start[running] - (now - this.since))) }
      : start;
  }

  /** Runs that side's time from now on, or neither's. */
  run(running: Color | undefined, now: number): Clock {
    return new Clock({ ...this.read(now), running }, now);
  }

  /** Stops after that side's move, and adds its increment. */
  press(color: Color, incrementMs: number, now: number): Clock {
    const left = this.read(now);
    return new Clock({ ...left, [color]: left[color] + incrementMs, running: undefined });
  }
}
