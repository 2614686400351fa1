import { type ModemResult, parseDigitResult, parseWordResult } from './modem-results.js';

/** Something in the received bytes that a modem may have said. Chat can look just the same. */
export type Heard =
  | { readonly type: 'echo'; readonly command: string }
  | { readonly type: 'result'; readonly result: ModemResult; readonly answers: string | undefined };

/** Longer than any result, or the echo of any dial command. */
const MAX_LINE_CHARS = 128;

/** A digit result has no line end before it, so a dropped call's 3 sticks to the last bytes received. */
const CUT_OFF_BY_3 = /^\S*[^\s\d]3$/;

/** Finds results, and the echoes of commands, in everything that a line receives. */
export class ModemReader {
  #line = '';
  /** The command that the next line may be the answer to. */
  #pending: string | undefined;
  /** Digits count as results only in answer to a command, or from a modem known to use them. */
  #digits = false;

  sent(command: string): void {
    this.#line = '';
    this.#pending = command;
  }

  read(bytes: Uint8Array): Heard[] {
    const text = this.#line + Buffer.from(bytes).toString('latin1');
    const lines = text.split(/[\r\n]/);
    this.#line = (lines.pop() ?? '').slice(0, MAX_LINE_CHARS);
    return lines.flatMap((line) => this.#readLine(line.slice(0, MAX_LINE_CHARS).trim()) ?? []);
  }

  #readLine(line: string): Heard | undefined {
    if (line === '') return undefined;
    const answers = this.#pending;
    const word = parseWordResult(line);
    const result = word ?? this.#digitResult(line);
    if (result) {
      if (answers !== undefined) this.#digits = word === undefined;
      if (result !== 'RING') this.#pending = undefined;
      return { type: 'result', result, answers };
    }
    const command = /^\+*(AT.*)/i.exec(line)?.[1]?.toUpperCase();
    this.#pending = command;
    return command === undefined ? undefined : { type: 'echo', command };
  }

  #digitResult(line: string): ModemResult | undefined {
    if (this.#digits && CUT_OFF_BY_3.test(line)) return 'NO CARRIER';
    return this.#digits || this.#pending !== undefined ? parseDigitResult(line) : undefined;
  }
}
