import { parseSquare, type Square } from '../../games/grid.js';
import type { Component } from '../component.js';
import { type Input, keyOf, type MouseInput } from '../input/event.js';
import { type Layout, Pointer, placeOf, squareIn, squareUnder } from '../input/pointer.js';
import type { Canvas, Span } from '../paint/canvas.js';
import { type Point, rowIn, type Size } from '../paint/geometry.js';
import { elided, widthOf } from '../paint/glyphs.js';
import type { Theme } from '../paint/theme.js';
import type { Tui } from '../tui.js';
import type { Menu } from '../widgets/menu.js';
import { MessageLine } from '../widgets/message-line.js';
import { drawStatusBar, type Status } from '../widgets/status-bar.js';
import type { Activity, BoardIntent } from './activity.js';
import { planFloor, windowFor } from './floor-plan.js';
import type { MessageLog } from './message-log.js';
import { drawPanel, type Feed, insideOf, PAGE_ROWS } from './panel.js';
import { drawBoard } from './squares.js';

const ARROWS: Readonly<Record<string, Point>> = {
  up: { x: 0, y: -1 },
  down: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
};

const PROMPT_MARGINS = 4;
const TYPED_MOVE = /^([a-z]\d+)[\s,x-]*([a-z]\d+)$/i;

/** What a board screen is showing: a match, the set-up editor or a replay. */
export interface BoardContent {
  readonly log: MessageLog;
  activity(): Activity;
  menus(): readonly Menu[];
  heading(theme: Theme): readonly Span[];
  status(theme: Theme): Status;
  /** Where the cursor starts, if not in the nearest corner. */
  firstSquare?(): Square;
  /** Something to show above the messages. */
  feed?(): Feed | undefined;
  /** Returns why the text could not be sent. */
  chat?(text: string): string | undefined;
}

/** A board, a side panel and a message line, worked by mouse or by keys. It knows no game. */
export class BoardScene implements Component {
  readonly takesCommands = true;
  private readonly pointer = new Pointer();
  private readonly line: MessageLine;
  private layout: Layout = { buttons: [] };
  private pointedAt: Square | undefined;
  /** The last refusal, shown in place of the prompt until the next action. */
  private refusal: string | undefined;

  constructor(
    private readonly tui: Tui,
    private readonly content: BoardContent,
  ) {
    this.line = new MessageLine(tui, {
      menus: () => content.menus(),
      chat: content.chat?.bind(content),
      warn: (text) => this.warn(text),
      obey: (command) => this.obeyMove(command),
    });
  }

  get minSize(): Size {
    return windowFor(this.content.activity().grid);
  }

  /** It goes back to where it started if the board shrinks under it. */
  get cursor(): Square {
    const { grid, turned } = this.content.activity();
    const last = grid.width * grid.height - 1;
    if (this.pointedAt !== undefined && this.pointedAt <= last) return this.pointedAt;
    return this.content.firstSquare?.() ?? (turned ? last : 0);
  }

  pointAt(square: Square): void {
    this.pointedAt = square;
  }

  private get feed(): Feed {
    return this.content.feed?.() ?? this.content.log;
  }

  menus(): readonly Menu[] {
    return this.content.menus();
  }

  heading(theme: Theme): readonly Span[] {
    return this.content.heading(theme);
  }

  inform(text: string): void {
    this.content.log.add(text);
  }

  warn(text: string): void {
    this.refusal = text;
    this.content.log.add(text, 'warning', 'refusal');
  }

  draw(canvas: Canvas, theme: Theme): void {
    const { content } = this;
    const activity = content.activity();
    const { board, panel } = planFloor(canvas, activity.grid, activity.turned);
    drawBoard(canvas, theme, board, activity.looks(theme, this.pointer.grabbed), this.cursor);

    const sections = activity.sections(theme, insideOf(panel));
    const { feed } = this;
    const below = feed === content.log || content.log.isEmpty ? undefined : content.log;
    this.layout = { board, ...drawPanel(canvas, theme, panel, sections, [feed, below]) };
    this.line.draw(canvas, theme, rowIn(canvas, -2), this.cueFor(activity, theme, canvas.width));
    drawStatusBar(canvas, theme, this.line.status() ?? content.status(theme));
  }

  handle(input: Input): void {
    const key = keyOf(input);
    if (input.type !== 'mouse' || input.action === 'press') this.refusal = undefined;

    if (input.type === 'mouse') this.point(input);
    else if (input.type === 'wheel') this.feed.scroll(input.rows);
    else if (key === 'ctrl-c') this.tui.run('quit');
    else if (key === 'ctrl-l') this.tui.refresh();
    else if (!this.line.handle(input) && key) this.press(key);
  }

  private point(input: MouseInput): void {
    const { board } = this.layout;
    this.pointedAt = (board && squareUnder(board, input)) ?? this.pointedAt;
    const intent = this.pointer.read(input, this.layout);
    if (intent?.type === 'button') this.tui.run(intent.id);
    else if (intent) this.intend(intent);
  }

  private press(key: string): void {
    const activity = this.content.activity();
    if (activity.press(key, this.cursor)) return;
    const arrow = ARROWS[key.replace('shift-', '')];
    if (arrow) {
      const { x, y } = placeOf(activity, this.cursor);
      this.pointedAt = squareIn(activity, { x: x + arrow.x, y: y + arrow.y }) ?? this.cursor;
    }
    if (key === 'enter') this.intend({ type: 'click', square: this.cursor });
    if (key === 'pageup' || key === 'pagedown') this.feed.scroll(key === 'pageup' ? -PAGE_ROWS : PAGE_ROWS);
  }

  private intend(intent: BoardIntent): void {
    const refusal = this.content.activity().intend(intent);
    if (refusal) this.warn(refusal);
  }

  private obeyMove(command: string): boolean {
    const names = TYPED_MOVE.exec(command)?.slice(1);
    if (!names) return false;
    const [from, to] = names.map((name) => parseSquare(this.content.activity().grid, name));
    if (from !== undefined && to !== undefined) this.intend({ type: 'move', from, to });
    else this.warn(`There is no square ${names[from === undefined ? 0 : 1]} on this board.`);
    return true;
  }

  /** What is too long for the line is left to the message window, which wraps it. */
  private cueFor(activity: Activity, theme: Theme, width: number): Span {
    const room = width - PROMPT_MARGINS;
    if (this.refusal && widthOf(this.refusal) <= room) return { text: this.refusal, style: theme.warning };
    const { text, live } = activity.cue(this.cursor);
    return { text: elided(text, room, theme.glyphs.more), style: live ? theme.accent : theme.text };
  }
}
