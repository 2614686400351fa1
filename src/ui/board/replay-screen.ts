import type { Color } from '../../base/color.js';
import { clamp } from '../../base/numbers.js';
import { malformed, ok } from '../../base/result.js';
import { capitalized } from '../../base/text.js';
import type { Replay } from '../../game-log/replay.js';
import type { View } from '../../games/game.js';
import type { Square } from '../../games/grid.js';
import type { Context } from '../context.js';
import type { Span } from '../paint/canvas.js';
import type { Size } from '../paint/geometry.js';
import { wrapped } from '../paint/glyphs.js';
import type { Theme } from '../paint/theme.js';
import { promptFor } from '../widgets/dialogs.js';
import { group, type Menu, type MenuItem } from '../widgets/menu.js';
import type { Status } from '../widgets/status-bar.js';
import { type Section, withButtons } from './panel.js';
import type { Cue } from './presenter.js';
import { BOARD_KEYS, describeEnding } from './status.js';
import { ViewingScreen } from './viewing-screen.js';

const JUMP_PLIES = 20;
const KEY_STEPS: Readonly<Record<string, number>> = {
  ...{ right: 1, down: 1, enter: 1, left: -1, up: -1, backspace: -1 },
  ...{ pagedown: JUMP_PLIES, pageup: -JUMP_PLIES, end: Infinity, home: -Infinity },
};
const KEYS = [
  'Step        the arrows',
  `Leap        PgUp and PgDn by ${JUMP_PLIES} plies; Home and End all the way`,
  'A square    point at it, or hold Shift with the arrows',
  'Leave       Esc',
];

const BUTTONS = [
  { id: 'first', label: '|<' },
  { id: 'back', label: '<' },
  { id: 'next', label: '>' },
  { id: 'last', label: '>|' },
];

/** Stepping through a recorded game. */
export class ReplayScreen extends ViewingScreen {
  private ply = 0;

  constructor(
    context: Context,
    private readonly replay: Replay<View>,
    private readonly leave: () => void,
  ) {
    super(context, replay, replay.color);
    this.moveList.visible = true;
  }

  heading(theme: Theme): Span[] {
    return [{ text: ` ply ${this.ply} of ${this.replay.plies} `, style: theme.bar }];
  }

  protected status(): Status {
    return { text: this.replay.title, keys: BOARD_KEYS };
  }

  sections(theme: Theme, room: Size): Section[] {
    const sections = withButtons(this.presenter.sections(this.showing, theme, room), BUTTONS);
    if (this.ply < this.lastPly) return sections;
    const rows = wrapped(this.outcome(), room.width).map((text) => [{ text, style: theme.accent }]);
    return [...sections, { title: 'The end', rows }];
  }

  cue(cursor: Square): Cue {
    const { presenter, showing } = this;
    const { plies } = showing.view;
    const news = plies > 0 ? presenter.describePly(showing, plies - 1).news : undefined;

    return {
      text: news ?? `Arrows step, Esc leaves. ${this.describe(cursor)}.`,
      live: news !== undefined,
    };
  }

  handleKey(key: string): boolean {
    const step = KEY_STEPS[key];
    if (step) this.goTo(this.ply + step);
    if (key === 'escape') this.leave();
    return step !== undefined;
  }

  menus(): Menu[] {
    const { tui } = this.context;
    const jump = (label: string, step: number): MenuItem => ({
      label,
      command: label.toLowerCase(),
      run: () => this.goTo(this.ply + step),
    });

    const parse = (text: string) =>
      /^\d+$/.test(text.trim()) ? ok(Number(text)) : malformed('Type a whole number.');
    const goTo = (typed: string): void => {
      const ply = parse(typed);
      const options = { title: 'Go to a Ply', hint: `From 0 to ${this.lastPly}.`, initial: typed };
      if (ply.ok) this.goTo(ply.value);
      else tui.open(promptFor(options, parse, (asked) => this.goTo(asked)));
    };
    const steps = [
      ...[jump('Next', 1), jump('Back', -1), jump('First', -Infinity), jump('Last', Infinity)],
      { label: 'Go to a Ply...', command: 'ply', run: goTo },
    ];

    return [
      {
        title: 'Replay',
        items: [...steps, ...group([{ label: 'Leave the Replay', command: 'quit', run: this.leave }])],
      },
      ...this.viewAndHelpMenus(KEYS),
    ];
  }

  private get lastPly(): number {
    return this.replay.lastPly;
  }

  protected viewFrom(color: Color): View {
    return { ...this.replay.viewAt(this.ply), color };
  }

  private goTo(ply: number): void {
    this.ply = clamp(ply, 0, this.lastPly);
  }

  private outcome(): string {
    const { illegal, ending } = this.replay;
    if (illegal) return `Ply ${illegal.ply} is illegal. ${capitalized(illegal.reason)}`;
    return ending ? describeEnding(this.presenter, this.showing, ending) : 'The game is unfinished.';
  }
}
