import { setImmediate as nextTurn } from 'node:timers/promises';
import { BaseLine } from './base-line.js';
import type { Line } from './line.js';

/** A perfect cable in memory. */
export function linePair(label: string): [Line, Line] {
  const near = new PairedLine(label);
  return [near, new PairedLine(label, near)];
}

class PairedLine extends BaseLine {
  private other: PairedLine = this;

  constructor(label: string, other?: PairedLine) {
    super(label);
    if (!other) return;
    this.other = other;
    other.other = this;
  }

  protected send(bytes: Buffer): void {
    // Not a microtask: two players who answer at once would never let a key or a timer in.
    setImmediate(() => this.other.receive(bytes));
  }

  protected async release(): Promise<void> {
    await nextTurn();
    this.other.setTrouble('The other end has closed the line.');
  }
}
