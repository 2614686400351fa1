// biome-ignore-all lint/suspicious/noControlCharactersInRegex: this file exists to count them.

/** Controls that no host sends, and bytes that are not UTF-8. A wrong baud rate makes mostly these. */
const GARBAGE = /[\x00-\x06\x10\x12\x14-\x1a\x1c-\x1f\x80-\x9f\ufffd]/g;

const SAMPLE_CHARS = 64;
const MIN_GARBAGE_CHARS = 16;

/** Tells steady garbage from text with the odd damaged character. */
export class GarbleMeter {
  private sample = '';

  get garbled(): boolean {
    return (this.sample.match(GARBAGE)?.length ?? 0) >= MIN_GARBAGE_CHARS;
  }

  hear(text: string): void {
    this.sample = (this.sample + text).slice(-SAMPLE_CHARS);
  }
}
