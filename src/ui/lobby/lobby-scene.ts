import type { LobbyClient } from '../../lobby/client/client.js';
import { nameKey } from '../../lobby/protocol/shapes.js';
import type { MessageLog } from '../board/message-log.js';
import { drawPanel, PAGE_ROWS } from '../board/panel.js';
import { type Component, STANDARD_SIZE } from '../component.js';
import { type Input, isPress, keyOf } from '../input/event.js';
import type { ButtonArea } from '../input/pointer.js';
import type { Canvas, Span } from '../paint/canvas.js';
import { contains, type Rect, rowIn } from '../paint/geometry.js';
import type { Theme } from '../paint/theme.js';
import type { Tui } from '../tui.js';
import { drawButtons } from '../widgets/buttons.js';
import type { Menu } from '../widgets/menu.js';
import { MessageLine } from '../widgets/message-line.js';
import { drawStatusBar } from '../widgets/status-bar.js';
import type { Page } from './page.js';
import type { Pane } from './pane.js';
import { contactStatus } from './status.js';

/** From this width on, the messages stand beside the lists and not under them. */
const WIDE_COLUMNS = 130;
const MESSAGES_SHARE = 1 / 3;

/** Tabs of lists, with the lobby's chat and a message line. */
export class LobbyScene implements Component {
  readonly minSize = STANDARD_SIZE;
  readonly takesCommands = true;
  page: Page;
  private focus = 0;
  private tabs: readonly ButtonArea[] = [];
  private readonly line: MessageLine;

  constructor(
    private readonly tui: Tui,
    private readonly client: LobbyClient,
    private readonly log: MessageLog,
    private readonly pages: readonly [Page, ...Page[]],
    readonly menus: () => Menu[],
  ) {
    this.page = pages[0];
    const chat = (text: string) => {
      const sent = client.send({ type: 'say', text });
      return sent.ok ? undefined : sent.reason;
    };
    this.line = new MessageLine(tui, { menus, chat, warn: (text) => this.warn(text) });
  }

  turnTo(page: Page): void {
    this.page = page;
    this.focus = 0;
    page.refresh?.();
    this.tui.relayout();
  }

  heading(theme: Theme): Span[] {
    const { name, lobby } = this.client;
    const challenged = [...lobby.challenges.values()].some(({ to }) => to.name === name);
    return [
      { text: challenged ? ' CHALLENGE ' : '', style: theme.barAlert },
      { text: ` ${name} ${lobby.players.get(nameKey(name))?.rating ?? ''} `, style: theme.bar },
    ];
  }

  inform(text: string): void {
    this.log.add(text);
  }

  warn(text: string): void {
    this.log.add(text, 'warning', 'refusal');
  }

  draw(canvas: Canvas, theme: Theme): void {
    const buttons = this.pages.map(({ title }) => ({ id: title, label: title }));
    this.tabs = drawButtons(canvas, theme, { x: 1, y: 2 }, buttons, this.page.title);

    const { lists, messages } = planFloor(canvas);
    const { panes } = this.page;
    panes.forEach((pane, index) => {
      const edge = (count: number): number => Math.floor((count * lists.width) / panes.length);
      pane.draw(
        canvas,
        theme,
        { ...lists, x: edge(index), width: edge(index + 1) - edge(index) },
        pane === this.pane,
      );
    });
    drawPanel(canvas, theme, messages, [], [this.log]);

    const does = this.pane?.current?.does;
    const idle = does
      ? { text: `Enter ${does}.`, style: theme.accent }
      : {
          text: panes.length > 1 ? 'Arrows choose; Left and Right change lists.' : 'Arrows choose.',
          style: theme.text,
        };
    this.line.draw(canvas, theme, rowIn(canvas, -2), idle);
    const status = contactStatus(this.client) ?? {
      text: this.client.server.label,
      keys: 'Tab next page  ^T menu  F1 help',
    };
    drawStatusBar(canvas, theme, this.line.status() ?? status);
  }

  handle(input: Input): void {
    const key = keyOf(input);
    if (input.type === 'mouse') {
      const tab = isPress(input)
        ? this.pages[this.tabs.findIndex((area) => contains(area, input))]
        : undefined;
      const index = this.page.panes.findIndex((pane) => pane.covers(input));
      if (tab) this.turnTo(tab);
      else if (index >= 0) this.focus = index;
      this.pane?.handle(input);
    } else if (key === 'ctrl-c') this.tui.run('quit');
    else if (key === 'ctrl-l') this.tui.refresh();
    else if (!this.line.handle(input)) this.press(input, key);
  }

  private get pane(): Pane | undefined {
    const { panes } = this.page;
    return panes[Math.min(this.focus, panes.length - 1)];
  }

  private press(input: Input, key: string | undefined): void {
    const { panes } = this.page;
    if (key === 'left' || key === 'right') {
      const step = key === 'left' ? -1 : 1;
      const next = Math.min(this.focus, panes.length - 1) + step;
      if (panes[next]) this.focus = next;
      else this.leaf(step);
    } else if (key === 'tab' || key === 'shift-tab') this.leaf(key === 'tab' ? 1 : -1);
    else if (key === 'pageup' || key === 'pagedown')
      this.log.scroll(key === 'pageup' ? -PAGE_ROWS : PAGE_ROWS);
    else if (key === 'escape' && !this.page.back?.()) this.turnTo(this.pages[0]);
    else this.pane?.handle(input);
  }

  private leaf(step: number): void {
    const { pages } = this;
    this.turnTo(pages.at((pages.indexOf(this.page) + step) % pages.length) ?? this.page);
  }
}

/** The room between the tabs and the message line. */
function planFloor({ width, height }: Canvas): { lists: Rect; messages: Rect } {
  const floor = { x: 0, y: 3, width, height: height - 5 };
  if (width >= WIDE_COLUMNS) {
    const split = width - Math.floor(width * MESSAGES_SHARE);
    return { lists: { ...floor, width: split }, messages: { ...floor, x: split, width: width - split } };
  }
  const split = floor.height - Math.ceil(floor.height * MESSAGES_SHARE);
  return {
    lists: { ...floor, height: split },
    messages: { ...floor, y: floor.y + split, height: floor.height - split },
  };
}
