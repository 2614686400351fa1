import { type ByColor, byColor, COLORS, opposite } from '../../base/color.js';
import { Failure, orFail } from '../../base/failure.js';
import { nameKey } from '../../base/name.js';
import { OK, type Result } from '../../base/result.js';
import { rulesetOf } from '../../games/catalog.js';
import type { Account } from '../db/accounts.js';
import { StorageFailure } from '../db/database.js';
import type { StoredGame } from '../db/games.js';
import type { Store } from '../db/store.js';
import type { Limits } from '../limits.js';
import { refuse } from '../protocol/refusals.js';
import type { ReportOf } from '../protocol/reports.js';
import type { GameSettings } from '../protocol/shapes.js';
import { describeFinish } from '../wording.js';
import type { Participant, User } from './client-session.js';
import { type LogEvent, resultEvent } from './event-log.js';
import { type GameRequest, GameRoom } from './game-room.js';
import { gameView } from './game-view.js';
import { HousePlayer } from './house-player.js';
import type { PresenceList } from './presence.js';
import { RefereedGame } from './refereed-game.js';

/** The games in progress, and which of them each user plays or watches. Players are keyed by account. */
export class GameRooms {
  private readonly byId = new Map<number, GameRoom>();
  /** A person stays here, connected or not, until the game is over. */
  private readonly byPlayer = new Map<number, GameRoom>();
  private readonly byWatcher = new Map<Participant, GameRoom>();
  /** The number of a game that ended while the player was away. */
  private readonly missed = new Map<number, number>();
  /** Kept until the player's next game, so that the two can still talk. */
  private readonly lastOpponents = new Map<number, Account>();

  constructor(
    private readonly store: Store,
    private readonly presence: PresenceList,
    private readonly house: readonly HousePlayer[],
    private readonly limits: Limits,
    private readonly logEvent: (event: LogEvent) => void,
  ) {
    for (const player of house) this.listHousePlayer(player);
  }

  housePlayer(name: string): HousePlayer | undefined {
    return this.house.find(({ login }) => nameKey(login.name) === nameKey(name));
  }

  /** Reopens the unfinished games. One that this version cannot replay is stopped, and logged. */
  restore(log: (text: string) => void): void {
    for (const game of this.store.games.unfinished()) {
      try {
        this.open(game, []);
      } catch (error) {
        if (!(error instanceof Failure) || error instanceof StorageFailure) throw error;
        log(`${error.message} It is stopped, with no result.`);
        this.store.games.stop(game, 'the server could not go on with it', 0);
      }
    }
    this.tick(performance.now());
    this.store.tournaments.finishCompleted();
  }

  start(players: ByColor<User | HousePlayer>, billing: GameSettings, pairing?: number): void {
    const accounts = byColor((color) => players[color].login);
    const users = Object.values(players).filter((player): player is User => !(player instanceof HousePlayer));
    for (const user of users) this.stopWatching(user);
    this.open(this.store.games.create(accounts, billing, pairing), users);
  }

  /** Sends a user who has just logged in to their game, or else to the lobby. */
  arrive(user: User): void {
    const { login } = user;
    this.byPlayer.get(login.id)?.tick(performance.now());
    // The tick may have ended their game, and so changed their ratings.
    login.ratings = this.store.ratings.of(login.id);
    const [room, missedId] = [this.byPlayer.get(login.id), this.missed.get(login.id)];
    const missed = missedId === undefined ? undefined : this.store.games.find(missedId);
    this.missed.delete(login.id);
    if (missed) user.send({ type: 'news', text: `While you were away, ${describeFinish(missed.fixture)}.` });
    if (room) room.join(user);
    else user.enter('lobby');
  }

  leave(user: User): void {
    this.stopWatching(user);
    this.byPlayer.get(user.login.id)?.leave(user);
  }

  handle(user: User, request: GameRequest): Result {
    const room = this.byPlayer.get(user.login.id);
    if (room) return room.handle(user, request);
    return request.type === 'chat' ? this.chatAfterGame(user, request.text) : refuse('game-over');
  }

  /** Gives up the game of a player who will not be back. */
  forfeit({ id }: Account): void {
    this.byPlayer.get(id)?.forfeit(id);
  }

  /** A game that is over is sent whole, to be replayed. */
  watch(user: User, id: number): Result {
    this.byId.get(id)?.tick(performance.now());
    const room = this.byId.get(id);
    if (!room) {
      const game = this.store.games.find(id);
      if (!game) return refuse('no-such-game', id);
      this.unwatch(user);
      user.send(gameView(game, user));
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
    for (const player of this.house) player.tick();
  }

  private chatAfterGame({ login }: User, text: string): Result {
    const last = this.lastOpponents.get(login.id);
    if (!last) return refuse('no-opponent');
    if (this.housePlayer(last.name)) return OK;
    const opponent = this.presence.userOf(last);
    if (!opponent || this.lastOpponents.get(last.id)?.id !== login.id) return refuse('opponent-gone');
    if (!opponent.features.includes('after-game-chat')) return refuse('no-after-game-chat');
    if (!opponent.login.ignored.has(login.id)) opponent.send({ type: 'chat', from: login.name, text });
    return OK;
  }

  private stopWatching(user: User): void {
    const room = this.byWatcher.get(user);
    this.byWatcher.delete(user);
    room?.leave(user);
  }

  /** The users join the game, and so does any house player who is in it. */
  private open(game: StoredGame, users: readonly User[]): void {
    const { id, tournament } = game.fixture;
    const ruleset = orFail(rulesetOf(game.billing), `Game ${id}`);
    const refereed = new RefereedGame(game, ruleset, this.store.games);
    const room = new GameRoom(refereed, this.limits, (everyone, tell) => this.close(game, everyone, tell));
    this.byId.set(id, room);
    const joining: Participant[] = [...users];
    for (const account of Object.values(game.accounts)) {
      const house = this.house.find(({ login }) => login.id === account);
      this.lastOpponents.delete(account);
      if (house) {
        joining.push(house.seatFor(room));
        this.listHousePlayer(house);
      } else {
        this.byPlayer.set(account, room);
      }
    }
    this.presence.updateGame(game.fixture);
    if (tournament !== undefined) this.presence.markStale('tournaments');
    room.join(...joining);
  }

  private close({ fixture, accounts }: StoredGame, everyone: readonly Participant[], tell: () => void): void {
    const { ratings, tournaments } = this.store;
    if (fixture.tournament !== undefined) {
      tournaments.finishCompleted();
      this.presence.markStale('tournaments');
    }
    tell();
    this.logEvent(resultEvent(fixture));

    this.byId.delete(fixture.id);
    for (const color of COLORS) {
      const [id, other] = [accounts[color], opposite(color)];
      const login = everyone.find((each) => each.login.id === id)?.login;
      if (login) login.ratings = ratings.of(id);
      else this.missed.set(id, fixture.id);
      this.byPlayer.delete(id);
      this.lastOpponents.set(id, { id: accounts[other], name: fixture.players[other].name });
    }
    this.presence.updateGame(fixture);
    this.presence.markStale('standings', 'history');
    for (const each of everyone) {
      this.byWatcher.delete(each);
      each.enter('lobby');
    }
    for (const player of this.house)
      if (everyone.some(({ login }) => login === player.login)) this.listHousePlayer(player);
  }

  private listHousePlayer({ login, games }: HousePlayer): void {
    this.presence.list(login, games < this.limits.gamesPerHousePlayer ? 'free' : 'playing');
  }
}
