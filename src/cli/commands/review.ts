import { EXIT_FAILED } from '../../app/exit.js';
import type { Invocation } from '../../app/invocation.js';
import { loadReplay } from '../../app/load-replay.js';
import { capabilitiesOf } from '../../app/own-tty.js';
import type { RuleOptions } from '../../app/ruleset.js';
import { COLOR_NAMES, type Color } from '../../base/color.js';
import { orFail } from '../../base/failure.js';
import { printable } from '../../base/text.js';
import { type Grid, moveName } from '../../games/grid.js';
import { countedMoves, movesIn } from '../../games/move-count.js';
import type { JudgedMove, JudgedStrike, Review } from '../../review/review.js';
import { checkReviewable, runReview } from '../../review/run-review.js';
import { wrapped } from '../../ui/paint/glyphs.js';
import { type Theme, themeFor } from '../../ui/paint/theme.js';
import { Chart, SCALE_WIDTH } from '../../ui/review/chart.js';
import {
  describeNoTurningPoint,
  describeOdds,
  describeRated,
  describeVerdict,
  percent,
} from '../../ui/review/text.js';

interface ReviewArguments extends RuleOptions {
  readonly color?: Color;
  readonly think: number;
  readonly nodes?: number;
  readonly json?: boolean;
}

const CHART = { width: 72, height: 9 };
const UNLUCKY_STRIKES = 3;
const BAR_CHARS = 30;
const CLEAR_LINE = '\r\x1b[K';

export async function review(invocation: Invocation, file: string, options: ReviewArguments): Promise<void> {
  const { folders, env, stderr, print, printError, exit } = invocation;
  const replay = loadReplay(file, options, folders);
  const { color = replay.color, think: thinkMs, nodes } = options;
  orFail(checkReviewable(replay, color), file);

  const status = (text: string) => stderr.isTTY && stderr.write(CLEAR_LINE + text);
  const onProgress = (done: number) =>
    status(`[${'#'.repeat(BAR_CHARS * done).padEnd(BAR_CHARS, '.')}] ${percent(done)}  Ctrl-C cancels`);
  const cancelExitHook = exit.before(() => status(''));
  onProgress(0);
  const result = await runReview(replay, color, { budget: { thinkMs, nodes }, onProgress });
  cancelExitHook();
  status('');

  const { grid, illegal } = replay;
  const theme = themeFor(capabilitiesOf(env));
  print(options.json ? asJson(grid, result) : asText(grid, result, theme).map(printable).join('\n'));
  if (illegal) {
    printError(`stratego: ${file}, move ${movesIn(illegal.ply)}: ${illegal.reason} The review stops there.`);
    invocation.exitCode = EXIT_FAILED;
  }
}

function asJson(grid: Grid, { color, chances, turningPoints, strikes }: Review): string {
  const fieldsOf = ({ ply, played, best, loss }: JudgedMove) => ({
    ...{ ply, played: moveName(grid, played.move), better: moveName(grid, best.move), loss },
    ...{ playedChance: played.chance, betterChance: best.chance, odds: played.odds ?? null },
  });
  const report = {
    ...{ color, plies: chances.length - 1, chances },
    turningPoints: turningPoints.map((point) => ({ ...fieldsOf(point), reason: point.reason })),
    strikes: strikes.map((strike) => {
      const { outcome, sound, luck = null } = strike;
      return { ...fieldsOf(strike), outcome, sound, luck };
    }),
  };
  return JSON.stringify(report, (_, value) => (typeof value === 'number' ? Number(value.toFixed(4)) : value));
}

function asText(grid: Grid, result: Review, theme: Theme): string[] {
  const { color, chances, turningPoints, strikes } = result;
  const plies = chances.length - 1;
  const chart = new Chart(chances, CHART);
  const indented = (text: string) => wrapped(text, CHART.width).map((line) => `   ${line}`);
  const marks = chart.marks(turningPoints.map(({ ply }) => ply - 1));

  const points = turningPoints.flatMap(({ ply, played, best, reason }, index) => {
    const strike = strikes.find((each) => each.ply === ply);
    return [
      '',
      `${index + 1}. Move ${movesIn(ply)}: played ${describeRated(grid, played)}, better ${describeRated(grid, best)}`,
      ...indented(reason),
      ...(strike ? indented(`${describeOdds(strike)} ${describeVerdict(strike)}`) : []),
    ];
  });
  const cost = ({ ply }: JudgedStrike) => (chances[ply - 1] ?? 0) - (chances[ply] ?? 0);
  const unlucky = strikes
    .filter(({ sound, luck }) => sound && luck === 'unlucky')
    .sort((a, b) => cost(b) - cost(a))
    .slice(0, UNLUCKY_STRIKES)
    .flatMap((strike) =>
      indented(
        `Move ${movesIn(strike.ply)}: ${moveName(grid, strike.played.move)}. ${describeOdds(strike)} ${describeVerdict(strike)}`,
      ),
    );
  return [
    `${COLOR_NAMES[color]}'s chance of winning, over ${countedMoves(plies)}`,
    '',
    ...chart.rows(theme).map(({ label, cells }) => (label + cells.join('')).trimEnd()),
    (' '.repeat(SCALE_WIDTH) + marks.map((mark) => mark ?? ' ').join('')).trimEnd(),
    chart.moveScale,
    ...(points.length > 0 ? points : ['', describeNoTurningPoint(result)]),
    ...(unlucky.length > 0 ? ['', 'Bad luck, not bad moves:', ...unlucky] : []),
  ];
}
