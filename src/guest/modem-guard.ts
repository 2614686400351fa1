/** Keeps a guest's text and our own modem's words apart, in both directions. */

const NUL = 0;
/** A result starts with CR, or is the digit for NO CARRIER. */
const RESULT_START = /[\r3]/;
/** Input that never pauses is let through beyond this, since a result is shorter. */
const MAX_HELD_BYTES = 64;

/**
 * A modem that has just lost its carrier obeys what we were painting. So a NUL, which terminals ignore, goes
 * into every `AT` and `A/`, and between the characters of the escape.
 */
export class CommandBreaker {
  private last = '';

  constructor(private readonly escapeSequence: string) {}

  encode(bytes: Buffer): Buffer {
    const broken: number[] = [];
    for (const byte of bytes) {
      // A modem takes the eighth bit for parity.
      const pair = this.last + String.fromCharCode(byte & 0x7f);
      if (/^a[t/]$/i.test(pair) || (pair.length === 2 && this.escapeSequence.startsWith(pair)))
        broken.push(NUL);
      broken.push(byte);
      this.last = pair.slice(-1);
    }
    return Buffer.from(broken);
  }
}

/** Holds input that may be the modem's NO CARRIER, whose Enter would otherwise play a move or answer a question. */
export class ResultFilter {
  private held = Buffer.alloc(0);
  private timer: NodeJS.Timeout | undefined;

  constructor(
    /** Longer than any pause within a result. */
    private readonly pauseMs: number,
    private readonly isInDoubt: () => boolean,
    private readonly pass: (bytes: Buffer) => void,
  ) {}

  receive(bytes: Uint8Array): void {
    const all = Buffer.concat([this.held, bytes]);
    const start = this.held.length > 0 ? 0 : all.toString('latin1').search(RESULT_START);
    const cut = start < 0 ? all.length : Math.max(start, all.length - MAX_HELD_BYTES);
    this.held = all.subarray(cut);
    clearTimeout(this.timer);
    if (this.held.length > 0) this.timer = setTimeout(() => this.release(), this.pauseMs);
    if (cut > 0) this.pass(all.subarray(0, cut));
  }

  /** Call it too when the doubt is over, and the call is still up. */
  release(): void {
    const { held } = this;
    if (this.isInDoubt() || held.length === 0) return;
    this.held = Buffer.alloc(0);
    this.pass(held);
  }
}
