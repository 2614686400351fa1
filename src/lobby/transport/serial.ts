/** The lobby on a serial line, with or without a modem: TLS 1.3 over our own link. */
import { constants, X509Certificate } from 'node:crypto';
import { connect, createSecureContext, TLSSocket } from 'node:tls';
import { Failure } from '../../base/failure.js';
import type { Certificate } from './certificate.js';
import type { Acceptor, Channel, Endpoint, Identity } from './channel.js';
import { LineChannel } from './line-channel.js';
import { LinkDriver, type LinkEnd, type LinkStream, type Port } from './link-stream.js';
import { ReportOutbox, RequestOutbox } from './outbox.js';
import { identityOf } from './tls.js';

/** Names the version of all that lies between TLS and the lobby's messages, the dictionary included. */
const ALPNProtocols = ['sl1'];
/** Every choice that is offered costs time: at 2400 baud, a second for 110 bytes. */
const SHORT_HANDSHAKE = {
  minVersion: 'TLSv1.3',
  ciphers: 'TLS_AES_128_GCM_SHA256',
  ecdhCurve: 'X25519',
  secureOptions: constants.SSL_OP_NO_TICKET,
  sigalgs: 'ECDSA+SHA256:ECDSA+SHA384:ECDSA+SHA512:ed25519:ed448:rsa_pss_rsae_sha256:rsa_pss_pss_sha256',
} as const;

/** How long a call may last with no connection: time for a newcomer to check the certificate and choose a name. */
const IDLE_CALL_MS = 180_000;
const REDIAL_MS = { first: 2000, last: 60_000 };

const CALL_FAILURES: Readonly<Record<LinkEnd, string>> = {
  silence: 'no lobby answers there',
  dropped: 'the call dropped',
  bye: 'it broke off the handshake, and may run another version',
};

/** Takes one caller after another on a port. */
export class LineServer {
  private driver: LinkDriver;
  private channel: Channel | undefined;
  private idleTimer: NodeJS.Timeout | undefined;
  private closed = false;

  constructor(
    private readonly server: Acceptor,
    private readonly port: Port,
    private readonly options: {
      /** Callers on one line share their rate limits, as clients from one address do. */
      readonly origin: string;
      /** Whether to answer the modem and hang it up. */
      readonly answer: boolean;
      certificate(): Certificate;
    },
  ) {
    this.driver = this.awaitCaller();
    // The modem tells of a change in the midst of making it.
    port.modem.listen(() => queueMicrotask(() => this.tendModem()));
    this.tendModem();
  }

  /** Resolves once a caller has been sent the last messages. */
  async close(): Promise<void> {
    this.closed = true;
    this.stopIdling();
    await finish(this.driver, this.channel);
  }

  private awaitCaller(): LinkDriver {
    const driver = new LinkDriver(this.port, 'server', (stream) => this.shakeHands(stream));
    void driver.ended.then((how) => {
      if (this.closed) return;
      this.channel = undefined;
      this.driver = this.awaitCaller();
      if (how === 'silence') this.hangUp();
      else this.tendModem();
    });
    return driver;
  }

  private shakeHands(stream: LinkStream): void {
    const { cert, key } = this.options.certificate();
    // No authority vouches for a telephone number, so the rest of a chain would only take time.
    const leaf = new X509Certificate(cert).toString();
    const secureContext = createSecureContext({ ...SHORT_HANDSHAKE, cert: leaf, key });
    const socket = new TLSSocket(stream, { isServer: true, secureContext, ALPNProtocols });
    const channel = new LineChannel(socket, stream, new ReportOutbox());
    this.channel = undefined;
    this.tendModem();
    socket.once('secure', () => {
      this.channel = channel;
      this.tendModem();
      this.server.accept(channel, this.options.origin);
    });
  }

  private tendModem(): void {
    const { modem } = this.port;
    if (this.closed || !this.options.answer || modem.state === 'checking') return;
    if (modem.state === 'online' && !this.channel)
      this.idleTimer ??= setTimeout(() => this.hangUp(), IDLE_CALL_MS);
    else this.stopIdling();
    if (modem.state === 'idle' || modem.state === 'offline') void modem.answer();
  }

  private hangUp(): void {
    const { modem } = this.port;
    this.stopIdling();
    if (this.options.answer && modem.state === 'online') void modem.hangUp();
  }

  private stopIdling(): void {
    clearTimeout(this.idleTimer);
    this.idleTimer = undefined;
  }
}

/** The server at the far end of a port. One call serves for any number of connections, one after another. */
export class LineEndpoint implements Endpoint {
  readonly label: string;
  readonly options: string;
  private driver: LinkDriver | undefined;
  private channel: Channel | undefined;
  private connecting: Promise<unknown> = Promise.resolve();
  private failedCalls = 0;
  private closed = false;

  constructor(
    private readonly port: Port,
    private readonly target: LineTarget,
  ) {
    ({ label: this.label, options: this.options } = nameOfLine(target));
  }

  connect(): Promise<Identity & { readonly channel: Channel }> {
    const connected = this.connecting.then(() => this.connectNow());
    this.connecting = connected.catch(() => {});
    return connected;
  }

  /** Resolves once the server has been sent the last messages. */
  async close(): Promise<void> {
    this.closed = true;
    if (this.driver) await finish(this.driver, this.channel);
  }

  private async connectNow(): Promise<Identity & { readonly channel: Channel }> {
    if (this.driver) await finish(this.driver, this.channel);
    await this.call();
    if (this.closed) throw this.failure(CALL_FAILURES.dropped);
    return new Promise((resolve, reject) => {
      const driver = new LinkDriver(this.port, 'caller', (stream) => {
        // The client compares the identity with its pin. There is no host that an authority could vouch for.
        const socket = connect({
          ...SHORT_HANDSHAKE,
          socket: stream,
          ALPNProtocols,
          ca: [],
          rejectUnauthorized: false,
        });
        const channel = new LineChannel(socket, stream, new RequestOutbox());
        this.channel = channel;
        socket.once('secureConnect', () => {
          this.failedCalls = 0;
          resolve({ channel, ...identityOf(socket), vouchedFor: false });
        });
      });
      this.driver = driver;
      this.channel = undefined;
      void driver.ended.then((how) => reject(this.failure(CALL_FAILURES[how])));
    });
  }

  /** Dials, unless the last call is still up and the server was heard on it. */
  private async call(): Promise<void> {
    const { modem } = this.port;
    const { dial } = this.target;
    if (dial === undefined || this.closed) return;
    if (modem.state === 'online') {
      if ((await this.driver?.ended) !== 'silence') return;
      await modem.hangUp();
    }
    if (this.failedCalls++ > 0) {
      const pauseMs = Math.min(REDIAL_MS.last, REDIAL_MS.first * 2 ** (this.failedCalls - 2));
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
    }
    if (this.closed) return;
    let called = await modem.dial(dial);
    // A modem that is still in the call of a run that crashed answers nothing but the escape.
    if (!called.ok && called.code === 'no-modem' && (await modem.hangUp()).ok)
      called = await modem.dial(dial);
    if (!called.ok) throw new Failure(`Cannot reach ${this.label}.`, called.reason);
  }

  private failure(cause: string): Failure {
    const advice = 'Check the cable and the baud rate, and that the server was started with --port.';
    return new Failure(`Cannot reach ${this.label}: ${cause}.`, advice);
  }
}

export interface LineTarget {
  readonly path: string;
  readonly dial?: string | undefined;
}

/** A server is known by its number, however that is written, or else by the port that its cable is in. */
export function nameOfLine({ path, dial }: LineTarget): Required<Pick<Endpoint, 'label' | 'options'>> {
  if (dial === undefined) return { label: `port ${path}`, options: `--port ${path}` };
  const number = /[a-z:]/i.test(dial) ? dial.trim() : dial.replace(/[ ().-]/g, '');
  return { label: `modem ${number}`, options: `--port ${path} --dial ${number}` };
}

function finish(driver: LinkDriver, channel: Channel | undefined): Promise<LinkEnd> {
  if (channel) channel.close();
  else driver.end('dropped');
  return driver.ended;
}
