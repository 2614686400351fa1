import type { Writable } from 'node:stream';
import { MAX_CHAT_CHARS } from '../../match/match.js';
import type { Component } from '../component.js';
import { type Input, isCancel, keyOf } from '../input/event.js';
import { PLAIN_THEME } from '../paint/theme.js';
import type { Front, Tui } from '../tui.js';
import { LineEditor } from '../widgets/line-editor.js';
import { itemsOf, type Menu, type MenuItem } from '../widgets/menu.js';
import { ascii, COLUMNS, fitted } from './lines.js';
import { type Line, Printer } from './printer.js';
import type { Reader, TextView } from './view.js';

const ERASING_KEYS = ['backspace', 'ctrl-u', 'ctrl-w'];
const ENTER: Input = { type: 'key', name: 'enter', raw: '\r' };
const NO_VIEW: TextView = { page: () => ['This screen needs more than a teletype.'], prompt: () => '' };

/** The front of a terminal with no escapes. It prints each component's `TextView`, and edits one line below. */
export class Teletype implements Front {
  readonly size = { width: COLUMNS, height: 24 };
  readonly theme = PLAIN_THEME;
  readonly hasMouse = false;
  readonly isTeletype = true;
  private readonly printer: Printer;
  private readonly editor = new LineEditor(MAX_CHAT_CHARS);
  private readonly views = new WeakMap<Component, TextView>();
  private readonly read = new WeakSet<object>();
  /** The views of the stack, when it was last printed. */
  private printed: readonly TextView[] = [];
  /** The view that the open line is typed for. */
  private asking = NO_VIEW;
  /** The last page with an edition. Any other is printed again before its numbers are asked for. */
  private numbered: { readonly view: TextView; readonly edition: string } | undefined;
  /** As printed. Its figures wait for the next line, so that a clock does not print every second. */
  private prompt: string | undefined;

  constructor(
    private readonly tui: Tui,
    output: Writable,
  ) {
    this.printer = new Printer(output);
  }

  route(input: Input): void {
    const { tui, editor } = this;
    const component = tui.components.at(-1);
    if (!component) return;
    const key = keyOf(input) ?? '';
    const deliver = (): void => component.handle(input, () => tui.close(component));
    const { raw } = this.viewOf(component);
    // Of the menus' keys, only the terminal screen's work, and Ctrl-R while it would answer or redial.
    const shortcut = itemsOf(raw || key === 'ctrl-r' ? tui.menus : []).find((item) => item.key === key);

    if (shortcut) tui.runItem(shortcut);
    else if (key === 'ctrl-t' && tui.components.length === 1) tui.openMenu(0);
    else if (raw) deliver();
    else if (input.type === 'paste') this.paste(input.text);
    else if (key === 'enter') this.submit(component);
    else if (key === 'ctrl-l' || key === 'ctrl-r') tui.refresh();
    else if (isCancel(input)) {
      const wasEmpty = this.endLine() === '';
      if (wasEmpty) deliver();
    } else if (input.type === 'text' || ERASING_KEYS.includes(key)) {
      editor.handle(input);
      if (editor.overflowed) this.bell();
    }
  }

  paint(): void {
    const { components } = this.tui;
    const views = components.map((component) => this.viewOf(component));
    const top = views.at(-1);
    if (!top) return;
    const before = this.asking;
    this.asking = top;
    // Half a password must not become chat, nor half a message a password.
    if (top !== before && (top.secret || before.secret)) this.editor.text = '';
    if (top !== before) this.prompt = undefined;

    for (const view of views) {
      const edition = view.edition?.();
      if (edition === undefined && !this.printed.includes(view)) this.print(view.page());
      this.print(view.news?.() ?? [], view.raw);
      if (edition === undefined || view !== top) continue;
      if (view !== this.numbered?.view || edition !== this.numbered.edition) this.print(view.page());
      this.numbered = { view, edition };
    }
    this.printed = views;
    // A view with nothing to ask closes once it is printed.
    if (this.tui.components.length < components.length) this.paint();
    else this.printer.send(this.openLine(top));
  }

  invalidate(): void {
    this.printed = [];
    this.numbered = undefined;
  }

  bell(): void {
    this.printer.bell();
    this.tui.redraw();
  }

  /** Another program may have left its cursor anywhere. */
  enter(): void {
    this.printer.print({ fixed: '' });
  }

  /** Prints the last news, and gives the terminal back. */
  leave(): void {
    this.paint();
    this.printer.finish();
  }

  private viewOf(component: Component): TextView {
    const { tui } = this;
    const unread: Reader['unread'] = (messages) =>
      messages.flatMap((message) => {
        if (!message || this.read.has(message)) return [];
        this.read.add(message);
        return message.text || [];
      });
    const view =
      this.views.get(component) ??
      component.asText?.({
        tui,
        say: (lines) => this.print(lines),
        close: () => tui.close(component),
        unread,
      }) ??
      NO_VIEW;
    this.views.set(component, view);
    return view;
  }

  private openLine(view: TextView): Line {
    if (view.raw) return { fixed: '', typed: ascii(view.prompt()) };
    const prompt = ascii(`${view.prompt()}> `);
    if (this.prompt?.replace(/\d/g, '') !== prompt.replace(/\d/g, '')) this.prompt = prompt;
    return { fixed: this.prompt ?? prompt, typed: view.secret ? '' : ascii(this.editor.text) };
  }

  private print(paragraphs: readonly string[], raw = false): void {
    for (const fixed of raw ? paragraphs.map(ascii) : paragraphs.flatMap(fitted))
      this.printer.print({ fixed });
    if (paragraphs.length > 0) this.prompt = undefined;
  }

  /** Leaves the typed line on the paper, and returns it. */
  private endLine(): string {
    const { text } = this.editor;
    this.printer.print(this.openLine(this.asking));
    this.editor.text = '';
    this.prompt = undefined;
    // What this line brings about is printed before the next is read, however fast they come.
    this.tui.relayout();
    return text;
  }

  private submit(component: Component): void {
    const { tui } = this;
    const view = this.viewOf(component);
    const line = this.endLine();
    const command = tui.isShowing(component) && line.trim().toLowerCase();
    const itemOf = () => itemsOf(tui.menus).find((item) => `/${item.command}` === command);
    const wasChecked = itemOf()?.checked;
    if (command === '/help') this.print([...(view.help?.() ?? []), ...describeCommands(tui.menus)]);
    else view.enter?.(line);
    // No tick in a menu shows what a switch has become.
    const { label, checked } = itemOf() ?? {};
    if (wasChecked !== undefined && checked === !wasChecked)
      this.print([`${label}: ${checked ? 'on' : 'off'}.`]);
  }

  private paste(text: string): void {
    text.split(/\r\n?|\n/).forEach((line, index) => {
      if (index > 0) this.tui.handle(ENTER);
      this.tui.handle({ type: 'text', text: line });
    });
  }
}

/** Switches are left to `/menu`, which shows how each is set. */
function describeCommands(menus: readonly Menu[]): string[] {
  const isListed = ({ command, unavailable, unlisted, checked }: MenuItem): boolean =>
    command !== '' && command !== 'help' && !unavailable && !unlisted && checked === undefined;
  const commands = itemsOf(menus)
    .filter(isListed)
    .map(({ command }) => `/${command}`);
  return [`Also: ${commands.join(' ')}`, '/menu explains them, and has more.'];
}
