/** The lines of a variant file about pieces: their kinds, who beats whom, and those with fixed squares. */

import { type ByColor, byColor, COLORS } from '../../base/color.js';
import { reject } from '../../base/result.js';
import { listed, quoted } from '../../base/text.js';
import type { Placement } from '../game.js';
import { makeSquare, parseSquare, type Square } from '../grid.js';
import type { TextLine } from '../text-lines.js';
import {
  kindOf,
  MAX_KINDS,
  MOVEMENTS,
  type PieceKind,
  parseKind,
  SURVIVORS,
  type Survivor,
  survivorOf,
  type Variant,
} from './variant.js';

type Pieces = Pick<Variant, 'kinds' | 'armies'>;

const MAX_NAME_CHARS = 16;
/** Latin letters are all one column wide, and include no control characters. */
const NAME = /^[a-z\u00c0-\u024f][a-z\u00c0-\u024f\d '.-]*$/i;
/** Excludes the characters that set-up files and boards use for other things. */
const SYMBOLS = /^([A-Z\d*!$%&@^=])(?:\/([A-Z\d*!$%&@^=]{1,2}))?$/;
const COUNTS = /^(\d{1,3})(?:\/(\d{1,3}))?$/;
const EXAMPLE = 'A piece is written like "piece 9 8 run Scout": symbol, count, movement, name.';

export function parsePieces(lines: readonly TextLine[]): Pieces {
  if (lines.length === 0) reject(`There are no pieces. ${EXAMPLE}`);
  const kinds: PieceKind[] = [];
  const armies = byColor((): number[] => []);
  for (const { number, words } of lines) {
    if (kinds.length === MAX_KINDS) reject(`The limit is ${MAX_KINDS} kinds of piece.`, number);
    kinds.push(parsePieceKind({ number, words }, kinds));
    const [, red, blue = red] = COUNTS.exec(words[1] ?? '') ?? [];
    if (red === undefined) {
      reject(`${quoted(words[1] ?? '')} is no count. Write 3, or 3/2 for Red and Blue.`, number);
    }
    armies.red.push(Number(red));
    armies.blue.push(Number(blue));
  }
  return { kinds, armies };
}

function parsePieceKind({ number, words }: TextLine, earlier: readonly PieceKind[]): PieceKind {
  const [symbols = '', , role = '', ...nameWords] = words;
  const name = nameWords.join(' ').normalize();
  if (name === '') reject(EXAMPLE, number);
  const [, symbol, modernSymbol] = SYMBOLS.exec(symbols.toUpperCase()) ?? [];
  if (symbol === undefined) {
    reject(`${quoted(symbols)} is no symbol. Use one letter, one digit, or one of * ! $ % & @ ^ =.`, number);
  }
  const goal = role.toLowerCase() === 'goal';
  const movement = goal ? 'still' : MOVEMENTS.find((each) => each === role.toLowerCase());
  if (!movement) reject(`${quoted(role)} is no movement. Use step, run, still or goal.`, number);
  if (name.length > MAX_NAME_CHARS || !NAME.test(name)) {
    reject(
      `${quoted(name)} is no name. Use up to ${MAX_NAME_CHARS} Latin letters, digits and spaces.`,
      number,
    );
  }
  const kind = { name, symbol, modernSymbol: modernSymbol ?? symbol, movement, goal };
  for (const field of ['symbol', 'modernSymbol', 'name'] as const) {
    const duplicate = earlier.find((other) => other[field] === kind[field]);
    if (duplicate) reject(`${quoted(kind[field])} already stands for the ${duplicate.name}.`, number);
  }
  return kind;
}

export function makePieces({ kinds, armies }: Pieces): string[] {
  const pair = <T>(first: T, second: T) => (first === second ? `${first}` : `${first}/${second}`);
  return kinds.map(({ symbol, modernSymbol, goal, movement, name }, kind) => {
    const counts = pair(armies.red[kind], armies.blue[kind]);
    return `piece ${pair(symbol, modernSymbol)} ${counts} ${goal ? 'goal' : movement} ${name}`;
  });
}

/** The kinds that these symbols stand for, each named once. */
export function parseKinds(kinds: readonly PieceKind[], { number, words }: TextLine): number[] {
  const found: number[] = [];
  for (const word of words) {
    const kind = parseKind(kinds, word) ?? reject(`No piece has the symbol ${quoted(word)}.`, number);
    if (found.includes(kind)) reject(`${quoted(word)} is named twice.`, number);
    found.push(kind);
  }
  return found;
}

export function makeKinds(kinds: readonly PieceKind[], chosen: readonly number[]): string {
  return chosen.map((kind) => kinds[kind]?.symbol).join(' ');
}

export function parseFixed(
  layout: Pick<Variant, 'width' | 'height' | 'lakes'>,
  kinds: readonly PieceKind[],
  lines: readonly TextLine[],
): ByColor<Placement[]> {
  const fixed = byColor((): Placement[] => []);
  const taken = new Set<Square>();
  for (const { number, words } of lines) {
    const [side = '', symbol = '', ...names] = words;
    const color = COLORS.find((each) => each === side.toLowerCase());
    if (!color || names.length === 0) reject('Fixed pieces are written like "fixed red * e5 f5".', number);
    const [kind = 0] = parseKinds(kinds, { number, words: [symbol] });
    for (const name of names) {
      const square = parseSquare(layout, name);
      if (square === undefined) reject(`${quoted(name)} is no square of this board.`, number);
      if (layout.lakes.has(square)) reject(`${name} is a lake.`, number);
      if (taken.has(square)) reject(`Two pieces are fixed on ${name}.`, number);
      taken.add(square);
      fixed[color].push({ square, kind });
    }
  }
  return byColor((color) => fixed[color].toSorted((a, b) => a.square - b.square));
}

export function makeFixed(variant: Variant): string[] {
  return COLORS.flatMap((color) =>
    variant.kinds.flatMap(({ symbol }, kind) => {
      const pieces = variant.fixed[color].filter((piece) => piece.kind === kind);
      const squares = pieces.map(({ square }) => makeSquare(variant, square));
      return squares.length > 0 ? [`fixed ${color} ${symbol} ${squares.join(' ')}`] : [];
    }),
  );
}

const VERBS: Readonly<Record<Survivor, string>> = { attacker: 'beats', defender: 'loses', neither: 'ties' };

export function parseStrikes(
  kinds: readonly PieceKind[],
  ranks: TextLine | undefined,
  exceptions: readonly TextLine[],
): Survivor[][] {
  if (!ranks) reject('The order of rank is missing. Write it like "ranks * 1 2 3", strongest first.');
  const order = parseKinds(kinds, ranks);
  const unranked = kinds.filter(({ goal }, kind) => !goal && !order.includes(kind));
  if (unranked.length > 0) {
    reject(`The ranks leave out the ${listed(unranked.map(({ name }) => name))}.`, ranks.number);
  }

  const survivors = byRank(kinds, order);
  for (const { number, words } of exceptions) {
    const [symbol = '', verb = '', ...symbols] = words;
    const survivor = SURVIVORS.find((each) => VERBS[each] === verb.toLowerCase());
    if (!survivor || symbols.length === 0) {
      reject('An exception is written like "strike S beats 1", with beats, loses or ties.', number);
    }
    const [attacker = 0] = parseKinds(kinds, { number, words: [symbol] });
    const defenders = parseKinds(kinds, { number, words: symbols });
    const { name, movement } = kindOf({ kinds }, attacker);
    if (movement === 'still') reject(`The ${name} never moves, so it cannot strike.`, number);
    for (const defender of defenders) {
      const target = kindOf({ kinds }, defender);
      if (target.goal && survivor !== 'attacker') {
        reject(`The ${target.name} is a goal, so every piece beats it.`, number);
      }
      survivors[attacker]?.splice(defender, 1, survivor);
    }
  }
  return survivors;
}

/** Derived from the table of outcomes alone, so that equivalent files give the same text. */
export function makeStrikes(variant: Variant): string[] {
  const { kinds, survivors } = variant;
  const all = kinds.map((_, kind) => kind);
  const defences = (kind: number) => survivors.filter((row) => row[kind] === 'defender').length;
  const order = all.filter((kind) => !kindOf(variant, kind).goal).sort((a, b) => defences(b) - defences(a));
  const exceptions = byRank(kinds, order).flatMap((expected, attacker) =>
    SURVIVORS.flatMap((survivor) => {
      const defenders = all.filter(
        (defender) => survivorOf(variant, attacker, defender) === survivor && expected[defender] !== survivor,
      );
      const line = `strike ${kindOf(variant, attacker).symbol} ${VERBS[survivor]} ${makeKinds(kinds, defenders)}`;
      return defenders.length > 0 ? [line] : [];
    }),
  );
  return [`ranks ${makeKinds(kinds, order)}`, ...exceptions];
}

function byRank(kinds: readonly PieceKind[], order: readonly number[]): Survivor[][] {
  return kinds.map(({ movement }, attacker) =>
    kinds.map(({ goal }, defender) => {
      if (movement === 'still') return 'defender';
      if (attacker === defender) return 'neither';
      return goal || order.indexOf(attacker) < order.indexOf(defender) ? 'attacker' : 'defender';
    }),
  );
}
