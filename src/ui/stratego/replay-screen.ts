import { capitalized } from '../../base/text.js';
import type { Color } from '../../games/color.js';
import { opposite } from '../../games/color.js';
import { type Grid, makeSquare, type Square } from '../../games/grid.js';
import type { Replay } from '../../games/replay.js';
import type { Ply, StrategoView } from '../../games/stratego/view.js';
import type { Activity, Prompt } from '../board/activity.js';
import { type BoardContent, BoardScene } from '../board/board-scene.js';
import type { Look } from '../board/look.js';
import { BOARD_KEYS } from '../board/match-status.js';
import { MessageLog } from '../board/message-log.js';
import type { Feed, Section } from '../board/panel.js';
import type { Context } from '../context.js';
import type { Span } from '../paint/canvas.js';
import { clamp, type Size } from '../paint/geometry.js';
import { wrapped } from '../paint/glyphs.js';
import type { Theme } from '../paint/theme.js';
import { group, type Menu, type MenuItem } from '../widgets/menu.js';
import type { Status } from '../widgets/status-bar.js';
import { helpMenu } from './help.js';
import { looksOf } from './looks.js';
import { MoveList } from './move-list.js';
import { lossesSection, rulesSection } from './sections.js';
import { rankReportItem, ranksItem } from './view-menu.js';
import { describeEnding, describePiece, describeStrike, Ranks } from './wording.js';

const LEAP_PLIES = 20;
const KEY_STEPS: Readonly<Record<string, number>> = {
  ...{ right: 1, down: 1, enter: 1, left: -1, up: -1, backspace: -1 },
  ...{ pagedown: LEAP_PLIES, pageup: -LEAP_PLIES, end: Infinity, home: -Infinity },
};
const BUTTONS = [
  { id: 'first', label: '|<' },
  { id: 'back', label: '<' },
  { id: 'next', label: '>' },
  { id: 'last', label: '>|' },
];

/** Stepping through a recorded game. */
export class ReplayScreen implements BoardContent, Activity {
  readonly log = new MessageLog();
  readonly scene: BoardScene;
  private readonly moveList = new MoveList(() => ({ view: this.view, ranks: this.ranks }));
  private ply = 0;
  private turned = false;

  constructor(
    private readonly context: Context,
    private readonly replay: Replay<StrategoView>,
    private readonly leave: () => void,
  ) {
    this.scene = new BoardScene(context.shell, this);
  }

  get grid(): Grid {
    return this.view.variant;
  }

  get color(): Color {
    return this.view.color;
  }

  private get lastPly(): number {
    return this.replay.frames.length - 1;
  }

  private get view(): StrategoView {
    const frame = this.replay.frames[this.ply];
    if (!frame) throw new RangeError(`There is no ply ${this.ply}.`);
    return this.turned ? { ...frame, color: opposite(frame.color) } : frame;
  }

  private get latest(): Ply | undefined {
    return this.view.history[this.view.plies - 1];
  }

  private get ranks(): Ranks {
    return new Ranks(this.view.variant, this.context.choices.get('modernRanks'));
  }

  activity(): Activity {
    return this;
  }

  feed(): Feed {
    return this.moveList;
  }

  heading(theme: Theme): Span[] {
    return [{ text: ` ply ${this.ply} of ${this.replay.plies} `, style: theme.bar }];
  }

  status(): Status {
    return { text: this.replay.title, keys: BOARD_KEYS };
  }

  looks(theme: Theme): (square: Square) => Look {
    return looksOf(this.view, this.ranks, theme, { aids: true, marked: this.latest });
  }

  sections(theme: Theme, room: Size): Section[] {
    const { view, ranks } = this;
    const outcome = this.ply === this.lastPly ? wrapped(this.outcome(), room.width) : [];
    const rows = outcome.map((text) => [{ text, style: theme.accent }]);
    return [
      rulesSection(theme, view, room),
      { ...lossesSection(theme, view, ranks, room), buttons: BUTTONS },
      ...(rows.length > 0 ? [{ title: 'The end', rows }] : []),
    ];
  }

  prompt(cursor: Square): Prompt {
    const { view, ranks, latest } = this;
    const strike = latest && describeStrike(ranks, latest, undefined);
    const piece = view.pieces[cursor];
    const here = piece
      ? ` ${makeSquare(view.variant, cursor)}: ${describePiece(ranks, piece, undefined)}.`
      : '';
    return { text: strike ?? `Arrows step; Home and End jump.${here}`, live: strike !== undefined };
  }

  intend(): undefined {
    // A record cannot be changed; the pointer only asks what a piece is.
  }

  press(key: string): boolean {
    const step = KEY_STEPS[key];
    if (step) this.goTo(this.ply + step);
    return step !== undefined;
  }

  menus(): Menu[] {
    const { context } = this;
    const jump = (label: string, command: string, step: number): MenuItem => ({
      label,
      command,
      run: () => this.goTo(this.ply + step),
    });
    const turn = (): void => {
      this.turned = !this.turned;
    };
    const goTo = (ply: string): void =>
      /^\d+$/.test(ply) ? this.goTo(Number(ply)) : context.shell.warn('Type the number too, as in /ply 120.');
    const steps = [
      jump('Next', 'next', 1),
      jump('Back', 'back', -1),
      jump('First', 'first', -Infinity),
      jump('Last', 'last', Infinity),
      { label: 'Go to a Ply', command: 'ply', run: goTo },
    ];
    const views = [
      { label: 'Turn the Board', command: 'turn', run: turn },
      rankReportItem(context, () => this.view),
      ranksItem(context.choices),
    ];
    return [
      { title: 'Replay', items: [...steps, ...group([{ label: 'Quit', command: 'quit', run: this.leave }])] },
      { title: 'View', items: views },
      helpMenu(context, () => this.view),
    ];
  }

  private goTo(ply: number): void {
    this.ply = clamp(ply, 0, this.lastPly);
  }

  private outcome(): string {
    const { illegal, ending } = this.replay;
    if (illegal) return `Ply ${illegal.ply} is illegal. ${capitalized(illegal.reason)}`;
    return ending ? describeEnding(this.view.variant, ending, undefined) : 'The game is unfinished.';
  }
}
