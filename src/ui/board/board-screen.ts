import { OK, type Result, refusals } from '../../base/result.js';
import { quoted } from '../../base/text.js';
import type { GameLog } from '../../game-log/game-log.js';
import type { View } from '../../games/game.js';
import { type Grid, parseSquare, type Square } from '../../games/grid.js';
import type { Component } from '../component.js';
import type { Context } from '../context.js';
import { type Input, keyOf, type MouseInput } from '../input/event.js';
import {
  type Layout,
  type Orientation,
  Pointer,
  placeOf,
  rectOf,
  squareIn,
  squareUnder,
} from '../input/pointer.js';
import { helpMenu } from '../menus/help.js';
import type { Canvas, Span } from '../paint/canvas.js';
import { contains, type Point, type Rect, rowIn, type Size } from '../paint/geometry.js';
import { elided, widthOf } from '../paint/glyphs.js';
import type { Theme } from '../paint/theme.js';
import { BoardText } from '../text/board.js';
import { lookBackSituation, type Situation } from '../text/situations.js';
import type { Reader, TextView } from '../text/view.js';
import { itemsOf, type Menu, type MenuItem } from '../widgets/menu.js';
import { MessageLine } from '../widgets/message-line.js';
import { drawStatusBar } from '../widgets/status-bar.js';
import { MessageLog, PAGE_ROWS } from './feeds.js';
import { layOut, smallestWindow } from './layout.js';
import { LookBack } from './look-back.js';
import { MoveList } from './move-list.js';
import { drawPanel, type Feed, insideOf, type Section } from './panel.js';
import type { Activity, BoardIntent, Presenter, Showing } from './presenter.js';
import { drawBoard } from './squares.js';
import type { BoardStatus } from './status.js';
import { describePoint, type Timeline } from './timeline.js';

const ARROWS: Readonly<Record<string, Point>> = {
  up: { x: 0, y: -1 },
  down: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
};

const PROMPT_MARGINS = 4;
const TYPED_MOVE = /^([a-z]\d+)(?:[\s,x>-]|to)*([a-z]\d+)$/i;
/** A message with a square's name and at most this many other letters and digits may be a mistyped move. */
const STRAY_CHARS = 2;

const refuse = refusals({ 'no-square': (name: string) => `There is no square ${name} on this board.` });

/** The base of every screen with a board: the board, a side panel and a message line. It knows no game. */
export abstract class BoardScreen implements Component {
  readonly takesCommands = true;
  readonly log = new MessageLog();
  protected readonly lookBack: LookBack;
  /** Undefined until the player has chosen. */
  protected wantsMoves: boolean | undefined;
  protected pointedAt: Square | undefined;
  /** The player has turned the board round. */
  protected flipped = false;
  private readonly pointer = new Pointer();
  private readonly line: MessageLine;
  private readonly moveList = new MoveList(() => ({
    presenter: this.presenter,
    timeline: this.timeline ?? this.lookBack,
  }));
  private layout: Layout & { readonly upperArea?: Rect | undefined } = { buttons: [] };
  /** The wheel scrolls the moves while the mouse is on them. */
  private mouseIsOnMoves = false;
  private tick: NodeJS.Timeout | undefined;
  /** The last refusal, shown in place of the prompt until the next action. */
  private refusal: string | undefined;
  /** The last text that was refused as a move. It may have been meant as chat. */
  private unsaid = '';

  constructor(readonly context: Context) {
    this.lookBack = new LookBack(context, () => ({
      showing: this.showing,
      activity: this.activity,
      log: this.gameLog?.(),
    }));
    this.line = new MessageLine(context.tui, {
      chat: this.chat?.bind(this),
      intercept: (command) => {
        const played = this.playTypedMove(command);
        if (played) this.warnIfRefused(played);
        return played !== undefined;
      },
      interceptChat: (text) => this.interceptMove(text),
    });
  }

  protected abstract readonly presenter: Presenter<View>;
  protected abstract readonly showing: Showing<View>;
  protected abstract readonly activity: Activity;
  abstract menus(): Menu[];
  abstract heading(theme: Theme): Span[];
  protected abstract status(theme: Theme): BoardStatus;
  protected abstract situation(): Situation;
  /** Left out where there is nobody to chat with. */
  protected chat?(text: string): Result;
  /** Present where a game may be going on. */
  protected gameLog?(): GameLog | undefined;

  get minSize(): Size {
    return smallestWindow(this.activity.grid);
  }

  areaOf(square: Square): Rect | undefined {
    return this.layout.board && rectOf(this.layout.board, square);
  }

  inform(text: string): void {
    this.log.add(text);
  }

  warn(text: string): void {
    this.refusal = text;
    this.log.add(text, 'warning', 'refusal');
  }

  draw(canvas: Canvas, theme: Theme): void {
    const { shown: activity } = this;
    // Before the clocks are read, so that a second which ends in between is not missed.
    const status = this.status(theme);
    const { board, panel } = layOut(canvas, this.orientation);
    drawBoard(canvas, theme, board, activity.looks(theme, this.pointer.grabbed, this.cursor), this.cursor);

    const sections = this.panelSections(theme, insideOf(panel));
    this.layout = { board, ...drawPanel(canvas, theme, panel, sections, this.feeds) };
    this.line.draw(canvas, theme, rowIn(canvas, -2), this.prompt(theme, canvas.width));

    const past = this.lookBack.earlier &&
      !status.urgent && {
        ...status,
        text: `Looking back, ${describePoint(this.lookBack)}. Esc returns to the present.`,
        urgent: true,
      };
    drawStatusBar(canvas, theme, this.line.status() ?? (past || status));
    clearTimeout(this.tick);
    if (status.tickInMs) this.tick = setTimeout(() => this.context.tui.redraw(), status.tickInMs).unref();
  }

  handle(input: Input): void {
    const key = keyOf(input);
    if (input.type !== 'mouse' || input.action === 'press') this.refusal = undefined;

    if (input.type === 'mouse') this.onMouse(input);
    else if (input.type === 'wheel')
      (this.mouseIsOnMoves ? this.moveList : this.feeds.lower).scroll(input.rows);
    else if (key === 'ctrl-c') this.context.tui.run('quit');
    else if (input.type === 'text' && this.runShortcut(input.text)) return;
    else if (!this.line.handle(input) && key) this.onKey(key);
  }

  asText(reader: Reader): TextView {
    const scene = () => {
      const { presenter, shown: activity, orientation, log } = this;
      const { earlier } = this.lookBack;
      const showing = earlier?.showing ?? this.showing;
      const situation = earlier ? lookBackSituation(this.lookBack) : this.situation();
      return { ...situation, presenter, showing, activity, orientation, log };
    };
    return new BoardText(reader, scene, (line) => this.line.submit(line));
  }

  /** Undefined before the game has begun. */
  protected get timeline(): Timeline | undefined {
    return this.gameLog?.()?.referee && this.lookBack;
  }

  /** For the View menu of a game that may be going on. */
  protected moveItems(): MenuItem[] {
    const checked = this.listsMoves;
    const run = (): void => {
      this.wantsMoves = !checked;
    };
    const list = { label: 'Move List', command: 'moves', key: 'f3', checked, run };
    return [list, ...(this.timeline ? this.lookBack.menuItems() : [])];
  }

  protected panelSections(theme: Theme, room: Size): Section[] {
    return this.shown.sections(theme, room);
  }

  protected flip(): void {
    this.flipped = !this.flipped;
  }

  protected flipItem(): MenuItem {
    return { label: 'Flip the Board', command: 'flip', run: () => this.flip() };
  }

  /** Sends chat that would be taken for a move. Alone, it sends what was last refused as one. */
  protected sayItem(): MenuItem {
    const run = (text: string): void => {
      this.clearRefusal();
      this.warnIfRefused(this.chat?.(text || this.unsaid) ?? OK);
    };
    return { label: 'Say', command: 'say', unlisted: true, run };
  }

  protected warnIfRefused(result: Result): void {
    if (!result.ok) this.warn(result.reason);
  }

  /** For when the game has moved on, so that the last refusal no longer holds. */
  protected clearRefusal(): void {
    this.refusal = undefined;
    this.log.remove('refusal');
  }

  /** The game's own part of the View menu. Its items are about the present board, so they return to that. */
  protected viewItems(): MenuItem[] {
    const showing = () => this.showing;
    return (this.presenter.viewItems?.(showing, () => this.cursor) ?? []).map((item) => ({
      ...item,
      run: (argument) => {
        this.lookBack.goTo(Infinity);
        item.run(argument);
      },
    }));
  }

  protected helpMenu(viewingKeys?: readonly string[]): Menu {
    return helpMenu(this.context.tui, this.presenter, () => this.showing.view, viewingKeys);
  }

  private get orientation(): Orientation {
    const { grid, turned } = this.activity;
    return { grid, turned: turned !== this.flipped };
  }

  /** If a smaller variant leaves the cursor off the board, it returns to its first square. */
  private get cursor(): Square {
    const { grid, turned, firstSquare } = this.activity;
    const last = grid.width * grid.height - 1;
    if (this.pointedAt !== undefined && this.pointedAt <= last) return this.pointedAt;
    return firstSquare ?? (turned ? last : 0);
  }

  private get shown(): Activity {
    return this.lookBack.earlier ?? this.activity;
  }

  /** On a slow line, a list that scrolls with every move would cost time. */
  private get listsMoves(): boolean {
    return this.wantsMoves ?? !this.context.tui.theme.frugal;
  }

  private get feeds(): { upper?: Feed; lower: Feed } {
    const { log, moveList } = this;
    if (!this.timeline || !(this.listsMoves || this.lookBack.earlier)) return { lower: log };
    return log.isEmpty ? { lower: moveList } : { upper: moveList, lower: log };
  }

  private onMouse(input: MouseInput): void {
    const { board, upperArea } = this.layout;
    this.mouseIsOnMoves = upperArea !== undefined && contains(upperArea, input);
    this.pointedAt = (board && squareUnder(board, input)) ?? this.pointedAt;
    const intent = this.pointer.read(input, this.layout);
    if (intent?.type === 'button') {
      const [command = '', argument] = intent.id.split(' ');
      this.context.tui.run(command, argument);
    } else if (intent) this.onIntent(intent);
  }

  private onKey(key: string): void {
    const { shown: activity, orientation } = this;
    if (activity.handleKey?.(key, this.cursor)) return;
    const arrow = ARROWS[key.replace('shift-', '')];
    if (arrow) {
      const { x, y } = placeOf(orientation, this.cursor);
      this.pointedAt = squareIn(orientation, { x: x + arrow.x, y: y + arrow.y }) ?? this.cursor;
    }
    if (key === 'tab') this.context.tui.openMenu(0);
    if (key === 'enter') this.onIntent({ type: 'click', square: this.cursor });
    if (key === 'pageup' || key === 'pagedown')
      this.feeds.lower.scroll(key === 'pageup' ? -PAGE_ROWS : PAGE_ROWS);
  }

  /** Where there is no chat, a letter or Space can be a menu item's key. */
  private runShortcut(text: string): boolean {
    if (this.chat || this.line.typing) return false;
    const item = itemsOf(this.menus()).find(
      ({ key }) => key === (text === ' ' ? 'space' : text.toLowerCase()),
    );
    return item !== undefined && this.context.tui.run(item.command);
  }

  private onIntent(intent: BoardIntent): void {
    this.warnIfRefused(this.shown.handleIntent?.(intent) ?? OK);
  }

  /** Undefined for text that does not have the form of a move. */
  private playTypedMove(text: string): Result | undefined {
    const names = TYPED_MOVE.exec(text)?.slice(1);
    if (!names) return undefined;
    const [from, to] = names.map((name) => parseSquare(this.activity.grid, name));
    if (from === undefined || to === undefined)
      return refuse('no-square', names[from === undefined ? 0 : 1] ?? '');
    return this.shown.handleIntent?.({ type: 'move', from, to }) ?? OK;
  }

  /** Keeps a typed or mistyped move from reaching the opponent as chat. Returns false for ordinary chat. */
  private interceptMove(text: string): boolean {
    if (!this.showing.live) return false;
    const played = this.playTypedMove(text);
    if (played?.ok) return true;
    if (!played && !resemblesMove(this.activity.grid, text)) return false;
    const fault = played?.reason ?? 'A move names two squares, as in e4 e5.';
    this.unsaid = text;
    this.refusal = fault;
    this.log.add(`${fault} (/say sends ${quoted(text)} as chat.)`, 'warning', 'refusal');
    return true;
  }

  /** A refusal that is too long for the line is shown only in the message window, which wraps it. */
  private prompt(theme: Theme, width: number): Span {
    const room = width - PROMPT_MARGINS;
    if (this.refusal && widthOf(this.refusal) <= room) return { text: this.refusal, style: theme.warning };
    const { text, live } = this.shown.cue(theme.frugal ? undefined : this.cursor);
    return { text: elided(text, room, theme.glyphs.more), style: live ? theme.accent : theme.text };
  }
}

function resemblesMove(grid: Grid, text: string): boolean {
  const rest = text.replace(/[a-z]\d+/gi, (name) => (parseSquare(grid, name) === undefined ? name : ' '));
  return rest !== text && rest.replace(/\bto\b|[^\p{L}\d]/giu, '').length <= STRAY_CHARS;
}
