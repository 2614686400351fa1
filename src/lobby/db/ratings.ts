import { type ByColor, COLORS, type Color, opposite } from '../../base/color.js';
import { FIRST_RATING, MAIN_GAME, type Standing } from '../protocol/shapes.js';
import type { Database } from './database.js';

/** The most that one game can move a rating. */
const K_FACTOR = 32;
/** A lead of this many points means ten wins to one. */
const TENFOLD_POINTS = 400;
const STANDINGS_ROWS = 200;

/** A player's ratings, by the name of the game. A game that they have never finished is left out. */
export type RatingsByGame = Readonly<Record<string, number>>;

/** Each player's Elo rating, wins, losses and draws, in each game. */
export class Ratings {
  constructor(private readonly db: Database) {}

  of(account: number): RatingsByGame {
    const sql = 'SELECT game, rating FROM ratings WHERE account = ?';
    const rows = this.db.all<{ game: string; rating: number }>(sql, account);
    return Object.fromEntries(rows.map(({ game, rating }) => [game, rating]));
  }

  in(game: string, account: number): number {
    return this.of(account)[game] ?? FIRST_RATING;
  }

  /** Those who have finished a game of this kind, best first. */
  standings(game = MAIN_GAME): Standing[] {
    const rows = this.db.all<Omit<Standing, 'computer'> & { computer: number }>(
      `SELECT name, rating, wins, losses, draws, computer FROM ratings JOIN accounts ON id = account
       WHERE game = ? ORDER BY rating DESC, name LIMIT ${STANDINGS_ROWS}`,
      game,
    );
    return rows.map((row) => ({ ...row, computer: computerMark(row.computer) }));
  }

  /** Counts one result. `gain` is what passes from Blue to Red. */
  record(game: string, accounts: ByColor<number>, winner: Color | null, gain: number): void {
    for (const color of COLORS) {
      this.db.run(
        `INSERT INTO ratings (account, game, rating, wins, losses, draws)
         SELECT id, ?, ${FIRST_RATING} + ?, ?, ?, ? FROM accounts WHERE id = ? AND NOT removed
         ON CONFLICT DO UPDATE SET rating = rating + excluded.rating - ${FIRST_RATING},
           wins = wins + excluded.wins, losses = losses + excluded.losses, draws = draws + excluded.draws`,
        game,
        color === 'red' ? gain : -gain,
        ...[color, opposite(color), null].map((side) => Number(winner === side)),
        accounts[color],
      );
    }
  }
}

/** The wire leaves the field out for a person. */
export function computerMark(computer: number | boolean): true | undefined {
  return computer ? true : undefined;
}

/** 1 for a win, a half for a draw. */
export function pointsFor(color: Color, winner: Color | null): number {
  return winner === null ? 0.5 : Number(winner === color);
}

/** The Elo points that pass from Blue to Red. */
export function redGain(ratings: ByColor<number>, winner: Color | null): number {
  const expected = 1 / (1 + 10 ** ((ratings.blue - ratings.red) / TENFOLD_POINTS));
  return Math.round(K_FACTOR * (pointsFor('red', winner) - expected));
}
