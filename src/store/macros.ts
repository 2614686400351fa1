import { malformed, ok, type Result } from '../base/result.js';

/** Ten texts, for F1 to F10. Each is sent as it is, with a CR; an unused one is empty. */
export type Macros = readonly string[];

const MACRO_COUNT = 10;

/** The longest line that every Unix terminal driver accepts. */
const MAX_MACRO_CHARS = 255;

export function makeMacros(macros: Macros): string {
  return macros.map((macro) => `${macro.replace(/[\r\n]+/g, ' ')}\n`).join('');
}

export function parseMacros(text: string): Result<Macros> {
  const lines = text.split('\n').map((macro, index) => ({ macro, line: index + 1 }));
  const filled = lines.filter(({ macro }) => macro.trim() !== '');
  for (const [index, { macro, line }] of filled.entries()) {
    if (macro.includes('\0')) return malformed('this is not text. Example of a macro: ATDT555-0100', line);
    if (macro.length > MAX_MACRO_CHARS) {
      return malformed(`a macro has at most ${MAX_MACRO_CHARS} characters. Example: ATDT555-0100`, line);
    }
    if (index === MACRO_COUNT) return malformed('there are only ten macros, F1 to F10. Remove a line', line);
  }
  // A blank line is an unused key, unless counting blanks would push a macro past F10.
  const keys = filled.some(({ line }) => line > MACRO_COUNT) ? filled : lines;
  return ok(Array.from({ length: MACRO_COUNT }, (_, index) => keys[index]?.macro ?? ''));
}
