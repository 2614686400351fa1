import { setTimeout as sleep } from 'node:timers/promises';
import { Failure } from '../../base/failure.js';
import { Listeners } from '../../base/listeners.js';
import { nameKey } from '../../base/name.js';
import { OK, type Result, refusals } from '../../base/result.js';
import type { ByeCause, Report, ReportOf } from '../protocol/reports.js';
import { type Credentials, MAX_REQUEST_BYTES, parseRequest, type Request } from '../protocol/requests.js';
import { type Challenge, type GameSummary, makeMessage, type Presence } from '../protocol/shapes.js';
import type { Channel, Endpoint, Identity } from '../transport/channel.js';
import { ServerConnection } from './server-connection.js';

const RETRY_MS = { first: 200, last: 5000 };
/** Reconnecting after these would be useless, or would displace the player's other login. */
const FINAL_CAUSES: readonly (ByeCause | undefined)[] = ['version', 'protocol', 'replaced', 'logout'];

const refuse = refusals({
  offline: 'There is no connection to the server just now.',
  'too-large': 'That is too large to send.',
});

type ConnectionStatus =
  | { readonly type: 'online' }
  /** Not yet logged in, or reconnecting. */
  | { readonly type: 'connecting'; readonly reason: string }
  | { readonly type: 'closed'; readonly reason: string; readonly cause?: ByeCause };

export interface ClientListener {
  /** `lobby` has been updated already. */
  report?(report: Report): void;
  status?(status: ConnectionStatus): void;
}

/** Trying again will not help. */
class PermanentFailure extends Failure {}

/** The server has refused a name, a password or a token. */
export class LoginRefusal extends PermanentFailure {}

/** A player's connection to a lobby. Once logged in, it reconnects by itself after any break. */
export class LobbyClient {
  readonly lobby = new LobbyState();
  status: ConnectionStatus = { type: 'connecting', reason: 'Logging in.' };
  /** As the server spells it. */
  name = '';
  token = '';
  sent = 0;
  /** As the server's `hello` listed them. */
  features: readonly string[] = [];
  private connection: ServerConnection | undefined;
  private readonly listeners = new Listeners<ClientListener>();

  constructor(
    readonly server: Endpoint,
    /** At first the pinned identity, and then the last one accepted. */
    public identity: Identity,
  ) {}

  /** Resolves once the player is in the lobby or back in a game. Throws a Failure, and may then be tried again. */
  async logIn(credentials: Credentials): Promise<void> {
    const checked = checkRequest(credentials);
    if (!checked.ok) throw new LoginRefusal(checked.reason);
    const { channel, ...identity } = await connectPinned(this.server, this.identity);
    this.identity = identity;
    if (this.status.type === 'closed') return channel.abort();
    await new Promise<void>((resolve, reject) => {
      const connection = new ServerConnection(channel, {
        report: (report) => {
          if (report.type === 'refused' && report.request === credentials.type) {
            connection.close();
            return reject(new LoginRefusal(report.reason));
          }
          this.receive(report);
          if (report.type === 'lobby' || report.type === 'game') resolve();
        },
        lost: (reason, cause) => {
          if (this.status.type === 'online') this.lose(reason, cause);
          else reject(FINAL_CAUSES.includes(cause) ? new PermanentFailure(reason) : new Failure(reason));
        },
      });
      this.connection = connection;
      connection.send(credentials);
    });
  }

  /** Success means that it was sent. The server may still answer with `refused`. */
  send(request: Request): Result {
    if (this.status.type !== 'online') return refuse('offline');
    const checked = checkRequest(request);
    if (!checked.ok) return checked;
    this.sent++;
    this.connection?.send(request);
    return OK;
  }

  listen(listener: ClientListener): () => void {
    return this.listeners.add(listener);
  }

  close(): void {
    this.status = { type: 'closed', reason: 'You have left the lobby.' };
    this.connection?.close();
    this.listeners.clear();
  }

  private receive(report: Report): void {
    if (report.type === 'hello') this.features = report.features ?? [];
    if (report.type === 'welcome') ({ name: this.name, token: this.token } = report);
    this.lobby.apply(report);
    const loggedIn = report.type === 'lobby' || report.type === 'game';
    if (loggedIn && this.status.type === 'connecting') this.setStatus({ type: 'online' });
    this.listeners.tell((listener) => listener.report?.(report));
  }

  private lose(reason: string, cause: ByeCause | undefined): void {
    this.lobby.clear();
    this.setStatus(
      FINAL_CAUSES.includes(cause) ? { type: 'closed', reason, cause } : { type: 'connecting', reason },
    );
    void this.reconnect();
  }

  private async reconnect(): Promise<void> {
    for (let wait = RETRY_MS.first; this.status.type === 'connecting'; wait *= 2) {
      // Jitter, so that a restarted server's players do not all connect at the same instant.
      await sleep(Math.min(wait, RETRY_MS.last) * (0.5 + Math.random()));
      try {
        if (this.status.type === 'connecting') await this.logIn({ type: 'resume', token: this.token });
        return;
      } catch (error) {
        if (error instanceof PermanentFailure) this.setStatus({ type: 'closed', reason: error.explanation });
        else if (!(error instanceof Failure)) throw error;
      }
    }
  }

  private setStatus(status: ConnectionStatus): void {
    this.status = status;
    this.listeners.tell((listener) => listener.status?.(status));
  }
}

/** Checks a request's form as the server would. */
function checkRequest(request: Request): Result<unknown> {
  const message = makeMessage(request);
  return message.length < MAX_REQUEST_BYTES ? parseRequest(message.toString()) : refuse('too-large');
}

/** The identity that a server proves. Nothing is sent to it. */
export async function fetchFingerprint(server: Endpoint): Promise<string> {
  const { channel, fingerprint } = await server.connect();
  channel.abort();
  return fingerprint;
}

/** Accepts the pinned certificate, or a renewal: one with the same key, or that an authority has signed. */
async function connectPinned(server: Endpoint, pin: Identity): Promise<Identity & { channel: Channel }> {
  const connected = await server.connect();
  const { channel, fingerprint, key, vouchedFor } = connected;
  if (fingerprint === pin.fingerprint || (key !== undefined && key === pin.key) || vouchedFor)
    return connected;
  channel.abort();
  throw new PermanentFailure(
    `The certificate of ${server.label} has changed, so this may be an impostor.`,
    `If its owner confirms the change, run: stratego lobby ${server.options ?? server.label} --forget`,
  );
}

/** The lobby as the server last described it. */
class LobbyState {
  /** By `nameKey`. */
  readonly players = new Map<string, Presence>();
  readonly games = new Map<number, GameSummary>();
  /** Those made to this player, and the one made by this player. */
  readonly challenges = new Map<number, Challenge>();

  apply(report: Report): void {
    switch (report.type) {
      case 'lobby':
        this.players.clear();
        this.games.clear();
        this.add(report);
        break;
      case 'changes':
        this.add(report);
        for (const name of report.left) this.players.delete(nameKey(name));
        for (const id of report.ended) this.games.delete(id);
        break;
      case 'challenge':
        this.challenges.set(report.challenge.id, report.challenge);
        break;
      case 'challenge-ended':
        this.challenges.delete(report.challenge);
        break;
    }
  }

  clear(): void {
    for (const map of [this.players, this.games, this.challenges]) map.clear();
  }

  private add({ players, games }: ReportOf<'lobby' | 'changes'>): void {
    for (const player of players) this.players.set(nameKey(player.name), player);
    for (const game of games) this.games.set(game.id, game);
  }
}
