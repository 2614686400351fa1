import { nameKey } from '../../base/name.js';
import type { Account } from '../db/accounts.js';
import type { Report } from '../protocol/reports.js';
import {
  FIRST_RATING,
  type GameSummary,
  MAIN_GAME,
  makeMessage,
  type OpenChallenge,
  type Person,
  type Presence,
  type Topic,
} from '../protocol/shapes.js';
import { broadcast, type Login, type State, type User } from './client-session.js';

/**
 * With this many players, the lobby is too long to make anew for each who enters it. Those who enter between
 * two batches of changes share one copy, and the next batch brings it up to date.
 */
const SHARED_FROM_PLAYERS = 200;

export function personOf({ name, ratings, computer }: Login, game = MAIN_GAME): Person {
  return { name, rating: ratings[game] ?? FIRST_RATING, computer };
}

export function activityIn(state: State): Presence['activity'] {
  if (state === 'lobby') return 'free';
  return state === 'watching' ? 'watching' : 'playing';
}

/**
 * Who is online and what is being played. A client gets all of it on entering the lobby, and then the
 * changes in batches for as long as it stays there. Players in a game get neither, so a busy lobby
 * does not slow their moves.
 */
export class PresenceList {
  private readonly byName = new Map<string, User>();
  /** Those who are not playing. */
  private readonly idle = new Set<User>();
  /** Everyone as the lobby lists them, house players included. By name. */
  private readonly players = new Map<string, Presence>();
  private readonly games = new Map<number, GameSummary>();
  private readonly changed = { names: new Set<string>(), games: new Set<number>(), topics: new Set<Topic>() };
  private snapshot: Buffer | undefined;

  find(name: string): User | undefined {
    return this.byName.get(nameKey(name));
  }

  /** Compares the id too, since someone else may have taken a removed player's name. */
  userOf({ id, name }: Account): User | undefined {
    const user = this.find(name);
    return user?.login.id === id ? user : undefined;
  }

  get users(): User[] {
    return [...this.byName.values()];
  }

  get liveGames(): GameSummary[] {
    return [...this.games.values()];
  }

  /** Called after each change of a user's state. */
  update(user: User, previous: State): void {
    const { state, login } = user;
    const key = nameKey(login.name);
    if (activityIn(state) === 'playing') this.idle.delete(user);
    else this.idle.add(user);
    if (previous === 'authenticating') this.byName.set(key, user);
    // After a second login the name belongs to the new session, so the old one closing must not remove it.
    if (this.byName.get(key) !== user) return;
    if (state === 'closed') {
      this.byName.delete(key);
      this.players.delete(login.name);
      this.changed.names.add(login.name);
    } else if (previous === 'authenticating' || activityIn(state) !== activityIn(previous)) {
      const stays = previous !== 'authenticating' && this.idle.has(user);
      this.list(login, activityIn(state), stays ? this.players.get(login.name)?.open : undefined);
    }
    if (state === 'lobby') user.write(this.lobbyMessage());
  }

  /** Adds or replaces a player's row. */
  list(login: Login, activity: Presence['activity'], open?: OpenChallenge): void {
    const { [MAIN_GAME]: _, ...others } = login.ratings;
    const ratings = Object.keys(others).length > 0 ? others : undefined;
    this.players.set(login.name, { ...personOf(login), activity, ratings, open });
    this.changed.names.add(login.name);
  }

  /** Shows a user's open challenge, or that they have none. */
  showOpen(user: User, open: OpenChallenge | undefined): void {
    if (this.find(user.login.name) === user) this.list(user.login, activityIn(user.state), open);
  }

  /** Lists a game, or removes it once it has an outcome. */
  updateGame(game: GameSummary): void {
    if (game.outcome) this.games.delete(game.id);
    else this.games.set(game.id, game);
    this.changed.games.add(game.id);
  }

  markStale(...topics: Topic[]): void {
    for (const topic of topics) this.changed.topics.add(topic);
  }

  /** Sends to those who are not playing, and do not ignore the speaker. */
  tellLobby(speaker: Login, report: Report): void {
    const audience = [...this.idle].filter(({ login }) => !login.ignored.has(speaker.id));
    broadcast(audience, report);
  }

  flush(): void {
    const { names, games, topics } = this.changed;
    if (names.size + games.size + topics.size === 0) return;
    const audience = [...this.idle].filter(({ state }) => state === 'lobby');
    broadcast(audience, {
      type: 'changes',
      players: [...names].flatMap((name) => this.players.get(name) ?? []),
      left: [...names].filter((name) => !this.players.has(name)),
      games: [...games].flatMap((id) => this.games.get(id) ?? []),
      ended: [...games].filter((id) => !this.games.has(id)),
      stale: [...topics],
    });
    for (const set of [names, games, topics]) set.clear();
    this.snapshot = undefined;
  }

  private lobbyMessage(): Buffer {
    if (this.snapshot && this.players.size >= SHARED_FROM_PLAYERS) return this.snapshot;
    const report: Report = { type: 'lobby', players: [...this.players.values()], games: this.liveGames };
    this.snapshot = makeMessage(report);
    return this.snapshot;
  }
}
