/** Splits terminal output into text and commands. The letters that end a command lie in both alphabets. */

export interface EscapeTarget {
  print(code: number): void;
  /** A control character, such as CR. */
  control(code: number): void;
  /** `ESC final` */
  escape(final: string): void;
  /** `ESC [ first ; second final`. A missing number is 0. */
  command(final: string, first: number, second: number): void;
}

const BEL = 0x07;
const LF = 0x0a;
const CR = 0x0d;
const ESC = 0x1b;
const SPACE = 0x20;
const ZERO = 0x30;
const NINE = 0x39;
const SEMICOLON = 0x3b;
const FIRST_FINAL = 0x40;
const DEL = 0x7f;

/** Wider than any screen that matters, and small enough that garbage cannot make much work. */
const MAX_NUMBER = 255;
/** No frame that a chat program carries has a longer run of one character. */
const MAX_REPEAT = 80;

export class EscapeParser {
  private state: 'text' | 'escape' | 'charset' | 'command' | 'title' = 'text';
  private first = 0;
  private second = 0;
  private separators = 0;
  private lastPrinted = SPACE;

  constructor(private readonly target: EscapeTarget) {}

  /** Drops the eighth bit, which a line with parity may set. */
  write(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length; at++) {
      const code = (bytes[at] ?? 0) & 0x7f;
      if (code < SPACE) this.control(code);
      else if (code !== DEL) this.character(code);
    }
  }

  private control(code: number): void {
    if (code === ESC) this.state = 'escape';
    // Noise can forge an ESC, so no sequence outlives its line.
    else if (code === CR || code === LF || code === BEL) this.state = 'text';
    this.target.control(code);
  }

  private character(code: number): void {
    switch (this.state) {
      case 'text':
        this.lastPrinted = code;
        this.target.print(code);
        break;
      case 'escape':
        this.afterEscape(String.fromCharCode(code));
        break;
      case 'charset':
        this.state = 'text';
        break;
      case 'command':
        this.inCommand(code);
        break;
      case 'title':
        break;
    }
  }

  private afterEscape(char: string): void {
    if (char === '[') {
      this.state = 'command';
      this.first = this.second = this.separators = 0;
    } else if (char === ']') {
      this.state = 'title';
    } else if ('()*+'.includes(char)) {
      this.state = 'charset';
    } else {
      this.state = 'text';
      this.target.escape(char);
    }
  }

  private inCommand(code: number): void {
    if (code >= FIRST_FINAL) {
      this.state = 'text';
      const final = String.fromCharCode(code);
      if (final === 'b') this.repeat(Math.min(this.first || 1, MAX_REPEAT));
      else this.target.command(final, this.first, this.second);
    } else if (code === SEMICOLON) {
      this.separators++;
    } else if (code >= ZERO && code <= NINE) {
      if (this.separators === 0) this.first = Math.min(this.first * 10 + code - ZERO, MAX_NUMBER);
      if (this.separators === 1) this.second = Math.min(this.second * 10 + code - ZERO, MAX_NUMBER);
    }
  }

  private repeat(count: number): void {
    for (let done = 0; done < count; done++) this.target.print(this.lastPrinted);
  }
}
