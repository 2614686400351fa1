import { OK, type Result } from '../../base/result.js';
import type { Store } from '../db/store.js';
import { type Limits, RateLimiter } from '../limits.js';
import { refuse } from '../protocol/refusals.js';
import type { ByeCause } from '../protocol/reports.js';
import {
  MAX_REQUEST_BYTES,
  parseRequest,
  type Request,
  type RequestOf,
  type RequestType,
} from '../protocol/requests.js';
import { FEATURES, PROTOCOL_VERSION } from '../protocol/shapes.js';
import type { Channel } from '../transport/channel.js';
import { ClientSession, STATES, type State } from './client-session.js';
import type { LogEvent } from './event-log.js';

/** A request that may be answered with a whole game or the whole lobby counts as this many. */
const COSTS: Partial<Record<RequestType, number>> = { watch: 5, unwatch: 5, history: 2, tournament: 2 };
/** The requests that show others a player's own words, which a muted player may not send. */
const SPEECH: readonly RequestType[] = ['say', 'chat', 'post', 'organise'];
/** The requests that `chatRate` limits. */
const CHAT: readonly RequestType[] = [...SPEECH, 'challenge', 'open-challenge', 'meet', 'offer', 'takeback'];
/** Why one of these was refused may give a hidden rank away, so the log leaves it out. */
const SECRET: readonly string[] = ['setup', 'move'];

/** The requests that a connection passes on to the rest of the server. */
export type LobbyRequest = Exclude<Request, RequestOf<'hello' | 'ping'>>;

interface Host {
  handle(session: ClientSession, request: LobbyRequest): Result | Promise<Result>;
  stateChanged(session: ClientSession, previous: State): void;
  guard(work: () => Promise<void> | void, channel?: Channel): void;
  logEvent(event: LogEvent): void;
}

/** The open connections. Takes each message through the rate limits and the table of states, and sends any refusal. */
export class Connections {
  private readonly sessions = new Set<ClientSession>();
  private readonly requests: RateLimiter<number>;
  /** By account, so that reconnecting does not reset it. */
  private readonly chat: RateLimiter<number>;
  private readonly loggedRefusals: RateLimiter<number>;
  private lastId = 0;

  constructor(
    private readonly store: Store,
    private readonly limits: Limits,
    private readonly host: Host,
  ) {
    this.requests = new RateLimiter(limits.requestRate);
    this.chat = new RateLimiter(limits.chatRate);
    this.loggedRefusals = new RateLimiter(limits.loggedRefusalRate);
  }

  add(channel: Channel, origin: string | undefined): void {
    const { host, limits, store } = this;
    const session = new ClientSession(channel, ++this.lastId, origin, limits.unreadBytes, store.db, host);
    this.sessions.add(session);
    channel.listen({
      maxBytes: MAX_REQUEST_BYTES,
      message: (message) => host.guard(() => this.receive(session, message.toString()), channel),
      tooLong: () =>
        host.guard(() => this.drop(session, 'limit', `A message holds at most ${MAX_REQUEST_BYTES} bytes.`)),
      closed: () => {
        this.sessions.delete(session);
        host.guard(() => session.enter('closed'));
      },
    });
  }

  /** Disconnects those who have been too slow to log in, or silent for too long. */
  tick(now: number): void {
    const { loginMs, slowLoginMs, silenceMs } = this.limits;
    for (const session of this.sessions) {
      if (!session.login && now - session.openedAt > (session.slow ? slowLoginMs : loginMs)) {
        session.disconnect('silence', 'The login took too long.');
      } else if (!session.slow && now - session.heardAt > silenceMs) {
        session.disconnect('silence', 'Nothing was heard from you.');
      }
    }
  }

  close(): void {
    const reason = 'The server is shutting down. Games go on when it is back.';
    for (const session of this.sessions) session.sayBye('shutdown', reason);
  }

  private receive(session: ClientSession, text: string): Promise<void> | void {
    session.heardAt = performance.now();
    const parsed = parseRequest(text);
    const request = parsed.ok ? parsed.value : undefined;
    if (!this.requests.take(session.id, request && COSTS[request.type])) {
      return this.drop(session, 'limit', 'Too many messages, too fast.');
    }
    if (session.state === 'connected' && request?.type !== 'hello') {
      return this.drop(session, 'protocol', 'This is a Serial Stratego lobby. Say hello first.');
    }
    const result = parsed.ok ? this.handle(session, parsed.value) : parsed;
    if (result instanceof Promise) return result.then((late) => this.conclude(session, request, late));
    this.conclude(session, request, result);
  }

  private handle(session: ClientSession, request: Request): Result | Promise<Result> {
    const { login, state } = session;
    const { type } = request;
    if (!STATES[state].allows.includes(type)) return refuse('wrong-state', STATES[state].description);
    if (login && SPEECH.includes(type) && this.store.accounts.is('muted', login)) return refuse('muted');
    if (CHAT.includes(type) && !this.chat.take(login?.id)) return refuse('too-fast');
    if (type === 'hello') this.greet(session, request);
    else if (type === 'ping') session.send({ type: 'pong' });
    else return this.host.handle(session, request);
    return OK;
  }

  private greet(session: ClientSession, { version, features = [] }: RequestOf<'hello'>): void {
    if (version === PROTOCOL_VERSION) {
      session.features = FEATURES.filter((feature) => features.includes(feature));
      session.enter('anonymous');
      session.send({ type: 'hello', version, features: FEATURES });
    } else {
      const older = version < PROTOCOL_VERSION ? 'Your Serial Stratego' : 'The server';
      const reason = `The server speaks lobby protocol ${PROTOCOL_VERSION}, not ${version}. ${older} needs an update.`;
      this.drop(session, 'version', reason);
    }
  }

  /** Refunds a legal move, or sends and logs a refusal. There is no request if the message was unreadable. */
  private conclude(session: ClientSession, request: Request | undefined, result: Result): void {
    const type = request?.type ?? 'unreadable';
    if (result.ok && type === 'move') this.requests.charge(session.id, -1);
    if (result.ok) return;
    session.send({ type: 'refused', request: type, code: result.code, reason: result.reason });
    if (!this.loggedRefusals.take(session.id)) return;
    // A failed login's name is logged only if it exists: any other may be a password, typed in the wrong place.
    const account =
      session.login ?? (request && 'name' in request ? this.store.accounts.named(request.name) : undefined);
    const code = SECRET.includes(type) ? undefined : result.code;
    this.host.logEvent({ event: 'refusal', request: type, code, name: account?.name, from: session.origin });
  }

  /** Refuses a whole connection. */
  private drop(session: ClientSession, cause: ByeCause, reason: string): void {
    const { state, login, origin } = session;
    if (state === 'closed') return;
    this.host.logEvent({
      event: 'refusal',
      request: 'connection',
      code: cause,
      name: login?.name,
      from: origin,
    });
    session.disconnect(cause, reason);
  }
}
