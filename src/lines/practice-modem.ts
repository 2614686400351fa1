import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Line } from './line.js';
import { BaseLine } from './line.js';
import type { ModemResult } from './modem-reader.js';
import { VirtualModem } from './virtual-modem.js';

export interface PracticeTiming {
  readonly guardMs: number;
  readonly connectMs: number;
  /** The opponent calls back when the phone has been on the hook, with nothing typed, this long. */
  readonly ringMs: number;
}

/** The characters that begin and end each of the game's frames. */
export type Delimiters = Readonly<Record<'first' | 'last', string>>;

const TIMING: PracticeTiming = { guardMs: 1000, connectMs: 1000, ringMs: 6000 };
const LABEL = 'practice line';

/** Every other number reaches the opponent. */
const FAILING_NUMBERS: Readonly<Record<string, ModemResult>> = {
  '5550199': 'BUSY',
  '5550198': 'NO ANSWER',
  '': 'NO DIALTONE',
};

const WELCOME = [
  'This is the practice line: a pretend modem, with a computer player behind it.',
  'You are connected. To play, press Ctrl-T and set up as Red or Blue.',
  '',
  'Or try the modem first:',
  '  AT            (F1)  it answers OK',
  '  ATDT555-0100  (F2)  dials your opponent; 555-0199 is always busy',
  '  ATH           (F4)  hangs up, and soon your opponent rings back',
  '  ATA           (F3)  answers',
  '',
].join('\r\n');

/** Unlike a real modem, this one obeys commands in mid-call, so the AT must begin the line. */
const COMMAND_LINE = /^\W*AT(.*)/i;

/** The player's line and the practice opponent's, with a modem between them that starts connected. */
export function practiceModem(frame: Delimiters, timing: PracticeTiming = TIMING): { near: Line; far: Line } {
  const [near, computer] = linePair(LABEL);
  const [phone, far] = linePair(LABEL);
  new PracticeModem(computer, phone, frame, timing).start();
  return { near, far };
}

class PracticeModem {
  private readonly modem: VirtualModem;
  private call: NodeJS.Timeout | undefined;
  private ringing: NodeJS.Timeout | undefined;
  private inFrame = false;

  constructor(
    private readonly computer: Line,
    private readonly phone: Line,
    private readonly frame: Delimiters,
    private readonly timing: PracticeTiming,
  ) {
    const wiring = {
      toComputer: (bytes: Uint8Array) => computer.write(bytes),
      toPhone: (bytes: Uint8Array) => phone.write(bytes),
      dial: (number: string) => this.completeCall(FAILING_NUMBERS[number]),
      answer: () => this.completeCall(undefined),
      hangUp: () => clearTimeout(this.call),
    };
    this.modem = new VirtualModem(wiring, timing.guardMs);
  }

  start(): void {
    this.computer.write(Buffer.from(WELCOME));
    this.modem.connect();
    this.ringing = setInterval(() => this.modem.ring(), this.timing.ringMs).unref();
    this.phone.listen({ data: (bytes) => this.modem.fromPhone(bytes) });
    this.computer.listen({ data: (bytes) => this.fromComputer(bytes), change: () => this.stop() });
  }

  private fromComputer(bytes: Uint8Array): void {
    const typed = bytes.filter((byte) => !this.belongsToFrame(String.fromCharCode(byte)));
    if (typed.length > 0) this.ringing?.refresh();
    if (this.modem.mode === 'online') this.modem.fromComputer(bytes);
    this.modem.type(typed, COMMAND_LINE);
  }

  /** A frame is not echoed, and does not spoil a half-typed command. */
  private belongsToFrame(char: string): boolean {
    const inFrame = this.inFrame || char === this.frame.first;
    this.inFrame = inFrame && char !== this.frame.last;
    return inFrame;
  }

  private completeCall(failure: ModemResult | undefined): void {
    const end = () => (failure ? this.modem.disconnect(failure) : this.modem.connect());
    this.call = setTimeout(end, this.timing.connectMs);
  }

  private stop(): void {
    clearTimeout(this.call);
    clearInterval(this.ringing);
    void this.phone.close();
  }
}

/** A perfect cable in memory. */
export function linePair(label: string): [Line, Line] {
  const near = new PairedLine(label);
  return [near, new PairedLine(label, near)];
}

class PairedLine extends BaseLine {
  private other: PairedLine = this;

  constructor(label: string, other?: PairedLine) {
    super(label);
    if (!other) return;
    this.other = other;
    other.other = this;
  }

  protected send(bytes: Buffer): void {
    // Not a microtask: two players who answer at once would never let a key or a timer in.
    setImmediate(() => this.other.receive(bytes));
  }

  protected async release(): Promise<void> {
    await nextTurn();
    this.other.setTrouble('The other end has closed the line.');
  }
}
