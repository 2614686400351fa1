import type { Account } from '../db/accounts.js';
import type { ByeCause, Report } from '../protocol/reports.js';
import { makeMessage } from '../protocol/shapes.js';
import { STATES, type State } from '../protocol/states.js';
import type { Outlet } from './send-queue.js';

export interface Login extends Account {
  readonly token: string;
  rating: number;
}

/** A session that has logged in. */
export type Member = ClientSession & { readonly login: Login };

/** One connection, and its place in the table of states. */
export class ClientSession {
  state: State = 'connected';
  login: Login | undefined;
  readonly openedAt = performance.now();
  heardAt = this.openedAt;

  constructor(
    readonly outlet: Outlet,
    readonly id: number,
    /** What its address is counted under. */
    readonly origin: string | undefined,
    private readonly onChange: (session: ClientSession, previous: State) => void,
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
    broadcast([this], report);
  }

  /** The last words on this connection. */
  sendOff(cause: ByeCause, reason: string): void {
    this.send({ type: 'bye', cause, reason });
    this.outlet.end();
  }

  dismiss(cause: ByeCause, reason: string): void {
    if (this.state === 'closed') return;
    this.sendOff(cause, reason);
    this.enter('closed');
  }
}

export function broadcast(sessions: Iterable<ClientSession>, report: Report): void {
  const bytes = Buffer.from(`${makeMessage(report)}\n`);
  for (const { outlet } of sessions) outlet.write(bytes);
}
