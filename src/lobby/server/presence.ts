import type { Report } from '../protocol/reports.js';
import { type GameSummary, nameKey, type Person, type Presence, type Topic } from '../protocol/shapes.js';
import type { State } from '../protocol/states.js';
import { broadcast, type Member } from './client-session.js';

export function personOf({ login }: Member): Person {
  return { name: login.name, rating: login.rating };
}

export function activityIn(state: State): Presence['activity'] {
  if (state === 'lobby') return 'free';
  return state === 'watching' ? 'watching' : 'playing';
}

/**
 * Who is here and what is being played. A client gets all of it on entering the lobby, and then the
 * changes in batches for as long as it stays there. So a busy lobby costs a game in progress nothing.
 */
export class Attendance {
  private readonly members = new Map<string, Member>();
  private readonly games = new Map<number, GameSummary>();
  private readonly changed = { names: new Set<string>(), games: new Set<number>(), topics: new Set<Topic>() };

  find(name: string): Member | undefined {
    return this.members.get(nameKey(name));
  }

  get everyone(): Member[] {
    return [...this.members.values()];
  }

  get fixtures(): GameSummary[] {
    return [...this.games.values()];
  }

  /** Takes note of a member's new state. */
  follow(member: Member, previous: State): void {
    const { state, login } = member;
    if (previous === 'checking') this.members.set(nameKey(login.name), member);
    // After a second login, the name is no longer the first one's to take away.
    if (state === 'closed' && this.find(login.name) === member) this.members.delete(nameKey(login.name));
    const cameOrWent = previous === 'checking' || state === 'closed';
    if (cameOrWent || activityIn(state) !== activityIn(previous)) this.changed.names.add(login.name);
    if (state === 'lobby') {
      member.send({ type: 'lobby', players: this.everyone.map(presenceOf), games: this.fixtures });
    }
  }

  /** Lists a game, or with its outcome, takes it off the list. */
  post(fixture: GameSummary): void {
    if (fixture.outcome) this.games.delete(fixture.id);
    else this.games.set(fixture.id, fixture);
    this.changed.games.add(fixture.id);
  }

  outdate(...topics: Topic[]): void {
    for (const topic of topics) this.changed.topics.add(topic);
  }

  /** To all who are not playing. */
  tell(report: Report): void {
    broadcast(
      this.everyone.filter(({ state }) => activityIn(state) !== 'playing'),
      report,
    );
  }

  flush(): void {
    const { names, games, topics } = this.changed;
    if (names.size + games.size + topics.size === 0) return;
    const audience = this.everyone.filter(({ state }) => state === 'lobby');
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

function presenceOf(member: Member): Presence {
  return { ...personOf(member), activity: activityIn(member.state) };
}
