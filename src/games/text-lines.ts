/** A line that is not blank. */
export interface TextLine {
  /** Counting from 1. */
  readonly number: number;
  readonly words: readonly string[];
}

/** Splits a text into lines of words, dropping blank lines and invisible characters. */
export function wordsOfLines(text: string): TextLine[] {
  return text
    .replace(/\p{Cf}/gu, '')
    .split(/\r\n|\r|\n/)
    .map((line, index) => ({ number: index + 1, words: line.match(/\S+/g) ?? [] }))
    .filter(({ words }) => words.length > 0);
}

/** The same for a file that people type, in which `#` starts a comment. */
export function typedLines(text: string): TextLine[] {
  return wordsOfLines(text.replace(/#[^\r\n]*/g, ''));
}
