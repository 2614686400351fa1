import { OK, type Result, refusals } from '../../base/result.js';
import { quoted } from '../../base/text.js';
import { MAX_CHAT_CHARS } from '../../match/match.js';
import { type Input, keyOf } from '../input/event.js';
import { hint } from '../input/hints.js';
import type { Canvas, Span } from '../paint/canvas.js';
import type { Rect } from '../paint/geometry.js';
import { widthOf } from '../paint/glyphs.js';
import type { Theme } from '../paint/theme.js';
import type { Tui } from '../tui.js';
import { LineEditor } from './line-editor.js';
import { commandNamed, itemsOf } from './menu.js';
import type { Status } from './status-bar.js';

const refuse = refusals({ 'no-chat': 'There is nobody to chat with. Commands start with /.' });

/** The one command that is no menu's item. */
const MENU = 'menu';

interface Handlers {
  readonly chat?: ((text: string) => Result) | undefined;
  /** Sees each command before the menus do. Returns true if it handled it. */
  intercept?(command: string): boolean;
  /** Sees each message before it is sent. Returns true if it handled it. */
  interceptChat?(text: string): boolean;
}

/** The input line for chat and, after a slash, for the command of any menu item. */
export class MessageLine {
  private readonly editor = new LineEditor(MAX_CHAT_CHARS);

  constructor(
    private readonly tui: Tui,
    private readonly handlers: Handlers,
  ) {}

  get typing(): boolean {
    return this.editor.text !== '';
  }

  /** Returns false for input that it does not use. While the line is empty, that is every named key. */
  handle(input: Input): boolean {
    const key = keyOf(input);
    if (key && !this.typing) return false;
    if (key === 'enter') this.submit(this.editor.text.trim());
    else if (key === 'escape') this.editor.text = '';
    else if (key === 'tab') this.complete();
    else return this.editor.handle(input);
    return true;
  }

  /** `idle` shows while nothing is typed. */
  draw(canvas: Canvas, theme: Theme, row: Rect, idle: Span): void {
    const x = canvas.text(row, ' > ', theme.accent);
    const field = { ...row, x, width: row.x + row.width - x - 1 };
    if (this.typing) this.editor.draw(canvas, field, theme.frugal ? theme.text : theme.strong);
    // Where bytes are dear, the reminder stays until the typing reaches it.
    if (this.typing && !theme.frugal) return;
    const end = this.typing ? x + widthOf(this.editor.text) : canvas.spans(field, [idle]);
    const reminder = this.handlers.chat ? 'type to chat, / for commands' : '/ for commands';
    const hintX = field.x + field.width - reminder.length;
    if (hintX > end + 1) canvas.text({ x: hintX, y: row.y }, reminder, theme.dim);
  }

  /** What the status bar should say about the typing, if anything. */
  status(): Status | undefined {
    if (this.editor.overflowed) {
      return {
        text: `A message holds ${this.editor.limit} characters. The rest was left out.`,
        urgent: true,
      };
    }
    const completions = this.completions();
    return completions.length > 0 ? { text: completions.join(' '), keys: 'Tab completes' } : undefined;
  }

  /** A doubled slash sends chat that starts with one. Refused chat stays in the line. */
  submit(line: string): void {
    const isCommand = /^\/(?!\/)/.test(line);
    const { chat = () => refuse('no-chat') } = this.handlers;
    const sent =
      isCommand || !line || this.handlers.interceptChat?.(line) ? OK : chat(line.replace(/^\//, ''));
    if (sent.ok) this.editor.text = '';
    else this.tui.warn(sent.reason);
    if (isCommand) this.runCommand(line.slice(1).trim());
  }

  private runCommand(command: string): void {
    if (this.handlers.intercept?.(command)) return;
    const [name = ''] = command.split(' ');
    if (name.toLowerCase() === MENU) {
      this.tui.openMenu(0);
      return;
    }
    const meant = commandNamed(this.tui.menus, name.toLowerCase());
    if (name && this.tui.run(meant, command.slice(name.length).trim())) return;
    const where = hint(this.tui.theme, '{The menus (Ctrl-T) list|/menu lists} them all.');
    this.tui.warn(`There is no command ${quoted(`/${name}`)}. ${where}`);
  }

  private completions(): string[] {
    const typed = this.editor.text.toLowerCase();
    if (!typed.startsWith('/')) return [];
    const usable = itemsOf(this.tui.menus).filter((item) => item.command && !item.unavailable);
    return [...usable.map((item) => `/${item.command}`), `/${MENU}`].filter((command) =>
      command.startsWith(typed),
    );
  }

  private complete(): void {
    const [only, other] = this.completions();
    if (only && !other) this.editor.text = `${only} `;
  }
}
