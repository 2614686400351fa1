/** What a Hayes modem can say, with the digit that stands for each word after ATV0. */
const RESULT_DIGITS = {
  OK: 0,
  CONNECT: 1,
  RING: 2,
  'NO CARRIER': 3,
  ERROR: 4,
  'NO DIALTONE': 6,
  BUSY: 7,
  'NO ANSWER': 8,
} as const;

export type ModemResult = keyof typeof RESULT_DIGITS;

const RESULTS = Object.keys(RESULT_DIGITS) as ModemResult[];

/** Codes that report a delayed or barred number, the carrier, or the protocol, on Rockwell's chips. */
const NOT_CONNECT = /^(?:24|32|4[0-7]|6[6-9]|7\d|8[01])$/;

export function parseWordResult(line: string): ModemResult | undefined {
  const words = line.replace(/^CONNECT[ /].*/, 'CONNECT').replace('DIAL TONE', 'DIALTONE');
  return RESULTS.find((result) => result === words);
}

export function parseDigitResult(line: string): ModemResult | undefined {
  if (!/^\d{1,3}$/.test(line) || NOT_CONNECT.test(line)) return undefined;
  // Each speed has a code of its own, and makers differ on which.
  return RESULTS.find((result) => RESULT_DIGITS[result] === Number(line)) ?? 'CONNECT';
}

export function makeResult(result: ModemResult, digits: boolean): string {
  return digits ? `${RESULT_DIGITS[result]}\r` : `\r\n${result}\r\n`;
}

/** Something in the received bytes that a modem may have said. Chat can look just the same. */
export type Heard =
  | { readonly type: 'echo'; readonly command: string }
  | { readonly type: 'result'; readonly result: ModemResult; readonly answers: string | undefined };

/** Longer than any result, or the echo of any dial command. */
const MAX_LINE_CHARS = 128;

/** A digit result has no line end before it, so a dropped call's 3 sticks to the last bytes received. */
const CUT_OFF_BY_3 = /^\S*[^\s\d]3$/;

/** Any escape may stand before the AT. */
const COMMAND = /^[^#\w]*(AT.*)/i;

/** Finds results, and the echoes of our own commands, in a line's traffic. */
export class ModemReader {
  private typed = '';
  private received = '';
  /** The command that the next line may be the answer to. */
  private pending: string | undefined;
  /** Digits count as results only in answer to a command, or from a modem known to use them. */
  private digits = false;

  wrote(bytes: Uint8Array): void {
    for (const char of Buffer.from(bytes).toString('latin1')) {
      if (char === '\r') this.enter();
      else if (char === '\b' || char === '\x7f') this.typed = this.typed.slice(0, -1);
      else if (this.typed.length < MAX_LINE_CHARS) this.typed += char;
    }
  }

  read(bytes: Uint8Array): Heard[] {
    const lines = (this.received + Buffer.from(bytes).toString('latin1')).split(/[\r\n]/);
    this.received = (lines.pop() ?? '').slice(0, MAX_LINE_CHARS);
    return lines.flatMap((line) => this.readLine(line.slice(0, MAX_LINE_CHARS).trim()) ?? []);
  }

  private enter(): void {
    const command = COMMAND.exec(this.typed)?.[1]?.trim().toUpperCase();
    this.typed = '';
    if (command === undefined) return;
    this.pending = command;
    // Unless it is the echo, what has come so far would only spoil a digit result.
    if (!/^[^#\w]*A/i.test(this.received)) this.received = '';
  }

  private readLine(line: string): Heard | undefined {
    if (line === '') return undefined;
    const command = this.pending;
    if (command !== undefined && COMMAND.test(line)) return { type: 'echo', command };
    const word = parseWordResult(line);
    const result = word ?? this.digitResult(line);
    if (result !== 'RING') this.pending = undefined;
    if (result === undefined) return undefined;
    if (command !== undefined) this.digits = word === undefined;
    return { type: 'result', result, answers: command };
  }

  private digitResult(line: string): ModemResult | undefined {
    if (this.digits && CUT_OFF_BY_3.test(line)) return 'NO CARRIER';
    return this.digits || this.pending !== undefined ? parseDigitResult(line) : undefined;
  }
}
