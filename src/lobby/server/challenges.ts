import { randomInt } from 'node:crypto';
import { OK, type Result } from '../../base/result.js';
import type { Limits } from '../limits.js';
import { refuse } from '../protocol/refusals.js';
import type { ReportOf } from '../protocol/reports.js';
import type { Challenge } from '../protocol/shapes.js';
import { broadcast, type User } from './client-session.js';
import type { GameRooms } from './game-rooms.js';
import { activityIn, type PresenceList, personOf } from './presence.js';

type ChallengeDetails = Pick<Challenge, 'billing' | 'color' | 'tournament'> & { readonly pairing?: number };

interface Pending extends ChallengeDetails {
  readonly id: number;
  readonly from: User;
  readonly to: User;
}

/** Challenges that wait for an answer. A player's new challenge withdraws their earlier one. */
export class Challenges {
  private readonly pending = new Map<number, Pending>();
  private lastId = 0;

  constructor(
    private readonly presence: PresenceList,
    private readonly rooms: GameRooms,
    private readonly limits: Limits,
  ) {}

  issue(from: User, opponent: string, details: ChallengeDetails): Result {
    const to = this.presence.find(opponent);
    if (!to) return refuse('player-offline', opponent);
    if (to === from) return refuse('self-challenge');
    if (activityIn(to.state) === 'playing') return refuse('player-in-game', to.login.name);
    const others = this.where((each) => each.to === to && each.from !== from);
    if (others.length >= this.limits.challengesPerPlayer) return refuse('too-many-challenges', to.login.name);
    for (const earlier of this.where((each) => each.from === from)) this.end(earlier, 'withdrawn');

    const id = ++this.lastId;
    const { billing, color, tournament } = details;
    this.pending.set(id, { ...details, id, from, to });
    const challenge = { id, from: personOf(from), to: personOf(to), billing, color, tournament };
    broadcast([from, to], { type: 'challenge', challenge });
    return OK;
  }

  accept(user: User, id: number): Result {
    const challenge = this.pending.get(id);
    if (challenge?.to !== user) return refuse('no-such-challenge');
    const { from, to, color, billing, pairing } = challenge;
    const challengerIsRed = color ? color === 'red' : randomInt(2) === 0;
    this.end(challenge, 'accepted');
    this.rooms.start(challengerIsRed ? { red: from, blue: to } : { red: to, blue: from }, billing, pairing);
    return OK;
  }

  /** From the challenger, this withdraws it. */
  decline(user: User, id: number): Result {
    const challenge = this.pending.get(id);
    if (challenge?.to === user) this.end(challenge, 'declined');
    else if (challenge?.from === user) this.end(challenge, 'withdrawn');
    else return refuse('no-such-challenge');
    return OK;
  }

  /** For someone who has left, or has begun a game. */
  dropFor(user: User): void {
    for (const each of this.where(({ from, to }) => from === user || to === user)) this.end(each, 'lapsed');
  }

  private where(test: (challenge: Pending) => boolean): Pending[] {
    return [...this.pending.values()].filter(test);
  }

  private end({ id, from, to }: Pending, how: ReportOf<'challenge-ended'>['how']): void {
    this.pending.delete(id);
    broadcast([from, to], { type: 'challenge-ended', challenge: id, how });
  }
}
