import { byColor, COLORS, type Color, opposite } from '../../base/color.js';
import { counted } from '../../base/text.js';
import type { Report } from '../protocol/reports.js';
import type { RequestOf } from '../protocol/requests.js';
import type { GameStatus, Proposal } from '../protocol/shapes.js';
import type { State } from '../protocol/states.js';
import { broadcast, type Member } from './client-session.js';
import type { Contest } from './contest.js';
import { disclose, seatOf } from './game-view.js';
import type { Limits } from './limits.js';

export type TableRequest = RequestOf<'setup' | 'move' | 'chat' | 'offer' | 'concede' | 'claim'>;

/** The people at one game: who is there, what each may do, and what each is told. */
export class Table {
  private readonly seats: Partial<Record<Color, Member>> = {};
  private readonly watchers = new Set<Member>();
  private offer: GameStatus['offer'];
  /** When a player last came or went. The grace time runs from here. */
  private seatsChangedAt = performance.now();

  constructor(
    readonly contest: Contest,
    private readonly limits: Limits,
    /** The game is over, and these people have been told. */
    private readonly onEnd: (people: readonly Member[]) => void,
  ) {}

  /** Seats players, at the start or when they come back. */
  seat(...members: Member[]): void {
    for (const member of members) {
      const color = seatOf(this.contest.game, member.login.name);
      if (!color) continue;
      if (!this.seats[color]) this.seatsChangedAt = performance.now();
      this.seats[color] = member;
    }
    this.welcome(members);
  }

  watch(member: Member): string | undefined {
    if (this.watchers.size >= this.limits.watchersPerGame)
      return 'That game has all the watchers it can take.';
    this.watchers.add(member);
    member.enter('watching');
    this.welcome([member]);
    return undefined;
  }

  leave(member: Member): void {
    const color = this.colorOf(member);
    if (color) {
      delete this.seats[color];
      this.seatsChangedAt = performance.now();
    }
    if (color || this.watchers.delete(member)) this.publish(() => this.tellStatus(this.people));
  }

  /** Returns why not. */
  handle(member: Member, request: TableRequest): string | undefined {
    const color = this.colorOf(member);
    this.tick(performance.now());
    if (!color || this.contest.over) return 'The game is over.';
    switch (request.type) {
      case 'setup':
        return this.setUp(color, request);
      case 'move':
        return this.move(color, request);
      case 'chat':
        this.seats[opposite(color)]?.send(request);
        return this.seats[opposite(color)] ? undefined : 'Your opponent is away, and did not get that.';
      case 'offer':
        if (this.contest.begun) return this.propose(color, request.proposal);
        return request.proposal === 'stop' ? this.callOff(member) : 'The game has not begun.';
      case 'concede':
        if (!this.contest.begun) return this.callOff(member);
        this.contest.decide({ winner: opposite(color), reason: 'concede' });
        return this.publish();
      case 'claim':
        return this.claim(color);
    }
  }

  tick(now: number): void {
    const { contest } = this;
    contest.checkClock(now);
    const forsaken = !this.attended && now - this.seatsChangedAt >= this.limits.forsakenMs;
    if (forsaken) contest.stop('both players stayed away');
    if (contest.over) this.publish();
  }

  private setUp(color: Color, { pieces }: RequestOf<'setup'>): string | undefined {
    const refusal = this.contest.setUp(color, pieces);
    return refusal ?? this.publish(() => this.tellGame(this.people));
  }

  private move(color: Color, move: RequestOf<'move'>): string | undefined {
    const steps = this.contest.move(color, move, performance.now());
    if (!steps.ok) return steps.reason;
    return this.publish(() => {
      this.tell({ type: 'steps', steps: steps.value, clocks: this.contest.clocks(performance.now()) });
      // To move is to decline.
      if (this.offer?.by !== opposite(color)) return;
      this.offer = undefined;
      this.tellStatus(this.people);
    });
  }

  /** Makes an offer, or accepts the same one from the other side. */
  private propose(by: Color, proposal: Proposal): string | undefined {
    const { offer, contest } = this;
    if (offer?.proposal !== proposal) this.offer = { by, proposal };
    else if (offer.by === by) return 'Your offer still stands.';
    else if (proposal === 'draw') contest.decide({ winner: null, reason: 'draw', detail: 'both agreed' });
    else contest.stop('both agreed to stop');
    return this.publish(() => this.tellStatus(this.people));
  }

  /** Until play begins, either player may walk away. */
  private callOff({ login }: Member): undefined {
    this.contest.stop(`${login.name} called it off`);
    return this.publish();
  }

  private claim(winner: Color): string | undefined {
    const seconds = Math.ceil(this.graceLeftMs / 1000);
    if (seconds > 0) return `Your opponent has ${counted(seconds, 'more second')} to come back.`;
    this.contest.decide({ winner, reason: 'time', detail: 'away for too long' });
    return this.publish();
  }

  private welcome(newcomers: readonly Member[]): void {
    this.publish(() => {
      this.tellGame(newcomers);
      this.tellStatus(this.people.filter((member) => !newcomers.includes(member)));
    });
  }

  /** After any change: sets the clock and each player's state, and tells the news, or else the ending. */
  private publish(tellNews?: () => void): undefined {
    const { contest, people } = this;
    contest.runClock(this.attended, performance.now());
    if (contest.over) {
      this.offer = undefined;
      this.tellGame(people);
      this.onEnd(people);
    } else {
      for (const color of COLORS) this.seats[color]?.enter(this.stateOf(color));
      tellNews?.();
    }
  }

  private stateOf(color: Color): State {
    if (!this.seats[opposite(color)]) return 'deserted';
    if (!this.contest.game.setups[color]) return 'arranging';
    return this.contest.turn === color ? 'moving' : 'waiting';
  }

  private tell(report: Report): void {
    broadcast(this.people, report);
  }

  private tellGame(members: readonly Member[]): void {
    const { status } = this;
    for (const member of members) member.send(disclose(this.contest.game, member.login.name, status));
  }

  private tellStatus(members: readonly Member[]): void {
    broadcast(members, { type: 'status', status: this.status });
  }

  get status(): GameStatus {
    const away = COLORS.filter((color) => !this.seats[color]);
    return {
      ready: byColor((color) => this.contest.game.setups[color] !== undefined),
      clocks: this.contest.clocks(performance.now()),
      offer: this.offer,
      away,
      graceMs: away.length === 1 ? this.graceLeftMs : undefined,
      watchers: [...this.watchers].map(({ login }) => login.name),
    };
  }

  private get graceLeftMs(): number {
    return Math.max(0, Math.ceil(this.seatsChangedAt + this.limits.graceMs - performance.now()));
  }

  /** The clock stands still while both players are away, as they are after a restart. */
  private get attended(): boolean {
    return COLORS.some((color) => this.seats[color]);
  }

  private get people(): Member[] {
    return [...Object.values(this.seats), ...this.watchers];
  }

  private colorOf(member: Member): Color | undefined {
    return COLORS.find((color) => this.seats[color] === member);
  }
}
