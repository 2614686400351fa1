import { setImmediate as nextTurn } from 'node:timers/promises';
import { BaseLine, type Line } from './line.js';
import type { ModemResult } from './modem-reader.js';
import { type ModemWiring, VirtualModem } from './virtual-modem.js';

/** The characters that begin and end each of the game's frames. */
export type Delimiters = Readonly<Record<'first' | 'last', string>>;

/** The opponent calls back when the phone has been on the hook, with nothing typed, for `ringMs`. */
const TIMING = { guardMs: 1000, connectMs: 1000, ringMs: 6000 };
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
export function practiceModem(frame: Delimiters, timing = TIMING): { near: Line; far: Line } {
  const [near, computer] = linePair(LABEL);
  const [phone, far] = linePair(LABEL);
  let call: NodeJS.Timeout | undefined;
  let inFrame = false;

  const completeCall = (failure?: ModemResult): void => {
    call = setTimeout(() => (failure ? modem.disconnect(failure) : modem.connect()), timing.connectMs);
  };
  const wiring: ModemWiring = {
    toComputer: (bytes) => computer.write(bytes),
    toPhone: (bytes) => phone.write(bytes),
    dial: (number) => completeCall(FAILING_NUMBERS[number]),
    answer: () => completeCall(),
    hangUp: () => clearTimeout(call),
  };
  const modem = new VirtualModem(wiring, timing.guardMs);
  const ringing = setInterval(() => modem.ring(), timing.ringMs).unref();

  /** A frame is not echoed, and does not spoil a half-typed command. */
  const belongsToFrame = (char: string): boolean => {
    const belongs = inFrame || char === frame.first;
    inFrame = belongs && char !== frame.last;
    return belongs;
  };

  computer.write(Buffer.from(WELCOME));
  modem.connect();
  phone.listen({ data: (bytes) => modem.fromPhone(bytes) });
  computer.listen({
    data(bytes) {
      const typed = bytes.filter((byte) => !belongsToFrame(String.fromCharCode(byte)));
      if (typed.length > 0) ringing.refresh();
      if (modem.mode === 'online') modem.fromComputer(bytes);
      modem.type(typed, COMMAND_LINE);
    },
    change() {
      clearTimeout(call);
      clearInterval(ringing);
      void phone.close();
    },
  });
  return { near, far };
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
