/** The chance of each rank for each hidden enemy piece. */
import { opposite } from '../../base/color.js';
import { total } from '../../base/numbers.js';
import { type Cell, identityIn, kindIn, MOVED, RAN, REVEALED } from '../../games/stratego/cell.js';
import { fullArmy, kindOf, type PieceKind } from '../../games/stratego/variant.js';
import type { StrategoView } from '../../games/stratego/view.js';
import type { Dossier } from './information-set.js';
import { isObstacle } from './piece-values.js';
import { WEIGHTS } from './weights.js';

/** By identity and then by kind. */
export type Beliefs = ReadonlyMap<number, readonly number[]>;

/** How much likelier the goal is on a square for each neighbour that proves a Bomb, or proves none. */
const GUARDED_ODDS = 3;
const UNGUARDED_ODDS = 0.35;
/** How much likelier a Bomb is beside the goal than elsewhere. */
const GUARD_ODDS = 8;
const BALANCING_ROUNDS = 12;

/** Without `shrewd`, only counting tells: where a piece started and how it behaved are ignored. */
export function beliefsOf(dossier: Dossier, view: StrategoView, shrewd: boolean): Beliefs {
  const { kinds } = view.variant;
  const enemies = dossier.squaresOf(dossier.side ^ 1).map((square) => dossier.position.board.at(square));
  const hidden = enemies.filter((cell) => !(cell & REVEALED));
  const enemy = opposite(view.color);
  const unseen = fullArmy(view.variant, enemy).map(
    (count, kind) =>
      count -
      (view.lost[enemy][kind] ?? 0) -
      enemies.filter((cell) => cell & REVEALED && kindIn(cell) === kind).length,
  );
  const rows = hidden.map((cell) =>
    kinds.map((each, kind) => (couldBe(cell, each) ? (shrewd ? suitability(dossier, cell, kind) : 1) : 0)),
  );
  const beliefs = new Map(hidden.map((cell, index) => [identityIn(cell), rows[index] ?? []]));
  balance(rows, unseen);
  if (!shrewd) return beliefs;

  for (const [identity, row] of beliefs) {
    const goalBeside = total(
      dossier.terrain.beside(identity).map((next) => chanceOf(kinds, beliefs.get(next), ({ goal }) => goal)),
    );
    kinds.forEach((each, kind) => {
      if (isObstacle(each)) row[kind] = (row[kind] ?? 0) * (1 + GUARD_ODDS * goalBeside);
    });
  }
  balance(rows, unseen);
  return beliefs;
}

export function chanceOf(
  kinds: readonly PieceKind[],
  odds: readonly number[] | undefined,
  test: (kind: PieceKind) => boolean,
): number {
  return kinds.reduce((sum, each, kind) => (test(each) ? sum + (odds?.[kind] ?? 0) : sum), 0);
}

export function couldBe(cell: Cell, { movement }: PieceKind): boolean {
  return cell & RAN ? movement === 'run' : !(cell & MOVED && movement === 'still');
}

function suitability(dossier: Dossier, cell: Cell, kind: number): number {
  const { variant } = dossier.position;
  const usual = dossier.priors.get(identityIn(cell))?.[kind] ?? 1;
  if (!kindOf(variant, kind).goal) return (1 + WEIGHTS.habit * (usual - 1)) * dossier.conduct.fit(cell, kind);
  return dossier.terrain.beside(identityIn(cell)).reduce((odds, next) => {
    const neighbor = dossier.enemies.get(next);
    if (neighbor === undefined || !(neighbor & (REVEALED | MOVED))) return odds;
    const guards = neighbor & REVEALED && isObstacle(kindOf(variant, kindIn(neighbor)));
    return odds * (guards ? GUARDED_ODDS : UNGUARDED_ODDS);
  }, usual);
}

/** Scales columns and rows in turn, until each kind adds up to its count and each piece to one (Sinkhorn). */
function balance(rows: number[][], counts: readonly number[]): void {
  for (let round = 0; round < BALANCING_ROUNDS; round++) {
    for (let kind = 0; kind < counts.length; kind++) {
      let sum = Number.MIN_VALUE;
      for (const row of rows) sum += row[kind] ?? 0;
      for (const row of rows) row[kind] = ((row[kind] ?? 0) / sum) * (counts[kind] ?? 0);
    }
    for (const row of rows) {
      let sum = Number.MIN_VALUE;
      for (const chance of row) sum += chance;
      for (let kind = 0; kind < row.length; kind++) row[kind] = (row[kind] ?? 0) / sum;
    }
  }
}
