/**
 * The two clocks of a game on a line. Each side times only its own thinking, and only its own clock can end the
 * game, so no delay or crossing of messages can make two sides disagree. The opponent's is shown as an estimate.
 */

import type { Color } from '../base/color.js';
import { Clock, type ClockReading, fullTime } from '../game-log/clock.js';
import type { LocalSide } from './local-side.js';

export class Clocks {
  /** The log holds what each side had left when this began. */
  private turn: { readonly color: Color; readonly since: number; readonly steps: number } | undefined;

  constructor(private readonly local: LocalSide) {}

  /** When our time runs out. */
  get deadline(): number {
    return this.turn?.color === this.local.color ? this.clock.deadline : Infinity;
  }

  read(now: number): ClockReading | undefined {
    return this.local.timeControl && this.clock.read(now);
  }

  expire(now: number): void {
    const { local } = this;
    if (now >= this.deadline && local.mayMove) local.add({ type: 'timeout', color: local.color });
  }

  /** We have moved. */
  press(incrementMs: number, now: number): void {
    const { color } = this.local;
    this.local.noteTime(color, this.clock.press(color, incrementMs, now).read(now)[color]);
    this.turn = undefined;
  }

  /** Runs the clock of the side to move. Call it after every change. */
  update(now: number, paused: boolean): void {
    const { local, turn } = this;
    const { log, phase, blockedBy } = local;
    const color = !paused && phase === 'play' && blockedBy === undefined ? log?.referee?.actor : undefined;
    const steps = log?.steps.length ?? 0;
    if (color === turn?.color && steps === turn?.steps) return;
    if (turn?.color === local.color) local.noteTime(turn.color, this.clock.read(now)[turn.color]);
    this.turn = color && { color, since: now, steps };
  }

  private get clock(): Clock {
    const { log, timeControl } = this.local;
    return new Clock(
      { ...(log?.msLeft ?? fullTime(timeControl)), running: this.turn?.color },
      this.turn?.since,
    );
  }
}
