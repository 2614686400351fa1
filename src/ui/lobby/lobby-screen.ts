import { nameKey } from '../../base/name.js';
import { MessageLog, PAGE_ROWS } from '../board/feeds.js';
import { drawPanel } from '../board/panel.js';
import { BOARD_KEYS } from '../board/status.js';
import type { Component } from '../component.js';
import { type Input, isPress, keyOf } from '../input/event.js';
import { hints } from '../input/hints.js';
import type { ButtonArea } from '../input/pointer.js';
import { CHAT_KEYS, MENU_KEYS } from '../menus/help.js';
import type { Canvas, Span } from '../paint/canvas.js';
import { contains, type Rect, rowIn } from '../paint/geometry.js';
import type { Theme } from '../paint/theme.js';
import { lobbyText } from '../text/lobby.js';
import type { Reader, TextView } from '../text/view.js';
import { drawButtons } from '../widgets/buttons.js';
import { Pager } from '../widgets/dialogs.js';
import { group, type Menu, type MenuItem } from '../widgets/menu.js';
import { MessageLine } from '../widgets/message-line.js';
import { drawStatusBar } from '../widgets/status-bar.js';
import { accountMenu } from './account-menu.js';
import type { LobbyActions } from './actions.js';
import { connectionInfo } from './game-screens.js';
import type { Pane } from './pane.js';
import { historyTab, noticesTab, playersTab, standingsTab, type Tab, TournamentsTab } from './tabs.js';

/** From this width on, the messages are beside the lists and not under them. */
const WIDE_COLUMNS = 130;
const MESSAGES_SHARE = 1 / 3;

const LOBBY_HELP = [
  '# {Mouse and keys|Keys}',
  'Choose      the arrows and Enter{, or a click|}',
  'Lists       Left and Right, where a page has two',
  'Pages       Tab{, or click a tab|}; Esc goes back',
  CHAT_KEYS,
  MENU_KEYS,
  '',
  '# Playing',
  'Pick a free player to send a challenge. One sent to you goes to the top of the list; /accept and /decline answer it.',
  '/open challenges anyone who cares to play. After a game you can still talk, and {F8|/rematch} offers a rematch. A game in which a side never moved is void.',
  'If your connection breaks, the game waits, and you come back to it by yourself. Your clock keeps running. ' +
    'After a grace time your opponent may take the win.',
  '',
  '# Watching',
  'Pick a game in progress. You see no hidden rank and none of its chat, and the players see your name. ' +
    'When a game is over, anyone can replay it with both armies in view.',
];

/** Tabs of lists, with the lobby's chat and a message line. */
export class LobbyScreen implements Component {
  readonly takesCommands = true;
  readonly log = new MessageLog();
  private readonly line: MessageLine;
  private readonly tabs: readonly [Tab, ...Tab[]];
  private tab: Tab;
  private focus = 0;
  private tabButtons: readonly ButtonArea[] = [];

  constructor(private readonly actions: LobbyActions) {
    const { tui, client } = actions;
    const history = historyTab(actions);
    const standings = standingsTab(actions, (name) => {
      history.list.ask({ type: 'history', player: name });
      this.open(history);
    });
    this.tabs = [playersTab(actions), standings, history, noticesTab(actions), new TournamentsTab(actions)];
    this.tab = this.tabs[0];
    this.line = new MessageLine(tui, { chat: (text) => client.send({ type: 'say', text }) });
    const isShown = (topic: string): boolean => topic === this.tab.list?.query.type;
    client.listen({
      report: (report) => report.type === 'changes' && report.stale.some(isShown) && this.refresh(),
    });
  }

  /** Asks the server again for the list that is showing. */
  refresh(): void {
    if (this.tab.list) this.actions.client.send(this.tab.list.query);
  }

  menus(): Menu[] {
    const { actions } = this;
    const tabs = this.tabs.map((tab) => ({
      label: tab.title,
      command: tab.title.toLowerCase(),
      run: () => this.open(tab),
    }));
    const logOut = (everywhere: boolean): void => actions.send({ type: 'logout', everywhere });
    const exits = [
      { label: 'Log Out', command: 'logout', run: () => logOut(false) },
      { label: 'Log Out Everywhere', command: 'logout-all', run: () => logOut(true) },
      { label: 'Leave the Lobby', command: 'quit', run: actions.quit },
    ];
    const play: MenuItem[] = [
      { label: 'Challenge...', command: 'challenge', run: (name) => actions.challenge(name) },
      { label: 'Challenge Anyone...', command: 'open', run: () => actions.challengeAnyone() },
      { label: 'Watch...', command: 'watch', run: (game) => actions.watch(game) },
      ...group(actions.answerItems()),
      ...group([actions.rematchItem(), actions.tellItem()]),
      { label: 'Put Up a Notice...', command: 'post', divided: true, run: (text) => actions.post(text) },
      { label: 'Organise a Tournament...', command: 'organise', run: (name) => actions.organise(name) },
    ];
    const help = (): void =>
      this.actions.tui.open(new Pager('The Lobby', hints(actions.tui.theme, LOBBY_HELP)));
    return [
      { title: 'Lobby', items: [...tabs, ...group(exits)] },
      { title: 'Play', items: play },
      accountMenu(actions),
      { title: 'Help', items: [{ label: 'The Lobby', command: 'help', key: 'f1', run: help }] },
    ];
  }

  heading(theme: Theme): Span[] {
    const { name, lobby } = this.actions.client;
    const challenged = [...lobby.challenges.values()].some(({ to }) => to?.name === name);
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
    const buttons = this.tabs.map(({ title }) => ({ id: title, label: title }));
    this.tabButtons = drawButtons(canvas, theme, { x: 1, y: 2 }, buttons, this.tab.title);

    const { lists, messages } = layOut(canvas);
    const { panes } = this.tab;
    panes.forEach((pane, index) => {
      const edge = (count: number): number => Math.floor((count * lists.width) / panes.length);
      pane.draw(
        canvas,
        theme,
        { ...lists, x: edge(index), width: edge(index + 1) - edge(index) },
        pane === this.pane,
      );
    });
    drawPanel(canvas, theme, messages, [], { lower: this.log });

    const does = this.pane?.current?.does;
    const idle = does
      ? { text: `Enter ${does}.`, style: theme.accent }
      : {
          text: panes.length > 1 ? 'Arrows choose; Left and Right change lists.' : 'Arrows choose.',
          style: theme.text,
        };
    this.line.draw(canvas, theme, rowIn(canvas, -2), idle);
    const { label } = this.actions.client.server;
    const { trouble } = connectionInfo(this.actions.client);
    const status = trouble
      ? { text: trouble, urgent: true }
      : { text: label, keys: `Tab next page  ${BOARD_KEYS}` };
    drawStatusBar(canvas, theme, this.line.status() ?? status);
  }

  handle(input: Input): void {
    const key = keyOf(input);
    if (input.type === 'mouse') {
      const tab = isPress(input)
        ? this.tabs[this.tabButtons.findIndex((area) => contains(area, input))]
        : undefined;
      const index = this.tab.panes.findIndex((pane) => pane.covers(input));
      if (tab) this.open(tab);
      else if (index >= 0) this.focus = index;
      this.pane?.handle(input);
    } else if (key === 'ctrl-c') this.actions.tui.run('quit');
    else if (!this.line.handle(input)) this.onKey(input, key);
  }

  asText(reader: Reader): TextView {
    const scene = () => ({ tab: this.tab, log: this.log, ...connectionInfo(this.actions.client) });
    return lobbyText(reader, scene, (line) => this.line.submit(line));
  }

  private get pane(): Pane | undefined {
    const { panes } = this.tab;
    return panes[Math.min(this.focus, panes.length - 1)];
  }

  private onKey(input: Input, key: string | undefined): void {
    const { panes } = this.tab;
    if (key === 'left' || key === 'right') {
      const step = key === 'left' ? -1 : 1;
      const next = Math.min(this.focus, panes.length - 1) + step;
      if (panes[next]) this.focus = next;
      else this.stepTab(step);
    } else if (key === 'tab' || key === 'shift-tab') this.stepTab(key === 'tab' ? 1 : -1);
    else if (key === 'pageup' || key === 'pagedown')
      this.log.scroll(key === 'pageup' ? -PAGE_ROWS : PAGE_ROWS);
    else if (key === 'escape' && !this.tab.back?.()) this.open(this.tabs[0]);
    else this.pane?.handle(input);
  }

  private open(tab: Tab): void {
    this.tab = tab;
    this.focus = 0;
    this.refresh();
    this.actions.tui.relayout();
  }

  private stepTab(step: number): void {
    const { tabs, tab } = this;
    this.open(tabs.at((tabs.indexOf(tab) + step) % tabs.length) ?? tab);
  }
}

/** Divides the area between the tabs and the message line. */
function layOut({ width, height }: Canvas): { lists: Rect; messages: Rect } {
  const area = { x: 0, y: 3, width, height: height - 5 };
  if (width >= WIDE_COLUMNS) {
    const split = width - Math.floor(width * MESSAGES_SHARE);
    return { lists: { ...area, width: split }, messages: { ...area, x: split, width: width - split } };
  }
  const split = area.height - Math.ceil(area.height * MESSAGES_SHARE);
  return {
    lists: { ...area, height: split },
    messages: { ...area, y: area.y + split, height: area.height - split },
  };
}
