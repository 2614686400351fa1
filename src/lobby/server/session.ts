import type { Socket } from 'node:net';
import type { Account } from '../db/accounts.js';
import { makeMessage } from '../protocol/framing.js';
import type { Farewell, Report } from '../protocol/reports.js';
import { STATES, type State } from '../protocol/states.js';

/** How long a client that is being sent away has to read why. */
const PARTING_MS = 1000;

export interface Login extends Account {
  readonly token: string;
  rating: number;
}

/** A session that has logged in. */
export type Member = Session & { readonly login: Login };

/** One connection, and its place in the table of states. */
export class Session {
  state: State = 'connected';
  login: Login | undefined;
  readonly openedAt = performance.now();
  heardAt = this.openedAt;

  constructor(
    private readonly socket: Socket,
    readonly id: number,
    /** What its address is counted under. */
    readonly origin: string | undefined,
    private readonly maxUnreadBytes: number,
    private readonly onChange: (session: Session, previous: State) => void,
  ) {}

  isMember(): this is Member {
    return this.login !== undefined;
  }

  enter(state: State): void {
    const previous = this.state;
    if (state === previous || previous === 'closed') return;
    if (state !== 'closed' && !STATES[previous].leadsTo.includes(state)) {
      throw new Error(`A connection cannot go from "${previous}" to "${state}".`);
    }
    this.state = state;
    this.onChange(this, previous);
  }

  send(report: Report): void {
    this.write(makeMessage(report));
  }

  write(line: string): void {
    if (!this.socket.writable) return;
    if (this.socket.writableLength > this.maxUnreadBytes) this.socket.destroy();
    else this.socket.write(line);
  }

  dismiss(cause: Farewell, reason: string): void {
    if (this.state === 'closed') return;
    this.send({ type: 'bye', cause, reason });
    this.socket.end();
    setTimeout(() => this.socket.destroy(), PARTING_MS).unref();
    this.enter('closed');
  }
}

export function broadcast(sessions: Iterable<Session>, report: Report): void {
  const line = makeMessage(report);
  for (const session of sessions) session.write(line);
}
