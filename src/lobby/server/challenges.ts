import { randomInt } from 'node:crypto';
import type { ReportOf } from '../protocol/reports.js';
import type { Challenge } from '../protocol/shapes.js';
import { broadcast, type Member } from './client-session.js';
import type { Tables } from './game-rooms.js';
import type { Limits } from './limits.js';
import { type Attendance, activityIn, personOf } from './presence.js';

const GONE = 'That challenge no longer stands.';

type Stakes = Pick<Challenge, 'billing' | 'color' | 'tournament'> & { readonly pairing?: number };

interface Pending extends Stakes {
  readonly id: number;
  readonly from: Member;
  readonly to: Member;
}

/** Challenges that wait for an answer. Each player has at most one out. Methods return why not. */
export class Challenges {
  private readonly pending = new Map<number, Pending>();
  private lastId = 0;

  constructor(
    private readonly attendance: Attendance,
    private readonly tables: Tables,
    private readonly limits: Limits,
  ) {}

  issue(from: Member, opponent: string, stakes: Stakes): string | undefined {
    const to = this.attendance.find(opponent);
    if (!to) return `${opponent} is not here.`;
    if (to === from) return 'You cannot challenge yourself.';
    if (activityIn(to.state) === 'playing') return `${to.login.name} is playing.`;
    const rivals = this.where((each) => each.to === to && each.from !== from);
    if (rivals.length >= this.limits.challengesPerPlayer) return `${to.login.name} has too many challenges.`;
    for (const earlier of this.where((each) => each.from === from)) this.end(earlier, 'withdrawn');

    const id = ++this.lastId;
    const { billing, color, tournament } = stakes;
    this.pending.set(id, { ...stakes, id, from, to });
    const challenge = { id, from: personOf(from), to: personOf(to), billing, color, tournament };
    broadcast([from, to], { type: 'challenge', challenge });
    return undefined;
  }

  accept(member: Member, id: number): string | undefined {
    const challenge = this.pending.get(id);
    if (challenge?.to !== member) return GONE;
    const { from, to, color, billing, pairing } = challenge;
    const challengerIsRed = color ? color === 'red' : randomInt(2) === 0;
    this.end(challenge, 'accepted');
    this.tables.start(challengerIsRed ? { red: from, blue: to } : { red: to, blue: from }, billing, pairing);
    return undefined;
  }

  /** Either side may say no. */
  decline(member: Member, id: number): string | undefined {
    const challenge = this.pending.get(id);
    if (challenge?.to === member) this.end(challenge, 'declined');
    else if (challenge?.from === member) this.end(challenge, 'withdrawn');
    else return GONE;
    return undefined;
  }

  /** For someone who has left, or has begun a game. */
  dropFor(member: Member): void {
    for (const each of this.where(({ from, to }) => from === member || to === member))
      this.end(each, 'lapsed');
  }

  private where(test: (challenge: Pending) => boolean): Pending[] {
    return [...this.pending.values()].filter(test);
  }

  private end({ id, from, to }: Pending, how: ReportOf<'challenge-ended'>['how']): void {
    this.pending.delete(id);
    broadcast([from, to], { type: 'challenge-ended', challenge: id, how });
  }
}
