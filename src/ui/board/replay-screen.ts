import { byColor, COLOR_NAMES, COLORS, type Color } from '../../base/color.js';
import { type Names, nameOrNone } from '../../base/name.js';
import { clamp } from '../../base/numbers.js';
import { capitalized } from '../../base/text.js';
import { armiesToPlayOn } from '../../game-log/branch.js';
import type { GameLog } from '../../game-log/game-log.js';
import type { Replay } from '../../game-log/replay.js';
import type { View } from '../../games/game.js';
import { moveName, type Square } from '../../games/grid.js';
import { movesIn } from '../../games/move-count.js';
import { LEVELS, type Level } from '../../players/player.js';
import type { Context } from '../context.js';
import { levelRows } from '../menus/terms.js';
import type { Span } from '../paint/canvas.js';
import type { Size } from '../paint/geometry.js';
import type { Theme } from '../paint/theme.js';
import { REVIEW_KEYS, ReviewPanel } from '../review/review-panel.js';
import { ROOM, replaySituation, type Situation } from '../text/situations.js';
import { Chooser } from '../widgets/dialogs.js';
import { group, type Menu, type MenuItem, unavailableUnless } from '../widgets/menu.js';
import type { Status } from '../widgets/status-bar.js';
import { paragraph, type Section } from './panel.js';
import type { Cue, Look, Showing } from './presenter.js';
import { BOARD_KEYS, describeEnding } from './status.js';
import { describePoint, KEY_STEPS, LEAP_MOVES, stepItems, type Timeline } from './timeline.js';
import { ViewingScreen } from './viewing-screen.js';

/** How long a ply stays on the board while the replay plays by itself. A capture has a message to read. */
const PLY_MS = 400;
const CAPTURE_MS = 1400;

/** A function key, so that it also works at the end of a game, where typed letters are chat. */
export const REVIEW_KEY = 'f6';
/** Marks where a turning point's move went. */
const PLAYED_MARK = '?';

const VIEWERS = ['all', ...COLORS] as const;
type Viewer = (typeof VIEWERS)[number];

/** A position of a replay, to be played on against a computer level. */
export interface Branch {
  readonly log: GameLog;
  readonly plies: number;
  /** The side that the player takes. */
  readonly color: Color;
  readonly level: Level;
}

export type PlayOn = (branch: Branch) => void;

/** Stepping through a recorded game. */
export class ReplayScreen extends ViewingScreen implements Timeline {
  ply = 0;
  protected readonly names: Names;
  private viewer: Viewer = 'all';
  /** Set while the replay plays by itself. */
  private timer: NodeJS.Timeout | undefined;
  private readonly review: ReviewPanel;

  constructor(
    context: Context,
    private readonly replay: Replay<View>,
    private readonly leave: () => void,
    private readonly playOn?: PlayOn,
  ) {
    super(context, replay, replay.color);
    this.names = byColor((color) => {
      const name = nameOrNone(replay.players?.[COLORS.indexOf(color)]);
      // Other programs' records call an unnamed player by their colour.
      return name === COLOR_NAMES[color] ? '' : name;
    });
    this.wantsMoves = true;
    this.review = new ReviewPanel(context, replay, this);
  }

  get latest(): Showing<View> {
    const { log, color } = this.replay;
    return { view: log.view(color) ?? this.showing.view, you: undefined, names: this.names, live: false };
  }

  protected override get timeline(): Timeline {
    return this;
  }

  /** Shows the game from this side, with only what that side knew. */
  showAs(color: Color): void {
    this.bottom = color;
    if (this.replay.game.hasSecrets) this.viewer = color;
  }

  heading(theme: Theme): Span[] {
    const seen = this.viewer === 'all' ? '' : ` as ${COLOR_NAMES[this.viewer]} saw it,`;
    return [{ text: `${seen} ${describePoint(this)} `, style: theme.bar }];
  }

  protected status(): Status {
    return { text: this.replay.title, keys: BOARD_KEYS };
  }

  protected situation(): Situation {
    const outcome = this.ply === this.replay.lastPly ? this.outcome() : undefined;
    const review = this.review.sections(this.context.tui.theme, ROOM);
    return replaySituation(this, outcome, review);
  }

  /** Before a turning point, the better move is drawn as a chosen piece and its target. */
  override looks(theme: Theme): (square: Square) => Look {
    const { pending } = this.review;
    if (!pending) return super.looks(theme);
    const { from, to } = pending.best.move;
    const lookAt = this.presenter.looks(this.showing, theme, { selected: from, targets: new Set([to]) });
    return (square) => {
      const look = lookAt(square);
      if (square !== pending.played.move.to || square === to) return look;
      const tile = look.tile && { ...look.tile, before: PLAYED_MARK };
      return { tile, note: { text: PLAYED_MARK }, emphasis: 'recent' };
    };
  }

  sections(theme: Theme, room: Size): Section[] {
    const review = this.review.sections(theme, room);
    if (review) return review;
    const { captureName } = this.presenter;
    const views = VIEWERS.map((viewer) => ({
      id: viewer,
      label: (viewer === this.viewer ? theme.glyphs.target : '') + capitalized(viewer),
    }));
    const buttons = [
      { id: 'first', label: '|<' },
      { id: 'back', label: '<' },
      { id: 'auto', label: this.timer ? 'Stop' : 'Auto' },
      { id: 'next', label: '>' },
      { id: 'last', label: '>|' },
      { id: this.captureCommand('previous'), label: `< ${captureName}`, startsRow: true },
      { id: this.captureCommand('next'), label: `${captureName} >` },
      ...(this.replay.game.hasSecrets
        ? views.map((view, index) => ({ ...view, startsRow: index === 0 }))
        : []),
      ...(this.playOn ? [{ id: 'play-on', label: 'Play from here', startsRow: true }] : []),
      { id: 'quit', label: 'Leave' },
      ...(this.context.runReview ? [{ id: 'review', label: 'Review' }] : []),
    ];
    const sections = [
      ...this.presenter.sections(this.showing, theme, room),
      { title: 'Replay', rows: [], buttons },
    ];
    if (this.ply < this.replay.lastPly) return sections;
    return [...sections, { title: 'The end', rows: paragraph(this.outcome(), theme.accent, room) }];
  }

  cue(cursor: Square | undefined): Cue {
    const { presenter, showing } = this;
    const { plies } = showing.view;
    const { pending } = this.review;
    if (pending) {
      const [better, played] = [pending.best, pending.played].map(({ move }) => moveName(this.grid, move));
      return {
        text: `The board marks the better ${better}. Right arrow plays ${played} (${PLAYED_MARK}).`,
        live: true,
      };
    }
    const news = plies > 0 ? presenter.describePly(showing, plies - 1).news : undefined;
    const keys = `Arrows step, Space ${this.timer ? 'stops' : 'plays'}, Esc leaves.`;
    return { text: news ?? `${keys} ${this.describe(cursor)}`, live: news !== undefined };
  }

  handleKey(key: string): boolean {
    const step = key === 'enter' ? 1 : KEY_STEPS[key];
    if (step) this.goTo(this.ply + step);
    if (key === REVIEW_KEY) this.context.tui.run('review');
    if (key === 'escape') this.review.isRunning ? this.review.close() : this.leave();
    return step !== undefined;
  }

  menus(): Menu[] {
    const { captureName } = this.presenter;
    const { hasSecrets } = this.replay.game;
    const { exportReplay, runReview } = this.context;
    const keys = [
      'Step        the arrows{, or click a move|}; Space plays or stops',
      `Leap        {PgUp and PgDn|Ctrl-B and Ctrl-F} by ${LEAP_MOVES} moves; {Home and End|/first and /last} all the way`,
      `${`${captureName}s`.padEnd(12)}N for the next, P for the previous`,
      ...(hasSecrets ? ['Whose view  R as Red saw it, B as Blue saw it, A with all that is known'] : []),
      ...(this.playOn ? ['Play on     O, from here against the computer'] : []),
      ...(runReview ? REVIEW_KEYS : []),
      '{A square    point at it, or hold Shift with the arrows|}',
      'Leave       Esc',
    ];
    const exits = [
      ...this.playOnItems(),
      ...(exportReplay
        ? [
            {
              label: 'Export as Gravon XML',
              command: 'export',
              run: (file: string) => exportReplay(this.replay, file),
            },
          ]
        : []),
      { label: 'Leave the Replay', command: 'quit', run: this.leave },
    ];
    return [
      { title: 'Replay', items: [...this.playbackItems(), ...group(exits)] },
      ...(runReview ? [{ title: 'Review', items: this.review.menuItems() }] : []),
      ...this.viewAndHelpMenus(keys, ...(hasSecrets ? VIEWERS.map((viewer) => this.viewerItem(viewer)) : [])),
    ];
  }

  protected viewFrom(color: Color): View {
    return { ...this.replay.viewAt(this.ply, this.viewer), color };
  }

  private playbackItems(): MenuItem[] {
    const { captureName } = this.presenter;
    const toCapture = (which: 'next' | 'previous'): MenuItem => ({
      label: `${capitalized(which)} ${captureName}`,
      command: this.captureCommand(which),
      key: which.charAt(0),
      run: () => this.goToCapture(which === 'next' ? 1 : -1),
    });
    const auto = {
      label: 'Play by Itself',
      command: 'auto',
      key: 'space',
      checked: this.timer !== undefined,
    };
    return [
      ...stepItems(this.context.tui, this),
      ...group([toCapture('next'), toCapture('previous'), { ...auto, run: () => this.toggleAutoplay() }]),
    ];
  }

  private playOnItems(): MenuItem[] {
    const { playOn, replay, ply: plies, bottom: color } = this;
    if (!playOn) return [];
    const rows = levelRows(replay.game.name, (level) => playOn({ log: replay.log, plies, color, level }));
    const run = (): void => {
      this.goTo(plies);
      this.context.tui.open(
        new Chooser(`Play on as ${COLOR_NAMES[color]}, against`, () => rows, LEVELS.indexOf('captain')),
      );
    };
    const unavailable = unavailableUnless(armiesToPlayOn(replay.log, plies));
    return [
      {
        label: `Play on from Here as ${COLOR_NAMES[color]}...`,
        command: 'play-on',
        key: 'o',
        unavailable,
        run,
      },
    ];
  }

  private captureCommand(which: 'next' | 'previous'): string {
    return `${which}-${this.presenter.captureName.toLowerCase()}`;
  }

  private viewerItem(viewer: Viewer): MenuItem {
    const run = (): void => {
      this.viewer = viewer;
      if (viewer === 'all') return;
      this.bottom = viewer;
      const unknown = `${COLOR_NAMES[viewer]}'s army was never revealed, so its hidden ranks are missing.`;
      if (!this.replay.log.armies[viewer]) this.warn(unknown);
    };
    const label = viewer === 'all' ? 'With All That Is Known' : `As ${COLOR_NAMES[viewer]} Saw It`;
    return { label, command: viewer, key: viewer.charAt(0), checked: viewer === this.viewer, run };
  }

  /** Also stops the replay from playing by itself. */
  goTo(ply: number): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.clearRefusal();
    this.ply = clamp(ply, 0, this.replay.lastPly);
  }

  /** Whether the ply that leads to this position took a piece. */
  private isCapture(ply: number): boolean {
    const played = this.latest.view.history[ply - 1];
    return played !== undefined && this.presenter.isCapture(played);
  }

  private goToCapture(direction: 1 | -1): void {
    const inGame = (ply: number): boolean => ply > 0 && ply <= this.replay.lastPly;
    let ply = this.ply + direction;
    while (inGame(ply) && !this.isCapture(ply)) ply += direction;
    const none = `There is no ${direction > 0 ? 'later' : 'earlier'} ${this.presenter.captureName.toLowerCase()}.`;
    if (inGame(ply)) this.goTo(ply);
    else this.warn(none);
  }

  private toggleAutoplay(): void {
    if (this.timer) this.goTo(this.ply);
    else this.playFrom(this.ply === this.replay.lastPly ? 0 : this.ply + 1);
  }

  private playFrom(ply: number): void {
    const { tui } = this.context;
    this.goTo(ply);
    if (!tui.isShowing(this)) return;
    const wait = this.isCapture(ply) ? CAPTURE_MS : PLY_MS;
    if (ply < this.replay.lastPly) this.timer = setTimeout(() => this.playFrom(ply + 1), wait).unref();
    tui.redraw();
  }

  private outcome(): string {
    const { illegal, ending } = this.replay;
    if (illegal) return `Move ${movesIn(illegal.ply)} is illegal. ${capitalized(illegal.reason)}`;
    return ending ? describeEnding(this.presenter, this.showing, ending) : 'The game is unfinished.';
  }
}
