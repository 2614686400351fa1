import { MENU_KEYS } from '../board/help-menu.js';

export const LOBBY_HELP = [
  '# Mouse and keys',
  'Choose      the arrows and Enter, or a click',
  'Lists       Left and Right, where a page has two',
  'Pages       Tab, or click a tab; Esc goes back',
  'Chat        just type, then Enter; PgUp and PgDn scroll the messages',
  MENU_KEYS,
  '',
  '# Playing',
  'Pick a free player to send a challenge. One sent to you goes to the top of the list; /accept and /decline answer it.',
  'If your connection breaks, the game waits, and you come back to it by yourself. Your clock keeps running. ' +
    'After a grace time your opponent may take the win.',
  '',
  '# Watching',
  'Pick a game in progress. You see no hidden rank and none of its chat, and the players see your name. ' +
    'When a game is over, anyone can replay it with both armies in view.',
];
