import { OK, type Result, refusals } from '../../base/result.js';
import type { GameLog } from '../../game-log/game-log.js';
import { buildReplay, type Replay } from '../../game-log/replay.js';
import type { View } from '../../games/game.js';
import type { Grid, Square } from '../../games/grid.js';
import type { Context } from '../context.js';
import type { Size } from '../paint/geometry.js';
import type { Theme } from '../paint/theme.js';
import { presenterOf } from '../presenters.js';
import type { MenuItem } from '../widgets/menu.js';
import { type Section, withButtons } from './panel.js';
import type { Activity, BoardIntent, Cue, Look, Presenter, Showing } from './presenter.js';
import { KEY_STEPS, stepItems, type Timeline } from './timeline.js';

const refuse = refusals({ 'looking-back': 'You were looking back. This is the present, so move again.' });

const BUTTONS = [
  { id: 'back', label: '<' },
  { id: 'next', label: '>' },
  { id: 'last', label: 'To the Present' },
];

/** A game that may still be going on. */
interface Present {
  readonly showing: Showing<View>;
  readonly activity: Activity;
  readonly log: GameLog | undefined;
}

interface Past {
  readonly view: View;
  /** Not the game's own presenter, whose guesses belong to the present board. */
  readonly presenter: Presenter<View>;
  readonly replay: Replay;
  /** The present board when `replay` was made. The replay is out of date once that has changed. */
  readonly madeAt: View;
}

/** Looking at an earlier board while the game goes on. Nothing can be moved there. */
export class LookBack implements Timeline {
  private past: Past | undefined;

  constructor(
    private readonly context: Context,
    private readonly present: () => Present,
  ) {}

  get latest(): Showing<View> {
    return this.present().showing;
  }

  get ply(): number {
    return (this.earlier?.showing ?? this.latest).view.plies;
  }

  /** Undefined at the present. */
  get earlier(): EarlierBoard | undefined {
    const { showing, activity } = this.present();
    // A takeback may have brought the game itself back this far.
    if (this.past && this.past.view.plies >= showing.view.plies) this.past = undefined;
    if (!this.past) return undefined;
    const view = { ...this.past.view, color: showing.view.color };
    return new EarlierBoard(this, this.past.presenter, { ...showing, view }, activity);
  }

  goTo(ply: number): void {
    const { showing, activity, log } = this.present();
    const { view: madeAt } = showing;
    const { past } = this;
    this.past = undefined;
    if (!log || ply >= madeAt.plies) return;
    const presenter = past?.presenter ?? presenterOf(this.context, log.ruleset.game);
    const replay =
      past?.madeAt === madeAt
        ? past.replay
        : buildReplay(log, { title: 'The game', color: madeAt.color, ending: undefined });
    this.past = { view: replay.viewAt(Math.max(0, ply)), presenter, replay, madeAt };
    activity.letGo?.();
  }

  menuItems(): MenuItem[] {
    return stepItems(this.context.tui, this).map((item) => {
      if (item.command === 'back') return { ...item, label: 'Look Back', key: 'shift-left' };
      return { ...item, unlisted: true, ...(item.command === 'next' && { key: 'shift-right' }) };
    });
  }
}

class EarlierBoard implements Activity {
  readonly grid: Grid;
  readonly turned: boolean;
  readonly firstSquare: Square | undefined;

  constructor(
    private readonly timeline: Timeline,
    private readonly presenter: Presenter<View>,
    readonly showing: Showing<View>,
    present: Activity,
  ) {
    this.grid = present.grid;
    this.turned = present.turned;
    this.firstSquare = present.firstSquare;
  }

  looks(theme: Theme): (square: Square) => Look {
    const { history, plies } = this.showing.view;
    return this.presenter.looks(this.showing, theme, { marked: history[plies - 1] });
  }

  sections(theme: Theme, room: Size): Section[] {
    return withButtons(this.presenter.sections(this.showing, theme, room), BUTTONS);
  }

  cue(): Cue {
    const { plies } = this.showing.view;
    const news = plies > 0 ? this.presenter.describePly(this.showing, plies - 1).news : undefined;
    return { text: news ?? 'The arrows step through the game.', live: false };
  }

  handleIntent({ type }: BoardIntent): Result {
    this.timeline.goTo(Infinity);
    return type === 'move' ? refuse('looking-back') : OK;
  }

  handleKey(key: string): boolean {
    const step = key === 'escape' || key === 'enter' ? Infinity : KEY_STEPS[key];
    if (step) this.timeline.goTo(this.timeline.ply + step);
    return step !== undefined;
  }
}
