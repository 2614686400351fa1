import { COLOR_NAMES, type Color } from '../../base/color.js';
import { total } from '../../base/numbers.js';
import { counted } from '../../base/text.js';
import { allSquares, type Square } from '../grid.js';
import { belongsTo, type Cell, kindIn, MOVED, RAN, REVEALED, sideOf } from './cell.js';
import type { Position } from './position.js';
import { fullArmy, kindOf, type Movement, type Variant } from './variant.js';

/** What both players know of one side's army, from its losses and from what its pieces have done. */
export class Census {
  /** By kind: the pieces that have not been seen. */
  private readonly unseen: number[];
  private readonly variant: Variant;
  /** Pieces that have not been seen but have moved, and those among them that have run. */
  private movers = 0;
  private runners = 0;
  private unmoved = 0;

  /** `supposed` replaces one square's piece, to test a step before it is played. */
  constructor(
    position: Position,
    private readonly color: Color,
    lost: readonly number[],
    supposed?: { readonly square: Square; readonly cell: Cell },
  ) {
    this.variant = position.variant;
    this.unseen = fullArmy(this.variant, color).map((count, kind) => count - (lost[kind] ?? 0));
    for (const square of allSquares(this.variant)) {
      const cell = square === supposed?.square ? supposed.cell : position.board.at(square);
      if (belongsTo(cell, sideOf(color))) this.count(cell);
    }
  }

  /** How many unseen pieces can have one of these movements. */
  room(...movements: Movement[]): number {
    return total(this.unseen.filter((_, kind) => movements.includes(kindOf(this.variant, kind).movement)));
  }

  /** Why no army of this variant could have done all this; undefined if one could. */
  contradiction(): string | undefined {
    const side = COLOR_NAMES[this.color];
    const surplus = this.unseen.findIndex((count) => count < 0);
    if (surplus >= 0) {
      const count = fullArmy(this.variant, this.color)[surplus] ?? 0;
      return `${side} has shown more than the army's ${counted(count, kindOf(this.variant, surplus).name)}.`;
    }
    if (this.runners > this.room('run')) return `${side} has run with more pieces than can run.`;
    if (this.movers > this.room('step', 'run')) return `${side} has moved more pieces than can move.`;
    // A saved board may lack any other piece, but never a goal.
    const goals = total(this.unseen.filter((_, kind) => kindOf(this.variant, kind).goal));
    if (goals > this.unmoved) return `${side} has no piece left that could be its goal.`;
    return undefined;
  }

  private count(cell: Cell): void {
    if (cell & REVEALED) {
      this.unseen[kindIn(cell)] = (this.unseen[kindIn(cell)] ?? 0) - 1;
      return;
    }
    if (cell & MOVED) this.movers++;
    else this.unmoved++;
    if (cell & RAN) this.runners++;
  }
}
