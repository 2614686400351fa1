import type { Color } from '../../base/color.js';
import type { View } from '../../games/game.js';
import type { Square } from '../../games/grid.js';

/** What a square shows, in terms that any board game can use. */
export interface Look {
  readonly barrier?: 'water' | 'wall' | undefined;
  readonly tile?: Tile | undefined;
  /** On a square with no tile: a target, a trace of the last move, a piece just lost. */
  readonly note?: { readonly text: string; readonly color?: Color } | undefined;
  /** `open` squares are those on which a piece may be placed. */
  readonly emphasis?: 'selected' | 'target' | 'recent' | 'open' | undefined;
}

export interface Tile {
  readonly color: Color;
  /** The opponent's. It differs in shape as well as in colour. */
  readonly hostile: boolean;
  /** Empty for a piece that is hidden. */
  readonly symbol: string;
  /** One-character marks on either side of the symbol. Where room is short, `after` goes first. */
  readonly before: string;
  readonly after: string;
  /** Seen edge on, in the middle of being turned over. */
  readonly edgeOn?: boolean;
  /** Shown where the squares are large enough. */
  readonly caption: string;
}

/** The squares that a player's attention is on. */
export interface Focus<V extends View> {
  /** The last move, or the opponent's last. */
  readonly marked?: V['history'][number] | undefined;
  readonly selected?: Square | undefined;
  readonly targets?: ReadonlySet<Square>;
}

export function emphasisOf({ marked, selected, targets }: Focus<View>, square: Square): Look['emphasis'] {
  if (square === selected) return 'selected';
  if (targets?.has(square)) return 'target';
  return square === marked?.from || square === marked?.to ? 'recent' : undefined;
}
