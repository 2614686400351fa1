import { byColor, COLOR_NAMES, COLORS, type Color, opposite } from '../../base/color.js';
import { OK, type Result } from '../../base/result.js';
import type { Proposal } from '../../game-log/entry.js';
import type { Step } from '../../games/game.js';
import { calledOffBy } from '../db/games.js';
import type { Limits } from '../limits.js';
import { checkTakebacks, refuse } from '../protocol/refusals.js';
import type { RequestOf } from '../protocol/requests.js';
import type { GameStatus } from '../protocol/shapes.js';
import { broadcast, type Participant, type State } from './client-session.js';
import { colorPlayedBy, gameView, knowsTakebacks, offerFields } from './game-view.js';
import type { RefereedGame } from './refereed-game.js';

export type GameRequest = RequestOf<
  'setup' | 'move' | 'chat' | 'offer' | 'takeback' | 'decline-offer' | 'concede' | 'claim'
>;

/** The players and watchers of one game: who is connected, what each may do, and what each is sent. */
export class GameRoom {
  private readonly players: Partial<Record<Color, Participant>> = {};
  private readonly watchers = new Set<Participant>();
  /** When a player last connected or disconnected. The grace time runs from here. */
  private playersChangedAt = performance.now();
  private readonly openedAt = performance.now();
  /** When the player to move got the turn, or the other one came back, if that was later. */
  private waitingSince = performance.now();
  /** Whether each side stalled the last time that its opponent was connected and waiting. */
  private readonly stalled = { red: false, blue: false };

  constructor(
    readonly game: RefereedGame,
    private readonly limits: Limits,
    /** Called when the game is over. It must call `tell`, which sends everyone the ending. */
    private readonly onEnd: (everyone: readonly Participant[], tell: () => void) => void,
  ) {}

  /** Adds players, at the start or when they reconnect. */
  join(...users: Participant[]): void {
    for (const user of users) {
      const color = colorPlayedBy(this.game.stored, user.login.id);
      if (!color) continue;
      if (!this.players[color]) {
        this.playersChangedAt = performance.now();
        if (this.game.turn !== color) this.waitingSince = performance.now();
      }
      this.players[color] = user;
    }
    this.sendToNewcomers(users);
  }

  watch(user: Participant): Result {
    if (this.watchers.size >= this.limits.watchersPerGame) return refuse('too-many-watchers');
    this.watchers.add(user);
    user.enter('watching');
    this.sendToNewcomers([user]);
    return OK;
  }

  leave(user: Participant): void {
    const color = this.colorOf(user);
    if (color) {
      this.stalled[opposite(color)] ||= this.isStalling(opposite(color));
      delete this.players[color];
      this.playersChangedAt = performance.now();
    }
    if (color || this.watchers.delete(user)) this.publish(() => this.sendStatus(this.everyone));
  }

  handle(user: Participant, request: GameRequest): Result {
    const color = this.colorOf(user);
    this.tick(performance.now());
    if (!color || this.game.over) return refuse('game-over');
    switch (request.type) {
      case 'setup':
        return this.setUp(color, request);
      case 'move':
        return this.move(color, request);
      case 'chat':
        return this.chat(user, this.players[opposite(color)], request);
      case 'offer':
        return this.propose(user, color, request.proposal);
      case 'takeback':
        return this.takeBack(color, request);
      case 'decline-offer':
        return this.tellStatus(this.game.decline(color));
      case 'concede':
        return this.game.begun ? this.forfeit(user.login.id) : this.stop(calledOffBy(user.login.name));
      case 'claim':
        return this.claim(user, color);
    }
  }

  forfeit(account: number): Result {
    const color = colorPlayedBy(this.game.stored, account);
    if (color) this.game.decide({ type: 'concede', color });
    return this.publish();
  }

  tick(now: number): void {
    const { game } = this;
    game.checkClock(now);
    const abandoned = !this.anyPlayerConnected && now - this.playersChangedAt >= this.limits.abandonedMs;
    if (abandoned) game.stop('both players stayed away');
    if (this.setupLeftMs(now) === 0) game.stop('the time for setting up ran out');
    if (game.over) this.publish();
  }

  private chat(from: Participant, to: Participant | undefined, request: RequestOf<'chat'>): Result {
    if (!to) return refuse('opponent-away');
    if (!to.login.ignored.has(from.login.id)) to.send(request);
    return OK;
  }

  private setUp(color: Color, { pieces }: RequestOf<'setup'>): Result {
    const result = this.game.setUp(color, pieces);
    if (!result.ok) return result;
    this.waitingSince = performance.now();
    return this.publish(() => this.sendGame(this.everyone));
  }

  private move(color: Color, move: RequestOf<'move'>): Result {
    const { offer } = this.game;
    const stalled = this.isStalling(color);
    const steps = this.game.move(color, move, performance.now());
    if (!steps.ok) return steps;
    if (this.players[opposite(color)]) this.stalled[color] = stalled;
    this.waitingSince = performance.now();
    return this.publish(() => {
      this.sendSteps(this.everyone, steps.value);
      if (offer && !this.game.offer) this.sendStatus(this.everyone);
    });
  }

  private takeBack(color: Color, request: RequestOf<'takeback'>): Result {
    const { game } = this;
    const opponent = this.players[opposite(color)];
    const allowed = checkTakebacks(game.stored.fixture);
    if (!allowed.ok) return allowed;
    if (!game.begun) return refuse('game-not-begun');
    if (opponent && !knowsTakebacks(opponent)) return refuse('no-takebacks');
    const steps = game.takeBack(color, request, performance.now());
    if (!steps.ok) return steps;
    if (steps.value.length === 0) return this.tellStatus(OK);
    this.waitingSince = performance.now();
    return this.publish(() => {
      const following = this.everyone.filter(knowsTakebacks);
      this.sendSteps(following, steps.value);
      this.sendStatus(following);
      this.sendGame(this.everyone.filter((user) => !following.includes(user)));
    });
  }

  private propose(user: Participant, color: Color, proposal: Proposal): Result {
    const { game } = this;
    if (!game.begun)
      return proposal === 'stop' ? this.stop(calledOffBy(user.login.name)) : refuse('game-not-begun');
    if (proposal === 'draw' || !this.isStalling(opposite(color)))
      return this.tellStatus(game.propose(color, proposal));
    // Stopping needs no consent from an opponent who stalls, or the waiting player could only concede.
    return this.stopForStall(opposite(color));
  }

  private tellStatus(change: Result): Result {
    return change.ok ? this.publish(() => this.sendStatus(this.everyone)) : change;
  }

  private claim({ login }: Participant, winner: Color): Result {
    const { game } = this;
    if (this.players[opposite(winner)]) return refuse('opponent-present');
    const seconds = Math.ceil(this.graceLeftMs / 1000);
    if (seconds > 0) return refuse('claim-too-early', seconds);
    // In a rated game, a player on turn must move before claiming. A house player is exempt: its move is coming.
    if (game.stored.billing.rated && game.turn === winner && !login.computer) return refuse('claim-on-turn');
    // If the claimant stalled until the opponent left, the game is stopped instead of won.
    if (this.stalled[winner]) return this.stopForStall(winner);
    game.decide({ type: 'timeout', color: opposite(winner) }, 'away for too long');
    return this.publish();
  }

  /** With clocks there is no stalling, since each side may spend its time as it likes. */
  private isStalling(color: Color): boolean {
    const { turn, stored } = this.game;
    const waitedMs = this.players[opposite(color)] ? performance.now() - this.waitingSince : 0;
    return turn === color && !stored.billing.clock && waitedMs >= this.limits.stallMs;
  }

  private stopForStall(color: Color): Result {
    return this.stop(`${COLOR_NAMES[color]} took too long over a move`);
  }

  private stop(detail: string): Result {
    this.game.stop(detail);
    return this.publish();
  }

  private sendToNewcomers(newcomers: readonly Participant[]): void {
    this.publish(() => {
      this.sendGame(newcomers);
      this.sendStatus(this.everyone.filter((user) => !newcomers.includes(user)));
    });
  }

  /** After any change: sets the clock and each player's state, then sends the update, or else the ending. */
  private publish(sendUpdate?: () => void): Result {
    const { game, everyone } = this;
    game.runClock(this.anyPlayerConnected, performance.now());
    if (game.over) {
      this.onEnd(everyone, () => this.sendGame(everyone));
    } else {
      for (const color of COLORS) this.players[color]?.enter(this.stateOf(color));
      sendUpdate?.();
    }
    return OK;
  }

  private stateOf(color: Color): State {
    if (!this.players[opposite(color)]) return 'opponent-away';
    if (!this.game.stored.setups[color]) return 'setting-up';
    return this.game.turn === color ? 'moving' : 'waiting';
  }

  private sendGame(users: readonly Participant[]): void {
    const { status } = this;
    for (const user of users) user.send(gameView(this.game.stored, user, status));
  }

  private sendSteps(users: readonly Participant[], steps: Step[]): void {
    broadcast(users, { type: 'steps', steps, clocks: this.game.clocks(performance.now()) });
  }

  private sendStatus(users: readonly Participant[]): void {
    broadcast(users, { type: 'status', status: this.status });
  }

  get status(): GameStatus {
    const away = COLORS.filter((color) => !this.players[color]);
    return {
      ready: byColor((color) => this.game.stored.setups[color] !== undefined),
      clocks: this.game.clocks(performance.now()),
      ...offerFields(this.game.offer),
      away,
      graceMs: away.length === 1 ? this.graceLeftMs : undefined,
      setupMs: this.setupLeftMs(performance.now()),
      watchers: [...this.watchers].map(({ login }) => login.name),
    };
  }

  /** Undefined where there is no limit. A restart of the server starts it again. */
  private setupLeftMs(now: number): number | undefined {
    const { begun, over, stored } = this.game;
    if (begun || over || !stored.billing.clock) return undefined;
    return Math.max(0, Math.ceil(this.openedAt + this.limits.setupMs - now));
  }

  private get graceLeftMs(): number {
    return Math.max(0, Math.ceil(this.playersChangedAt + this.limits.graceMs - performance.now()));
  }

  /** The clock stands still while both players are away, as they are after a restart. */
  private get anyPlayerConnected(): boolean {
    return COLORS.some((color) => this.players[color]);
  }

  private get everyone(): Participant[] {
    return [...Object.values(this.players), ...this.watchers];
  }

  private colorOf(user: Participant): Color | undefined {
    return COLORS.find((color) => this.players[color] === user);
  }
}
