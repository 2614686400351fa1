import { setTimeout as sleep } from 'node:timers/promises';
import { Failure } from '../../base/failure.js';
import { Listeners } from '../../base/listeners.js';
import { makeMessage } from '../protocol/framing.js';
import type { Farewell, Report } from '../protocol/reports.js';
import { MAX_REQUEST_BYTES, parseRequest, type Request, type RequestOf } from '../protocol/requests.js';
import { dial, type Endpoint, Refusal } from './dial.js';
import { Mirror } from './lobby-state.js';
import { ServerConnection } from './server-connection.js';

const RETRY_MS = { first: 200, last: 5000 };
/** After these, to come back unasked would be useless, or would throw out the player's other login. */
const FINAL: readonly (Farewell | undefined)[] = ['version', 'protocol', 'replaced', 'logout'];

export type Credentials = RequestOf<'register' | 'login' | 'resume'>;

export type Contact =
  | { readonly type: 'online' }
  /** Not yet logged in, or trying to get back. */
  | { readonly type: 'calling'; readonly reason: string }
  | { readonly type: 'closed'; readonly reason: string; readonly cause?: Farewell };

interface ClientListener {
  /** The mirror has taken it in already. */
  report?(report: Report): void;
  contact?(contact: Contact): void;
}

/** The server has turned down a name, a password or a token. */
export class LoginRefusal extends Refusal {}

/** A player's standing connection to a lobby. Once logged in, it comes back by itself after any break. */
export class LobbyClient {
  readonly mirror = new Mirror();
  contact: Contact = { type: 'calling', reason: 'Logging in.' };
  /** As the server spells it. */
  name = '';
  token = '';
  sent = 0;
  private connection: ServerConnection | undefined;
  private readonly listeners = new Listeners<ClientListener>();

  constructor(
    readonly server: Endpoint,
    private readonly fingerprint: string,
  ) {}

  /** Resolves once the player is in the lobby or back in a game. Throws a Failure, and may then be tried again. */
  async logIn(credentials: Credentials): Promise<void> {
    const objection = objectionTo(credentials);
    if (objection !== undefined) throw new LoginRefusal(objection);
    const socket = await dial(this.server, this.fingerprint);
    if (this.contact.type === 'closed') return void socket.destroy();
    await new Promise<void>((resolve, reject) => {
      const connection = new ServerConnection(socket, {
        report: (report) => {
          if (report.type === 'refused' && report.request === credentials.type) {
            connection.close();
            return reject(new LoginRefusal(report.reason));
          }
          this.receive(report);
          if (report.type === 'lobby' || report.type === 'game') resolve();
        },
        lost: (reason, cause) => {
          if (this.contact.type === 'online') this.lose(reason, cause);
          else reject(FINAL.includes(cause) ? new Refusal(reason) : new Failure(reason));
        },
      });
      this.connection = connection;
      connection.send(credentials);
    });
  }

  /** Returns why it cannot be sent. The server may still refuse it, with a report. */
  send(request: Request): string | undefined {
    if (this.contact.type !== 'online') return 'There is no connection to the server just now.';
    const objection = objectionTo(request);
    if (objection !== undefined) return objection;
    this.sent++;
    this.connection?.send(request);
    return undefined;
  }

  listen(listener: ClientListener): () => void {
    return this.listeners.add(listener);
  }

  close(): void {
    this.contact = { type: 'closed', reason: 'You have left the lobby.' };
    this.connection?.close();
    this.listeners.clear();
  }

  private receive(report: Report): void {
    if (report.type === 'welcome') ({ name: this.name, token: this.token } = report);
    this.mirror.take(report);
    const placed = report.type === 'lobby' || report.type === 'game';
    if (placed && this.contact.type === 'calling') this.change({ type: 'online' });
    this.listeners.tell((listener) => listener.report?.(report));
  }

  private lose(reason: string, cause: Farewell | undefined): void {
    this.mirror.clear();
    this.change(FINAL.includes(cause) ? { type: 'closed', reason, cause } : { type: 'calling', reason });
    void this.comeBack();
  }

  private async comeBack(): Promise<void> {
    for (
      let wait = RETRY_MS.first;
      this.contact.type === 'calling';
      wait = Math.min(2 * wait, RETRY_MS.last)
    ) {
      // Spread out, or all of a restarted server's players would call at the same instant.
      await sleep(wait * (0.5 + Math.random()));
      try {
        if (this.contact.type === 'calling') await this.logIn({ type: 'resume', token: this.token });
        return;
      } catch (error) {
        if (error instanceof Refusal) this.change({ type: 'closed', reason: error.explanation });
        else if (!(error instanceof Failure)) throw error;
      }
    }
  }

  private change(contact: Contact): void {
    this.contact = contact;
    this.listeners.tell((listener) => listener.contact?.(contact));
  }
}

/** What the server would say of a request's form. */
function objectionTo(request: Request): string | undefined {
  const line = makeMessage(request);
  if (Buffer.byteLength(line) > MAX_REQUEST_BYTES) return 'That is too large to send.';
  const parsed = parseRequest(line);
  return parsed.ok ? undefined : parsed.reason;
}
