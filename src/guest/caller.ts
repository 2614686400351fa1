import { PassThrough, Writable } from 'node:stream';
import { msPerByte } from '../base/baud.js';
import { Listeners } from '../base/listeners.js';
import type { TerminalKind } from '../base/terminal-kinds.js';
import { endsWithin } from '../lines/deadline.js';
import { RateLimiter } from '../lobby/limits.js';
import { STANDARD_SIZE } from '../ui/component.js';
import type { Size } from '../ui/paint/geometry.js';
import { wrapped } from '../ui/paint/glyphs.js';
import { capabilitiesOfKind } from '../ui/paint/theme.js';
import type { Tty } from '../ui/tty.js';
import { GUEST_LIMITS } from './limits.js';

const [NUL, LF, CR, XON, XOFF] = [0x00, 0x0a, 0x0d, 0x11, 0x13];
/** A slow line is given this much at a time, so that XOFF stops it before the terminal's buffer is full. */
const SLICE_MS = 20;
/** How long a hang-up waits for the last words, on top of the time that the line needs for them. */
const FAREWELL_MS = 1000;
/** The width of the narrowest terminal. */
const PLAIN_COLUMNS = 40;

/** What a door knows of one connection, and does for it. */
export interface Wire {
  /** For the host: "ssh from 192.0.2.7". */
  readonly label: string;
  /** Callers of one origin share the lobby's rate limits. */
  readonly origin: string | undefined;
  readonly encrypted: boolean;
  /** Anybody can reach this door, and nothing has been proved yet. */
  readonly isStranger: boolean;
  readonly baud?: number | undefined;
  /** The terminal's name, as in TERM, if the door has a way to learn it. */
  terminalName?(): Promise<string | undefined>;
  send(bytes: Buffer, sent: () => void): void;
  /** The caller has proved who they are, so the door's time limit no longer holds. */
  admit(): void;
  /** `isLast`: the program is ending, so there is no calling again. */
  close(isLast: boolean): void;
}

/** Somebody at a plain terminal, for as long as one connection lasts. */
export class Caller {
  readonly input = new PassThrough();
  readonly output = new Writable({
    autoDestroy: false,
    write: (bytes: Buffer, _, done) => this.queue(bytes, done),
  });
  size = STANDARD_SIZE;
  /** From the start of a hang-up, whichever end began it. */
  isGone = false;
  isAdmitted = false;
  private readonly listeners = new Listeners<{ redraw?(): void; end?(): void }>();
  private readonly rate = new RateLimiter<Caller>(GUEST_LIMITS.inputRate);
  private unsent: { bytes: Buffer; done(): void } | undefined;
  private sending = false;
  /** By XOFF. */
  private stopped = false;
  /** When the line will have carried all that it was given. */
  private freeAt = 0;
  private afterCr = false;
  /** A VT100's eighth bit is parity. */
  private mask = 0xff;
  private closing: Promise<void> | undefined;

  constructor(readonly wire: Wire) {}

  tty(kind: TerminalKind): Tty {
    const size = (): Size => this.size;
    this.mask = kind === 'vt100' ? 0x7f : 0xff;
    return {
      input: this.input,
      output: this.output,
      baud: this.wire.baud,
      local: false,
      capabilities: capabilitiesOfKind(kind),
      get size() {
        return size();
      },
      claim: ({ resize }) => this.listeners.add({ redraw: resize }),
    };
  }

  admit(): void {
    this.isAdmitted = true;
    this.wire.admit();
  }

  /** `end` is called once, while `output` can still take the bytes that restore the terminal. */
  onEnd(end: () => void): () => void {
    return this.listeners.add({ end });
  }

  receive(bytes: Uint8Array): void {
    const isBehind = this.input.writableLength > GUEST_LIMITS.inputRate.burst;
    if (isBehind || !this.rate.take(this, bytes.length)) void this.hangUp('That is too much input at once.');
    else if (this.output.writableLength > GUEST_LIMITS.unsentBytes) this.drop();
    if (this.isGone) return;
    const keys = bytes
      .map((byte) => byte & this.mask)
      .filter((byte) => {
        // The greeting and the screens each read a part of the input, so neither may get half of an Enter.
        const endsEnter = this.afterCr && (byte === LF || byte === NUL);
        if (byte === XON || byte === XOFF) this.stopped = byte === XOFF;
        else this.afterCr = byte === CR;
        return !endsEnter && byte !== XON && byte !== XOFF;
      });
    this.sendNext();
    if (keys.length > 0) this.input.write(keys);
  }

  /** A terminal that does not know its size says 0. */
  resize(width: number, height: number): void {
    const { window } = GUEST_LIMITS;
    this.size = {
      width: Math.min(width || STANDARD_SIZE.width, window.width),
      height: Math.min(height || STANDARD_SIZE.height, window.height),
    };
    this.redraw();
  }

  redraw(): void {
    this.listeners.tell((listener) => listener.redraw?.());
  }

  /** Prints in a way that suits every kind of terminal. */
  say(text: string): void {
    const ascii = text.replace(/[^ -~]/gu, '?');
    this.output.write(`${wrapped(ascii, PLAIN_COLUMNS).join('\r\n')}\r\n`);
  }

  hangUp(farewell: string, { isLast = false } = {}): Promise<void> {
    this.closing ??= this.sayLast(farewell).then(() => this.drop(isLast));
    return this.closing;
  }

  /** Ends the connection at once, or notes that it has ended. */
  drop(isLast = false): void {
    if (this.output.destroyed) return;
    this.end();
    this.output.destroy();
    this.unsent = undefined;
    this.wire.close(isLast);
  }

  private async sayLast(farewell: string): Promise<void> {
    if (this.isGone) return;
    this.end();
    this.say('');
    this.say(farewell);
    const limitMs = FAREWELL_MS + this.output.writableLength * this.byteMs;
    await endsWithin(limitMs, new Promise((sent) => this.output.end(sent)));
  }

  private end(): void {
    if (this.isGone) return;
    this.isGone = true;
    this.listeners.tell((listener) => listener.end?.());
    this.listeners.clear();
    this.input.destroy();
  }

  private get byteMs(): number {
    return this.wire.baud ? msPerByte(this.wire.baud) : 0;
  }

  private queue(bytes: Buffer, done: () => void): void {
    this.unsent = { bytes, done };
    this.sendNext();
  }

  /** A port takes thousands of bytes at once and sends them slowly, so only the clock can tell when it has room. */
  private sendNext(): void {
    const { unsent, byteMs } = this;
    if (!unsent || this.sending) return;
    if (unsent.bytes.length === 0) {
      this.unsent = undefined;
      unsent.done();
    } else if (!this.stopped) {
      const slice = unsent.bytes.subarray(0, Math.ceil(SLICE_MS / byteMs));
      unsent.bytes = unsent.bytes.subarray(slice.length);
      // A timer that fires late is made up for, but an idle line saves up no more than a slice.
      this.freeAt = Math.max(this.freeAt, performance.now() - SLICE_MS) + slice.length * byteMs;
      const next = (): void => {
        this.sending = false;
        this.sendNext();
      };
      this.sending = true;
      this.wire.send(slice, () =>
        byteMs ? setTimeout(next, Math.max(0, this.freeAt - performance.now())) : next(),
      );
    }
  }
}
