import type { Color } from '../../games/color.js';

/** What a square shows, in terms that any board game can use. */
export interface Look {
  readonly blocked?: boolean;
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
  /** Shown where the squares are large enough. */
  readonly caption: string;
}
