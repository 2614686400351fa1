import type { Worker } from 'node:worker_threads';
import { Failure, messageOf } from '../../base/failure.js';
import type { Level } from '../../players/player.js';
import { startThread } from '../../players/thread.js';
import type { Store } from '../db/store.js';
import { FEATURES, makeMessage } from '../protocol/shapes.js';
import type { Login, Participant, State } from './client-session.js';
import type { GameRoom } from './game-room.js';
import type { FromThread, HouseData, ToThread } from './house-thread.js';

interface HouseHost {
  readonly seed: number | undefined;
  /** Runs work that a thread has caused, and deals with what it throws. */
  guard(work: () => void): void;
  log(text: string): void;
}

interface HouseSeat extends Participant {
  readonly room: GameRoom;
  state?: State;
}

/**
 * A computer player that the server seats, in several games at once. It thinks in a thread of its own, which is
 * sent the same messages as a person's client, and so cannot see a hidden rank.
 */
export class HousePlayer {
  readonly login: Login;
  /** By game. */
  private readonly seats = new Map<number, HouseSeat>();
  private thread: Worker | undefined;

  constructor(
    private readonly level: Level,
    { accounts, ratings }: Store,
    private readonly host: HouseHost,
  ) {
    const account = accounts.computer(level);
    if (!account) {
      throw new Failure(
        `A person has the name ${level} on this server.`,
        `Leave it out of --bots, or run: stratego admin remove ${level}`,
      );
    }
    this.login = {
      ...account,
      token: '',
      ratings: ratings.of(account.id),
      ignored: new Set(),
      computer: true,
    };
    // Started now, because a thread loads its code at normal priority, which would slow the games in progress.
    this.thread = this.start();
  }

  get games(): number {
    return this.seats.size;
  }

  /** Makes the participant that joins the room for this player. */
  seatFor(room: GameRoom): Participant {
    const game = room.game.stored.fixture.id;
    const seat: HouseSeat = {
      room,
      login: this.login,
      features: FEATURES,
      send: (report) => seat.write(makeMessage(report)),
      write: (message) => {
        this.thread ??= this.start();
        this.thread.postMessage({ game, message: message.toString() } satisfies ToThread);
      },
      enter: (state) => {
        seat.state = state;
        if (state === 'lobby') this.seats.delete(game);
      },
    };
    this.seats.set(game, seat);
    return seat;
  }

  /** Claims each win as soon as the grace time is over, so that abandoned games do not fill its seats. */
  tick(): void {
    for (const seat of this.seats.values()) {
      if (seat.state === 'opponent-away') seat.room.handle(seat, { type: 'claim' });
    }
  }

  close(): void {
    void this.thread?.terminate();
  }

  private start(): Worker {
    const { guard } = this.host;
    const workerData: HouseData = { level: this.level, seed: this.host.seed };
    const thread = startThread('house-thread', { workerData });
    thread.on('message', (answer: FromThread) => guard(() => this.receive(answer)));
    thread.on('error', (error) => {
      this.thread = undefined;
      for (const seat of this.seats.values()) guard(() => this.giveUp(seat, messageOf(error)));
    });
    // The thread must not keep alive a server that has failed to start.
    thread.unref();
    return thread;
  }

  private receive(answer: FromThread): void {
    const seat = this.seats.get(answer.game);
    if (!seat) return;
    if ('error' in answer) {
      this.giveUp(seat, answer.error);
    } else {
      const played = seat.room.handle(seat, answer.request);
      // Other requests may be refused for harmless reasons, such as an offer that has just lapsed.
      if (!played.ok && ['setup', 'move'].includes(answer.request.type)) this.giveUp(seat, played.code);
    }
  }

  /** Concedes, so that the opponent is not left waiting for a player that has failed. */
  private giveUp(seat: HouseSeat, cause: string): void {
    const { over, stored } = seat.room.game;
    if (over) return;
    this.host.log(`${this.level} gives up game ${stored.fixture.id}: ${cause}`);
    seat.room.handle(seat, { type: 'concede' });
  }
}
