/** The nearest that a terminal without Unicode has to each glyph. */
import { Codec } from '../../base/charset.js';
import { WIDE_TAIL } from './canvas.js';

/** Each string is a stand-in, and then the glyphs that it stands for. */
const LOOKALIKES = ["'‘’", '"“”', '-‐–—─', '|│', 'x×', '^↑', 'v↓', '<←', '>→', '*•', '.…·', 'c¢', ' \xa0'];

/** CP437's letters, lines and blocks. Terminals take 0x9B for a control, and telnet does 0xFF. */
const UPPER_HALF = Array.from({ length: 0x7f }, (_, index) => 0x80 + index).filter((byte) => byte !== 0x9b);

let cp437: ReadonlyMap<string, number> | undefined;

export function inAscii(glyph: string): string {
  if (glyph === WIDE_TAIL) return ' ';
  if (glyph <= '~') return glyph.charAt(0);
  const letter = LOOKALIKES.find((group) => group.includes(glyph, 1)) ?? glyph.normalize('NFD');
  return letter > '~' ? '?' : letter.charAt(0);
}

/** Always a byte that prints. */
export function inCp437(glyph: string): number {
  if (!cp437) {
    const codec = new Codec('cp437');
    cp437 = new Map(UPPER_HALF.map((byte) => [codec.decode(Uint8Array.of(byte)), byte]));
  }
  return cp437.get(glyph) ?? inAscii(glyph).charCodeAt(0);
}
