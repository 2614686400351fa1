/** The chance of each rank for each hidden enemy piece. */
import { opposite } from '../../base/color.js';
import { total } from '../../base/numbers.js';
import type { Square } from '../../games/grid.js';
import { type Cell, identityIn, kindIn, MOVED, RAN, REVEALED } from '../../games/stratego/cell.js';
import { unseenArmy } from '../../games/stratego/claims.js';
import { isObstacle, kindOf, type PieceKind, sumOverKinds } from '../../games/stratego/variant.js';
import type { StrategoView } from '../../games/stratego/view.js';
import type { InformationSet } from './information-set.js';
import { WEIGHTS } from './weights.js';

/** By identity and then by kind. */
export type Beliefs = ReadonlyMap<number, readonly number[]>;

/** Factors on the odds of a goal: for each neighbour that is known to be a Bomb, and each known not to be. */
const GUARDED_ODDS = 3;
const UNGUARDED_ODDS = 0.35;
/** How much likelier a Bomb is beside the goal than elsewhere. */
const BOMB_BESIDE_GOAL_ODDS = 8;
const NORMALIZING_ROUNDS = 12;

/** Without `inference`, only the piece counts are used: where a piece started and how it behaved are ignored. */
export function beliefsOf(info: InformationSet, view: StrategoView, inference: boolean): Beliefs {
  const { kinds } = view.variant;
  const enemies = info.position.piecesOf(info.side ^ 1);
  const hidden = enemies.filter((cell) => !(cell & REVEALED));
  const enemy = opposite(view.color);
  const unseen = unseenArmy(view.variant, enemy, view.lost[enemy], enemies);
  const rows = hidden.map((cell) =>
    kinds.map((each, kind) => (couldBe(cell, each) ? (inference ? likelihood(info, cell, kind) : 1) : 0)),
  );
  const beliefs = new Map(hidden.map((cell, index) => [identityIn(cell), rows[index] ?? []]));
  normalize(rows, unseen);
  if (!inference) return beliefs;

  for (const [identity, row] of beliefs) {
    const goalBeside = goalChanceBeside(info, beliefs, identity);
    for (const kind of kinds.keys()) {
      if (isObstacle(view.variant, kind))
        row[kind] = (row[kind] ?? 0) * (1 + BOMB_BESIDE_GOAL_ODDS * goalBeside);
    }
  }
  normalize(rows, unseen);
  return beliefs;
}

/** The chance that the enemy's goal is beside the square. A goal never moves, so its identity is its square. */
export function goalChanceBeside(
  { terrain, position }: InformationSet,
  beliefs: Beliefs,
  square: Square,
): number {
  const goalChance = (next: Square) =>
    sumOverKinds(position.variant, beliefs.get(next) ?? [], ({ goal }) => goal);
  return total(terrain.beside(square).map(goalChance));
}

export function couldBe(cell: Cell, { movement }: PieceKind): boolean {
  return cell & RAN ? movement === 'run' : !(cell & MOVED && movement === 'still');
}

function likelihood(info: InformationSet, cell: Cell, kind: number): number {
  const { variant } = info.position;
  const usual = info.priors.get(identityIn(cell))?.[kind] ?? 1;
  if (!kindOf(variant, kind).goal)
    return (1 + WEIGHTS.priorTrust * (usual - 1)) * info.evidence.likelihood(cell, kind);
  return info.terrain.beside(identityIn(cell)).reduce((odds, next) => {
    const neighbor = info.enemies.get(next);
    if (neighbor === undefined || !(neighbor & (REVEALED | MOVED))) return odds;
    const guards = neighbor & REVEALED && isObstacle(variant, kindIn(neighbor));
    return odds * (guards ? GUARDED_ODDS : UNGUARDED_ODDS);
  }, usual);
}

/** Scales columns and rows in turn, until each kind adds up to its count and each piece to one (Sinkhorn). */
function normalize(rows: number[][], counts: readonly number[]): void {
  for (let round = 0; round < NORMALIZING_ROUNDS; round++) {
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
