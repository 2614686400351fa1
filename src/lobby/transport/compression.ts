/**
 * Makes the lobby's messages small enough for a modem. The numbers are taken out of the JSON and written as
 * LEB128 after it, and the whole is deflated with a dictionary.
 *
 * Each message is deflated alone. If they shared a history, a player who could also tap the line might guess at
 * a token or a set-up in chat, and tell from the length whether the guess was right (the CRIME attack).
 */
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { ok, type Result, refusals } from '../../base/result.js';
import { DICTIONARY } from './dictionary.js';

/** Short enough to be exact. A leading zero is a number of its own, so any digits come back as they were. */
const NUMBER = /0|[1-9]\d{0,14}/g;
/** JSON holds neither of these unescaped. */
const GAP = '\0';
const END_OF_TEXT = '\n';
const MORE = 0x80;
/** As far back as deflate can refer. */
const WINDOW_BYTES = 32 * 1024;

const FIXED = pack(DICTIONARY);

const refuse = refusals({ 'too-long': 'The message is too long.', garbled: 'The bytes are no message.' });

/** For one direction of one connection. Both ends must see a game's messages in the same order. */
export class Compressor {
  /** The last `game`, and the steps and status since. The next `game` repeats nearly all of that. */
  private game: Buffer = Buffer.alloc(0);
  private status: Buffer = Buffer.alloc(0);

  compress(message: Buffer): Buffer {
    const text = message.toString('latin1');
    const type = typeOf(text);
    const dictionary = type === 'game' || type === 'status' ? this.dictionary : FIXED;
    this.remember(text);
    return deflateRawSync(pack(text), { dictionary, level: 9 });
  }

  expand(bytes: Buffer, maxBytes: number): Result<Buffer> {
    try {
      // A number of one digit takes two bytes when packed.
      const packed = inflateRawSync(bytes, {
        dictionary: this.dictionary,
        maxOutputLength: 2 * maxBytes + 1,
      });
      const text = unpack(packed);
      if (text.length > maxBytes) return refuse('too-long');
      this.remember(text);
      return ok(Buffer.from(text, 'latin1'));
    } catch (error) {
      return refuse(
        (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE' ? 'too-long' : 'garbled',
      );
    }
  }

  /** Deflate counts back from the end, so this also expands what was compressed with the fixed part alone. */
  private get dictionary(): Buffer {
    return Buffer.concat([this.game, this.status, FIXED]);
  }

  private remember(text: string): void {
    const type = typeOf(text);
    if (type === 'game') this.game = pack(text);
    if (type === 'status') this.status = pack(text);
    if (type === 'steps') {
      const steps = numbersIn(text.slice(0, text.indexOf(']')));
      this.game = Buffer.concat([this.game, steps]).subarray(-WINDOW_BYTES);
    }
  }
}

function typeOf(text: string): string | undefined {
  return /^\{"type":"([\w-]+)"/.exec(text)?.[1];
}

function pack(text: string): Buffer {
  return Buffer.concat([Buffer.from(text.replace(NUMBER, GAP) + END_OF_TEXT, 'latin1'), numbersIn(text)]);
}

function numbersIn(text: string): Buffer {
  const bytes: number[] = [];
  for (const [digits] of text.matchAll(NUMBER)) {
    let rest = Number(digits);
    for (; rest >= MORE; rest = Math.floor(rest / MORE)) bytes.push(MORE + (rest % MORE));
    bytes.push(rest);
  }
  return Buffer.from(bytes);
}

function unpack(packed: Buffer): string {
  const end = packed.indexOf(END_OF_TEXT);
  let next = end + 1;
  return packed.toString('latin1', 0, end).replaceAll(GAP, () => {
    for (let number = 0, scale = 1; ; scale *= MORE) {
      const byte = packed.readUInt8(next++);
      number += (byte % MORE) * scale;
      if (byte < MORE) return String(number);
    }
  });
}
