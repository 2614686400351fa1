/** The `setupN.data` files of the 1994 Amiga program: a number for each square, then one for whose turn it is. */

import { type Color, opposite } from '../../base/color.js';
import { malformed, ok, type Result } from '../../base/result.js';
import type { Placement, Setup } from '../game.js';
import type { Square } from '../grid.js';
import { typedLines } from '../text-lines.js';
import { boardRows } from './setup-file.js';
import { isClassic, MAX_SIDE_SQUARES, type Variant } from './variant.js';

/** The pieces lie between LAKE and ENEMY, in the order of their kinds. */
const LAKE = 0;
const FIRST_KIND = 1;
const ENEMY = 13;
const EMPTY = 14;

const NOT_BEGUN = -1;
const THEIR_TURN = 0;
const MY_TURN = 1;

const ONLY_CLASSIC = 'Amiga set-ups are for the classic variant only.';

/** A number on each line, and more lines than any board has rows. */
export function isAmigaSetup(text: string): boolean {
  const numbers = typedLines(text).filter(({ words }) => /^-?\d{1,3}$/.test(words.join(' ')));
  return numbers.length > MAX_SIDE_SQUARES;
}

export function parseAmigaSetup(variant: Variant, color: Color, text: string): Result<Setup> {
  if (!isClassic(variant)) return malformed(ONLY_CLASSIC);
  const squares = boardRows(variant, color).flat();
  const entries = typedLines(text).map(({ number, words }) => ({ number, code: Number(words.join(' ')) }));
  const last = entries.pop();
  if (!last || entries.length !== squares.length) {
    return malformed(
      `An Amiga set-up has ${squares.length + 1} numbers, and this has ${entries.length + 1}.`,
    );
  }
  if (![NOT_BEGUN, THEIR_TURN, MY_TURN].includes(last.code)) {
    return malformed(`The last number must be ${NOT_BEGUN}, ${THEIR_TURN} or ${MY_TURN}.`, last.number);
  }
  const pieces: Placement[] = [];
  const enemy: Square[] = [];
  for (const [index, { number, code }] of entries.entries()) {
    const square = squares[index] ?? 0;
    if (!Number.isInteger(code) || code < LAKE || code > EMPTY) {
      return malformed(`A square is a number from ${LAKE} to ${EMPTY}.`, number);
    }
    if ((code === LAKE) !== variant.lakes.has(square))
      return malformed('The lakes are out of place.', number);
    if (code === ENEMY) enemy.push(square);
    else if (code !== LAKE && code !== EMPTY) pieces.push({ square, kind: code - FIRST_KIND });
  }
  if (last.code === NOT_BEGUN) return ok({ pieces });
  return ok({ pieces, saved: { enemy, turn: last.code === MY_TURN ? color : opposite(color) } });
}

export function makeAmigaSetup(variant: Variant, color: Color, { pieces, saved }: Setup): Result<string> {
  if (!isClassic(variant)) return malformed(ONLY_CLASSIC);
  const codes = new Map<Square, number>();
  for (const square of variant.lakes) codes.set(square, LAKE);
  for (const square of saved?.enemy ?? variant.homes[opposite(color)]) codes.set(square, ENEMY);
  for (const { square, kind } of pieces) codes.set(square, kind + FIRST_KIND);
  const board = boardRows(variant, color)
    .flat()
    .map((square) => codes.get(square) ?? EMPTY);
  const turn = saved?.turn === color ? MY_TURN : THEIR_TURN;
  // The spacing is that of ACE BASIC's PRINT.
  return ok(
    [...board, saved ? turn : NOT_BEGUN].map((code) => (code < 0 ? `${code}\n` : ` ${code} \n`)).join(''),
  );
}
