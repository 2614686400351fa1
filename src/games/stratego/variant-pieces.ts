/** The parts of a variant file that list the pieces and say where some of them start. */

import { type ByColor, byColor, COLORS } from '../../base/color.js';
import { malformed, ok, type Result } from '../../base/result.js';
import { quoted } from '../../base/text.js';
import type { Placement } from '../game.js';
import { makeSquare, parseSquare, type Square } from '../grid.js';
import type { TextLine } from '../text-lines.js';
import { MAX_KINDS, MOVEMENTS, type PieceKind, parseKind, type Variant } from './variant.js';
import type { Ground } from './variant-board.js';

export type Forces = Pick<Variant, 'kinds' | 'armies'>;

const MAX_NAME_CHARS = 16;
/** Latin letters are all one column wide, and none can steer a terminal. */
const NAME = /^[a-z\u00c0-\u024f][a-z\u00c0-\u024f\d '.-]*$/i;
/** Leaves out what set-up files and boards use for other things. */
const SYMBOLS = /^([A-Z\d*!$%&@^=])(?:\/([A-Z\d*!$%&@^=]{1,2}))?$/;
const COUNTS = /^(\d{1,3})(?:\/(\d{1,3}))?$/;
const EXAMPLE = 'A piece is written like "piece 9 8 run Scout": symbol, count, movement, name.';

export function parsePieces(lines: readonly TextLine[]): Result<Forces> {
  if (lines.length === 0) return malformed(`There are no pieces. ${EXAMPLE}`);
  const kinds: PieceKind[] = [];
  const armies = byColor((): number[] => []);
  for (const { number, words } of lines) {
    if (kinds.length === MAX_KINDS) return malformed(`The limit is ${MAX_KINDS} kinds of piece.`, number);
    const kind = parsePieceKind(words, kinds);
    if (!kind.ok) return malformed(kind.reason, number);
    const [, red, blue = red] = COUNTS.exec(words[1] ?? '') ?? [];
    if (red === undefined) {
      return malformed(`${quoted(words[1] ?? '')} is no count. Write 3, or 3/2 for Red and Blue.`, number);
    }
    kinds.push(kind.value);
    armies.red.push(Number(red));
    armies.blue.push(Number(blue));
  }
  return ok({ kinds, armies });
}

function parsePieceKind(words: readonly string[], earlier: readonly PieceKind[]): Result<PieceKind> {
  const [symbols = '', , role = '', ...nameWords] = words;
  const name = nameWords.join(' ').normalize();
  if (name === '') return malformed(EXAMPLE);
  const [, symbol, modernSymbol] = SYMBOLS.exec(symbols.toUpperCase()) ?? [];
  if (symbol === undefined) {
    return malformed(
      `${quoted(symbols)} is no symbol. Use one letter, one digit, or one of * ! $ % & @ ^ =.`,
    );
  }
  const goal = role.toLowerCase() === 'goal';
  const movement = goal ? 'still' : MOVEMENTS.find((each) => each === role.toLowerCase());
  if (!movement) return malformed(`${quoted(role)} is no movement. Use step, run, still or goal.`);
  if (name.length > MAX_NAME_CHARS || !NAME.test(name)) {
    return malformed(
      `${quoted(name)} is no name. Use up to ${MAX_NAME_CHARS} Latin letters, digits and spaces.`,
    );
  }
  const kind = { name, symbol, modernSymbol: modernSymbol ?? symbol, movement, goal };
  for (const field of ['symbol', 'modernSymbol', 'name'] as const) {
    const twin = earlier.find((other) => other[field] === kind[field]);
    if (twin) return malformed(`${quoted(kind[field])} already stands for the ${twin.name}.`);
  }
  return ok(kind);
}

export function makePieces({ kinds, armies }: Forces): string[] {
  const pair = <T>(first: T, second: T) => (first === second ? `${first}` : `${first}/${second}`);
  return kinds.map(({ symbol, modernSymbol, goal, movement, name }, kind) => {
    const counts = pair(armies.red[kind], armies.blue[kind]);
    return `piece ${pair(symbol, modernSymbol)} ${counts} ${goal ? 'goal' : movement} ${name}`;
  });
}

/** The kinds that these symbols stand for, each named once. */
export function parseKinds(kinds: readonly PieceKind[], { number, words }: TextLine): Result<number[]> {
  const found: number[] = [];
  for (const word of words) {
    const kind = parseKind(kinds, word);
    if (kind === undefined) return malformed(`No piece has the symbol ${quoted(word)}.`, number);
    if (found.includes(kind)) return malformed(`${quoted(word)} is named twice.`, number);
    found.push(kind);
  }
  return ok(found);
}

export function makeKinds(kinds: readonly PieceKind[], chosen: readonly number[]): string {
  return chosen.map((kind) => kinds[kind]?.symbol).join(' ');
}

export function parseFixed(
  ground: Ground,
  kinds: readonly PieceKind[],
  lines: readonly TextLine[],
): Result<ByColor<Placement[]>> {
  const fixed = byColor((): Placement[] => []);
  const taken = new Set<Square>();
  for (const { number, words } of lines) {
    const [side = '', symbol = '', ...names] = words;
    const color = COLORS.find((each) => each === side.toLowerCase());
    if (!color || names.length === 0)
      return malformed('Fixed pieces are written like "fixed red * e5 f5".', number);
    const kind = parseKind(kinds, symbol);
    if (kind === undefined) return malformed(`No piece has the symbol ${quoted(symbol)}.`, number);
    for (const name of names) {
      const square = parseSquare(ground, name);
      if (square === undefined) return malformed(`${quoted(name)} is no square of this board.`, number);
      if (ground.lakes.has(square)) return malformed(`${name} is a lake.`, number);
      if (taken.has(square)) return malformed(`Two pieces are fixed on ${name}.`, number);
      taken.add(square);
      fixed[color].push({ square, kind });
    }
  }
  return ok(byColor((color) => fixed[color].toSorted((a, b) => a.square - b.square)));
}

export function makeFixed(variant: Variant): string[] {
  return COLORS.flatMap((color) =>
    variant.kinds.flatMap(({ symbol }, kind) => {
      const pieces = variant.fixed[color].filter((piece) => piece.kind === kind);
      const squares = pieces.map(({ square }) => makeSquare(variant, square));
      return squares.length > 0 ? [`fixed ${color} ${symbol} ${squares.join(' ')}`] : [];
    }),
  );
}
