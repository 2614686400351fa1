/** What a record from gravon.de means: game types, the field, squares and results. */

import { byColor, COLOR_NAMES, COLORS } from '../base/color.js';
import { total } from '../base/numbers.js';
import { reject } from '../base/result.js';
import { printable, quoted } from '../base/text.js';
import type { Ending, Placement } from '../games/game.js';
import { columnOf, type Move, rowOf, type Square, squareAt } from '../games/grid.js';
import type { Rules } from '../games/stratego/rules.js';
import { UCC_RULES } from '../games/stratego/ucc.js';
import { kindOf, parseKind, type Variant } from '../games/stratego/variant.js';
import type { StrategoView } from '../games/stratego/view.js';
import type { GravonGame } from './gravon-syntax.js';
import type { Transcript, Variants } from './transcript.js';

/** Gravon's limit on repetition has varied, so none is assumed. */
export const GRAVON_RULES: Rules = { ...UCC_RULES, 'last-pair-draw': false };

const VARIANTS = new Map([
  ['classic', 'classic'],
  ['barrage', 'barrage'],
  ['duell', 'duel'],
]);
const OTHER_RULES = new Map([
  ['classicfree', 'Free set-up'],
  ['freesetup', 'Free set-up'],
  ['ultimate', 'Ultimate Lightning'],
  ['ultimatelightning', 'Ultimate Lightning'],
]);

const SYMBOLS = '*S987654321F';
const LETTERS = { red: 'BCDEFGHIJKLM', blue: 'NOPQRSTUVWXY' } as const;
const EMPTY = 'A';
const LAKE = '_';
const COLUMNS = 'ABCDEFGHIK';
const ROWS = '123456789:';

const DRAWN = 2;
const RESULTS = {
  stuck: 0,
  flag: 1,
  bothStuck: 2,
  forfeit: 3,
  agreed: 4,
  bothMissing: 10,
  playerClock: 11,
  gameClock: 12,
  clockWhileMissing: 13,
  opponentMissing: 14,
} as const;
const TIMEOUTS: readonly number[] = [RESULTS.playerClock, RESULTS.gameClock, RESULTS.clockWhileMissing];
const ABSENCES = new Map<number, string>([
  [RESULTS.bothMissing, 'both players went missing'],
  [RESULTS.opponentMissing, 'a player went missing'],
]);

export function transcribeGravon(game: GravonGame, variants: Variants): Transcript {
  const type = game.type.toLowerCase().replace(/[^a-z\d]/g, '');
  const otherRules = OTHER_RULES.get(type);
  if (otherRules) reject(`${otherRules} games follow other rules, and cannot be replayed.`);
  const name = VARIANTS.get(type);
  if (!name) reject(`The game type ${quoted(game.type)} is unknown.`);
  if (!game.field?.letters) reject('The record has no field: the game ended before it began.');
  const stated = variants(name);
  const armies = parseField(stated, game.field.letters, game.field.line);
  // Duel games are filed under other types too.
  const duel = variants('duel');
  const isDuel = COLORS.every((color) => armies[color].length === total(duel.armies[color]));
  const variant = isDuel ? duel : stated;

  const plies = game.moves.map(({ source, target, line }, index) => {
    const from = parseSquare(variant, source);
    const to = parseSquare(variant, target);
    if (from !== undefined && to !== undefined) return { move: { from, to } };
    const written = quoted(target ? `${source}-${target}` : source);
    return reject(`Move ${index + 1}, ${written}, is no move like "A4-A5".`, line);
  });
  const players = namesOf(game.players);
  return {
    title: `${players.join(' vs ')} (Gravon)`,
    players,
    variant,
    armies,
    plies,
    ending: game.result && parseEnding(game.result.type, game.result.winner),
  };
}

/** Gravon's name for one of our variants, if it has that game. */
export function gravonTypeOf(variant: string): string | undefined {
  return [...VARIANTS].find(([, name]) => name === variant)?.[0];
}

/** The reverse of `transcribeGravon`. `start` is the board before the first move, with every rank shown. */
export function describeGravon(
  { variant, pieces }: StrategoView,
  moves: readonly Move[],
  ending: Ending,
  players: readonly string[],
): GravonGame {
  const letters = pieces.map((piece, square) => {
    if (!piece || !('kind' in piece)) return variant.lakes.has(square) ? LAKE : EMPTY;
    return LETTERS[piece.color].charAt(SYMBOLS.indexOf(kindOf(variant, piece.kind).symbol));
  });
  const nameOf = (square: Square) =>
    COLUMNS.charAt(columnOf(variant, square)) + ROWS.charAt(rowOf(variant, square));
  return {
    type: gravonTypeOf(variant.name) ?? variant.name,
    field: { letters: letters.join('') },
    moves: moves.map(({ from, to }) => ({ source: nameOf(from), target: nameOf(to) })),
    players: namesOf(players),
    result: { type: resultTypeOf(ending), winner: ending.winner ? COLORS.indexOf(ending.winner) : DRAWN },
  };
}

function namesOf(players: readonly string[]): string[] {
  return COLORS.map((color, index) => printable(players[index] ?? '') || COLOR_NAMES[color]);
}

function resultTypeOf({ reason, winner, detail }: Ending): number {
  for (const [type, absence] of ABSENCES) if (detail === absence) return type;
  if (reason === 'flag') return RESULTS.flag;
  if (reason === 'no-moves') return winner ? RESULTS.stuck : RESULTS.bothStuck;
  if (reason === 'time') return RESULTS.playerClock;
  return winner ? RESULTS.forfeit : RESULTS.agreed;
}

function parseField(variant: Variant, letters: string, line: number | undefined): Transcript['armies'] {
  const size = variant.width * variant.height;
  if (letters.length !== size) reject(`The field has ${letters.length} letters, and needs ${size}.`, line);
  const armies = byColor((): Placement[] => []);
  for (const [square, letter] of [...letters.toUpperCase()].entries()) {
    if (letter === EMPTY || (letter === LAKE && variant.lakes.has(square))) continue;
    const color = COLORS.find((each) => LETTERS[each].includes(letter));
    const kind = color && parseKind(variant.kinds, SYMBOLS.charAt(LETTERS[color].indexOf(letter)));
    if (!color || kind === undefined) {
      reject(`Letter ${square + 1} of the field, ${quoted(letter)}, is no ${variant.name} piece.`, line);
    }
    armies[color].push({ square, kind });
  }
  return armies;
}

/** The last column is K, or J in a few files, and the last row is the character after 9. */
function parseSquare(variant: Variant, text: string): Square | undefined {
  const [, column, row] = /^([A-K])([1-9:]|10)$/.exec(text.trim().toUpperCase()) ?? [];
  if (!column || !row) return undefined;
  return squareAt(variant, COLUMNS.indexOf(column.replace('J', 'K')), ROWS.indexOf(row.replace('10', ':')));
}

function parseEnding(type: number, side: number): Ending {
  const winner = side === DRAWN ? null : COLORS[side];
  if (winner === undefined) reject('The result names no winner and no draw.');
  if (type === RESULTS.flag) return { winner, reason: 'flag' };
  if (type === RESULTS.stuck || type === RESULTS.bothStuck) {
    return { winner, reason: 'no-moves', ...(winner ? {} : { detail: 'neither side can move' }) };
  }
  const absence = ABSENCES.get(type);
  if (absence) return { winner, reason: winner ? 'concede' : 'draw', detail: absence };
  if (winner === null) return { winner, reason: 'draw' };
  if (TIMEOUTS.includes(type)) return { winner, reason: 'time' };
  if (type === RESULTS.forfeit) return { winner, reason: 'concede' };
  return { winner, reason: 'concede', detail: `Gravon's result type ${type}` };
}

/** The symbol of the piece that one of Red's letters stands for. */
export function redSymbolOf(letter: string): string | undefined {
  return SYMBOLS[LETTERS.red.indexOf(letter)];
}
