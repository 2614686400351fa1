import type { ByColor } from '../../base/color.js';
import type { RequestOf } from '../protocol/requests.js';
import type { GameSettings, Outcome, Pairing, Tournament, TournamentSummary } from '../protocol/shapes.js';
import type { Account } from './accounts.js';
import type { Database } from './database.js';
import { roundsFor, standingsOf } from './round-robin.js';

const MAX_ENTRANTS = 20;
const TOURNAMENTS_PER_ORGANISER = 3;
const TOURNAMENT_ROWS = 100;

const HEADINGS = `
  SELECT t.id, t.name, a.name AS organiser, stage, (SELECT count(*) FROM entrants WHERE tournament = t.id) AS entrants
  FROM tournaments t JOIN accounts a ON a.id = organiser`;

/** A game that was stopped leaves its pairing to be played again. */
const ITS_GAME = "games g ON g.pairing = p.id AND (outcome IS NULL OR outcome ->> 'counted')";

interface PairingRow extends ByColor<string> {
  readonly id: number;
  readonly round: number;
  readonly game: number | null;
  readonly outcome: string | null;
}

/** Round-robin tournaments. Results are read from the games, so there is no second copy to go wrong. */
export class Tournaments {
  constructor(private readonly db: Database) {}

  list(): TournamentSummary[] {
    return this.db.all(`${HEADINGS} ORDER BY stage = 'finished', t.id DESC LIMIT ${TOURNAMENT_ROWS}`);
  }

  find(id: number): Tournament | undefined {
    const heading = this.db.one<TournamentSummary>(`${HEADINGS} WHERE t.id = ?`, id);
    const terms = this.db.one<{ billing: string }>('SELECT billing FROM tournaments WHERE id = ?', id);
    if (!heading || !terms) return undefined;
    const pairings = this.pairings(id);
    const names = this.entrants(id).map(({ name }) => name);
    return {
      ...heading,
      billing: JSON.parse(terms.billing),
      pairings,
      standings: standingsOf(names, pairings),
    };
  }

  /** The organiser is its first entrant. Returns why not. */
  organise(organiser: Account, name: string, billing: GameSettings): string | undefined {
    const open = "SELECT id FROM tournaments WHERE organiser = ? AND stage != 'finished'";
    if (this.db.all(open, organiser.id).length >= TOURNAMENTS_PER_ORGANISER) {
      return `You are running ${TOURNAMENTS_PER_ORGANISER} tournaments. Close one first.`;
    }
    this.db.transaction(() => {
      const insertion = "INSERT INTO tournaments (name, organiser, billing, stage) VALUES (?, ?, ?, 'open')";
      const { id } = this.db.run(insertion, name, organiser.id, JSON.stringify(billing));
      this.enter(id, organiser);
    });
    return undefined;
  }

  /** Returns why not. */
  manage(
    account: Account,
    tournament: Tournament,
    action: RequestOf<'manage'>['action'],
  ): string | undefined {
    const { id, stage, organiser, entrants } = tournament;
    if (stage === 'finished') return 'That tournament is over.';
    if (stage === 'running' && action !== 'close') return 'That tournament has begun.';
    if ((action === 'start' || action === 'close') && organiser !== account.name) {
      return `Only ${organiser} can ${action} it.`;
    }
    switch (action) {
      case 'join':
        if (entrants >= MAX_ENTRANTS) return `It is full, with ${MAX_ENTRANTS} players.`;
        this.enter(id, account);
        break;
      case 'leave':
        this.db.run('DELETE FROM entrants WHERE tournament = ? AND account = ?', id, account.id);
        break;
      case 'start':
        if (entrants < 2) return 'A tournament needs two players or more.';
        this.db.transaction(() => this.start(id));
        break;
      case 'close':
        if (stage === 'open') this.db.run('DELETE FROM tournaments WHERE id = ?', id);
        else this.db.run("UPDATE tournaments SET stage = 'finished' WHERE id = ?", id);
        break;
    }
    return undefined;
  }

  /** Finishes each tournament whose last game has been played. */
  closePlayedOut(): void {
    this.db.run(
      `UPDATE tournaments SET stage = 'finished' WHERE stage = 'running' AND NOT EXISTS (
       SELECT 1 FROM pairings p LEFT JOIN ${ITS_GAME} WHERE p.tournament = tournaments.id AND outcome IS NULL)`,
    );
  }

  private enter(id: number, account: Account): void {
    this.db.run('INSERT OR IGNORE INTO entrants VALUES (?, ?)', id, account.id);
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

  private entrants(id: number): Account[] {
    return this.db.all(
      'SELECT id, name FROM entrants e JOIN accounts ON id = account WHERE tournament = ? ORDER BY e.rowid',
      id,
    );
  }

  private pairings(id: number): Pairing[] {
    const rows = this.db.all<PairingRow>(
      `SELECT p.id, round, r.name AS red, b.name AS blue, g.id AS game, outcome
       FROM pairings p JOIN accounts r ON r.id = p.red JOIN accounts b ON b.id = p.blue LEFT JOIN ${ITS_GAME}
       WHERE tournament = ? ORDER BY p.id`,
      id,
    );
    return rows.map(({ id, round, red, blue, game, outcome }) => {
      const winner = outcome === null ? undefined : (JSON.parse(outcome) as Outcome).ending.winner;
      return { id, round, players: { red, blue }, game: game === null ? undefined : { id: game, winner } };
    });
  }
}
