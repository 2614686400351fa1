import { COLOR_NAMES, COLORS, type Color, opposite } from '../../base/color.js';
import { messageOf } from '../../base/failure.js';
import { modulo } from '../../base/numbers.js';
import type { Replay } from '../../game-log/replay.js';
import { moveName } from '../../games/grid.js';
import { movesIn } from '../../games/move-count.js';
import { DEFAULT_THINK_MS } from '../../players/budget.js';
import type { Review, TurningPoint } from '../../review/review.js';
import { checkReviewable } from '../../review/run-review.js';
import { paragraph, type Section } from '../board/panel.js';
import type { ReplayScreen } from '../board/replay-screen.js';
import type { Context } from '../context.js';
import type { Span } from '../paint/canvas.js';
import type { Size } from '../paint/geometry.js';
import type { Theme } from '../paint/theme.js';
import { group, type MenuItem, unavailableUnless } from '../widgets/menu.js';
import { Chart, SCALE_WIDTH } from './chart.js';
import { describeNoTurningPoint, describeOdds, describeRated, describeVerdict, percent } from './text.js';

/** The taller chart is for a panel of `TALL_PANEL` rows. */
const CHART_ROWS = { usual: 5, tall: 9 };
const TALL_PANEL = 30;

export const REVIEW_KEYS = [
  'Review      V or F6 starts and closes it; C reviews the other side',
  '            1, 2, 3 or T go to a turning point; click the chart',
];

/** Runs the review of a replay, and shows it in the side panel. */
export class ReviewPanel {
  /** Whose game is under review. Undefined while the panel is closed. */
  private color: Color | undefined;
  private job: { readonly controller: AbortController; done: number } | undefined;
  private readonly reviews = new Map<Color, Review>();

  constructor(
    private readonly context: Context,
    private readonly replay: Replay,
    private readonly screen: ReplayScreen,
  ) {}

  get isRunning(): boolean {
    return this.job !== undefined;
  }

  /** The turning point whose move comes next, so that the board can show the choice. */
  get pending(): TurningPoint | undefined {
    return this.review?.turningPoints.find(({ ply }) => ply === this.screen.ply + 1);
  }

  private get review(): Review | undefined {
    return this.color && this.reviews.get(this.color);
  }

  open(color: Color): void {
    const allowed = checkReviewable(this.replay, color);
    if (!allowed.ok) {
      this.context.tui.warn(allowed.reason);
      return;
    }
    this.close();
    this.color = color;
    this.screen.showAs(color);
    if (!this.review) void this.run(color);
  }

  close(): void {
    this.job?.controller.abort();
    this.job = undefined;
    this.color = undefined;
  }

  menuItems(): MenuItem[] {
    const { color, review, replay, screen } = this;
    const toggle = (typed: string): void => {
      const named = COLORS.find((side) => side === typed.toLowerCase());
      if (color && !named) this.close();
      else this.open(named ?? (checkReviewable(replay, screen.bottom).ok ? screen.bottom : replay.color));
    };
    const main = { label: 'Review the Game', command: 'review', key: 'v', checked: !!color, run: toggle };
    if (!color) return [main];

    const other = {
      label: `Review ${COLOR_NAMES[opposite(color)]}'s Moves`,
      command: 'review-other',
      key: 'c',
      unavailable: unavailableUnless(checkReviewable(replay, opposite(color))),
      run: () => this.open(opposite(color)),
    };
    const points = review?.turningPoints ?? [];
    const jumps = points.map(({ ply }, index) => ({
      label: `Turning Point ${index + 1}, Move ${movesIn(ply)}`,
      command: `${index + 1}`,
      key: `${index + 1}`,
      run: () => screen.goTo(ply - 1),
    }));
    const next = {
      label: 'Next Turning Point',
      command: 'turning-point',
      key: 't',
      unavailable: review ? undefined : 'The review is not done yet.',
      run: () => {
        const jump = jumps[modulo(this.shownIndex(points) + 1, jumps.length)];
        if (jump) jump.run();
        else if (review) this.context.tui.warn(describeNoTurningPoint(review));
      },
    };
    return [main, other, ...group([...jumps, next])];
  }

  /** Undefined while the panel is closed. */
  sections(theme: Theme, room: Size): Section[] | undefined {
    const { color, review, job } = this;
    if (!color) return undefined;
    if (review) return [this.chartSection(review, theme, room), this.commentSection(review, theme, room)];
    const done = job?.done ?? 0;
    const width = room.width - ' 100%'.length;
    const filled = Math.floor(width * done);
    const bar = [
      { text: theme.glyphs.bar.repeat(filled), style: theme.accent },
      { text: `${theme.glyphs.dot.repeat(width - filled)} ${percent(done)}`, style: theme.dim },
    ];
    const buttons = [{ id: 'review', label: 'Cancel Esc' }];
    return [{ title: `Reviewing ${COLOR_NAMES[color]}`, rows: [bar], buttons }];
  }

  private async run(color: Color): Promise<void> {
    const { screen } = this;
    const { tui, runReview, onExit } = this.context;
    if (!runReview || !onExit) return;
    const job = { controller: new AbortController(), done: 0 };
    const { signal } = job.controller;
    const startedAt = screen.ply;
    const onProgress = (done: number): void => {
      job.done = done;
      // Another screen has taken over, as when the next game begins.
      if (!tui.isShowing(screen)) this.close();
      tui.redraw();
    };
    this.job = job;
    const cancelExitHook = onExit(() => job.controller.abort());
    try {
      const budget = { thinkMs: DEFAULT_THINK_MS };
      const review = await runReview(this.replay, color, { budget, onProgress, signal });
      this.reviews.set(color, review);
      if (signal.aborted) return;
      this.job = undefined;
      const [worst] = review.turningPoints;
      if (worst && screen.ply === startedAt) screen.goTo(worst.ply - 1);
    } catch (error) {
      if (signal.aborted) return;
      this.close();
      tui.warn(`The review failed: ${messageOf(error)}`);
    } finally {
      cancelExitHook();
    }
    tui.relayout();
  }

  /** A turning point is explained both before its move and after it. */
  private shownIndex(points: readonly TurningPoint[]): number {
    const ply = this.pending?.ply ?? this.screen.ply;
    return points.findIndex((point) => point.ply === ply);
  }

  private chartSection({ color, chances, turningPoints }: Review, theme: Theme, room: Size): Section {
    const ply = this.screen.ply;
    const height = room.height < TALL_PANEL ? CHART_ROWS.usual : CHART_ROWS.tall;
    const chart = new Chart(chances, { width: room.width - SCALE_WIDTH, height });
    const marks = chart.marks(turningPoints.map((point) => point.ply - 1));
    const marked = marks.indexOf(this.shownIndex(turningPoints) + 1);
    const now = marked < 0 ? chart.columnOf(ply) : marked;
    const { horizontal, arrows } = theme.glyphs;

    const bars = chart.rows(theme).map(({ label, cells }) => [
      { text: label, style: theme.dim },
      ...cells.map((text, column): Span => {
        const usual = text === horizontal ? theme.text : theme.ink[color];
        return { text, style: column === now ? theme.accent : usual };
      }),
    ]);
    const axis = marks.map((mark, column): Span => {
      if (mark) return { text: `${mark}`, style: column === now ? theme.selected : theme.warning };
      return { text: column === now ? arrows.charAt(0) : ' ', style: theme.accent };
    });
    const margin = { text: ' '.repeat(SCALE_WIDTH), style: theme.dim };
    const jumps = marks.map((mark, column) => (mark ? `${mark}` : `ply ${chart.plyAt(column)}`));
    const other = opposite(color);
    return {
      title: `${COLOR_NAMES[color]}'s chance ${percent(chances[ply] ?? 0)}`,
      rows: [...bars, [margin, ...axis], [{ text: chart.moveScale, style: theme.dim }]],
      columns: [...new Array<string>(SCALE_WIDTH).fill('first'), ...jumps],
      buttons: [
        { id: 'back', label: '<' },
        { id: 'next', label: '>' },
        ...turningPoints.map((_, index) => ({ id: `${index + 1}`, label: `${index + 1}` })),
        { id: 'review', label: 'Close', startsRow: true },
        ...(checkReviewable(this.replay, other).ok
          ? [{ id: 'review-other', label: `For ${COLOR_NAMES[other]}` }]
          : []),
      ],
    };
  }

  private commentSection(review: Review, theme: Theme, room: Size): Section {
    const { grid } = this.replay;
    const { turningPoints, strikes } = review;
    const say = (text: string, style = theme.text) => paragraph(text, style, room);
    const index = this.shownIndex(turningPoints);
    const point = turningPoints[index];
    const strike = strikes.find(({ ply }) => ply === (point?.ply ?? this.screen.ply));
    const judged = point ?? strike;
    if (!judged) {
      const list = turningPoints.flatMap(({ ply, played, loss }, at) =>
        say(`${at + 1} ${moveName(grid, played.move)} -${percent(loss)}, move ${movesIn(ply)}`),
      );
      return { title: 'Turning points', rows: list.length > 0 ? list : say(describeNoTurningPoint(review)) };
    }
    return {
      title: point ? `Point ${index + 1}, move ${movesIn(point.ply)}` : 'The strike',
      rows: [
        ...say(`Played ${describeRated(grid, judged.played)}`, strike?.sound ? theme.text : theme.warning),
        ...(strike?.sound ? [] : say(`Better ${describeRated(grid, judged.best)}`, theme.good)),
        ...(point ? say(point.reason) : []),
        ...(strike ? say(`${describeOdds(strike)} ${describeVerdict(strike)}`) : []),
      ],
    };
  }
}
