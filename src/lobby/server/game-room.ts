import { byColor, COLORS, type Color, opposite } from '../../base/color.js';
import { OK, type Result } from '../../base/result.js';
import { openingIn, type StoredGame } from '../db/games.js';
import type { Limits } from '../limits.js';
import { refuse } from '../protocol/refusals.js';
import type { ReportOf } from '../protocol/reports.js';
import type { RequestOf } from '../protocol/requests.js';
import type { GameStatus, Proposal } from '../protocol/shapes.js';
import { broadcast, type State, type User } from './client-session.js';
import type { RefereedGame } from './refereed-game.js';

export type GameRequest = RequestOf<'setup' | 'move' | 'chat' | 'offer' | 'concede' | 'claim'>;

/** The players and watchers of one game: who is connected, what each may do, and what each is sent. */
export class GameRoom {
  private readonly players: Partial<Record<Color, User>> = {};
  private readonly watchers = new Set<User>();
  private offer: GameStatus['offer'];
  /** When a player last connected or disconnected. The grace time runs from here. */
  private playersChangedAt = performance.now();

  constructor(
    readonly game: RefereedGame,
    private readonly limits: Limits,
    /** The game is over, and these users have been told. */
    private readonly onEnd: (everyone: readonly User[]) => void,
  ) {}

  /** Adds players, at the start or when they reconnect. */
  join(...users: User[]): void {
    for (const user of users) {
      const color = colorPlayedBy(this.game.stored, user.login.name);
      if (!color) continue;
      if (!this.players[color]) this.playersChangedAt = performance.now();
      this.players[color] = user;
    }
    this.sendToNewcomers(users);
  }

  watch(user: User): Result {
    if (this.watchers.size >= this.limits.watchersPerGame) return refuse('too-many-watchers');
    this.watchers.add(user);
    user.enter('watching');
    this.sendToNewcomers([user]);
    return OK;
  }

  leave(user: User): void {
    const color = this.colorOf(user);
    if (color) {
      delete this.players[color];
      this.playersChangedAt = performance.now();
    }
    if (color || this.watchers.delete(user)) this.publish(() => this.sendStatus(this.everyone));
  }

  handle(user: User, request: GameRequest): Result {
    const color = this.colorOf(user);
    this.tick(performance.now());
    if (!color || this.game.over) return refuse('game-over');
    switch (request.type) {
      case 'setup':
        return this.setUp(color, request);
      case 'move':
        return this.move(color, request);
      case 'chat':
        this.players[opposite(color)]?.send(request);
        return this.players[opposite(color)] ? OK : refuse('opponent-away');
      case 'offer':
        if (this.game.begun) return this.propose(color, request.proposal);
        return request.proposal === 'stop' ? this.cancel(user) : refuse('game-not-begun');
      case 'concede':
        if (!this.game.begun) return this.cancel(user);
        this.game.decide({ winner: opposite(color), reason: 'concede' });
        return this.publish();
      case 'claim':
        return this.claim(color);
    }
  }

  tick(now: number): void {
    const { game } = this;
    game.checkClock(now);
    const abandoned = !this.anyPlayerConnected && now - this.playersChangedAt >= this.limits.abandonedMs;
    if (abandoned) game.stop('both players stayed away');
    if (game.over) this.publish();
  }

  private setUp(color: Color, { pieces }: RequestOf<'setup'>): Result {
    const result = this.game.setUp(color, pieces);
    return result.ok ? this.publish(() => this.sendGame(this.everyone)) : result;
  }

  private move(color: Color, move: RequestOf<'move'>): Result {
    const steps = this.game.move(color, move, performance.now());
    if (!steps.ok) return steps;
    return this.publish(() => {
      broadcast(this.everyone, {
        type: 'steps',
        steps: steps.value,
        clocks: this.game.clocks(performance.now()),
      });
      // A move declines the opponent's offer.
      if (this.offer?.by !== opposite(color)) return;
      this.offer = undefined;
      this.sendStatus(this.everyone);
    });
  }

  /** Makes an offer, or accepts the same one from the other side. */
  private propose(by: Color, proposal: Proposal): Result {
    const { offer, game } = this;
    if (offer?.proposal !== proposal) this.offer = { by, proposal };
    else if (offer.by === by) return refuse('already-offered');
    else if (proposal === 'draw') game.decide({ winner: null, reason: 'draw', detail: 'both agreed' });
    else game.stop('both agreed to stop');
    return this.publish(() => this.sendStatus(this.everyone));
  }

  /** Until play begins, either player may cancel the game. */
  private cancel({ login }: User): Result {
    this.game.stop(`${login.name} called it off`);
    return this.publish();
  }

  private claim(winner: Color): Result {
    const seconds = Math.ceil(this.graceLeftMs / 1000);
    if (seconds > 0) return refuse('claim-too-early', seconds);
    this.game.decide({ winner, reason: 'time', detail: 'away for too long' });
    return this.publish();
  }

  private sendToNewcomers(newcomers: readonly User[]): void {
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
      this.offer = undefined;
      this.sendGame(everyone);
      this.onEnd(everyone);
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

  private sendGame(users: readonly User[]): void {
    const { status } = this;
    for (const user of users) user.send(gameView(this.game.stored, user.login.name, status));
  }

  private sendStatus(users: readonly User[]): void {
    broadcast(users, { type: 'status', status: this.status });
  }

  get status(): GameStatus {
    const away = COLORS.filter((color) => !this.players[color]);
    return {
      ready: byColor((color) => this.game.stored.setups[color] !== undefined),
      clocks: this.game.clocks(performance.now()),
      offer: this.offer,
      away,
      graceMs: away.length === 1 ? this.graceLeftMs : undefined,
      watchers: [...this.watchers].map(({ login }) => login.name),
    };
  }

  private get graceLeftMs(): number {
    return Math.max(0, Math.ceil(this.playersChangedAt + this.limits.graceMs - performance.now()));
  }

  /** The clock stands still while both players are away, as they are after a restart. */
  private get anyPlayerConnected(): boolean {
    return COLORS.some((color) => this.players[color]);
  }

  private get everyone(): User[] {
    return [...Object.values(this.players), ...this.watchers];
  }

  private colorOf(user: User): Color | undefined {
    return COLORS.find((color) => this.players[color] === user);
  }
}

/**
 * A game as the named user may see it, or as the public may if there is no name. Set-ups leave the server
 * only through this function: a player's own at any time, and both once a game that began is over.
 */
export function gameView(game: StoredGame, name?: string, status?: GameStatus): ReportOf<'game'> {
  const { fixture, billing, setups, steps } = game;
  const seat = colorPlayedBy(game, name);
  const squares = openingIn(game)?.squares;
  const own = seat ? { [seat]: setups[seat] } : {};
  return {
    type: 'game',
    fixture,
    billing,
    seat,
    setups: fixture.outcome && squares ? setups : own,
    squares,
    steps,
    status: status ?? { ready: byColor((color) => setups[color] !== undefined), away: [], watchers: [] },
  };
}

function colorPlayedBy({ fixture }: StoredGame, name: string | undefined): Color | undefined {
  return COLORS.find((color) => fixture.players[color].name === name);
}
