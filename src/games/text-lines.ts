/** A line of a typed file that says something. */
export interface TextLine {
  /** Counting from 1. */
  readonly number: number;
  readonly words: readonly string[];
}

/** Splits a file into lines of words, dropping blank lines, `#` comments and invisible characters. */
export function wordsByLine(text: string): TextLine[] {
  return text
    .split(/\r\n|\r|\n/)
    .map((line, index) => ({
      number: index + 1,
      words: (line.split('#', 1)[0] ?? '').replace(/\p{Cf}/gu, '').match(/\S+/g) ?? [],
    }))
    .filter(({ words }) => words.length > 0);
}
