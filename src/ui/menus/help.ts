import type { View } from '../../games/game.js';
import type { Presenter } from '../board/presenter.js';
import { hints } from '../input/hints.js';
import type { Tui } from '../tui.js';
import { Pager } from '../widgets/dialogs.js';
import type { Menu } from '../widgets/menu.js';

export const MENU_KEYS = 'Menus       {Ctrl-T, or click|/menu}; every item is also a /command';

export const CHAT_KEYS =
  'Chat        just type, then Enter; {PgUp and PgDn|Ctrl-B and Ctrl-F} scroll the messages';

export const LOOK_BACK_KEYS = 'Look back   {click a move, or Shift-Left, or |}/back; Esc returns';

const PLAYING_KEYS = [
  'Move        {click a piece and then a square, or drag, or |}type e4 e5',
  '            or use the arrows, and Enter on the piece and the square',
  'Unselect    {click the piece again, or |}Esc',
  LOOK_BACK_KEYS,
  CHAT_KEYS,
  MENU_KEYS,
  'Commands    /flip turns the board; /draw offers one; /resign gives up',
  '{F2, F3      the terminal; the list of moves, on or off|}',
  '{F6          at the end, a review of where the game turned|}',
  '{F7, F8      accept or decline an offer; at the end, replay or play again|}',
  '{F9          take a move back, or ask your opponent to let you|}',
];

/** `viewingKeys` replace the keys for playing, on a screen where the board is only looked at. */
export function helpMenu(
  tui: Tui,
  presenter: Presenter<View>,
  view: () => View,
  viewingKeys?: readonly string[],
): Menu {
  const pages = () => presenter.help(view(), tui.theme);
  const help = (): void => {
    const { keys, marks, rules } = pages();
    const ways = viewingKeys ?? [...PLAYING_KEYS, ...keys];
    tui.open(
      new Pager('Help', [
        ...hints(tui.theme, ['# {Mouse and keys|Keys}', ...ways]),
        '',
        '# Marks',
        ...marks,
        '',
        ...rules,
      ]),
    );
  };
  return {
    title: 'Help',
    items: [
      { label: viewingKeys ? 'The Keys' : 'How to Play', command: 'help', key: 'f1', run: help },
      { label: 'The Rules', command: 'rules', run: () => tui.open(new Pager('The Rules', pages().rules)) },
    ],
  };
}
