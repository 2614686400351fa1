import type { ByColor, Color } from '../../base/color.js';
import type { Placement } from '../game.js';
import type { Grid, Square } from '../grid.js';
import type { Heading } from '../variant-text.js';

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

export interface Variant extends Grid, Heading {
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
  /** Only taking a goal wins, so the game is drawn once neither side can reach one. */
  readonly goalOnly: boolean;
}

/** Squares and kinds must fit the fields of a step, and a row the bits of an integer. */
export const MAX_SQUARES = 256;
export const MAX_KINDS = 16;
export const MAX_SIDE_SQUARES = 26;

/** The kind with that symbol, in either case. Where `B` is free it also stands for the bomb, `*`. */
export function parseKind(kinds: readonly PieceKind[], symbol: string): number | undefined {
  const wanted = symbol.toUpperCase();
  const kind = kinds.findIndex((each) => each.symbol === wanted);
  if (kind >= 0) return kind;
  return wanted === 'B' ? parseKind(kinds, '*') : undefined;
}

/** Makes a function work out its answer once for each variant. */
export function oncePerVariant<T>(derive: (variant: Variant) => T): (variant: Variant) => T {
  const known = new WeakMap<Variant, T>();
  return (variant) => {
    const value = known.get(variant) ?? derive(variant);
    known.set(variant, value);
    return value;
  };
}

export function kindOf({ kinds }: Pick<Variant, 'kinds'>, kind: number): PieceKind {
  const found = kinds[kind];
  if (!found) throw new RangeError(`There is no kind ${kind}.`);
  return found;
}

export function survivorOf(variant: Variant, attacker: number, defender: number): Survivor {
  return variant.survivors[attacker]?.[defender] ?? 'neither';
}

export function countByKind(variant: Variant, pieces: readonly { readonly kind: number }[]): number[] {
  return variant.kinds.map((_, kind) => pieces.filter((piece) => piece.kind === kind).length);
}

/** How many of each kind a side starts with, fixed pieces included. */
export function fullArmy(variant: Variant, color: Color): number[] {
  const fixed = countByKind(variant, variant.fixed[color]);
  return variant.armies[color].map((count, kind) => count + (fixed[kind] ?? 0));
}

/** By kind: how many pieces a side has left. */
export function remainingArmy(variant: Variant, color: Color, lost: readonly number[]): number[] {
  return fullArmy(variant, color).map((count, kind) => count - (lost[kind] ?? 0));
}

/** The kind of each piece that a side places. */
export function armyKinds(variant: Variant, color: Color): number[] {
  return variant.armies[color].flatMap((count, kind) => new Array<number>(count).fill(kind));
}

/** Adds up the entries of a list by kind, for the kinds that pass the test. */
export function sumOverKinds(
  { kinds }: Variant,
  byKind: readonly number[],
  test: (kind: PieceKind) => boolean,
): number {
  return kinds.reduce((sum, each, kind) => (test(each) ? sum + (byKind[kind] ?? 0) : sum), 0);
}

export function isMobile(variant: Variant, kind: number): boolean {
  return kindOf(variant, kind).movement !== 'still';
}

/** Whether a kind never moves and is not a goal, like the Bomb. */
export function isObstacle(variant: Variant, kind: number): boolean {
  return !isMobile(variant, kind) && !kindOf(variant, kind).goal;
}

/** The symbols of the classic game's kinds, in order. */
export const RANKS = '123456789S*F';

/** Other people's programs know only the classic game. An edited copy may keep its name, so that is not enough. */
export function isClassic({ name, width, height, kinds }: Variant): boolean {
  const symbols = kinds.map(({ symbol }) => symbol).join('');
  return name === 'classic' && width === 10 && height === 10 && symbols === RANKS;
}
