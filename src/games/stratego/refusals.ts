import { COLOR_NAMES } from '../../base/color.js';
import { type Problem, refusals } from '../../base/result.js';
import { counted } from '../../base/text.js';
import { codeOf, columnOf, type Move, makeSquare, rowOf, type Square } from '../grid.js';
import { belongsTo, colorOf, EMPTY, kindIn, sideIn, UNKNOWN } from './cell.js';
import type { Position } from './position.js';
import { MAX_CROSSINGS } from './repetition.js';
import { RULE_TITLES } from './rules.js';
import { kindOf } from './variant.js';

/** Every way in which the rules refuse a set-up or a step. Records and the wire carry these sentences. */
export const refuse = refusals({
  'unknown-kind': 'The army has a piece that this variant lacks.',
  'wrong-army': (faults: readonly string[]) => `The army ${faults.join(', and ')}.`,
  'wrong-setup': (side: string, reason: string) => `${side}'s set-up is wrong. ${reason}`,
  'wrong-squares': (side: string) => `${side}'s pieces are not on the squares that were announced.`,
  'wrong-count': (side: string, size: number, count: number) =>
    `${side} must place ${counted(size, 'piece')}, not ${count}.`,
  'wrong-saved-count': (side: string, size: number, count: number) =>
    `${side} has ${counted(count, 'piece')} on the board, and must have 1 to ${size}.`,
  'outside-home': (side: string, square: string) => `${square} is outside ${side}'s home zone.`,
  'piece-off-board': 'A piece is off the board.',
  'piece-in-lake': (square: string) => `A piece is in the lake on ${square}.`,
  'shared-square': (square: string) => `Two pieces are on ${square}.`,

  'off-board': 'That square is off the board.',
  'no-piece': (square: string) => `There is no piece on ${square}.`,
  'enemy-piece': (side: string, square: string) => `The piece on ${square} is ${side}'s.`,
  immobile: (piece: string) => `The ${piece} cannot move.`,
  'same-square': (piece: string) => `The ${piece} must move to another square.`,
  'enters-lake': 'No piece can enter a lake.',
  'own-piece': (side: string, square: string) => `${side} already has a piece on ${square}.`,
  diagonal: 'Pieces move along rows and columns, never diagonally.',
  'too-far': (piece: string) => `The ${piece} moves one square at a time.`,
  'crosses-lake': (piece: string) => `The ${piece} cannot cross a lake.`,
  jumps: (piece: string) => `The ${piece} cannot jump over a piece.`,
  'scout-strike': (piece: string) =>
    `${RULE_TITLES['scout-strike']} is off: the ${piece} cannot run and strike in one turn.`,
  'two-squares': `${RULE_TITLES['two-squares']} rule: a piece may go back and forth only ${MAX_CROSSINGS} turns in a row.`,
  'more-squares': `${RULE_TITLES['more-squares']} rule: a chase may not repeat a position.`,

  'game-over': 'The game is over.',
  'unknown-step': 'That is no step of this game.',
  'strike-pending': 'A strike is still being settled.',
  'defence-owed': (side: string) => `${side} must first name the piece that is struck.`,
  'not-struck': (side: string) => `No piece of ${side}'s is being struck.`,
  'no-target': (square: string) => `There is nothing to strike on ${square}.`,
  'no-attacker': (square: string) => `A strike on ${square} must name the attacker.`,
  'has-move': (side: string) => `${side} still has a move.`,
  'claim-owed': (side: string) => `${side} did not say that its goal is out of reach.`,
  'false-claim': (side: string) => `${side} has no ground to say that its goal is out of reach.`,
  'wrong-rank': (square: string, piece: string, claimed: string) =>
    `The piece on ${square} is the ${piece}, not the ${claimed}.`,
  'has-moved': (square: string, claimed: string) =>
    `The piece on ${square} has moved, so it is no ${claimed}.`,
  'has-run': (square: string, claimed: string) => `The piece on ${square} has run, so it is no ${claimed}.`,
  'too-many-shown': (side: string, count: number, piece: string) =>
    `${side} has shown more than the army's ${counted(count, piece)}.`,
  'too-many-ran': (side: string) => `${side} has run with more pieces than can run.`,
  'too-many-moved': (side: string) => `${side} has moved more pieces than can move.`,
  'no-goal': (side: string) => `${side} has no piece left that could be its goal.`,
});

/** Why a move is not in the position's list. The list decides what is legal; this only finds the reason. */
export function explainIllegalMove(position: Position, move: Move): Problem {
  const { variant, board } = position;
  const { from, to } = move;
  const mover = board.at(from);
  if (mover === EMPTY) return refuse('no-piece', makeSquare(variant, from));
  const owner = COLOR_NAMES[colorOf(sideIn(mover))];
  if (sideIn(mover) !== position.side) return refuse('enemy-piece', owner, makeSquare(variant, from));

  const name = kindIn(mover) === UNKNOWN ? 'piece' : kindOf(variant, kindIn(mover)).name;
  if (board.isStill(mover)) return refuse('immobile', name);
  if (from === to) return refuse('same-square', name);
  if (variant.lakes.has(to)) return refuse('enters-lake');
  if (belongsTo(board.at(to), position.side)) return refuse('own-piece', owner, makeSquare(variant, to));

  const path = squaresBetween(position, move);
  if (!path) return refuse('diagonal');
  if (path.length > 0 && !board.canRun(mover)) return refuse('too-far', name);
  if (path.some((square) => variant.lakes.has(square))) return refuse('crosses-lake', name);
  if (path.some((square) => board.at(square) !== EMPTY)) return refuse('jumps', name);
  const runsAndStrikes = path.length > 0 && board.at(to) !== EMPTY;
  if (runsAndStrikes && !position.rules['scout-strike']) return refuse('scout-strike', name);
  return refuse(position.breaksTwoSquares(codeOf(from, to)) ? 'two-squares' : 'more-squares');
}

function squaresBetween({ variant }: Position, { from, to }: Move): Square[] | undefined {
  const inRow = rowOf(variant, from) === rowOf(variant, to);
  if (!inRow && columnOf(variant, from) !== columnOf(variant, to)) return undefined;
  const stride = Math.sign(to - from) * (inRow ? 1 : variant.width);
  return Array.from({ length: (to - from) / stride - 1 }, (_, index) => from + (index + 1) * stride);
}
