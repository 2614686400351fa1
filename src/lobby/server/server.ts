import { messageOf } from '../../base/failure.js';
import { OK, type Result } from '../../base/result.js';
import type { Ruleset, View } from '../../games/game.js';
import { type Database, StorageFailure } from '../db/database.js';
import { Store } from '../db/store.js';
import { type Limits, RateLimiter } from '../limits.js';
import { refuse } from '../protocol/refusals.js';
import {
  type Credentials,
  MAX_REQUEST_BYTES,
  parseRequest,
  type Request,
  type RequestType,
} from '../protocol/requests.js';
import { PROTOCOL_VERSION } from '../protocol/shapes.js';
import type { Acceptor, Channel } from '../transport/channel.js';
import { Authenticator } from './auth.js';
import { Challenges } from './challenges.js';
import { broadcast, ClientSession, STATES, type State } from './client-session.js';
import { GameRooms } from './game-rooms.js';
import { Handlers } from './handlers.js';
import { activityIn, PresenceList } from './presence.js';

/** How often clocks are checked and the lobby's changes are sent. */
const TICK_MS = 250;
/** A request that may be answered with a whole game or the whole lobby counts as this many. */
const COSTS: Partial<Record<RequestType, number>> = { watch: 5, unwatch: 5, history: 2, tournament: 2 };
/** The requests that `chatRate` limits. */
const CHAT: readonly RequestType[] = ['say', 'chat', 'challenge', 'meet', 'offer', 'post', 'organise'];

interface ServerOptions {
  readonly db: Database;
  /** Any other variant is listed as custom. */
  readonly knownVariants: readonly Ruleset<View>[];
  readonly limits: Limits;
  log(text: string): void;
  /** The database has failed. The server has stopped, so that it acknowledges nothing that it cannot keep. */
  onFailure(failure: StorageFailure): void;
}

/** Takes each message from each channel through the rate limits and the table of states to its handler. */
export class LobbyServer implements Acceptor {
  readonly store: Store;
  readonly presence = new PresenceList();
  readonly rooms: GameRooms;
  private readonly challenges: Challenges;
  private readonly handlers: Handlers;
  private readonly authenticator: Authenticator;
  private readonly requestLimiter: RateLimiter<number>;
  /** By account, so that reconnecting does not reset it. */
  private readonly chatLimiter: RateLimiter<number>;
  private readonly sessions = new Set<ClientSession>();
  private readonly ticker: NodeJS.Timeout;
  private lastSessionId = 0;
  private announcement = '';
  private closed = false;

  constructor(private readonly options: ServerOptions) {
    const { db, knownVariants, limits, log } = options;
    this.store = new Store(db);
    this.rooms = new GameRooms(this.store, this.presence, limits);
    this.challenges = new Challenges(this.presence, this.rooms, limits);
    this.handlers = new Handlers(this.store, knownVariants, this.presence, this.rooms, this.challenges);
    this.authenticator = new Authenticator(this.store.accounts, limits);
    this.requestLimiter = new RateLimiter(limits.requestRate);
    this.chatLimiter = new RateLimiter(limits.chatRate);
    this.rooms.restore(log);
    this.ticker = setInterval(() => this.guard(() => this.tick()), TICK_MS);
    this.tick();
  }

  accept(channel: Channel, origin: string | undefined): void {
    const { unreadBytes } = this.options.limits;
    const session = new ClientSession(channel, ++this.lastSessionId, origin, unreadBytes, this.stateChanged);
    this.sessions.add(session);
    channel.listen({
      maxBytes: MAX_REQUEST_BYTES,
      message: (message) => this.guard(() => this.receive(session, message.toString()), channel),
      tooLong: () =>
        this.guard(() => session.disconnect('limit', `A message holds at most ${MAX_REQUEST_BYTES} bytes.`)),
      closed: () => {
        this.sessions.delete(session);
        this.guard(() => session.enter('closed'));
      },
    });
    if (this.closed) channel.abort();
  }

  /** Every game is on disk already, so this only tells the clients. The database is not used afterwards. */
  close(): void {
    this.closed = true;
    clearInterval(this.ticker);
    const reason = 'The server is shutting down. Games go on when it is back.';
    for (const session of this.sessions) session.sayBye('shutdown', reason);
  }

  /** Only a login is asynchronous. Any other request is done when this returns. */
  private receive(session: ClientSession, text: string): Promise<void> | void {
    session.heardAt = performance.now();
    const parsed = parseRequest(text);
    if (!this.requestLimiter.take(session.id, parsed.ok ? COSTS[parsed.value.type] : undefined)) {
      return session.disconnect('limit', 'Too many messages, too fast.');
    }
    if (session.state === 'connected' && !(parsed.ok && parsed.value.type === 'hello')) {
      return session.disconnect('protocol', 'This is a Serial Stratego lobby. Say hello first.');
    }
    if (!parsed.ok) return sendIfRefused(session, 'unreadable', parsed);
    const allowed = this.checkAllowed(session, parsed.value.type);
    return allowed.ok
      ? this.dispatch(session, parsed.value)
      : sendIfRefused(session, parsed.value.type, allowed);
  }

  private checkAllowed({ state, login }: ClientSession, type: RequestType): Result {
    const { allows, description } = STATES[state];
    if (!allows.includes(type)) return refuse('wrong-state', description);
    return CHAT.includes(type) && !this.chatLimiter.take(login?.id) ? refuse('too-fast') : OK;
  }

  private dispatch(session: ClientSession, request: Request): Promise<void> | void {
    switch (request.type) {
      case 'hello':
        return greet(session, request.version);
      case 'ping':
        return session.send({ type: 'pong' });
      case 'register':
      case 'login':
      case 'resume':
        return this.logIn(session, request);
      default: {
        const result = session.isUser() ? this.handlers.handle(session, request) : refuse('not-logged-in');
        if (result.ok && request.type === 'move') this.requestLimiter.charge(session.id, -1);
        return sendIfRefused(session, request.type, result);
      }
    }
  }

  private async logIn(session: ClientSession, credentials: Credentials): Promise<void> {
    session.enter('authenticating');
    const login = await this.authenticator.check(credentials, session.origin);
    if (session.state === 'closed') return;
    if (!login.ok) {
      session.enter('anonymous');
      return sendIfRefused(session, credentials.type, login);
    }
    const { name, token } = login.value;
    const earlier = this.presence.find(name);
    const user = Object.assign(session, { login: login.value });
    user.send({ type: 'welcome', name, token });
    if (this.announcement) user.send({ type: 'news', text: this.announcement });
    // The new login joins the game before the earlier one leaves, so the opponent never sees the player away.
    this.rooms.arrive(user);
    earlier?.disconnect('replaced', 'You have logged in somewhere else.');
  }

  private readonly stateChanged = (session: ClientSession, previous: State): void => {
    if (!session.isUser()) return;
    const { state } = session;
    this.presence.update(session, previous);
    if (activityIn(previous) !== 'playing' && activityIn(state) === 'playing')
      this.challenges.dropFor(session);
    if (state === 'closed') this.rooms.leave(session);
  };

  private tick(): void {
    const { db, limits } = this.options;
    // `serve --announce` writes this from another process. It is sent on each change, and at each login.
    const text = db.setting('announcement') ?? '';
    if (text !== this.announcement && text) broadcast(this.presence.users, { type: 'news', text });
    this.announcement = text;

    const now = performance.now();
    for (const session of this.sessions) {
      if (!session.login && now - session.openedAt > limits.loginMs) {
        session.disconnect('silence', 'The login took too long.');
      } else if (now - session.heardAt > limits.silenceMs) {
        session.disconnect('silence', 'Nothing was heard from you.');
      }
    }
    this.rooms.tick(now);
    this.presence.flush();
  }

  /** A bug disconnects only the client that triggered it. A storage failure stops the server. */
  private guard(work: () => Promise<void> | void, channel?: Channel): void {
    const recover = (error: unknown): void => {
      if (this.closed) return;
      if (error instanceof StorageFailure) {
        this.close();
        this.options.onFailure(error);
      } else {
        this.options.log(`This is a bug: ${(error as Error).stack ?? messageOf(error)}`);
        channel?.abort();
      }
    };
    try {
      if (!this.closed) work()?.catch(recover);
    } catch (error) {
      recover(error);
    }
  }
}

function greet(session: ClientSession, version: number): void {
  if (version === PROTOCOL_VERSION) {
    session.enter('anonymous');
    session.send({ type: 'hello', version });
  } else {
    const older = version < PROTOCOL_VERSION ? 'Your Serial Stratego' : 'The server';
    const reason = `The server speaks lobby protocol ${PROTOCOL_VERSION}, not ${version}. ${older} needs an update.`;
    session.disconnect('version', reason);
  }
}

function sendIfRefused(session: ClientSession, request: string, result: Result): void {
  if (!result.ok) session.send({ type: 'refused', request, reason: result.reason });
}
