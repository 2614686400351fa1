/** The lines of a record that name squares and steps, and so need the game's rules. */

import { COLORS } from '../base/color.js';
import { printable } from '../base/text.js';
import type { Placement, Ruleset, Setup, View } from '../games/game.js';
import { type Grid, makeSquare, parseSquare, type Square } from '../games/grid.js';
import { bySquare } from './digest.js';
import type { Entry, Header } from './entry.js';
import {
  checksumOf,
  makeLine,
  makePreamble,
  makeText,
  parseCount,
  parseText,
  parseWord,
  type RecordLine,
} from './record.js';
import { pliesUndoneBy, takebackOf } from './takeback.js';

/** A takeback by consent. The word "takeback" on any line would mark the game as assisted. */
const UNDO = 'undo';

/** The lines that begin a record: its preamble, and the seat's secret set-up. */
export function makeHeader(grid: Grid, header: Header): string[] {
  const { pieces, saved } = header.setup;
  const board = saved ? ['saved', saved.turn, ...makeSquares(grid, saved.enemy)] : [];
  return [...makePreamble(header), makeLine('setup', header.salt, ...makePieces(grid, pieces), ...board)];
}

export function parseSecret(grid: Grid, value: string): { salt: string; setup: Setup } | undefined {
  const [own = '', board] = value.toLowerCase().split('saved');
  const [salt, ...words] = wordsOf(own);
  const pieces = parsePieces(grid, words);
  if (!isHex(salt) || !pieces) return undefined;
  if (board === undefined) return { salt, setup: { pieces } };
  const [color, ...squares] = wordsOf(board);
  const turn = parseWord(COLORS, color);
  const enemy = parseSquares(grid, squares);
  return turn && enemy && { salt, setup: { pieces, saved: { turn, enemy } } };
}

export function makeEntry(ruleset: Ruleset<View>, entry: Entry): string {
  const { grid } = ruleset;
  switch (entry.type) {
    case 'commit':
      return makeLine(entry.type, entry.digest, checksumOf(entry.digest));
    case 'squares':
      return makeLine(entry.type, ...makeSquares(grid, entry.squares));
    case 'step': {
      const plies = pliesUndoneBy(entry.step);
      return makeLine(entry.type, ...(plies > 0 ? [UNDO, plies] : [ruleset.makeStep(entry.step)]));
    }
    case 'offer':
      return makeLine(
        entry.type,
        entry.by,
        entry.at,
        ...(entry.plies === undefined ? [] : [UNDO, entry.plies]),
      );
    case 'decline':
      return makeLine(entry.type, entry.color, entry.at);
    case 'time':
      return makeLine(entry.type, entry.color, entry.msLeft);
    case 'concede':
    case 'accept':
    case 'timeout':
      return makeLine(entry.type, entry.color);
    case 'accuse':
      return makeLine(entry.type, entry.color, makeText(entry.detail));
    case 'dispute':
      return makeLine(entry.type, makeText(entry.detail));
    case 'recovered':
    case 'reveal':
      return makeLine(entry.type);
    case 'proof':
      return makeLine(entry.type, entry.salt, ...makePieces(grid, entry.pieces));
    case 'shown':
      return makeLine(entry.type, ...makePieces(grid, entry.pieces));
  }
}

export function parseEntry(ruleset: Ruleset<View>, { key: type, value }: RecordLine): Entry | undefined {
  if (type === 'step') {
    const plies = parseUndo(value);
    const step = plies ? takebackOf(plies) : ruleset.parseStep(value);
    return step === undefined ? undefined : { type, step };
  }
  const words = wordsOf(value.toLowerCase());
  const [first, ...rest] = words;
  const color = parseWord(COLORS, first);
  switch (type) {
    case 'commit':
      // Version 1 has no checksum.
      return isHex(first) && rest.every((sum) => sum === checksumOf(first))
        ? { type, digest: first }
        : undefined;
    case 'squares': {
      const squares = parseSquares(ruleset.grid, words);
      return squares && { type, squares };
    }
    case 'offer': {
      const [at, plies] = [parseCount(rest[0]), parseUndo(rest.slice(1).join(' '))];
      // A damaged request for a takeback must not pass for an offer of a draw.
      if (!color || at === undefined || (rest.length > 1 && !plies)) return undefined;
      return { type, by: color, proposal: plies ? 'takeback' : 'draw', at, plies };
    }
    case 'decline': {
      const at = parseCount(rest[0]);
      return color && at !== undefined ? { type, color, at } : undefined;
    }
    case 'time': {
      const msLeft = parseCount(rest[0]);
      return color && msLeft !== undefined ? { type, color, msLeft } : undefined;
    }
    case 'concede':
    case 'accept':
    case 'timeout':
      return color && { type, color };
    case 'accuse': {
      const detail = parseText(value.slice(color?.length));
      return color && detail !== undefined ? { type, color, detail: printable(detail) } : undefined;
    }
    case 'dispute': {
      const detail = parseText(value);
      return detail === undefined ? undefined : { type, detail: printable(detail) };
    }
    case 'recovered':
    case 'reveal':
      return { type };
    case 'proof': {
      const pieces = parsePieces(ruleset.grid, rest);
      return pieces && isHex(first) ? { type, salt: first, pieces } : undefined;
    }
    case 'shown': {
      const pieces = parsePieces(ruleset.grid, words);
      return pieces && { type, pieces };
    }
    default:
      return undefined;
  }
}

/** The number of plies in `undo 2`. */
function parseUndo(text: string): number | undefined {
  return parseCount(/^undo\s+([12])$/i.exec(text)?.[1]);
}

function wordsOf(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

function isHex(word: string | undefined): word is string {
  return word !== undefined && /^([\da-f]{2})+$/.test(word);
}

function makeSquares(grid: Grid, squares: readonly Square[]): string[] {
  return squares.map((square) => makeSquare(grid, square));
}

function parseSquares(grid: Grid, words: readonly string[]): Square[] | undefined {
  const squares = words.map((word) => parseSquare(grid, word));
  return squares.every((square) => square !== undefined) ? squares : undefined;
}

/** Kinds count from 1, which in the classic game makes them the ranks. */
function makePieces(grid: Grid, pieces: readonly Placement[]): string[] {
  return bySquare(pieces).map(({ square, kind }) => `${makeSquare(grid, square)}=${kind + 1}`);
}

function parsePieces(grid: Grid, words: readonly string[]): Placement[] | undefined {
  const pieces = words.map((word) => {
    const [name = '', digits] = word.split('=');
    const square = parseSquare(grid, name);
    const number = parseCount(digits);
    return square !== undefined && number ? { square, kind: number - 1 } : undefined;
  });
  return pieces.every((piece) => piece !== undefined) ? pieces : undefined;
}
