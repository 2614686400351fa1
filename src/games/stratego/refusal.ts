import { COLOR_NAMES } from '../../base/color.js';
import { columnOf, type Move, makeSquare, rowOf, type Square } from '../grid.js';
import { codeOf } from '../move-code.js';
import { colorOf, EMPTY, kindIn, sideIn, UNKNOWN } from './cell.js';
import { RUNS, STILL } from './lookups.js';
import type { Position } from './position.js';
import { MAX_CROSSINGS } from './repetition.js';
import { RULE_TITLES } from './rules.js';
import { kindOf } from './variant.js';

/** Why a move is not in the position's list, as a sentence. The list decides; this only explains. */
export function explainRefusal(position: Position, move: Move): string {
  const { variant, board } = position;
  const { from, to } = move;
  const mover = board.at(from);
  if (mover === EMPTY) return `There is no piece on ${makeSquare(variant, from)}.`;
  const owner = COLOR_NAMES[colorOf(sideIn(mover))];
  if (sideIn(mover) !== position.side) return `The piece on ${makeSquare(variant, from)} is ${owner}'s.`;

  const name = kindIn(mover) === UNKNOWN ? 'piece' : kindOf(variant, kindIn(mover)).name;
  if (board.movementOf(mover) === STILL) return `The ${name} cannot move.`;
  if (from === to) return `The ${name} must move to another square.`;
  if (variant.lakes.has(to)) return 'No piece can enter a lake.';
  const target = board.at(to);
  if (target !== EMPTY && sideIn(target) === position.side) {
    return `${owner} already has a piece on ${makeSquare(variant, to)}.`;
  }

  const path = squaresBetween(position, move);
  if (!path) return 'Pieces move along rows and columns, never diagonally.';
  if (path.length > 0 && board.movementOf(mover) !== RUNS) return `The ${name} moves one square at a time.`;
  if (path.some((square) => variant.lakes.has(square))) return `The ${name} cannot cross a lake.`;
  if (path.some((square) => board.at(square) !== EMPTY)) return `The ${name} cannot jump over a piece.`;
  if (path.length > 0 && target !== EMPTY && !position.rules['scout-strike']) {
    return `${RULE_TITLES['scout-strike']} is off: the ${name} cannot run and strike in one turn.`;
  }
  return position.ruleAgainst(codeOf(from, to)) === 'two-squares'
    ? `${RULE_TITLES['two-squares']} rule: a piece may go back and forth only ${MAX_CROSSINGS} turns in a row.`
    : `${RULE_TITLES['more-squares']} rule: a chase may not repeat a position.`;
}

function squaresBetween({ variant }: Position, { from, to }: Move): Square[] | undefined {
  const inRow = rowOf(variant, from) === rowOf(variant, to);
  if (!inRow && columnOf(variant, from) !== columnOf(variant, to)) return undefined;
  const stride = Math.sign(to - from) * (inRow ? 1 : variant.width);
  return Array.from({ length: (to - from) / stride - 1 }, (_, index) => from + (index + 1) * stride);
}
