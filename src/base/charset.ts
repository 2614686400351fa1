import type iconv from 'iconv-lite';
import { loadNow } from './load.js';

export const CHARSETS = ['utf8', 'cp437', 'latin1'] as const;
export type Charset = (typeof CHARSETS)[number];

/** Text to bytes and back, in a host's character set. The library loads with the first byte. */
export class Codec {
  private decoder: ReturnType<typeof iconv.getDecoder> | undefined;

  constructor(readonly charset: Charset) {}

  /** A character that is cut in two comes with its last byte. */
  decode(bytes: Uint8Array): string {
    this.decoder ??= loadNow<typeof iconv>('iconv-lite').getDecoder(this.charset);
    return this.decoder.write(Buffer.from(bytes));
  }

  /** A character that the set lacks becomes a question mark. */
  encode(text: string): Uint8Array {
    return loadNow<typeof iconv>('iconv-lite').encode(text, this.charset);
  }
}
