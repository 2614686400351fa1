import { setTimeout as sleep } from 'node:timers/promises';
import { Listeners } from '../base/listeners.js';
import { type Result, refusals } from '../base/result.js';

/** Whatever carries bytes to the other player: a serial port, a socket, a program in a pty. */
export interface Line {
  /** For the status bar: "ttyUSB0 19200 8N1". */
  readonly label: string;
  /** Why nothing can pass at the moment, or undefined while the line is up. */
  readonly trouble: string | undefined;
  /** A serial port has them while it is plugged in, and so has a connection to an RFC 2217 server. */
  readonly controls?: PortControls | undefined;
  /** Never blocks or throws. Bytes written while the line is down are dropped, as a cut cable would. */
  write(bytes: Uint8Array): void;
  /**
   * Returns a function that stops listening. Bytes that came before anyone listened go to all who
   * start listening in the same turn of the event loop as the first.
   */
  listen(listener: LineListener): () => void;
  /** Waits briefly for pending output to be sent, then releases the device. */
  close(): Promise<void>;
  /** Tells a program or a telnet host how large the terminal is. */
  resize?(columns: number, rows: number): void;
  /** Drops DTR for a moment. Resolves to false where the port has no such wire. */
  dropDtr?(): Promise<boolean>;
  /** Resolves when pending output has been sent, or after a short limit. */
  drain?(): Promise<void>;
  /** Makes one attempt to bring the line back: runs the program again, or connects again. */
  reopen?(): Promise<void>;
}

/** Which control wires are high. We drive DTR and RTS, and the far end drives the others. */
export type Wires = Readonly<Record<'dtr' | 'rts' | 'cts' | 'dsr' | 'dcd', boolean>>;

/** What a serial port can do besides carrying bytes. */
export interface PortControls {
  /** Undefined where the port has no wires, as a pty has none. */
  readWires(): Promise<Wires | undefined>;
  setWire(name: 'dtr' | 'rts', high: boolean): Promise<Result>;
  sendBreak(): Promise<Result>;
}

/** POSIX asks for 250 to 500 ms, which is longer than a byte even at 50 baud. */
export const BREAK_MS = 300;
/** Modems ignore a drop shorter than their register S25, which is 50 ms as shipped. */
const DTR_LOW_MS = 500;

export const refuseWires = refusals({
  'no-wires': 'This line has no such wire. Only a serial port or an adapter has one.',
  'flow-control': 'Hardware flow control drives RTS. Turn that off first, in Line > Line Settings.',
  'held-back': 'Break must wait for output that flow control is holding back.',
  'no-break': 'This port cannot send Break.',
  unconfirmed: 'The server did not confirm it. Its port may have no such wire.',
});

export interface LineListener {
  data?(bytes: Uint8Array): void;
  /** Someone wrote these bytes to the line. */
  sent?(bytes: Uint8Array): void;
  /** `label` or `trouble` changed. */
  change?(): void;
  /** Somebody is calling while the line is in use. */
  caller?(caller: WaitingCaller): void;
}

export interface WaitingCaller {
  /** All that it has sent so far. */
  readonly said: Uint8Array;
  write(bytes: Uint8Array): void;
  /** Gives it the line, in place of whoever has that now. */
  admit(): void;
}

/** How much input is kept until the first listener is added: many screens of a host's banner. */
const MAX_EARLY_BYTES = 64 * 1024;

/** What all lines share: the label, the trouble and the listeners. */
export abstract class BaseLine implements Line {
  private readonly listeners = new Listeners<LineListener>();
  private early: Buffer | undefined = Buffer.alloc(0);
  trouble: string | undefined;
  private closing: Promise<void> | undefined;
  protected closed = false;

  constructor(public label: string) {}

  get controls(): PortControls | undefined {
    return undefined;
  }

  async dropDtr(): Promise<boolean> {
    const { controls } = this;
    if (!controls) return false;
    const dropped = await controls.setWire('dtr', false);
    if (dropped.ok) await sleep(DTR_LOW_MS);
    // A server may obey without confirming, so DTR is raised in any case.
    const raised = await controls.setWire('dtr', true);
    return dropped.ok && raised.ok;
  }

  write(bytes: Uint8Array): void {
    if (!this.takesWrites || bytes.length === 0) return;
    // A copy, because the caller is free to reuse its buffer.
    this.send(Buffer.from(bytes));
    this.listeners.tell((listener) => listener.sent?.(bytes));
  }

  protected get takesWrites(): boolean {
    return this.trouble === undefined;
  }

  listen(listener: LineListener): () => void {
    if (listener.data) queueMicrotask(() => this.deliverEarly());
    return this.listeners.add(listener);
  }

  close(): Promise<void> {
    this.closed = true;
    this.trouble = 'The line is closed.';
    this.listeners.clear();
    this.closing ??= this.release();
    return this.closing;
  }

  protected abstract send(bytes: Buffer): void;

  /** Called once, by `close`. */
  protected abstract release(): Promise<void>;

  protected receive(bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    if (this.early) this.early = Buffer.concat([this.early, bytes]).subarray(-MAX_EARLY_BYTES);
    else this.listeners.tell((listener) => listener.data?.(bytes));
  }

  protected setTrouble(trouble: string | undefined): void {
    if (this.closed || trouble === this.trouble) return;
    this.trouble = trouble;
    this.listeners.tell((listener) => listener.change?.());
  }

  protected setLabel(label: string): void {
    if (label === this.label) return;
    this.label = label;
    this.listeners.tell((listener) => listener.change?.());
  }

  protected tellOfCaller(caller: WaitingCaller): void {
    this.listeners.tell((listener) => listener.caller?.(caller));
  }

  private deliverEarly(): void {
    const early = this.early;
    this.early = undefined;
    if (early) this.receive(early);
  }
}
