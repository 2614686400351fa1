import { quoted } from '../../base/text.js';
import { parseSquare, type Square } from '../../games/grid.js';
import { MAX_CHAT_CHARS } from '../../match/match.js';
import { type Input, keyOf, type MouseInput } from '../input/event.js';
import { type Layout, placeOf, squareIn, squareUnder } from '../input/layout.js';
import { Pointer } from '../input/pointer.js';
import type { Canvas, Span } from '../paint/canvas.js';
import { type Point, type Rect, rowIn, type Size } from '../paint/geometry.js';
import { widthOf } from '../paint/glyphs.js';
import type { Theme } from '../paint/theme.js';
import type { Scene } from '../scene.js';
import type { Shell } from '../shell.js';
import { LineEditor } from '../widgets/line-editor.js';
import { itemsOf, type Menu } from '../widgets/menu.js';
import { drawStatusBar, type Status } from '../widgets/status-bar.js';
import type { Activity, BoardIntent } from './activity.js';
import { planFloor, windowFor } from './floor-plan.js';
import type { MessageLog } from './message-log.js';
import { drawPanel, type Feed, insideOf } from './panel.js';
import { drawBoard } from './squares.js';

const ARROWS: Readonly<Record<string, Point>> = {
  up: { x: 0, y: -1 },
  down: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
};
const PAGE_ROWS = 5;
const TYPED_MOVE = /^([a-z]\d+)[\s,x-]*([a-z]\d+)$/i;

/** What a board screen is showing: a match, the set-up editor or a replay. */
export interface BoardContent {
  readonly log: MessageLog;
  activity(): Activity;
  menus(): readonly Menu[];
  heading(theme: Theme): readonly Span[];
  status(theme: Theme): Status;
  /** Something to show in place of the messages. */
  feed?(): Feed | undefined;
  /** Returns why the text could not be sent. */
  chat?(text: string): string | undefined;
}

/** A board, a side panel and a message line, worked by mouse or by keys. It knows no game. */
export class BoardScene implements Scene {
  readonly takesCommands = true;
  private readonly pointer = new Pointer();
  private readonly editor = new LineEditor(MAX_CHAT_CHARS);
  private layout: Layout = { buttons: [] };
  private pointedAt: Square | undefined;
  /** The last refusal, shown in place of the prompt until the next action. */
  private refusal: string | undefined;

  constructor(
    private readonly shell: Shell,
    private readonly content: BoardContent,
  ) {}

  get needs(): Size {
    return windowFor(this.content.activity().grid);
  }

  /** Starts in the player's own corner, and returns there if the board shrinks under it. */
  get cursor(): Square {
    const { grid, turned } = this.content.activity();
    const last = grid.width * grid.height - 1;
    if (this.pointedAt !== undefined && this.pointedAt <= last) return this.pointedAt;
    return turned ? last : 0;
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
    this.layout = { board, ...drawPanel(canvas, theme, panel, sections, this.feed) };
    this.drawMessageLine(canvas, theme, rowIn(canvas, -2), activity);
    drawStatusBar(canvas, theme, this.typingStatus() ?? content.status(theme));
  }

  handle(input: Input): void {
    const key = keyOf(input);
    if (input.type !== 'mouse' || input.action === 'press') this.refusal = undefined;

    if (input.type === 'mouse') this.point(input);
    else if (input.type === 'wheel') this.feed.scroll(input.rows);
    else if (key === 'ctrl-c') this.shell.run('quit');
    else if (key === 'ctrl-l') this.shell.refresh();
    else if (this.editor.text) this.edit(input);
    else if (key) this.press(key);
    else this.editor.handle(input);
  }

  private point(input: MouseInput): void {
    const { board } = this.layout;
    this.pointedAt = (board && squareUnder(board, input)) ?? this.pointedAt;
    const intent = this.pointer.read(input, this.layout);
    if (intent?.type === 'button') this.shell.run(intent.id);
    else if (intent) this.intend(intent);
  }

  private press(key: string): void {
    const activity = this.content.activity();
    if (activity.press(key, this.cursor)) return;
    const arrow = ARROWS[key];
    if (arrow) {
      const { x, y } = placeOf(activity, this.cursor);
      this.pointedAt = squareIn(activity, { x: x + arrow.x, y: y + arrow.y }) ?? this.cursor;
    }
    if (key === 'enter') this.intend({ type: 'touch', square: this.cursor });
    if (key === 'pageup' || key === 'pagedown') this.feed.scroll(key === 'pageup' ? -PAGE_ROWS : PAGE_ROWS);
  }

  private edit(input: Input): void {
    const key = keyOf(input);
    if (key === 'enter') this.submit(this.editor.text.trim());
    else if (key === 'escape') this.editor.text = '';
    else if (key === 'tab') this.complete();
    else if (!this.editor.handle(input) && key) this.press(key);
  }

  private intend(intent: BoardIntent): void {
    const refusal = this.content.activity().intend(intent);
    if (refusal) this.warn(refusal);
  }

  /** A doubled slash sends chat that starts with one. Refused chat stays in the line. */
  private submit(line: string): void {
    const isCommand = /^\/(?!\/)/.test(line);
    const refusal = isCommand || !line ? undefined : this.chat(line.replace(/^\//, ''));
    if (refusal) this.warn(refusal);
    else this.editor.text = '';
    if (isCommand) this.obey(line.slice(1).trim());
  }

  private chat(text: string): string | undefined {
    return this.content.chat
      ? this.content.chat(text)
      : 'There is nobody to chat with. Commands start with /.';
  }

  private obey(command: string): void {
    const names = TYPED_MOVE.exec(command)?.slice(1);
    if (names) {
      const [from, to] = names.map((name) => parseSquare(this.content.activity().grid, name));
      if (from !== undefined && to !== undefined) this.intend({ type: 'move', from, to });
      else this.warn(`There is no square ${names[from === undefined ? 0 : 1]} on this board.`);
      return;
    }
    const [name = ''] = command.split(' ');
    if (!this.shell.run(name.toLowerCase(), command.slice(name.length).trim())) {
      this.warn(`There is no command ${quoted(`/${name}`)}. The menus (Ctrl-T) list them all.`);
    }
  }

  private completions(): string[] {
    const typed = this.editor.text.toLowerCase();
    const usable = itemsOf(this.menus()).filter((item) => item.command && !item.unavailable);
    return usable.map((item) => `/${item.command}`).filter((command) => command.startsWith(typed));
  }

  private complete(): void {
    const [only, other] = this.completions();
    if (only && !other) this.editor.text = `${only} `;
  }

  private typingStatus(): Status | undefined {
    if (this.editor.overflowed) {
      return {
        text: `A message holds ${this.editor.limit} characters. The rest was left out.`,
        urgent: true,
      };
    }
    const completions = this.editor.text ? this.completions() : [];
    return completions.length > 0 ? { text: completions.join(' '), keys: 'Tab completes' } : undefined;
  }

  private drawMessageLine(canvas: Canvas, theme: Theme, row: Rect, activity: Activity): void {
    const x = canvas.text(row, ' > ', theme.accent);
    const field = { ...row, x, width: row.width - x - 1 };
    if (this.editor.text) {
      this.editor.draw(canvas, field, theme.strong);
      return;
    }

    const { text, live } = activity.prompt(this.cursor);
    const refusal = this.refusal && widthOf(this.refusal) <= field.width ? this.refusal : undefined;
    const end = canvas.text(
      field,
      refusal ?? text,
      refusal ? theme.warning : live ? theme.accent : theme.text,
    );
    const hint = this.content.chat ? 'type to chat, / for commands' : '/ for commands';
    const hintX = row.width - hint.length - 1;
    if (hintX > end + 1) canvas.text({ x: hintX, y: row.y }, hint, theme.dim);
  }
}
