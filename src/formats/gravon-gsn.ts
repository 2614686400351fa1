/** Gravon's older, line-by-line "Stratego-Notation". */
import { malformed, ok, type Result } from '../base/result.js';
import { quoted } from '../base/text.js';
import { wordsOfLines } from '../games/text-lines.js';
import type { GravonGame } from './gravon.js';

/** By their numbers, under the names that the XML form gives them. */
const TYPES = ['classic', 'barrage', 'classicfree', 'ultimate lightning', 'duell'];
const RESULT = / result (\d+) winner (\d+)$/i;

export function isGsn(text: string): boolean {
  return /^#X38FA11\s/i.test(text.trimStart());
}

export function parseGsn(text: string): Result<GravonGame> {
  // Real files double END or misplace it, and it says nothing that the other lines do not.
  const [header, typeLine, ...body] = wordsOfLines(text)
    .map(({ number, words }) => ({ line: number, text: words.join(' ') }))
    .filter(({ text }) => text.toUpperCase() !== 'END');
  if (!/^\S+ Stratego-Notation v[12]$/i.test(header?.text ?? '')) {
    return malformed('Only versions 1 and 2 of Stratego-Notation can be read.', header?.line);
  }
  const [, type] = /^type\D*(\d+)$/i.exec(typeLine?.text ?? '') ?? [];
  if (type === undefined)
    return malformed(`${quoted(typeLine?.text ?? '')} is no line like "type 0".`, typeLine?.line);

  const result = RESULT.exec(body.at(-1)?.text ?? '');
  const [field, ...moves] = result ? body.slice(0, -1) : body;
  return ok({
    type: TYPES[Number(type)] ?? type,
    field: field && { letters: field.text, line: field.line },
    moves: moves.map(({ line, text }) => {
      const [source = '', ...target] = text.split('-');
      return { source, target: target.join('-'), line };
    }),
    players: result?.input.slice(0, result.index).split(/ vs /i) ?? [],
    result: result ? { type: Number(result[1]), winner: Number(result[2]) } : undefined,
  });
}
