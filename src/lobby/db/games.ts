import { type ByColor, byColor, COLORS, type Color, opposite } from '../../base/color.js';
import { type Ending, type Opening, openingOf, type Placement, type Step } from '../../games/game.js';
import type { GameSettings, GameSummary, Outcome } from '../protocol/shapes.js';
import type { Account } from './accounts.js';
import type { Database } from './database.js';

const HISTORY_ROWS = 50;
/** The most that one game can move a rating. */
const K_FACTOR = 32;
/** A lead of this many points means ten wins to one. */
const TENFOLD_POINTS = 400;

const SELECT_GAMES = `
  SELECT g.id, r.name AS red, b.name AS blue, red_rating, blue_rating, g.billing, outcome, t.name AS tournament
  FROM games g JOIN accounts r ON r.id = g.red JOIN accounts b ON b.id = g.blue
  LEFT JOIN pairings p ON p.id = g.pairing LEFT JOIN tournaments t ON t.id = p.tournament`;

interface GameRow extends ByColor<string> {
  readonly id: number;
  readonly red_rating: number;
  readonly blue_rating: number;
  readonly billing: string;
  readonly outcome: string | null;
  readonly tournament: string | null;
}

/** All that is stored of a game. */
export interface StoredGame {
  fixture: GameSummary;
  readonly billing: GameSettings;
  /** Each is sorted by square. */
  readonly setups: Partial<Record<Color, readonly Placement[]>>;
  readonly steps: Step[];
  /** The time left after the last turn. */
  clocks: ByColor<number> | undefined;
}

/** Undefined until both sides have set up. */
export function openingIn({ setups: { red, blue } }: StoredGame): Opening | undefined {
  return red && blue && openingOf({ red, blue });
}

/** Games on disk. Each method that changes a game writes first, and then brings the object up to date. */
export class Games {
  constructor(private readonly db: Database) {}

  create({ red, blue }: ByColor<Account>, billing: GameSettings, pairing?: number): StoredGame {
    const { id } = this.db.run(
      `INSERT INTO games (red, blue, red_rating, blue_rating, billing, pairing)
       SELECT r.id, b.id, r.rating, b.rating, ?, ? FROM accounts r, accounts b WHERE r.id = ? AND b.id = ?`,
      JSON.stringify(billing),
      pairing ?? null,
      red.id,
      blue.id,
    );
    const game = this.find(id);
    if (!game) throw new Error('A new game has no players.');
    return game;
  }

  find(id: number): StoredGame | undefined {
    const row = this.db.one<GameRow>(`${SELECT_GAMES} WHERE g.id = ?`, id);
    return row && this.load(row);
  }

  unfinished(): StoredGame[] {
    return this.db.all<GameRow>(`${SELECT_GAMES} WHERE outcome IS NULL`).map((row) => this.load(row));
  }

  /** A page of the games that were played and are over, newest first. */
  history(player?: Account, before = Number.MAX_SAFE_INTEGER): { games: GameSummary[]; more: boolean } {
    const rows = this.db.all<GameRow>(
      `${SELECT_GAMES} WHERE (outcome ->> 'counted' OR outcome ->> 'plies' > 0) AND g.id < ?
       ${player ? 'AND (g.red = ? OR g.blue = ?)' : ''} ORDER BY g.id DESC LIMIT ${HISTORY_ROWS + 1}`,
      before,
      ...(player ? [player.id, player.id] : []),
    );
    return { games: rows.slice(0, HISTORY_ROWS).map(summaryOf), more: rows.length > HISTORY_ROWS };
  }

  addSetup(game: StoredGame, color: Color, pieces: readonly Placement[]): void {
    this.db.run('INSERT INTO setups VALUES (?, ?, ?)', game.fixture.id, color, JSON.stringify(pieces));
    game.setups[color] = pieces;
  }

  /** A move, with the steps that it forced. */
  addTurn(game: StoredGame, steps: readonly Step[], clocks: ByColor<number> | undefined): void {
    this.db.run(
      'INSERT INTO turns VALUES (?, ?, ?, ?)',
      game.fixture.id,
      game.steps.length,
      JSON.stringify(steps),
      clocks ? JSON.stringify(clocks) : null,
    );
    game.steps.push(...steps);
    game.clocks = clocks;
  }

  /** The outcome, the tallies and the ratings change together or not at all, and only once. */
  finish(game: StoredGame, ending: Ending, counted: boolean, plies: number): void {
    const { id, players, rated } = game.fixture;
    const ratings = byColor((color) => players[color].rating);
    const gain = rated && counted ? redGain(ratings, ending.winner) : undefined;
    const outcome: Outcome = { ending, counted, plies, endedAt: Date.now(), redGain: gain };
    this.db.transaction(() => {
      const closing = 'UPDATE games SET outcome = ? WHERE id = ? AND outcome IS NULL';
      if (this.db.run(closing, JSON.stringify(outcome), id).changes === 0 || !counted) return;
      for (const color of COLORS) {
        this.db.run(
          `UPDATE accounts SET rating = rating + ?, wins = wins + ?, losses = losses + ?, draws = draws + ?
           WHERE name = ?`,
          (color === 'red' ? 1 : -1) * (gain ?? 0),
          ...[color, opposite(color), null].map((winner) => Number(ending.winner === winner)),
          players[color].name,
        );
      }
    });
    game.fixture = { ...game.fixture, outcome };
  }

  /** Ends a game with no result. */
  stop(game: StoredGame, detail: string, plies: number): void {
    this.finish(game, { winner: null, reason: 'draw', detail }, false, plies);
  }

  private load(row: GameRow): StoredGame {
    const setups = this.db.all<{ color: Color; pieces: string }>(
      'SELECT color, pieces FROM setups WHERE game = ?',
      row.id,
    );
    // One row for the whole game: fetching a row for each turn is many times slower.
    const turns = this.db.one<{ steps: string; clocks: string | null }>(
      `SELECT json_group_array(json(steps) ORDER BY first_step) AS steps, max(first_step), clocks
       FROM turns WHERE game = ?`,
      row.id,
    );
    return {
      fixture: summaryOf(row),
      billing: JSON.parse(row.billing),
      setups: Object.fromEntries(setups.map(({ color, pieces }) => [color, JSON.parse(pieces)])),
      steps: JSON.parse(turns?.steps ?? '[]').flat(),
      clocks: turns?.clocks ? JSON.parse(turns.clocks) : undefined,
    };
  }
}

function summaryOf(row: GameRow): GameSummary {
  const { variant, rated }: GameSettings = JSON.parse(row.billing);
  return {
    id: row.id,
    players: byColor((color) => ({ name: row[color], rating: row[`${color}_rating`] })),
    variant,
    rated,
    tournament: row.tournament ?? undefined,
    outcome: row.outcome ? JSON.parse(row.outcome) : undefined,
  };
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
