/**
 * The two clocks of a game on a line. Each side times only its own thinking, and only its own clock can end the
 * game, so no delay or crossing of messages can make two sides disagree. The opponent's is shown as an estimate.
 */

import { type ByColor, byColor, type Color } from '../base/color.js';
import type { LocalSide } from './local-side.js';

export interface ClockReading {
  readonly msLeft: ByColor<number>;
  readonly running: boolean;
}

export class Clocks {
  /** The log holds what each side had left when this began. */
  private turn: { readonly color: Color; readonly since: number; readonly steps: number } | undefined;

  constructor(private readonly local: LocalSide) {}

  /** When our time runs out. */
  get deadline(): number {
    const { turn } = this;
    const { color, log } = this.local;
    return log && turn?.color === color ? turn.since + log.msLeft[color] : Infinity;
  }

  read(now: number): ClockReading | undefined {
    if (!this.local.timeControl) return undefined;
    return { msLeft: byColor((color) => this.msLeft(color, now)), running: this.turn !== undefined };
  }

  expire(now: number): void {
    const { local } = this;
    if (now >= this.deadline && local.mayMove) local.add({ type: 'timeout', color: local.color });
  }

  /** We have moved. */
  press(now: number): void {
    const control = this.local.timeControl;
    if (control) this.stop(now, 1000 * control.incrementSeconds);
  }

  /** Runs the clock of the side to move. Call it after every change. */
  update(now: number, paused: boolean): void {
    const { log, phase, blockedBy, timeControl } = this.local;
    const runs = timeControl && !paused && phase === 'play' && blockedBy === undefined;
    const color = runs ? log?.referee?.actor : undefined;
    const steps = log?.steps.length ?? 0;
    if (color === this.turn?.color && steps === this.turn?.steps) return;
    if (this.turn?.color === this.local.color) this.stop(now, 0);
    this.turn = color && { color, since: now, steps };
  }

  private msLeft(color: Color, now: number): number {
    const { log, timeControl } = this.local;
    const spent = color === this.turn?.color ? now - this.turn.since : 0;
    return Math.max(0, Math.ceil((log?.msLeft[color] ?? 1000 * (timeControl?.baseSeconds ?? 0)) - spent));
  }

  private stop(now: number, addedMs: number): void {
    const { color } = this.local;
    this.local.noteTime(color, this.msLeft(color, now) + addedMs);
    this.turn = undefined;
  }
}
