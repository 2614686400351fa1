import type { Archive } from '../db/archive.js';
import { parseRequest, type Request, type RequestOf, type RequestType } from '../protocol/requests.js';
import { PROTOCOL_VERSION } from '../protocol/shapes.js';
import { STATES, type State } from '../protocol/states.js';
import { Door } from './auth.js';
import { Challenges } from './challenges.js';
import { broadcast, type ClientSession } from './client-session.js';
import { Tables } from './game-rooms.js';
import { Desk } from './handlers.js';
import type { KnownVariants } from './known-variants.js';
import type { Limits } from './limits.js';
import { Attendance, activityIn } from './presence.js';
import { Allowance } from './rate-limiter.js';

/** Requests that may be answered with a whole game or the whole lobby count as this many. */
const COSTS: Partial<Record<RequestType, number>> = { watch: 5, unwatch: 5, history: 2, tournament: 2 };
const SPEECH: readonly RequestType[] = ['say', 'chat', 'challenge', 'meet', 'offer', 'post', 'organise'];

/** Takes each line from each client through the limits and the table of states to whoever acts on it. */
export class Hall {
  readonly attendance = new Attendance();
  readonly tables: Tables;
  private readonly challenges: Challenges;
  private readonly desk: Desk;
  private readonly door: Door;
  private readonly requests: Allowance<number>;
  /** By account, so that a new connection buys no more. */
  private readonly speech: Allowance<number>;
  private announcement = '';

  constructor(
    archive: Archive,
    knownVariants: KnownVariants,
    private readonly limits: Limits,
  ) {
    this.tables = new Tables(archive, this.attendance, limits);
    this.challenges = new Challenges(this.attendance, this.tables, limits);
    this.desk = new Desk(archive, knownVariants, this.attendance, this.tables, this.challenges);
    this.door = new Door(archive.accounts, limits);
    this.requests = new Allowance(limits.requestRate);
    this.speech = new Allowance(limits.speechRate);
  }

  /** Only a login is not done with by the time that this returns. */
  receive(session: ClientSession, line: string): Promise<void> | undefined {
    session.heardAt = performance.now();
    const parsed = parseRequest(line);
    if (!this.requests.take(session.id, parsed.ok ? COSTS[parsed.value.type] : undefined)) {
      return void session.dismiss('limit', 'Too many messages, too fast.');
    }
    if (session.state === 'connected' && !(parsed.ok && parsed.value.type === 'hello')) {
      return void session.dismiss('protocol', 'This is a Serial Stratego lobby. Say hello first.');
    }
    if (!parsed.ok) return refuse(session, 'unreadable', parsed.reason);
    const request = parsed.value;
    const objection = this.objectionTo(session, request.type);
    return objection === undefined ? this.act(session, request) : refuse(session, request.type, objection);
  }

  /** A session has changed its state. */
  follow(session: ClientSession, previous: State): void {
    if (!session.isMember()) return;
    const { state } = session;
    this.attendance.follow(session, previous);
    if (activityIn(previous) !== 'playing' && activityIn(state) === 'playing')
      this.challenges.dropFor(session);
    if (state === 'closed') this.tables.leave(session);
  }

  /** The operator's message goes to everyone when it changes, and then to each who logs in. */
  announce(text: string): void {
    if (text !== this.announcement && text) broadcast(this.attendance.everyone, { type: 'news', text });
    this.announcement = text;
  }

  tick(sessions: Iterable<ClientSession>, now: number): void {
    for (const session of sessions) {
      if (!session.login && now - session.openedAt > this.limits.loginMs) {
        session.dismiss('silence', 'The login took too long.');
      } else if (now - session.heardAt > this.limits.silenceMs) {
        session.dismiss('silence', 'Nothing was heard from you.');
      }
    }
    this.tables.tick(now);
    this.attendance.flush();
  }

  private objectionTo({ state, login }: ClientSession, type: RequestType): string | undefined {
    const { allows, meaning } = STATES[state];
    if (!allows.includes(type)) return `You cannot do that while ${meaning}.`;
    return SPEECH.includes(type) && !this.speech.take(login?.id) ? 'Not so fast. Wait a moment.' : undefined;
  }

  private act(session: ClientSession, request: Request): Promise<void> | undefined {
    switch (request.type) {
      case 'hello':
        return greet(session, request.version);
      case 'ping':
        return void session.send({ type: 'pong' });
      case 'register':
      case 'login':
      case 'resume':
        return this.admit(session, request);
      default: {
        const refusal = session.isMember() ? this.desk.serve(session, request) : 'Log in first.';
        if (refusal !== undefined) return refuse(session, request.type, refusal);
        if (request.type === 'move') this.requests.charge(session.id, -1);
        return undefined;
      }
    }
  }

  private async admit(
    session: ClientSession,
    request: RequestOf<'register' | 'login' | 'resume'>,
  ): Promise<void> {
    session.enter('checking');
    const login = await this.door.check(request, session.origin);
    if (session.state === 'closed') return;
    if (!login.ok) {
      session.enter('anonymous');
      return refuse(session, request.type, login.reason);
    }
    const { name, token } = login.value;
    const earlier = this.attendance.find(name);
    const member = Object.assign(session, { login: login.value });
    member.send({ type: 'welcome', name, token });
    if (this.announcement) member.send({ type: 'news', text: this.announcement });
    // The seat changes hands first, so that the opponent never sees it empty.
    this.tables.place(member);
    earlier?.dismiss('replaced', 'You have logged in somewhere else.');
  }
}

function greet(session: ClientSession, version: number): undefined {
  if (version === PROTOCOL_VERSION) {
    session.enter('anonymous');
    session.send({ type: 'hello', version });
  } else {
    const older = version < PROTOCOL_VERSION ? 'Your Serial Stratego' : 'The server';
    const reason = `The server speaks lobby protocol ${PROTOCOL_VERSION}, not ${version}. ${older} needs an update.`;
    session.dismiss('version', reason);
  }
}

function refuse(session: ClientSession, request: string, reason: string): undefined {
  session.send({ type: 'refused', request, reason });
}
