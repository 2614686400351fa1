import { type ByColor, byColor, COLORS } from '../../base/color.js';
import { Failure, orFail } from '../../base/failure.js';
import { OK, type Result } from '../../base/result.js';
import { rulesetOf } from '../../games/catalog.js';
import { StorageFailure } from '../db/database.js';
import type { StoredGame } from '../db/games.js';
import type { Store } from '../db/store.js';
import type { Limits } from '../limits.js';
import { refuse } from '../protocol/refusals.js';
import type { ReportOf } from '../protocol/reports.js';
import type { GameSettings, GameSummary } from '../protocol/shapes.js';
import { describeFinish } from '../wording.js';
import type { User } from './client-session.js';
import { type GameRequest, GameRoom, gameView } from './game-room.js';
import type { PresenceList } from './presence.js';
import { RefereedGame } from './refereed-game.js';

/** The games in progress, and which of them each user plays or watches. */
export class GameRooms {
  private readonly byId = new Map<number, GameRoom>();
  /** By name. A player stays here, connected or not, until the game is over. */
  private readonly byPlayer = new Map<string, GameRoom>();
  private readonly byWatcher = new Map<User, GameRoom>();
  /** By player: a game that ended while they were away. */
  private readonly missed = new Map<string, GameSummary>();

  constructor(
    private readonly store: Store,
    private readonly presence: PresenceList,
    private readonly limits: Limits,
  ) {}

  /** Reopens the unfinished games. One that this version cannot replay is stopped, and logged. */
  restore(log: (text: string) => void): void {
    for (const game of this.store.games.unfinished()) {
      try {
        this.open(game);
      } catch (error) {
        if (!(error instanceof Failure) || error instanceof StorageFailure) throw error;
        log(`${error.message} It is stopped, with no result.`);
        this.store.games.stop(game, 'the server could not go on with it', 0);
      }
    }
    this.tick(performance.now());
    this.store.tournaments.finishCompleted();
  }

  start(players: ByColor<User>, billing: GameSettings, pairing?: number): void {
    const accounts = byColor((color) => players[color].login);
    const room = this.open(this.store.games.create(accounts, billing, pairing));
    for (const color of COLORS) this.stopWatching(players[color]);
    room.join(players.red, players.blue);
  }

  /** Sends a user who has just logged in to their game, or else to the lobby. */
  arrive(user: User): void {
    const { login } = user;
    this.byPlayer.get(login.name)?.tick(performance.now());
    // That may just have ended their game.
    login.rating = this.store.accounts.rating(login);
    const [room, missed] = [this.byPlayer.get(login.name), this.missed.get(login.name)];
    this.missed.delete(login.name);
    if (missed) user.send({ type: 'news', text: `While you were away, ${describeFinish(missed)}.` });
    if (room) room.join(user);
    else user.enter('lobby');
  }

  leave(user: User): void {
    this.stopWatching(user);
    this.byPlayer.get(user.login.name)?.leave(user);
  }

  handle(user: User, request: GameRequest): Result {
    return this.byPlayer.get(user.login.name)?.handle(user, request) ?? refuse('game-over');
  }

  /** A game that is over is sent whole, to be replayed. */
  watch(user: User, id: number): Result {
    this.byId.get(id)?.tick(performance.now());
    const room = this.byId.get(id);
    if (!room) {
      const game = this.store.games.find(id);
      if (!game) return refuse('no-such-game', id);
      this.unwatch(user);
      user.send(gameView(game, user.login.name));
      return OK;
    }
    this.stopWatching(user);
    const joined = room.watch(user);
    if (joined.ok) this.byWatcher.set(user, room);
    else user.enter('lobby');
    return joined;
  }

  unwatch(user: User): Result {
    this.stopWatching(user);
    user.enter('lobby');
    return OK;
  }

  /** Any game, as someone who is not playing it may see it. */
  publicView(id: number): ReportOf<'game'> | undefined {
    const room = this.byId.get(id);
    const game = room?.game.stored ?? this.store.games.find(id);
    return game && gameView(game, undefined, room?.status);
  }

  tick(now: number): void {
    for (const room of this.byId.values()) room.tick(now);
  }

  private stopWatching(user: User): void {
    const room = this.byWatcher.get(user);
    this.byWatcher.delete(user);
    room?.leave(user);
  }

  private open(game: StoredGame): GameRoom {
    const { id, players, tournament } = game.fixture;
    const ruleset = orFail(rulesetOf(game.billing), `Game ${id}`);
    const refereed = new RefereedGame(game, ruleset, this.store.games);
    const room = new GameRoom(refereed, this.limits, (users) => this.close(game, users));
    this.byId.set(id, room);
    for (const color of COLORS) this.byPlayer.set(players[color].name, room);
    this.presence.updateGame(game.fixture);
    if (tournament !== undefined) this.presence.markStale('tournaments');
    return room;
  }

  private close({ fixture }: StoredGame, users: readonly User[]): void {
    this.byId.delete(fixture.id);
    for (const color of COLORS) {
      const { name } = fixture.players[color];
      const login = this.presence.find(name)?.login;
      if (login) login.rating = this.store.accounts.rating(login);
      else this.missed.set(name, fixture);
      this.byPlayer.delete(name);
    }
    this.presence.updateGame(fixture);
    this.presence.markStale('standings', 'history');
    if (fixture.tournament !== undefined) {
      this.store.tournaments.finishCompleted();
      this.presence.markStale('tournaments');
    }
    for (const user of users) {
      this.byWatcher.delete(user);
      user.enter('lobby');
    }
  }
}
