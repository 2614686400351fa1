import { type ByColor, COLORS, type Color, opposite } from '../../base/color.js';
import { OK, type Result } from '../../base/result.js';
import { refuse } from '../protocol/refusals.js';
import type { RequestOf } from '../protocol/requests.js';
import type { GameSettings, Outcome, Pairing, Tournament, TournamentSummary } from '../protocol/shapes.js';
import type { Account } from './accounts.js';
import type { Database } from './database.js';
import { pointsFor } from './ratings.js';

const MAX_ENTRANTS = 20;
const TOURNAMENTS_PER_ORGANISER = 3;
const TOURNAMENT_ROWS = 100;

const SELECT_SUMMARIES = `
  SELECT t.id, t.name, a.name AS organiser, stage, (SELECT count(*) FROM entrants WHERE tournament = t.id) AS entrants
  FROM tournaments t JOIN accounts a ON a.id = organiser`;

/** Joins a pairing to its game. A stopped game is left out, so that the pairing is played again. */
const PAIRING_GAME = "games g ON g.pairing = p.id AND (outcome IS NULL OR outcome ->> 'counted')";

interface PairingRow extends ByColor<string> {
  readonly id: number;
  readonly round: number;
  readonly game: number | null;
  readonly outcome: string | null;
  readonly forfeit: Color | null;
}

interface Entrant extends Account {
  readonly withdrawn: number;
}

/** Round-robin tournaments. Results are read from the games, so there is no second copy to go wrong. */
export class Tournaments {
  constructor(private readonly db: Database) {}

  list(): TournamentSummary[] {
    return this.db.all(`${SELECT_SUMMARIES} ORDER BY stage = 'finished', t.id DESC LIMIT ${TOURNAMENT_ROWS}`);
  }

  find(id: number): Tournament | undefined {
    const summary = this.db.one<TournamentSummary>(`${SELECT_SUMMARIES} WHERE t.id = ?`, id);
    const terms = this.db.one<{ billing: string }>('SELECT billing FROM tournaments WHERE id = ?', id);
    if (!summary || !terms) return undefined;
    const pairings = this.pairings(id);
    return {
      ...summary,
      billing: JSON.parse(terms.billing),
      pairings,
      standings: standingsOf(this.entrants(id), pairings),
    };
  }

  /** The number of the tournament that a game is part of. */
  ofGame(game: number): number | undefined {
    const sql = 'SELECT tournament FROM games g JOIN pairings p ON p.id = g.pairing WHERE g.id = ?';
    return this.db.one<{ tournament: number }>(sql, game)?.tournament;
  }

  /** The organiser is its first entrant. */
  organise(organiser: Account, name: string, billing: GameSettings): Result {
    if (this.organisedBy(organiser.id).length >= TOURNAMENTS_PER_ORGANISER) {
      return refuse('too-many-tournaments', TOURNAMENTS_PER_ORGANISER);
    }
    this.db.transaction(() => {
      const insertion = "INSERT INTO tournaments (name, organiser, billing, stage) VALUES (?, ?, ?, 'open')";
      const { id } = this.db.run(insertion, name, organiser.id, JSON.stringify(billing));
      this.enter(id, organiser);
    });
    return OK;
  }

  manage(account: Account, tournament: Tournament, action: RequestOf<'manage'>['action']): Result {
    const { id, stage, organiser, entrants } = tournament;
    if (stage === 'finished') return refuse('tournament-over');
    if (stage === 'running' && (action === 'join' || action === 'start')) return refuse('tournament-begun');
    if ((action === 'start' || action === 'close') && organiser !== account.name) {
      return refuse('not-organiser', organiser, action);
    }
    switch (action) {
      case 'join':
        if (entrants >= MAX_ENTRANTS) return refuse('tournament-full', MAX_ENTRANTS);
        this.enter(id, account);
        break;
      case 'leave':
        this.withdraw(tournament, account);
        break;
      case 'start':
        if (entrants < 2) return refuse('too-few-entrants');
        this.db.transaction(() => this.start(id));
        break;
      case 'close':
        this.close(id);
        break;
    }
    return OK;
  }

  /** Whether a game for this pairing would still count. */
  awaits(pairing: number): boolean {
    const sql = `SELECT 1 FROM pairings p JOIN tournaments t ON t.id = p.tournament
      WHERE p.id = ? AND stage = 'running' AND forfeit IS NULL`;
    return this.db.one(sql, pairing) !== undefined;
  }

  /** Withdraws a banned or removed player from everything, and passes what they organise to the next entrant. */
  expel(account: Account): void {
    const entered = this.db.all<Pick<Tournament, 'id' | 'stage'>>(
      "SELECT id, stage FROM tournaments JOIN entrants ON tournament = id WHERE stage != 'finished' AND account = ?",
      account.id,
    );
    for (const tournament of entered) this.withdraw(tournament, account);
    for (const { id } of this.organisedBy(account.id)) {
      const heir = this.entrants(id).find(({ withdrawn }) => !withdrawn);
      if (heir) this.db.run('UPDATE tournaments SET organiser = ? WHERE id = ?', heir.id, id);
      else this.close(id);
    }
  }

  /** Finishes each tournament whose last game has been played or forfeited. */
  finishCompleted(): void {
    this.db.run(
      `UPDATE tournaments SET stage = 'finished' WHERE stage != 'finished' AND stage = 'running' AND NOT EXISTS (
       SELECT 1 FROM pairings p LEFT JOIN ${PAIRING_GAME}
       WHERE p.tournament = tournaments.id AND outcome IS NULL AND (g.id IS NOT NULL OR forfeit IS NULL))`,
    );
  }

  /** Once the pairings are drawn, the player's results stand, and the games not yet begun are forfeited. */
  private withdraw({ id, stage }: Pick<Tournament, 'id' | 'stage'>, { id: account }: Account): void {
    const entry = 'WHERE tournament = ? AND account = ?';
    if (stage === 'open') this.db.run(`DELETE FROM entrants ${entry}`, id, account);
    else this.db.run(`UPDATE entrants SET withdrawn = 1 ${entry}`, id, account);
    for (const color of COLORS) {
      const forfeit = `UPDATE pairings SET forfeit = ? WHERE tournament = ? AND ${color} = ? AND forfeit IS NULL`;
      this.db.run(forfeit, color, id, account);
    }
    this.finishCompleted();
  }

  /** Deletes a tournament that never started. Otherwise its games in progress become ordinary ones, and its table is final. */
  private close(id: number): void {
    this.db.transaction(() => {
      this.db.run("DELETE FROM tournaments WHERE id = ? AND stage = 'open'", id);
      this.db.run("UPDATE tournaments SET stage = 'finished' WHERE id = ?", id);
      const pairings = 'SELECT id FROM pairings WHERE tournament = ?';
      this.db.run(`UPDATE games SET pairing = NULL WHERE outcome IS NULL AND pairing IN (${pairings})`, id);
    });
  }

  private organisedBy(account: number): { id: number }[] {
    return this.db.all("SELECT id FROM tournaments WHERE organiser = ? AND stage != 'finished'", account);
  }

  private enter(id: number, account: Account): void {
    this.db.run('INSERT OR IGNORE INTO entrants (tournament, account) VALUES (?, ?)', id, account.id);
  }

  private start(id: number): void {
    for (const [index, round] of roundsFor(this.entrants(id)).entries()) {
      for (const { red, blue } of round) {
        const insertion = 'INSERT INTO pairings (tournament, round, red, blue) VALUES (?, ?, ?, ?)';
        this.db.run(insertion, id, index + 1, red.id, blue.id);
      }
    }
    this.db.run("UPDATE tournaments SET stage = 'running' WHERE id = ?", id);
  }

  private entrants(id: number): Entrant[] {
    return this.db.all(
      'SELECT id, name, withdrawn FROM entrants e JOIN accounts ON id = account WHERE tournament = ? ORDER BY e.rowid',
      id,
    );
  }

  private pairings(id: number): Pairing[] {
    const rows = this.db.all<PairingRow>(
      `SELECT p.id, round, r.name AS red, b.name AS blue, g.id AS game, outcome, forfeit
       FROM pairings p JOIN accounts r ON r.id = p.red JOIN accounts b ON b.id = p.blue LEFT JOIN ${PAIRING_GAME}
       WHERE tournament = ? ORDER BY p.id`,
      id,
    );
    return rows.map(({ id, round, red, blue, game, outcome, forfeit }) => {
      const pairing = { id, round, players: { red, blue } };
      if (game === null) return { ...pairing, forfeit: forfeit ?? undefined };
      const winner = outcome === null ? undefined : (JSON.parse(outcome) as Outcome).ending.winner;
      return { ...pairing, game: { id: game, winner } };
    });
  }
}

/** The circle method. Everyone meets everyone once, and is Red as often as Blue, give or take one. */
export function roundsFor<T>(entrants: readonly T[]): ByColor<T>[][] {
  // With an even number, the last entrant stays put and meets whoever would have had a bye.
  const size = entrants.length - 1 + (entrants.length % 2);
  return Array.from({ length: size }, (_, round) => {
    const pairs = [round % 2 === 0 ? [round, size] : [size, round]];
    for (let gap = 1; gap < size / 2; gap++) {
      const pair = [(round + gap) % size, (round - gap + size) % size];
      pairs.push(gap % 2 === 0 ? pair : pair.reverse());
    }
    return pairs.flatMap((pair) => {
      const [red, blue] = pair.map((index) => entrants[index]);
      return red === undefined || blue === undefined ? [] : [{ red, blue }];
    });
  });
}

/** By points, then by wins. */
function standingsOf(entrants: readonly Entrant[], pairings: readonly Pairing[]): Tournament['standings'] {
  const rows = entrants.map(({ name, withdrawn }) => {
    const row = { name, points: 0, wins: 0, losses: 0, draws: 0, withdrawn: withdrawn ? true : undefined };
    for (const { players, game, forfeit } of pairings) {
      const color = COLORS.find((side) => players[side] === name);
      const winner = forfeit ? opposite(forfeit) : game?.winner;
      if (!color || winner === undefined) continue;
      row.points += pointsFor(color, winner);
      if (winner === color) row.wins++;
      else if (winner === opposite(color)) row.losses++;
      else row.draws++;
    }
    return row;
  });
  return rows.sort((a, b) => b.points - a.points || b.wins - a.wins);
}
