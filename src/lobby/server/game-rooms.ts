import { type ByColor, byColor, COLORS } from '../../base/color.js';
import { Failure, orFail } from '../../base/failure.js';
import { rulesetOf } from '../../games/catalog.js';
import type { Archive } from '../db/archive.js';
import { StorageFailure } from '../db/database.js';
import type { StoredGame } from '../db/games.js';
import type { ReportOf } from '../protocol/reports.js';
import type { GameSettings, GameSummary } from '../protocol/shapes.js';
import { describeFinish } from '../wording.js';
import type { Member } from './client-session.js';
import { Contest } from './contest.js';
import { Table, type TableRequest } from './game-room.js';
import { disclose } from './game-view.js';
import type { Limits } from './limits.js';
import type { Attendance } from './presence.js';

/** The games in progress, and the way to and from them. */
export class Tables {
  private readonly byId = new Map<number, Table>();
  /** A player has a seat, present or not, until the game is over. */
  private readonly byPlayer = new Map<string, Table>();
  private readonly byWatcher = new Map<Member, Table>();
  /** By player: a game that ended while they were away. */
  private readonly missed = new Map<string, GameSummary>();

  constructor(
    private readonly archive: Archive,
    private readonly attendance: Attendance,
    private readonly limits: Limits,
  ) {}

  /** Lays out the unfinished games. One that this version cannot follow is stopped, and named. */
  restore(log: (text: string) => void): void {
    for (const game of this.archive.games.unfinished()) {
      try {
        this.lay(game);
      } catch (error) {
        if (!(error instanceof Failure) || error instanceof StorageFailure) throw error;
        log(`${error.message} It is stopped, with no result.`);
        const ending = {
          winner: null,
          reason: 'draw',
          detail: 'the server could not go on with it',
        } as const;
        this.archive.games.finish(game, ending, false, 0);
      }
    }
    this.tick(performance.now());
    this.archive.tournaments.closePlayedOut();
  }

  start(players: ByColor<Member>, billing: GameSettings, pairing?: number): void {
    const accounts = byColor((color) => players[color].login);
    const table = this.lay(this.archive.games.create(accounts, billing, pairing));
    for (const color of COLORS) this.stopWatching(players[color]);
    table.seat(players.red, players.blue);
  }

  /** Shows someone who has just logged in to their game, or else to the lobby. */
  place(member: Member): void {
    const { login } = member;
    this.byPlayer.get(login.name)?.tick(performance.now());
    // That may just have ended their game.
    login.rating = this.archive.accounts.rating(login);
    const [table, missed] = [this.byPlayer.get(login.name), this.missed.get(login.name)];
    this.missed.delete(login.name);
    if (missed) member.send({ type: 'news', text: `While you were away, ${describeFinish(missed)}.` });
    if (table) table.seat(member);
    else member.enter('lobby');
  }

  leave(member: Member): void {
    this.stopWatching(member);
    this.byPlayer.get(member.login.name)?.leave(member);
  }

  handle(member: Member, request: TableRequest): string | undefined {
    return this.byPlayer.get(member.login.name)?.handle(member, request);
  }

  /** A game that is over is sent whole, to be replayed. */
  watch(member: Member, id: number): string | undefined {
    this.byId.get(id)?.tick(performance.now());
    const table = this.byId.get(id);
    if (!table) {
      const game = this.archive.games.find(id);
      if (!game) return `There is no game ${id}.`;
      this.unwatch(member);
      member.send(disclose(game, member.login.name));
      return undefined;
    }
    this.stopWatching(member);
    const refusal = table.watch(member);
    if (refusal === undefined) this.byWatcher.set(member, table);
    else member.enter('lobby');
    return refusal;
  }

  unwatch(member: Member): undefined {
    this.stopWatching(member);
    member.enter('lobby');
  }

  /** Any game, as a stranger may see it. */
  exhibit(id: number): ReportOf<'game'> | undefined {
    const table = this.byId.get(id);
    const game = table?.contest.game ?? this.archive.games.find(id);
    return game && disclose(game, undefined, table?.status);
  }

  tick(now: number): void {
    for (const table of this.byId.values()) table.tick(now);
  }

  private stopWatching(member: Member): void {
    const table = this.byWatcher.get(member);
    this.byWatcher.delete(member);
    table?.leave(member);
  }

  private lay(game: StoredGame): Table {
    const { id, players, tournament } = game.fixture;
    const ruleset = orFail(rulesetOf(game.billing), `Game ${id}`);
    const contest = new Contest(game, ruleset, this.archive.games);
    const table = new Table(contest, this.limits, (people) => this.clear(game, people));
    this.byId.set(id, table);
    for (const color of COLORS) this.byPlayer.set(players[color].name, table);
    this.attendance.post(game.fixture);
    if (tournament !== undefined) this.attendance.outdate('tournaments');
    return table;
  }

  private clear({ fixture }: StoredGame, people: readonly Member[]): void {
    this.byId.delete(fixture.id);
    for (const color of COLORS) {
      const { name } = fixture.players[color];
      const login = this.attendance.find(name)?.login;
      if (login) login.rating = this.archive.accounts.rating(login);
      else this.missed.set(name, fixture);
      this.byPlayer.delete(name);
    }
    this.attendance.post(fixture);
    this.attendance.outdate('standings', 'history');
    if (fixture.tournament !== undefined) {
      this.archive.tournaments.closePlayedOut();
      this.attendance.outdate('tournaments');
    }
    for (const member of people) {
      this.byWatcher.delete(member);
      member.enter('lobby');
    }
  }
}
