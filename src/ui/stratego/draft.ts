import type { Color } from '../../base/color.js';
import type { Placement, Setup } from '../../games/game.js';
import type { Square } from '../../games/grid.js';
import { groupedSetup, unplaced } from '../../games/stratego/setup.js';
import type { Variant } from '../../games/stratego/variant.js';

/** A set-up while it is being arranged. */
export class Draft {
  setup: Setup;

  constructor(
    readonly variant: Variant,
    readonly color: Color,
  ) {
    this.setup = variant.placingOrder ? { pieces: [] } : groupedSetup(variant, color);
  }

  /** By kind: how many pieces are in the tray. */
  get spare(): number[] {
    return unplaced(this.variant, this.color, this.setup);
  }

  /** The first kind, in the order of placing, that is still in the tray. */
  get nextKind(): number | undefined {
    const { spare, variant } = this;
    return (variant.placingOrder ?? spare.map((_, kind) => kind)).find((kind) => spare[kind]);
  }

  isHome(square: Square): boolean {
    return this.variant.homes[this.color].includes(square);
  }

  kindAt(square: Square): number | undefined {
    return this.setup.pieces.find((piece) => piece.square === square)?.kind;
  }

  /** Either square may be empty. The piece that was on `from` goes last in line for `place`. */
  swap(from: Square, to: Square): void {
    const moved = (source: Square, square: Square): Placement[] => {
      const kind = this.kindAt(source);
      return kind === undefined ? [] : [{ square, kind }];
    };
    this.setup = { pieces: [...this.without(from, to), ...moved(to, from), ...moved(from, to)] };
  }

  /** With none of that kind in the tray, the one that has stood longest on the board is fetched. */
  place(kind: number, square: Square): void {
    if (this.kindAt(square) === kind) return;
    const standing = this.setup.pieces.find((piece) => piece.kind === kind);
    if (this.spare[kind]) this.setup = { pieces: [...this.without(square), { square, kind }] };
    else if (standing) this.swap(standing.square, square);
  }

  remove(square: Square): void {
    this.setup = { pieces: this.without(square) };
  }

  private without(...squares: Square[]): Placement[] {
    return this.setup.pieces.filter(({ square }) => !squares.includes(square));
  }
}
