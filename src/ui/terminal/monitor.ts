import { type Charset, Codec } from '../../base/charset.js';
import { attempt } from '../../base/failure.js';
import { Listeners } from '../../base/listeners.js';
import { OK, type Result } from '../../base/result.js';
import { trailingFrame, unfinishedFrame } from '../../link/codec/frame.js';
import type { Caller, PeerDetector } from '../../link/peer-detector.js';
import type { LineControls } from '../line-controls.js';
import { EscapeSplitter, isSequence } from './escapes.js';
import { type DisciplineOptions, LineDiscipline } from './line-discipline.js';
import { LogFile } from './log-file.js';

/** A waiting opponent greets more often than this, unless it has been left waiting for minutes. */
const GREETING_EXPIRY_MS = 60_000;
/** A packet has no pause this long in it, so what began like one was typed by a person. */
const PACKET_PAUSE_MS = 500;

/** NUL, XON and XOFF, with which a host pads and paces its output, even inside an escape sequence. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: it exists to remove them.
const PADDING = /[\x00\x11\x13]/g;
/** Controls that no host sends, and bytes outside the character set. A wrong baud rate makes mostly these. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: it exists to count them.
const GARBAGE = /[\x01-\x06\x10\x12\x14-\x1a\x1c-\x1f\x80-\x9f\ufffd]/g;
/** This share of garbage in the latest characters tells a wrong baud rate from occasional noise. */
const GARBAGE_SHARE = 1 / 4;
const SAMPLE_CHARS = 64;
const STAR = 0x2a;

export type Direction = 'sent' | 'received';

/** What the command line says of the terminal. */
export interface MonitorOptions {
  readonly charset?: Charset;
  readonly log?: string;
}

interface MonitorListener {
  /** Bytes have passed on the line. Those of a password are `secret`. */
  bytes?(direction: Direction, bytes: Uint8Array, secret: boolean): void;
  /** The far end's text, decoded, with no escape sequences. Packets and echoes are part of it. */
  text?(text: string): void;
  /** What a terminal should show, local echo and escape sequences included. */
  show?(text: string): void;
  /** A call has begun or ended, or the line was reopened, so the modes that a host has set are void. */
  reset?(): void;
  /** The log has stopped. */
  logFailed?(reason: string): void;
}

/** Turns the line's bytes into text, and typing into bytes, and keeps the log. It needs no screen. */
export class Monitor {
  log: LogFile | undefined;
  /** Why the log stopped by itself. */
  logTrouble: string | undefined;
  private readonly listeners = new Listeners<MonitorListener>();
  private readonly splitter = new EscapeSplitter();
  private readonly discipline: LineDiscipline;
  private codec: Codec;
  /** Set while no game is on the line, to notice an opponent who has started one. */
  private detector: PeerDetector | undefined;
  private lastGreeting: { readonly caller: Caller; readonly at: number } | undefined;
  private sample = '';
  /** The start of what may be a packet, held back until `packetDeadline`. */
  private packet = '';
  private packetDeadline = 0;
  private timer: NodeJS.Timeout | undefined;
  private sendingSecret = false;
  /** What is still to come of a password's echo, if the far end sends one. */
  private secretEcho: number[] = [];

  constructor(
    private readonly connection: LineControls,
    choices: DisciplineOptions | undefined,
    { charset = 'utf8', log }: MonitorOptions,
  ) {
    this.codec = new Codec(charset);
    this.discipline = new LineDiscipline(choices, this.isKnownToEcho);
    connection.listen({
      data: (bytes) => this.receive(bytes),
      sent: (bytes) => this.listeners.tell((listener) => listener.bytes?.('sent', bytes, this.sendingSecret)),
      change: this.callWatcher(),
    });
    // Later, so that whoever made this is listening, and has a screen on which to report a failure.
    if (log !== undefined) queueMicrotask(() => this.stopLogIfFailed(this.startLog(log)));
  }

  get charset(): Charset {
    return this.codec.charset;
  }

  set charset(charset: Charset) {
    this.codec = new Codec(charset);
    this.sample = '';
  }

  get baudLooksWrong(): boolean {
    return (this.sample.match(GARBAGE)?.length ?? 0) >= GARBAGE_SHARE * SAMPLE_CHARS;
  }

  /** An opponent who has started a game and is waiting for us. */
  get waitingPeer(): Caller | undefined {
    const { caller, at = 0 } = this.lastGreeting ?? {};
    return performance.now() - at < GREETING_EXPIRY_MS ? caller : undefined;
  }

  /** Returns a function that stops listening. */
  listen(listener: MonitorListener): () => void {
    return this.listeners.add(listener);
  }

  setPeerDetector(detector: PeerDetector | undefined): void {
    this.detector = detector;
    this.lastGreeting = undefined;
  }

  startLog(path: string): Result {
    const opened = attempt(() => new LogFile(path));
    if (!opened.ok) return opened;
    this.log = opened.value;
    this.logTrouble = undefined;
    return OK;
  }

  type(text: string): void {
    const secret = this.discipline.atPasswordPrompt;
    this.show(this.discipline.typed(text, performance.now()));
    this.send(this.codec.encode(text), secret);
    this.scheduleExpiry();
  }

  /** Sends a password. No listener and no log gets it: if the far end echoes it, they get stars. */
  typeSecret(text: string): void {
    const bytes = this.codec.encode(text);
    this.secretEcho = [...bytes];
    this.send(bytes, true);
  }

  reset(): void {
    this.sample = '';
    this.listeners.tell((listener) => listener.reset?.());
  }

  private get isKnownToEcho(): boolean {
    return this.connection.kind === 'exec' || this.connection.kind === 'practice';
  }

  /** A line is reset as it goes down, since a new host may draw before the line is known to be up. */
  private callWatcher(): () => void {
    const { connection } = this;
    const look = () => {
      const { modem, trouble } = connection;
      return { state: modem.state, down: trouble !== undefined && modem.state !== 'checking' };
    };
    let before = look();
    return () => {
      const now = look();
      const isConnected = now.state === 'online' && before.state !== 'online' && before.state !== 'checking';
      // During a game, the first packet also counts as a connection, though no new call has begun.
      const isNewCall = isConnected && (before.down || this.detector !== undefined);
      // The modem echoed our commands, but the far end of the call may not echo.
      if (isNewCall) this.discipline.farEchoes = this.isKnownToEcho;
      if (isNewCall || (now.down && !before.down)) this.reset();
      before = now;
    };
  }

  private send(bytes: Uint8Array, secret: boolean): void {
    this.sendingSecret = secret;
    this.connection.write(bytes);
    this.sendingSecret = false;
  }

  private receive(raw: Uint8Array): void {
    const now = performance.now();
    const caller = this.detector?.hear(raw);
    if (caller) this.lastGreeting = { caller, at: now };

    const bytes = this.secretEcho.length > 0 ? this.withoutSecret(raw) : raw;
    this.listeners.tell((listener) => listener.bytes?.('received', bytes, false));
    const text = this.codec.decode(bytes).replace(PADDING, '');
    this.sample = (this.sample + text).slice(-SAMPLE_CHARS);
    this.pass(this.splitter.split(text, now), now);
  }

  private withoutSecret(bytes: Uint8Array): Uint8Array {
    return Uint8Array.from(bytes, (byte) => {
      if (byte === this.secretEcho.shift() && byte >= 0x20) return STAR;
      this.secretEcho = [];
      return byte;
    });
  }

  private pass(pieces: readonly string[], now: number): void {
    const { discipline } = this;
    const shown = pieces.map((piece) => {
      if (isSequence(piece)) return this.releasePacket(now) + discipline.received(piece, now);
      return discipline.received(this.withoutPackets(piece, now), now);
    });
    this.show(shown.join(''));
    this.scheduleExpiry();
    const text = pieces.filter((piece) => !isSequence(piece)).join('');
    if (text) this.listeners.tell((listener) => listener.text?.(text));
  }

  /** On a bare cable, a waiting opponent's packets would fill the screen. */
  private withoutPackets(piece: string, now: number): string {
    const text = this.packet + piece;
    this.packet = '';
    if (!this.detector || this.discipline.farEchoes) return text;
    this.packet = unfinishedFrame(text) ?? '';
    this.packetDeadline = now + PACKET_PAUSE_MS;
    return text.slice(0, text.length - (trailingFrame(text) ?? this.packet).length);
  }

  private releasePacket(now: number): string {
    const { packet } = this;
    this.packet = '';
    return this.discipline.received(packet, now);
  }

  /** Whatever is held back is shown in the end, even if nothing more arrives. */
  private scheduleExpiry(): void {
    const deadlines = [this.splitter.deadline, this.discipline.deadline, this.packet && this.packetDeadline];
    const first = Math.min(...deadlines.map((deadline) => deadline || Infinity));
    clearTimeout(this.timer);
    if (first === Infinity) return;
    const expire = (): void => {
      const now = performance.now();
      this.show(now < this.packetDeadline ? this.discipline.expire(now) : this.releasePacket(now));
      this.pass(this.splitter.expire(now), now);
    };
    this.timer = setTimeout(expire, Math.max(0, first - performance.now())).unref();
  }

  private show(text: string): void {
    if (!text) return;
    this.listeners.tell((listener) => listener.show?.(text));
    this.stopLogIfFailed(attempt(() => this.log?.write(text)));
  }

  private stopLogIfFailed(outcome: Result<unknown>): void {
    if (outcome.ok) return;
    this.log = undefined;
    this.logTrouble = outcome.reason;
    this.listeners.tell((listener) => listener.logFailed?.(outcome.reason));
  }
}
