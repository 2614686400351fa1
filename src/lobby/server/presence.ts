import type { Report } from '../protocol/reports.js';
import { type GameSummary, nameKey, type Person, type Presence, type Topic } from '../protocol/shapes.js';
import { broadcast, type State, type User } from './client-session.js';

export function personOf({ login }: User): Person {
  return { name: login.name, rating: login.rating };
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
  private readonly games = new Map<number, GameSummary>();
  private readonly changed = { names: new Set<string>(), games: new Set<number>(), topics: new Set<Topic>() };

  find(name: string): User | undefined {
    return this.byName.get(nameKey(name));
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
    if (previous === 'authenticating') this.byName.set(nameKey(login.name), user);
    // After a second login the name belongs to the new session, and must outlive the old one.
    if (state === 'closed' && this.find(login.name) === user) this.byName.delete(nameKey(login.name));
    const cameOrWent = previous === 'authenticating' || state === 'closed';
    if (cameOrWent || activityIn(state) !== activityIn(previous)) this.changed.names.add(login.name);
    if (state === 'lobby') {
      user.send({ type: 'lobby', players: this.users.map(presenceOf), games: this.liveGames });
    }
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

  /** To all who are not playing. */
  tellLobby(report: Report): void {
    broadcast(
      this.users.filter(({ state }) => activityIn(state) !== 'playing'),
      report,
    );
  }

  flush(): void {
    const { names, games, topics } = this.changed;
    if (names.size + games.size + topics.size === 0) return;
    const audience = this.users.filter(({ state }) => state === 'lobby');
    broadcast(audience, {
      type: 'changes',
      players: [...names].flatMap((name) => this.find(name) ?? []).map(presenceOf),
      left: [...names].filter((name) => !this.find(name)),
      games: [...games].flatMap((id) => this.games.get(id) ?? []),
      ended: [...games].filter((id) => !this.games.has(id)),
      stale: [...topics],
    });
    for (const set of [names, games, topics]) set.clear();
  }
}

function presenceOf(user: User): Presence {
  return { ...personOf(user), activity: activityIn(user.state) };
}
