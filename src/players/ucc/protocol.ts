/** The lines of the UCC 2012 programming competition's protocol. See docs/players.md. */

import type { Color } from '../../base/color.js';
import { malformed, ok, type Result } from '../../base/result.js';
import { quoted } from '../../base/text.js';
import type { Placement } from '../../games/game.js';
import { columnOf, type Move, rowOf, type Square } from '../../games/grid.js';
import {
  homeTop,
  parseUccMove,
  SETUP_ROWS,
  squareOf,
  UCC_DIRECTIONS,
  UCC_OUTCOMES,
} from '../../games/stratego/ucc.js';
import { kindOf, parseKind, type Variant } from '../../games/stratego/variant.js';
import type { Ply, StrategoView } from '../../games/stratego/view.js';

export const START = 'START';
export const SURRENDER = 'SURRENDER';
export const QUIT = 'QUIT';

const SYMBOLS: Readonly<Record<string, string>> = { '*': 'B', S: 's' };
const MOVE = /^(\d{1,3}) (\d{1,3}) (UP|DOWN|LEFT|RIGHT)(?: (\d{1,3}))?(?: (.*))?$/;

/** A move with whatever the referee added to it. */
export interface ReportedMove extends Move {
  readonly ranks: { readonly attacker: number; readonly defender: number } | undefined;
}

/** Single spaces leave the patterns only one way to match, so they take linear time on a long line. */
function normalized(line: string): string {
  return line.trim().replace(/\s+/g, ' ').toUpperCase();
}

function symbolOf(variant: Variant, kind: number): string {
  const { symbol } = kindOf(variant, kind);
  return SYMBOLS[symbol] ?? symbol;
}

function makeRows(variant: Variant, top: number, count: number, draw: (square: Square) => string): string[] {
  return Array.from({ length: count }, (_, row) =>
    Array.from({ length: variant.width }, (_, x) => draw(squareOf(variant, x, top + row) ?? 0)).join(''),
  );
}

export function makeFirstLine(variant: Variant, color: Color): string {
  return `${color.toUpperCase()} serial-stratego ${variant.width} ${variant.height}`;
}

export function parseFirstLine(variant: Variant, line: string): Result<Color> {
  const [, color, size] = /^(RED|BLUE) (?:.* )?(\d+ \d+)$/.exec(normalized(line)) ?? [];
  if (!color || !size) return malformed(`${quoted(line)} is no greeting like "RED name 10 10".`);
  const expected = `${variant.width} ${variant.height}`;
  if (size !== expected) return malformed(`The board must be ${expected}, not ${quoted(size)}.`);
  return ok(color === 'RED' ? 'red' : 'blue');
}

export function makeSetupRows(variant: Variant, color: Color, pieces: readonly Placement[]): string[] {
  const kinds = new Map(pieces.map(({ square, kind }) => [square, kind]));
  return makeRows(variant, homeTop(variant, color), SETUP_ROWS, (square) =>
    symbolOf(variant, kinds.get(square) ?? 0),
  );
}

export function makeBoardRows({ variant, pieces, color }: StrategoView): string[] {
  return makeRows(variant, 0, variant.height, (square) => {
    const piece = pieces[square];
    if (!piece) return variant.lakes.has(square) ? '+' : '.';
    return piece.color === color && 'kind' in piece ? symbolOf(variant, piece.kind) : '#';
  });
}

export function makeMove(variant: Variant, { from, to }: Move): string {
  const right = columnOf(variant, from) - columnOf(variant, to);
  const down = rowOf(variant, to) - rowOf(variant, from);
  const [direction] =
    Object.entries(UCC_DIRECTIONS).find(([, [x, y]]) => x === Math.sign(right) && y === Math.sign(down)) ??
    [];
  const length = Math.abs(right + down);
  const place = `${variant.width - 1 - columnOf(variant, from)} ${rowOf(variant, from)}`;
  return `${place} ${direction}${length > 1 ? ` ${length}` : ''}`;
}

export function makeOutcome(variant: Variant, { strike }: Ply): string {
  if (!strike) return 'OK';
  return `${UCC_OUTCOMES[strike.survivor]} ${symbolOf(variant, strike.attacker)} ${symbolOf(variant, strike.defender)}`;
}

export function parseReportedMove(variant: Variant, line: string): Result<ReportedMove> {
  const [, x, y, direction, length, rest = ''] = MOVE.exec(normalized(line)) ?? [];
  if (!direction) return malformed(`${quoted(line)} is no move like "3 6 UP".`);
  const move = parseUccMove(variant, [x, y, direction, length]);
  if (!move) return malformed(`${quoted(line)} leaves the board.`);
  const [, ...symbols] = rest.split(' ');
  const [attacker, defender] = symbols.map((symbol) => parseKind(variant.kinds, symbol));
  const ranks = attacker === undefined || defender === undefined ? undefined : { attacker, defender };
  return ok({ ...move, ranks });
}
