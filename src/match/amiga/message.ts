/** The messages of the 1994 program, with squares and ranks in our terms. See docs/amiga.md. */

import { byColor, type Color } from '../../base/color.js';
import type { Placement } from '../../games/game.js';
import type { Square } from '../../games/grid.js';
import type { Action } from '../../games/stratego/step.js';
import { RANKS } from '../../games/stratego/variant.js';
import type { Occupancy } from '../wording.js';

/** A coordinate is one digit, and so is what a sanity check tells of a packet's number. */
export const RADIX = 10;
const SQUARES = RADIX * RADIX;

export const AMIGA_RULES = ['scout-strike', 'defender-occupies'] as const;
type AmigaRule = (typeof AMIGA_RULES)[number];

/** Small numbers travel as these bytes, since the receiver drops every zero. */
const DIGIT_0 = 2;
const [BAD, GOOD] = [2, 3];
const [RECEIVERS, NOBODYS, SENDERS] = [2, 3, 4];
const FIRST_KIND = 2;
const NO_PIECE = 16;

export type Message =
  | { readonly type: 'ok' | 'concede' | 'ping' | 'pong' }
  | { readonly type: 'rule'; readonly name: AmigaRule; readonly on: boolean }
  | { readonly type: 'act'; readonly act: Extract<Action, { type: 'move' | 'strike' | 'defend' }> }
  | { readonly type: 'chat'; readonly text: string }
  | { readonly type: 'resend'; readonly number: number }
  /** `digit` is the last of this packet's number. Without a board it checks the counters alone, and silently. */
  | { readonly type: 'check'; readonly digit: number; readonly board?: Occupancy }
  | { readonly type: 'checked'; readonly digit: number; readonly countOk: boolean; readonly boardOk: boolean }
  | { readonly type: 'reveal'; readonly pieces: readonly Placement[] }
  /** A greeting, or anything else that is none of the above. */
  | { readonly type: 'other'; readonly text: string };

const WORDS = { ok: 'OK', concede: 'CON', ping: 'PING', pong: 'PONG' } as const;

/** The squares column by column, as `sender` sees them. A place in this list is also the two digits x and y. */
const PLACES = byColor((sender): Square[] =>
  Array.from({ length: SQUARES }, (_, place) => {
    const square = (RADIX - 1 - (place % RADIX)) * RADIX + Math.floor(place / RADIX);
    return sender === 'red' ? square : SQUARES - 1 - square;
  }),
);

/** As Latin-1 text. */
export function makeMessage(message: Message, sender: Color): string {
  const places = PLACES[sender];
  const xy = (square: Square) => String(places.indexOf(square)).padStart(2, '0');
  switch (message.type) {
    case 'ok':
    case 'concede':
    case 'ping':
    case 'pong':
      return WORDS[message.type];
    case 'rule':
      return `Y ${2 * AMIGA_RULES.indexOf(message.name) + Number(message.on)}`;
    case 'act': {
      const { act } = message;
      if (act.type === 'defend') return `V${RANKS[act.kind]}`;
      const path = xy(act.from) + xy(act.to);
      return act.type === 'move' ? `M${path}` : `A${path}${RANKS[act.kind]}`;
    }
    case 'chat':
      return `Z${message.text}`;
    case 'resend':
      return `R ${message.number}`;
    case 'check': {
      const { board } = message;
      const codes = board ? places.map((square) => holderOf(board, square, sender)) : [];
      return `S1${String.fromCharCode(DIGIT_0 + message.digit, ...codes)}`;
    }
    case 'checked': {
      const verdicts = [message.countOk, message.boardOk].map((good) => (good ? GOOD : BAD));
      return `S2${String.fromCharCode(DIGIT_0 + message.digit, ...verdicts)}`;
    }
    case 'reveal': {
      const codes = new Map(message.pieces.map(({ square, kind }) => [square, FIRST_KIND + kind]));
      return `X${String.fromCharCode(...places.map((square) => codes.get(square) ?? NO_PIECE))}`;
    }
    case 'other':
      return message.text;
  }
}

function holderOf(board: Occupancy, square: Square, sender: Color): number {
  if (board[sender].includes(square)) return SENDERS;
  return board.red.includes(square) || board.blue.includes(square) ? RECEIVERS : NOBODYS;
}

export function parseMessage(text: string, sender: Color): Message {
  const places = PLACES[sender];
  return parseWords(text, places) ?? parseBytes(text, places, sender) ?? { type: 'other', text };
}

function parseWords(text: string, places: readonly Square[]): Message | undefined {
  const type = (['ok', 'concede', 'ping', 'pong'] as const).find((name) => WORDS[name] === text);
  if (type) return { type };
  if (text.startsWith('Z')) return { type: 'chat', text: text.slice(1) };
  const number = Number(text.slice(2));
  if (/^R \d{1,5}$/.test(text)) return { type: 'resend', number };
  const name = /^Y \d$/.test(text) ? AMIGA_RULES[number >> 1] : undefined;
  if (name) return { type: 'rule', name, on: number % 2 === 1 };
  const kind = RANKS.indexOf(text.slice(-1));
  const [from = 0, to = 0] = [text.slice(1, 3), text.slice(3, 5)].map((xy) => places[Number(xy)]);
  if (/^M\d{4}$/.test(text)) return { type: 'act', act: { type: 'move', from, to } };
  if (kind >= 0 && /^A\d{4}.$/.test(text)) return { type: 'act', act: { type: 'strike', from, to, kind } };
  return kind >= 0 && /^V.$/.test(text) ? { type: 'act', act: { type: 'defend', kind } } : undefined;
}

function parseBytes(text: string, places: readonly Square[], sender: Color): Message | undefined {
  if (text.startsWith('X') && text.length === 1 + SQUARES) {
    const all = places.map((square, place) => ({ square, kind: text.charCodeAt(1 + place) - FIRST_KIND }));
    return { type: 'reveal', pieces: all.filter(({ kind }) => RANKS[kind] !== undefined) };
  }
  const [code = 0, ...codes] = [...text.slice(2)].map((char) => char.charCodeAt(0));
  const digit = code - DIGIT_0;
  if (digit < 0 || digit >= RADIX) return undefined;
  if (text.startsWith('S2') && codes.length === 2) {
    return { type: 'checked', digit, countOk: codes[0] === GOOD, boardOk: codes[1] === GOOD };
  }
  if (!text.startsWith('S1')) return undefined;
  if (codes.length !== SQUARES) return { type: 'check', digit };
  const held = (side: Color) =>
    places.filter((_, at) => codes[at] === (side === sender ? SENDERS : RECEIVERS));
  return { type: 'check', digit, board: byColor(held) };
}
