import type { MessageLog } from '../board/feeds.js';
import type { PaneContent } from '../lobby/pane.js';
import type { Tab } from '../lobby/tabs.js';
import { type NumberedRow, NumberedRows } from './lists.js';
import { RECAP_MESSAGES, type Reader, type TextView } from './view.js';

const HELP = [
  'A number picks from the list: a player to challenge, or a game to watch.',
  'An empty line prints the list again. Any other line is chat.',
];

interface LobbyScene {
  readonly tab: Tab;
  readonly log: MessageLog;
  /** Why the server cannot be reached. */
  readonly trouble?: string | undefined;
}

/** The lobby on a teletype: one tab's lists, numbered as one, and then the messages as they come. */
export function lobbyText(reader: Reader, scene: () => LobbyScene, submit: (line: string) => void): TextView {
  const contents = (): PaneContent[] => scene().tab.panes.map((pane) => pane.content());
  const numbered = new NumberedRows(() => contents().flatMap(rowsOf));
  const isAwaited = ({ list }: Tab): boolean => list !== undefined && !list.report;
  let requests = 0;
  let arrived = false;
  return {
    page() {
      if (isAwaited(scene().tab)) return [];
      const hint = arrived ? [] : ['Type a number, or chat, or /help.'];
      arrived = true;
      return [...numbered.print(), ...contents().flatMap(({ remark }) => remark ?? []), ...hint];
    },
    edition() {
      const { tab } = scene();
      // Players come and go all the time, so their list is printed only on request.
      return [tab.title, requests, isAwaited(tab), tab.list && numbered.edition].join();
    },
    news: () => reader.unread(scene().log.all).slice(arrived ? 0 : -RECAP_MESSAGES),
    prompt: () => (scene().trouble ? 'Calling again' : scene().tab.title),
    enter(typed) {
      const line = typed.trim();
      if (line === '+') numbered.turn();
      if (['', '+', `/${scene().tab.title.toLowerCase()}`].includes(line.toLowerCase())) requests++;
      const { pick } = numbered.rowAt(line) ?? {};
      if (pick) pick();
      else if (/^\d+$/.test(line)) reader.say([`There is nothing to do with ${line}.`]);
      else if (line !== '+') submit(line);
    },
    help: () => HELP,
  };
}

function rowsOf({ title, columns, rows }: PaneContent): NumberedRow[] {
  const joined = (cells: readonly (string | number)[]): string =>
    cells.filter((cell) => cell !== '').join(', ');
  const names = joined(columns.map((column) => column.replace(/^#$/, 'Place').replace('#', '')));
  const heading = rows.some(({ cells }) => cells.length > 1) ? `${title} - ${names}` : title;
  return rows.map(({ cells, pick }, index) => ({
    label: joined(cells),
    pick,
    heading: index === 0 ? heading : '',
  }));
}
