/** Judges one side's game from that side's own views, so no hidden rank can colour a verdict. */

import type { Color } from '../base/color.js';
import type { Replay } from '../game-log/replay.js';
import type { View } from '../games/game.js';
import type { Analyst, RatedMove, StrikeChances } from '../players/analyst.js';
import type { Budget } from '../players/budget.js';
import { commentatorOf } from './commentators.js';

export interface JudgedMove {
  /** Counting from 1. */
  readonly ply: number;
  readonly played: RatedMove;
  readonly best: RatedMove;
  /** The chance of winning that the move gave up, before any luck. */
  readonly loss: number;
}

export interface TurningPoint extends JudgedMove {
  readonly reason: string;
}

export interface JudgedStrike extends JudgedMove {
  readonly odds: StrikeChances;
  readonly outcome: keyof StrikeChances;
  /** It was the best move, or nearly. */
  readonly sound: boolean;
  /** Set if a better or a worse outcome was more likely than not. */
  readonly luck: 'lucky' | 'unlucky' | undefined;
}

export interface Review {
  readonly color: Color;
  /** Before the first ply, and after each. */
  readonly chances: readonly number[];
  /** Worst first. */
  readonly turningPoints: readonly TurningPoint[];
  readonly strikes: readonly JudgedStrike[];
}

export interface ReviewOptions<V extends View> {
  readonly color: Color;
  /** For the long look at one move. The quick passes get a small share of it. */
  readonly budget: Budget;
  createAnalyst(): Analyst<V>;
  /** From 0 to 1. */
  onProgress?(done: number): void;
}

export const TURNING_POINTS = 3;
/** How many moves get the long look. */
const CANDIDATES = 12;
/** The shares of the budget for a point of the chart, and for the quick look at a move. */
export const CHART_SHARE = 0.01;
const QUICK_SHARE = 0.04;
/** A longer game gets the quick passes' time for this many plies, spread more thinly. */
const FULL_BUDGET_PLIES = 600;
/** A longer game is sampled, since a position costs some time however small its budget. */
const MAX_JUDGED_PLIES = 2000;
/** Where the progress bar stands after the chart, and after the quick look. */
const PROGRESS = { chart: 0.15, quick: 0.5 };

/** A smaller loss is no turning point: it must stand clear of the chart's noise, which is up to 0.04 in Stratego. */
export const MIN_LOSS = 0.06;
/** A sound move loses less than this in log odds, which is 2 points of chance in an even game. */
const SOUND_LOG_ODDS = 0.08;
/** Within this many plies, two better moves that share a square are the same missed idea. */
const NEARBY_PLIES = 20;

export function reviewGame<V extends View>(replay: Replay<V>, options: ReviewOptions<V>): Review {
  const { color, budget, createAnalyst, onProgress } = options;
  const { lastPly } = replay;
  const commentator = commentatorOf(replay.game.name);
  const history = replay.log.view(color)?.history ?? [];
  const thinning = Math.min(1, FULL_BUDGET_PLIES / Math.min(lastPly, MAX_JUDGED_PLIES));

  /** Shows one analyst the boards after these numbers of plies, in order. */
  const pass = <T>(plies: number[], [from, to]: [number, number], look: (by: Analyst<V>, view: V) => T) => {
    const analyst = createAnalyst();
    return plies
      .toSorted((a, b) => a - b)
      .map((ply, index) => {
        onProgress?.(from + ((to - from) * index) / plies.length);
        return look(analyst, replay.viewAt(ply, color));
      });
  };
  const judge = (analyst: Analyst<V>, view: V, share: number): JudgedMove => {
    const { from, to } = history[view.plies] ?? {};
    const rated = analyst.rateMoves(view, shareOf(budget, share));
    const [best] = rated;
    const played = rated.find(({ move }) => move.from === from && move.to === to);
    if (!best || !played) throw new RangeError(`The move of ply ${view.plies + 1} was not rated.`);
    return { ply: view.plies + 1, played, best, loss: best.chance - played.chance };
  };

  const stride = Math.max(1, Math.ceil(lastPly / MAX_JUDGED_PLIES));
  const sampled = Array.from({ length: Math.ceil(lastPly / stride) + 1 }, (_, index) =>
    Math.min(lastPly, index * stride),
  );
  const samples = pass(sampled, [0, PROGRESS.chart], (analyst, view) => {
    const result = view.plies === lastPly ? resultOnTheBoard(replay, color) : undefined;
    return result ?? analyst.chanceOf(view, shareOf(budget, CHART_SHARE * thinning));
  });
  const chances = interpolated(samples, stride, lastPly);

  const fallAfter = (ply: number) => (chances[ply] ?? 0) - (chances[Math.min(lastPly, ply + 2)] ?? 0);
  const turns = history
    .flatMap((ply, index) => (ply.color === color ? [index] : []))
    .sort((a, b) => fallAfter(b) - fallAfter(a))
    .slice(0, MAX_JUDGED_PLIES / 2);
  const quick = pass(turns, [PROGRESS.chart, PROGRESS.quick], (analyst, view) =>
    judge(analyst, view, QUICK_SHARE * thinning),
  );

  const candidates = worstOf(quick, CANDIDATES, 0).map(({ ply }) => ply - 1);
  const careful = pass(candidates, [PROGRESS.quick, 1], (analyst, view): TurningPoint => {
    const judged = judge(analyst, view, 1);
    return { ...judged, reason: commentator.explain(view, judged.played, judged.best) };
  });
  const turningPoints = worstOf(careful, TURNING_POINTS, MIN_LOSS);

  const strikes = quick.flatMap((first): JudgedStrike[] => {
    const { ply, played, best, loss } = careful.find((each) => each.ply === first.ply) ?? first;
    const { odds } = played;
    const made = history[ply - 1];
    const outcome = made && commentator.outcomeOf?.(made);
    if (!odds || !outcome) return [];
    const small = loss <= SOUND_LOG_ODDS * best.chance * (1 - best.chance);
    const sound = small && !turningPoints.some((point) => point.ply === ply);
    return [{ ply, played, best, loss, odds, outcome, sound, luck: luckOf(odds, outcome) }];
  });
  return { color, chances, turningPoints, strikes };
}

export function shareOf({ thinkMs, nodes }: Budget, share: number): Budget {
  return { thinkMs: thinkMs * share, nodes: nodes && Math.ceil(nodes * share) };
}

/** Undefined where play could have gone on, as after a concession. */
function resultOnTheBoard({ log, ending }: Replay, color: Color): number | undefined {
  // Other programs' records may end before the side that cannot move has said so.
  const end = log.playedOut ?? (ending?.reason === 'no-moves' ? ending : undefined);
  return end && (end.winner ? Number(end.winner === color) : 0.5);
}

/** A value for every ply, from those for every `stride`-th ply and the last. */
function interpolated(samples: readonly number[], stride: number, lastPly: number): number[] {
  return Array.from({ length: lastPly + 1 }, (_, ply) => {
    const index = Math.floor(ply / stride);
    const [before = 0, after = before] = samples.slice(index, index + 2);
    const share = (ply % stride) / (Math.min(stride, lastPly - index * stride) || 1);
    return share === 1 ? after : before + (after - before) * share;
  });
}

/** The largest losses, with a chance that was missed on several turns counted once. */
function worstOf<T extends JudgedMove>(moves: readonly T[], count: number, minLoss: number): T[] {
  const worst: T[] = [];
  for (const move of moves.toSorted((a, b) => b.loss - a.loss)) {
    if (worst.length === count || move.loss <= minLoss) break;
    if (!worst.some((other) => isSameMiss(move, other))) worst.push(move);
  }
  return worst;
}

function isSameMiss(a: JudgedMove, b: JudgedMove): boolean {
  const [one, other] = [a.best.move, b.best.move];
  if (Math.abs(a.ply - b.ply) > NEARBY_PLIES) return one.from === other.from && one.to === other.to;
  return [one.from, one.to].some((square) => square === other.from || square === other.to);
}

function luckOf({ win, tie, loss }: StrikeChances, outcome: keyof StrikeChances): JudgedStrike['luck'] {
  if ({ win: 0, tie: win, loss: win + tie }[outcome] > 0.5) return 'unlucky';
  return { win: tie + loss, tie: loss, loss: 0 }[outcome] > 0.5 ? 'lucky' : undefined;
}
