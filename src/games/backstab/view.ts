import { COLORS, type Color } from '../../base/color.js';
import type { View } from '../game.js';
import type { Move, Square } from '../grid.js';
import { Position } from './position.js';

/** Indexed by the value of a cell in a Position. */
export const CONTENTS = [...COLORS, 'empty', 'barrier'] as const;
export type Content = (typeof CONTENTS)[number];

export interface BackstabPly extends Move {
  readonly color: Color;
  readonly flipped: readonly Square[];
}

/** Backstab has no secrets, so this is the whole game. */
export interface BackstabView extends View {
  /** The board's name. */
  readonly board: string;
  /** By square, 7 to a row. */
  readonly squares: readonly Content[];
  readonly history: readonly BackstabPly[];
  /** Jumps since the last clone. */
  readonly jumps: number;
}

export function positionOf({ squares, turn, jumps }: BackstabView): Position {
  return new Position(
    Uint8Array.from(squares, (content) => CONTENTS.indexOf(content)),
    COLORS.indexOf(turn),
    jumps,
  );
}

export function countOf({ squares }: BackstabView, color: Color): number {
  return squares.filter((content) => content === color).length;
}
