/** How often the positions that the review gives a certain chance are won, in games that nothing was fitted to. */

import { COLORS } from '../src/base/color.js';
import { pick, seededRandom, shuffled } from '../src/base/random.js';
import { backstab } from '../src/games/backstab/game.js';
import { positionOf } from '../src/games/backstab/view.js';
import type { Game, Ruleset, View } from '../src/games/game.js';
import { stratego } from '../src/games/stratego/game.js';
import { isStrategoView } from '../src/games/stratego/view.js';
import { chanceFrom, FIT, outlookOf } from '../src/players/backstab/analyst.js';
import { DEFAULT_THINK_MS } from '../src/players/budget.js';
import { engineOf } from '../src/players/create-player.js';
import { CHART_SHARE, shareOf } from '../src/review/review.js';
import { findFolders } from '../src/store/folders.js';
import { listVariants, loadVariant } from '../src/store/variants.js';
import { percent, seeds, sum, table } from './figures.js';
import { played } from './played.js';

const GAMES = Number(process.env.CALIBRATION_GAMES ?? 200);
/** Training and fitting use seeds below this. */
const FIRST_HELD_OUT_SEED = 2_000_000_000;
const PLAYER_BUDGET = { thinkMs: 0, nodes: 1000 };
/** What a point of the review's chart gets by default. */
const CHART_BUDGET = shareOf({ thinkMs: DEFAULT_THINK_MS }, CHART_SHARE);
/** In this share of the games of Stratego, the marshal meets one of these. */
const UNEQUAL_SHARE = 0.5;
const WEAKER = ['general', 'captain', 'sergeant'];
/** Odd, so that either side is to move as often. */
const SAMPLE_EVERY = 7;
const BINS = 10;
/** A game is open while the chance is this near to a half. */
const OPEN_MARGIN = 0.3;

export async function benchCalibration(): Promise<string[]> {
  const only = process.env.CALIBRATION_ONLY;
  const lines: string[] = [];
  for (const game of [stratego, backstab]) {
    if (only === undefined || only === game.name) lines.push(...(await calibrationOf(game)), '');
  }
  return lines;
}

async function calibrationOf(game: Game<View>): Promise<string[]> {
  const calls: { chance: number; score: number; seed: number }[] = [];
  /** How far an open game's chance shifts over a move of each side with no strike in it. */
  const shifts: number[] = [];
  for await (const { views, score, seed, replay } of selfPlay(game, FIRST_HELD_OUT_SEED)) {
    const analyst = engineOf(game.name).createAnalyst();
    for (const view of views) {
      const chance = analyst.chanceOf(view, CHART_BUDGET);
      calls.push({ chance, score, seed });
      if (Math.abs(chance - 0.5) > OPEN_MARGIN || view.plies + 2 >= replay.lastPly) continue;
      const later = replay.viewAt(view.plies + 2, view.color);
      if (isStrategoView(later) && later.quietPlies >= 2)
        shifts.push(Math.abs(analyst.chanceOf(later, CHART_BUDGET) - chance));
    }
  }
  const noise = shifts.sort((a, b) => a - b)[Math.floor(0.95 * shifts.length)];
  const bins = Array.from({ length: BINS }, (_, bin) =>
    calls.filter(({ chance }) => Math.min(BINS - 1, Math.floor(chance * BINS)) === bin),
  );
  const gaps = bins.map(
    (held) => Math.abs(sum(held.map(({ chance, score }) => chance - score))) / (held.length || 1),
  );
  const rows = bins.map((held, bin) => {
    const mean = (key: 'chance' | 'score') =>
      held.length > 0 ? percent(sum(held.map((call) => call[key])) / held.length) : '';
    const counts = [held.length, new Set(held.map(({ seed }) => seed)).size].map(String);
    return [`${(100 * bin) / BINS}–${percent((bin + 1) / BINS)}`, mean('chance'), mean('score'), ...counts];
  });
  const brier = sum(calls.map(({ chance, score }) => (chance - score) ** 2)) / calls.length;
  return [
    `${game.title}: ${GAMES} games, Brier score ${brier.toFixed(3)}`,
    `The worst tenth is ${(100 * Math.max(...gaps)).toFixed(1)} points off`,
    ...(noise ? [`95% of ${shifts.length} quiet moves shift the chance by at most ${noise.toFixed(3)}`] : []),
    '',
    ...table([['Called', 'Mean call', 'Won', 'Positions', 'From games'], ...rows]),
  ];
}

/** Finds the Backstab analyst's constants with the least log loss, by trying each a step up and down. */
export async function fitBackstab(): Promise<string[]> {
  const samples = [];
  for await (const { views, score } of selfPlay(backstab, 0)) {
    for (const view of views) {
      const outlook = outlookOf(positionOf(view), CHART_BUDGET);
      if (Number.isFinite(outlook.lead))
        samples.push({ outlook, score: view.turn === view.color ? score : 1 - score });
    }
  }
  const lossOf = (fit: typeof FIT) =>
    sum(
      samples.map(({ outlook, score }) => {
        const chance = chanceFrom(outlook, fit);
        return -score * Math.log(chance) - (1 - score) * Math.log(1 - chance);
      }),
    ) / samples.length;
  let best = FIT;
  for (let step = 1; step > 0.001; ) {
    const tries = Object.entries(best).flatMap(([name, value]) =>
      [step, -step].map((change) => ({ ...best, [name]: value + change })),
    );
    const loss = lossOf(best);
    const better = tries.find((fit) => lossOf(fit) < loss);
    if (better) best = better;
    else step /= 2;
  }
  const constants = Object.entries(best).map(([name, value]) => `${name}: ${value.toFixed(2)}`);
  return [`${constants.join(', ')}; log loss ${lossOf(best).toFixed(3)} on ${samples.length} positions`];
}

/** Classic Stratego, or each Backstab board in turn. Gives one side's views, and its score. */
async function* selfPlay<V extends View>(game: Game<V>, firstSeed: number) {
  const folders = findFolders(findFolders().shipped);
  const rulesets: Ruleset<V>[] = game.hasSecrets
    ? [loadVariant(game, game.usualVariant, folders)]
    : listVariants(game, folders).variants;
  for (const index of seeds(GAMES)) {
    const seed = firstSeed + index;
    const random = seededRandom(seed);
    const ruleset = rulesets[index % rulesets.length];
    const color = COLORS[index % COLORS.length];
    const levels =
      game.hasSecrets && random() < UNEQUAL_SHARE
        ? ['marshal', pick(WEAKER, random)]
        : ['marshal', 'marshal'];
    const [red, blue] = shuffled(levels, random).map((level) =>
      engineOf(game.name).createLevel(level, random, PLAYER_BUDGET),
    );
    const replay = await played(ruleset, { red, blue }, color);
    const views: V[] = [];
    for (let ply = index % SAMPLE_EVERY; ply < replay.plies; ply += SAMPLE_EVERY)
      views.push(replay.viewAt(ply, color));
    const { winner } = replay.ending;
    yield { views, seed, replay, score: winner ? Number(winner === color) : 0.5 };
  }
}
