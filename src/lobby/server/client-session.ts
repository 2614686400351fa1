import type { Account } from '../db/accounts.js';
import type { Database } from '../db/database.js';
import type { RatingsByGame } from '../db/ratings.js';
import type { ByeCause, Report } from '../protocol/reports.js';
import type { RequestType } from '../protocol/requests.js';
import { type Feature, makeMessage } from '../protocol/shapes.js';
import type { Channel } from '../transport/channel.js';

export type State =
  | 'connected'
  | 'anonymous'
  | 'authenticating'
  | 'lobby'
  | 'watching'
  | 'setting-up'
  | 'moving'
  | 'waiting'
  | 'opponent-away'
  | 'closed';

interface StateRules {
  /** Completes "You cannot do that while ...". */
  readonly description: string;
  readonly allows: readonly RequestType[];
  readonly leadsTo: readonly State[];
}

const LOGGED_IN = [
  ...(['ping', 'logout', 'password', 'ignore', 'unignore', 'ignored', 'defaults'] as const),
  ...(['standings', 'history', 'notices', 'tournaments', 'tournament'] as const),
];
const IN_LOBBY = [
  ...LOGGED_IN,
  ...(['say', 'challenge', 'open-challenge', 'accept', 'decline', 'watch', 'unwatch'] as const),
  ...(['post', 'unpost', 'organise', 'manage', 'meet', 'delete-account'] as const),
];
const IN_GAME = [...LOGGED_IN, 'chat', 'offer', 'takeback', 'decline-offer', 'concede'] as const;

/**
 * The states of a connection. The server refuses any request that a state does not allow, and treats a
 * transition that is not listed here as a bug. Every state may also lead to `closed`.
 */
export const STATES: Readonly<Record<State, StateRules>> = {
  connected: {
    description: 'you have not said hello',
    allows: ['hello'],
    leadsTo: ['anonymous'],
  },
  anonymous: {
    description: 'you are not logged in',
    allows: ['ping', 'register', 'login', 'resume'],
    leadsTo: ['authenticating'],
  },
  authenticating: {
    description: 'your login is being checked',
    allows: ['ping'],
    leadsTo: ['anonymous', 'lobby', 'setting-up', 'moving', 'waiting', 'opponent-away'],
  },
  lobby: {
    description: 'you are in the lobby',
    allows: [...IN_LOBBY, 'chat'],
    leadsTo: ['watching', 'setting-up'],
  },
  watching: {
    description: 'you are watching a game',
    allows: IN_LOBBY,
    leadsTo: ['lobby', 'setting-up'],
  },
  'setting-up': {
    description: 'you are setting up',
    allows: [...IN_GAME, 'setup'],
    leadsTo: ['moving', 'waiting', 'opponent-away', 'lobby'],
  },
  moving: {
    description: 'it is your turn',
    allows: [...IN_GAME, 'move'],
    leadsTo: ['waiting', 'opponent-away', 'lobby'],
  },
  waiting: {
    description: 'you wait for your opponent',
    allows: IN_GAME,
    leadsTo: ['moving', 'opponent-away', 'lobby'],
  },
  'opponent-away': {
    description: 'your opponent is away',
    allows: [...IN_GAME, 'setup', 'move', 'claim'],
    leadsTo: ['setting-up', 'moving', 'waiting', 'lobby'],
  },
  closed: {
    description: 'the connection is closed',
    allows: [],
    leadsTo: [],
  },
};

export interface Login extends Account {
  readonly token: string;
  readonly computer?: true;
  ratings: RatingsByGame;
  /** The accounts that this player ignores. */
  ignored: ReadonlySet<number>;
}

/** Whoever is in a game's room: a person's session, or a seat of a house player. */
export interface Participant {
  readonly login: Login;
  readonly features: readonly Feature[];
  enter(state: State): void;
  send(report: Report): void;
  write(message: Buffer): void;
}

/** A session that has logged in. */
export type User = ClientSession & { readonly login: Login };

/** The server's side of one connection, and the state that it is in. */
export class ClientSession {
  state: State = 'connected';
  login: Login | undefined;
  readonly openedAt = performance.now();
  heardAt = this.openedAt;
  /** As the client's `hello` listed them. */
  features: readonly Feature[] = [];
  private longestMessageBytes = 0;

  constructor(
    private readonly channel: Channel,
    readonly id: number,
    readonly origin: string | undefined,
    private readonly maxUnreadBytes: number,
    private readonly db: Pick<Database, 'afterCommit'>,
    private readonly listener: { stateChanged(session: ClientSession, previous: State): void },
  ) {}

  get slow(): boolean {
    return this.channel.slow === true;
  }

  isUser(): this is User {
    return this.login !== undefined;
  }

  enter(state: State): void {
    const previous = this.state;
    if (state === previous || previous === 'closed') return;
    if (state !== 'closed' && !STATES[previous].leadsTo.includes(state)) {
      throw new Error(`A connection cannot go from "${previous}" to "${state}".`);
    }
    this.state = state;
    this.listener.stateChanged(this, previous);
  }

  send(report: Report): void {
    this.write(makeMessage(report));
  }

  /** Waits for the commit, so that no client hears of something that a crash could lose. */
  write(message: Buffer): void {
    this.db.afterCommit(() => this.sendIfReading(message));
  }

  /**
   * A client that does not read is disconnected, or its messages would fill the server's memory. It is allowed
   * one message more than the limit, since a full server's lobby alone may be longer.
   */
  private sendIfReading(message: Buffer): void {
    this.longestMessageBytes = Math.max(this.longestMessageBytes, message.length);
    if (this.channel.unsentBytes > this.maxUnreadBytes + this.longestMessageBytes) this.channel.abort();
    else this.channel.send(message);
  }

  /** Closes the channel at once, but keeps the state, so that no game sees the player leave. */
  sayBye(cause: ByeCause, reason: string): void {
    const bye: Report = { type: 'bye', cause, reason };
    this.sendIfReading(makeMessage(bye));
    this.channel.close();
  }

  disconnect(cause: ByeCause, reason: string): void {
    if (this.state === 'closed') return;
    this.db.afterCommit(() => this.sayBye(cause, reason));
    this.enter('closed');
  }
}

export function broadcast(sessions: Iterable<Pick<Participant, 'write'>>, report: Report): void {
  const message = makeMessage(report);
  for (const session of sessions) session.write(message);
}
