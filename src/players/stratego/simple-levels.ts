/** The three weakest levels, which do not look ahead. */

import { maxBy } from '../../base/numbers.js';
import { pick, type Random } from '../../base/random.js';
import type { Setup } from '../../games/game.js';
import { type Move, neighborsOf, type Square } from '../../games/grid.js';
import { shuffledSetup } from '../../games/stratego/setup.js';
import { kindOf } from '../../games/stratego/variant.js';
import type { StrategoView } from '../../games/stratego/view.js';
import type { Player } from '../player.js';
import { RememberedBoard } from './remembered-board.js';
import { generateSetup } from './setup-generator.js';
import { isExposed } from './setup-value.js';

/** Scores are in squares of distance, so that a strike outweighs a long walk. */
const GIVEAWAY = { strikeScore: 100, maxDistance: 20 };
const RECRUIT = { strikeScore: 30, advanceScore: 20, noise: 2 };

const RECRUIT_MEMORY_PLIES = 30;
/** After this many plies without a strike, the recruit starts to accept bad odds, so that every game ends. */
const PATIENCE_PLIES = 30;
/** Until then, it does not strike at odds below these, on a scale of -1 to 1. */
const WORST_ODDS = -0.5;

/** Picks uniformly among the legal moves. */
export function randomPlayer(random: Random): Player<StrategoView> {
  const chooseBlindly = (moves: readonly Move[]): Move => {
    const move = pick(moves, random);
    if (!move) throw new RangeError('There is no move to choose.');
    return move;
  };
  return {
    setUp: ({ variant, color }) => shuffledSetup(variant, color, random),
    move: ({ moves }) => chooseBlindly(moves),
    chooseBlindly,
  };
}

/** Tries to lose: it leaves its goal in the open, and throws its pieces at stronger ones. */
export function giveawayPlayer(random: Random): Player<StrategoView> {
  const { strikeScore, maxDistance } = GIVEAWAY;
  return {
    setUp: (view) => exposedSetup(view, random),
    move(view) {
      const board = new RememberedBoard(view, Infinity);
      const distancesFor = targetDistances(board, (kind, square) => board.odds(kind, square) < 0);
      return maxBy(view.moves, ({ from, to }) => {
        const kind = board.kindOn(from) ?? 0;
        if (board.pieces[to]) return -strikeScore * (board.odds(kind, to) + board.goalChance(to));
        return 2 * random() + 1 - Math.min(maxDistance, distancesFor(kind)[to] ?? maxDistance) / 2;
      });
    },
  };
}

/** Walks its pieces towards whatever seems worth striking. */
export function recruitPlayer(random: Random): Player<StrategoView> {
  const { strikeScore, advanceScore } = RECRUIT;
  return {
    setUp: ({ variant, color }) => generateSetup(variant, color, random),
    move(view) {
      const board = new RememberedBoard(view, RECRUIT_MEMORY_PLIES);
      const impatience = Math.max(0, view.quietPlies / PATIENCE_PLIES - 1);
      const isTarget = (kind: number, square: Square) => {
        const couldBeGoal = !board.pieces[square]?.moved && board.kindOn(square) === undefined;
        return couldBeGoal || board.odds(kind, square) >= WORST_ODDS - impatience / 2;
      };
      const distancesFor = targetDistances(board, isTarget);
      const score = ({ from, to }: Move) => {
        const kind = board.kindOn(from) ?? 0;
        if (board.pieces[to]) return isTarget(kind, to) ? strikeScore + board.odds(kind, to) : -strikeScore;
        const distance = (square: Square) => distancesFor(kind)[square] ?? Infinity;
        const nearest = Math.min(...neighborsOf(view.variant, from).map(distance));
        return distance(to) <= nearest && nearest < Infinity ? Math.max(1, advanceScore - distance(to)) : 0;
      };
      // The noise grows with impatience, which also ends a chase that leads nowhere.
      const noise = RECRUIT.noise + advanceScore * Math.min(2, impatience);
      return maxBy(view.moves, (move) => score(move) + random() * noise);
    },
  };
}

/** For a kind of ours: the distance from each square to its nearest target. Each is computed once. */
function targetDistances(board: RememberedBoard, isTarget: (kind: number, square: Square) => boolean) {
  const byKind: number[][] = [];
  return (kind: number): number[] => {
    byKind[kind] ??= board.distancesTo(board.enemies.filter((square) => isTarget(kind, square)));
    return byKind[kind];
  };
}

function exposedSetup({ variant, color }: StrategoView, random: Random): Setup {
  const { pieces } = shuffledSetup(variant, color, random);
  const goal = maxBy(pieces, ({ kind }) => Number(kindOf(variant, kind).goal));
  const front = maxBy(variant.homes[color], (square) => Number(isExposed(variant, color, square)) + random());
  return {
    pieces: pieces.map((piece) => {
      if (piece === goal) return { ...piece, square: front };
      return piece.square === front ? { ...piece, square: goal.square } : piece;
    }),
  };
}
