import type { ByColor } from '../color.js';
import type { Placement } from '../game.js';
import type { Grid, Square } from '../grid.js';

export const MOVEMENTS = ['still', 'step', 'run'] as const;
export type Movement = (typeof MOVEMENTS)[number];

export const SURVIVORS = ['attacker', 'defender', 'neither'] as const;
export type Survivor = (typeof SURVIVORS)[number];

export interface PieceKind {
  readonly name: string;
  /** One printable ASCII character, as files and the 1994 numbering write it. */
  readonly symbol: string;
  /** One or two characters, as sets sold today print it. */
  readonly modernSymbol: string;
  readonly movement: Movement;
  /** Striking this piece wins the game. */
  readonly goal: boolean;
}

export interface Variant extends Grid {
  /** Lower case, as `--variant` takes it. */
  readonly name: string;
  /** One line for menus. */
  readonly description: string;
  /** Red's home is at the bottom, or on the left. */
  readonly sides: 'top-bottom' | 'left-right';
  readonly lakes: ReadonlySet<Square>;
  /** Where each side may place its army. Holds no lake and no square of a fixed piece. */
  readonly homes: ByColor<readonly Square[]>;
  /** In the order of reports and trays. */
  readonly kinds: readonly PieceKind[];
  /** How many of each kind a side places. */
  readonly armies: ByColor<readonly number[]>;
  /** Pieces that start on given squares, known to both players. */
  readonly fixed: ByColor<readonly Placement[]>;
  /** `survivors[attacker][defender]`, by kind. */
  readonly survivors: readonly (readonly Survivor[])[];
  /** Where set-up starts from an empty board: the kinds in the order that they are placed. */
  readonly placingOrder: readonly number[] | undefined;
}
