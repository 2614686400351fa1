/** Whom the marshal trains against, besides itself. The wider the pool, the less it relies on any one's habits. */
import { maxBy } from '../base/numbers.js';
import { pick, type Random } from '../base/random.js';
import type { Move } from '../games/grid.js';
import { EMPTY, kindIn, MOVED, RAN, REVEALED } from '../games/stratego/cell.js';
import type { Assessment } from '../players/stratego/assessment.js';
import { createLevel } from '../players/stratego/engine.js';
import { Network } from '../players/stratego/network.js';
import { gumbelNoise } from '../players/stratego/search-player.js';
import type { Weights } from '../players/stratego/weights.js';
import { SHALLOW } from './stages.js';
import { drawMoves, type StandIn } from './trainee.js';

/**
 * Each is as likely as it is listed often. `untaught` is the marshal without its policy network, which never bluffs.
 * A `character` is that or an earlier marshal, with traits drawn anew for each game.
 */
export const OPPONENTS = [
  ...Array.from({ length: 6 }, () => 'character' as const),
  'earlier',
  'earlier',
  'untaught',
  'general',
  'general',
  'captain',
  'sergeant',
  'recruit',
] as const;
export type Opponent = (typeof OPPONENTS)[number];

/** A piece is strong if no more enemies than this beat it. */
const STRONG = 5;
/** A bluff is made within this many steps of its victim. */
const BLUFF_STEPS = 4;

/** Each trait tells how far a move shows it, from -1 to 1, and gives the range of log odds that a character may add for it. */
const TRAITS: readonly { of: (assessment: Assessment, move: Move) => number; from: number; to: number }[] = [
  { of: bluffs, from: -2, to: 6 },
  { of: bringsOutStrength, from: -5, to: 2 },
  { of: gambles, from: -2, to: 4 },
  { of: wakesPiece, from: -3, to: 3 },
  { of: advances, from: -1.5, to: 2 },
];
/** The chance that a character has a trait at all. */
const TRAIT_CHANCE = 0.6;

/** `earlier` holds the policies of earlier marshals. */
export function standInFor(
  opponent: Opponent,
  weights: Weights,
  earlier: readonly Network[],
  random: Random,
): StandIn {
  if (opponent !== 'character' && opponent !== 'earlier' && opponent !== 'untaught') {
    const level = createLevel(opponent, random, { thinkMs: Infinity }, weights);
    return ({ view }) => level.move(view) as Move;
  }
  const taught = opponent === 'earlier' || (opponent === 'character' && random() < 0.5);
  const untaught = new Network({ ...weights.networks.policy.shape, hidden: 0 });
  const policy = (taught && pick(earlier, random)) || untaught;
  const own = { ...weights, networks: { ...weights.networks, policy } };
  const likings = TRAITS.map(({ from, to }) =>
    opponent === 'character' && random() < TRAIT_CHANCE ? from + (to - from) * random() : 0,
  );
  const noise = taught ? 0.6 : 0.3;
  return (assessment) => {
    const liking = (move: Move) =>
      TRAITS.reduce(
        (sum, { of }, index) => sum + (likings[index] ? likings[index] * of(assessment, move) : 0),
        0,
      );
    const choices = drawMoves(assessment, SHALLOW, own, random);
    return maxBy(
      choices,
      ({ candidate, logOdds }) => logOdds + liking(candidate.move) + noise * gumbelNoise(random),
    ).candidate.move;
  };
}

/** A hidden piece goes for a known one that beats it, and does not back off. */
function bluffs({ evaluation, matchups }: Assessment, { from, to }: Move): number {
  const { board, terrain } = evaluation.info;
  if (board.at(from) & (REVEALED | RAN) || board.at(to) !== EMPTY || !board.adjacent(from, to)) return 0;
  const attacks = matchups.friendOn(from)?.matchup.attacks;
  const victim = matchups.enemies.find(
    ({ square, cell }, index) =>
      cell & REVEALED &&
      cell & MOVED &&
      attacks?.[index]?.loss &&
      terrain.distance(square, from) <= BLUFF_STEPS,
  );
  return victim ? Math.sign(terrain.distance(victim.square, from) - terrain.distance(victim.square, to)) : 0;
}

/** A strong hidden piece takes a step. An ambusher leaves it standing until an enemy comes by. */
function bringsOutStrength({ evaluation }: Assessment, { from, to }: Move): number {
  const { board } = evaluation.info;
  const piece = board.at(from);
  const strong = (evaluation.material.ours.stronger[kindIn(piece)] ?? 0) <= STRONG;
  return Number(strong && !(piece & REVEALED) && board.at(to) === EMPTY);
}

function gambles({ evaluation }: Assessment, { to }: Move): number {
  const target = evaluation.info.board.at(to);
  return Number(target !== EMPTY && !(target & REVEALED));
}

function wakesPiece({ evaluation }: Assessment, { from }: Move): number {
  return Number(!(evaluation.info.board.at(from) & MOVED));
}

function advances({ evaluation }: Assessment, { from, to }: Move): number {
  const { terrain, side } = evaluation.info;
  return Math.sign(terrain.advance(side, to) - terrain.advance(side, from));
}
