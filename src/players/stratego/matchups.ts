/** How each moving piece of ours stands against each enemy, wherever the two are. */
import type { Square } from '../../games/grid.js';
import { belongsTo, type Cell } from '../../games/stratego/cell.js';
import { type Evaluation, typicalOf } from './evaluation.js';
import type { PieceModel, StrikeOdds } from './strike-odds.js';

export interface Enemy {
  readonly square: Square;
  readonly cell: Cell;
  readonly model: PieceModel;
  /** The most points that it threatens to take, less for a piece that is further from it. */
  menace: number;
}

/** For our pieces of one kind and state. The lists follow `Matchups.enemies`. */
export interface Matchup {
  readonly piece: Cell;
  readonly attacks: readonly StrikeOdds[];
  readonly threats: readonly StrikeOdds[];
}

/** A moving piece of ours. */
export interface Friend {
  readonly square: Square;
  readonly matchup: Matchup;
  /** The index of the enemy that threatens it most, and the points of that threat, which shrink with distance. */
  readonly hunter: number;
  readonly peril: number;
}

/** By distance: how much a piece matters to another. */
const NEARNESS = Array.from({ length: 256 }, (_, steps) => (steps < 12 ? 0.7 ** (steps - 1) : 0));

export function nearness(steps: number): number {
  return NEARNESS[steps] ?? 0;
}

export class Matchups {
  /** Those that are not shut in by their own side. */
  readonly enemies: readonly Enemy[];
  readonly friends: readonly Friend[];
  private readonly bySquare: (Friend | undefined)[];

  constructor(evaluation: Evaluation) {
    const { info, judge } = evaluation;
    const { terrain, board, side } = info;
    const enemies = info.theirs
      .filter((square) => terrain.beside(square).some((next) => !belongsTo(board.at(next), side ^ 1)))
      .map((square) => ({
        square,
        cell: board.at(square),
        model: evaluation.modelOf(board.at(square)),
        menace: 0,
      }));
    const shared = new Map<Cell, Matchup>();
    const matchupOf = (piece: Cell): Matchup => {
      const own = evaluation.modelOf(piece);
      const attacks = enemies.map(({ model }) => judge.oddsBetween(own, model));
      const matchup = { piece, attacks, threats: enemies.map(({ model }) => judge.oddsBetween(model, own)) };
      shared.set(piece, matchup);
      return matchup;
    };
    this.enemies = enemies;
    this.friends = info.ours
      .filter((square) => !board.isStill(board.at(square)))
      .map((square) => {
        const piece = typicalOf(board.at(square));
        const matchup = shared.get(piece) ?? matchupOf(piece);
        let hunter = 0;
        let peril = 0;
        enemies.forEach((enemy, index) => {
          const points =
            (matchup.threats[index]?.gain ?? 0) * nearness(terrain.distance(enemy.square, square));
          if (points > enemy.menace) enemy.menace = points;
          if (points <= peril) return;
          hunter = index;
          peril = points;
        });
        return { square, matchup, hunter, peril };
      });
    this.bySquare = new Array<Friend | undefined>(terrain.size);
    for (const friend of this.friends) this.bySquare[friend.square] = friend;
  }

  friendOn(square: Square): Friend | undefined {
    return this.bySquare[square];
  }
}
