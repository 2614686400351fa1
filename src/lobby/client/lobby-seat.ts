import { byColor, type Color, opposite } from '../../base/color.js';
import { Listeners } from '../../base/listeners.js';
import { nameOf } from '../../base/name.js';
import { OK, ok, type Result } from '../../base/result.js';
import type { Proposal } from '../../game-log/entry.js';
import { reasonOf, type Setup } from '../../games/game.js';
import type { Move } from '../../games/grid.js';
import type { Notice, Phase } from '../../match/match.js';
import { DECLINING, refuse } from '../../match/wording.js';
import type { Abilities, Attendance, Seat, SeatCommand, SeatListener, SeatState } from '../../seats/seat.js';
import { checkTakebacks } from '../protocol/refusals.js';
import type { Report, ReportOf } from '../protocol/reports.js';
import type { RequestOf } from '../protocol/requests.js';
import type { LobbyClient } from './client.js';
import { FollowedGame } from './followed-game.js';

/** What a seat needs of a connection. A house player has this much without one. */
export type SeatClient = Pick<LobbyClient, 'status' | 'features' | 'send' | 'listen'>;

/** Follows one game on a server, through any break in the connection, and reports who comes and goes. */
export class Spectator {
  readonly game: FollowedGame;
  private readonly listeners = new Listeners<SeatListener>();
  readonly close: () => void;

  constructor(
    protected readonly client: SeatClient,
    first: ReportOf<'game'>,
  ) {
    this.game = new FollowedGame(first);
    this.close = client.listen({ report: (report) => this.receive(report), status: () => this.changed() });
  }

  get log(): Seat['log'] {
    return this.game.log;
  }

  get attendance(): Attendance {
    const { game } = this;
    const { fixture, status, seat } = game.latest;
    const live = !fixture.outcome;
    const claimInMs = seat && live ? game.graceMs : undefined;
    return {
      players: byColor((color) => ({
        name: fixture.players[color].name,
        rating: fixture.players[color].rating,
        msLeft: (status.ready[color] ? undefined : game.setupMs) ?? game.msLeft(color),
        away: live && status.away.includes(color),
      })),
      watchers: status.watchers,
      claimInMs,
      countdowns: live ? [game.setupMs, game.runningMs, claimInMs].filter((ms) => ms !== undefined) : [],
    };
  }

  listen(listener: SeatListener): () => void {
    return this.listeners.add(listener);
  }

  protected receive(report: Report): void {
    const before = this.game.latest;
    const { fixture } = before;
    // After a reconnection, a watcher is put in the lobby, and so is a player whose game has ended. Ask for the game.
    if (report.type === 'lobby' && !fixture.outcome) this.client.send({ type: 'watch', game: fixture.id });
    if (!this.game.apply(report)) return;
    for (const text of comingsAndGoings(before, this.game.latest)) this.notify({ type: 'info', text });
    this.changed();
  }

  protected notify(notice: Notice): void {
    this.listeners.tell((listener) => listener.notice?.(notice));
  }

  protected changed(): void {
    this.listeners.tell((listener) => listener.change?.());
  }
}

/** A seat in a game that a lobby server referees. */
export class LobbySeat extends Spectator implements Seat {
  /** How many requests have been sent again after a break. */
  resent = 0;
  /** Not yet acknowledged. It is sent again after a break in the connection. */
  private pending: RequestOf<'setup' | 'move'> | undefined;
  /** The connection that `pending` went out on is gone. */
  private unsent = false;
  /** The opponent's offer that we have accepted or declined, and that the server's status still shows. */
  private answered: Proposal | undefined;
  private snapshot: SeatState | undefined;

  get you(): Color {
    return this.game.latest.seat ?? 'red';
  }

  get state(): SeatState {
    this.snapshot ??= this.describe();
    return this.snapshot;
  }

  get abilities(): Abilities {
    const { players, claimInMs } = this.attendance;
    const present = `${players[opposite(this.you)].name} is still here.`;
    return {
      draws: {},
      takebacks: { unavailable: reasonOf(this.checkTakebacks()) },
      stop: {},
      claim: { unavailable: claimInMs === undefined ? present : undefined },
    };
  }

  command(command: SeatCommand): Result {
    switch (command.type) {
      case 'ready':
        return this.setUp(command.setup);
      case 'move':
        return this.move(command.move);
      case 'chat':
        return this.client.send({ type: 'chat', text: command.text });
      case 'concede':
      case 'claim':
        return this.send({ type: command.type });
      case 'draw':
      case 'stop':
        return this.propose(command.type, { type: 'offer', proposal: command.type });
      case 'takeback':
        return this.takeBack();
      case 'decline':
        return this.decline();
      default:
        return refuse('unsupported', 'That cannot be done in a game in the lobby.');
    }
  }

  protected override receive(report: Report): void {
    const live = !this.game.latest.fixture.outcome;
    // A whole game comes after a reconnection, in which our answer to an offer may have been lost.
    if (report.type === 'game') this.answered = undefined;
    super.receive(report);
    if (report.type === 'chat') this.notify({ type: 'chat', text: report.text });
    if (!live) return;
    if (report.type === 'game' && this.pending && this.unsent && this.client.send(this.pending).ok) {
      this.unsent = false;
      this.resent++;
    }
    if (report.type === 'refused') {
      if (report.request === this.pending?.type) this.pending = undefined;
      this.notify({ type: 'warning', text: report.reason });
      this.changed();
    }
  }

  protected override changed(): void {
    const { pending, game } = this;
    const done =
      pending?.type === 'move' ? game.referee?.plies !== pending.ply : game.latest.setups[this.you];
    if (done || game.latest.fixture.outcome) this.pending = undefined;
    if (this.client.status.type !== 'online') this.unsent = true;
    if (game.offer?.by !== opposite(this.you) || game.offer.proposal !== this.answered)
      this.answered = undefined;
    this.snapshot = undefined;
    super.changed();
  }

  private get theirOffer(): SeatState['offer'] {
    const { offer } = this.game;
    return offer?.by === opposite(this.you) && offer.proposal !== this.answered ? offer : undefined;
  }

  private propose(proposal: Proposal, request: RequestOf<'offer' | 'takeback'>): Result {
    const sent = this.send(request);
    return sent.ok && proposal === this.theirOffer?.proposal ? this.markAnswered(proposal) : sent;
  }

  private checkTakebacks(): Result {
    if (this.client.features.includes('takebacks')) return checkTakebacks(this.game.latest.fixture);
    return refuse('unsupported', 'This server is too old for takebacks.');
  }

  private takeBack(): Result {
    const { log } = this.game;
    const allowed = this.checkTakebacks();
    if (!allowed.ok) return allowed;
    if (this.pending) return refuse('blocked', 'Your move is on its way.');
    const asked = this.theirOffer?.plies;
    const plies = asked ? ok(asked) : log.pliesToTakeBack(this.you);
    if (!plies.ok) return plies;
    return this.propose('takeback', { type: 'takeback', at: log.steps.length, plies: plies.value });
  }

  private decline(): Result {
    const proposal = this.theirOffer?.proposal;
    if (!proposal) return refuse('blocked', 'There is no offer to decline.');
    const text = DECLINING[proposal];
    const sent = this.client.send({ type: 'chat', text });
    if (!sent.ok) return sent;
    // A server without this request lets the offer lapse with our next move.
    if (this.client.features.includes('declines')) this.client.send({ type: 'decline-offer' });
    this.notify({ type: 'said', text });
    return this.markAnswered(proposal);
  }

  private markAnswered(proposal: Proposal): Result {
    this.answered = proposal;
    this.changed();
    return OK;
  }

  private send(request: RequestOf<'offer' | 'takeback' | 'concede' | 'claim'>): Result {
    return this.state.ending ? refuse('game-over') : this.client.send(request);
  }

  private setUp(setup: Setup): Result {
    if (this.state.phase !== 'setup') return refuse('already-ready');
    if (setup.saved) return refuse('bad-setup', 'A game in the lobby cannot start from a saved board.');
    const fault = this.game.ruleset.checkSetup(this.you, setup);
    return fault === undefined
      ? this.submit({ type: 'setup', pieces: setup.pieces })
      : refuse('bad-setup', fault);
  }

  private move(move: Move): Result {
    const { referee } = this.game;
    if (this.state.ending) return refuse('game-over');
    if (!referee) return refuse('not-begun');
    if (this.pending) return refuse('blocked', 'Your move is on its way.');
    if (!this.state.mayMove) return refuse('not-your-turn', nameOf(this.state, opposite(this.you)));
    const step = referee.stepFor(move);
    return step.ok ? this.submit({ type: 'move', ply: referee.plies, from: move.from, to: move.to }) : step;
  }

  /** Succeeds even while there is no connection, because the request is kept until there is one. */
  private submit(request: RequestOf<'setup' | 'move'>): Result {
    this.pending = request;
    this.unsent = !this.client.send(request).ok;
    this.changed();
    return OK;
  }

  private describe(): SeatState {
    const { you: color, pending, game } = this;
    const { referee, ruleset, latest, ending } = game;
    const { ready } = latest.status;
    const pieces = pending?.type === 'setup' ? pending.pieces : latest.setups[color];
    const before: Phase = pieces ? 'ready' : 'setup';
    const over = ending !== undefined;
    return {
      color,
      names: byColor((side) => latest.fixture.players[side].name),
      phase: over ? 'over' : referee ? 'play' : before,
      ruleset,
      setup: pieces && { pieces },
      view: game.view(color),
      opponentReady: ready[opposite(color)],
      clock: latest.billing.clock,
      mayMove: !over && !pending && referee?.actor === color,
      offer: this.answered ? undefined : game.offer,
      ending,
      revealed: { red: over, blue: over },
      standing: over ? 'verified' : undefined,
      settled: over,
      position: game.log.position,
    };
  }
}

function comingsAndGoings({ status: before }: ReportOf<'game'>, after: ReportOf<'game'>): string[] {
  const { status, fixture } = after;
  if (fixture.outcome || status === before) return [];
  const added = <T>(now: T[], then: T[]): T[] => now.filter((each) => !then.includes(each));
  return [
    ...added(status.away, before.away).map((color) => `${fixture.players[color].name} is disconnected.`),
    ...added(before.away, status.away).map((color) => `${fixture.players[color].name} is back.`),
    ...added(status.watchers, before.watchers).map((name) => `${name} is watching.`),
    ...added(before.watchers, status.watchers).map((name) => `${name} stopped watching.`),
  ];
}
