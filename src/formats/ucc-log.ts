/** The logs that the referee of the UCC 2012 programming competition writes. */

import { type Color, opposite } from '../base/color.js';
import { reject } from '../base/result.js';
import { quoted } from '../base/text.js';
import type { Ending, Placement } from '../games/game.js';
import { parseSetupRow, parseUccMove, SETUP_ROWS, UCC_OUTCOMES, UCC_VARIANT } from '../games/stratego/ucc.js';
import { parseKind, SURVIVORS, type Variant } from '../games/stratego/variant.js';
import { type TextLine, wordsOfLines } from '../games/text-lines.js';
import type { StatedOutcome, StatedPly, Transcript, Variants } from './transcript.js';

const STRIKES = new Map(SURVIVORS.map((survivor) => [UCC_OUTCOMES[survivor], survivor]));
const PLAIN_OUTCOMES = new Map<string, StatedOutcome>([
  ['OK', 'quiet'],
  ['VICTORY_FLAG', 'flag'],
  ['ILLEGAL', 'refused'],
]);

const TURN = /^\d+ (RED|BLUE?):/;
const MOVE = /^\S+ \S+ (-?\d+) (-?\d+) (UP|DOWN|LEFT|RIGHT)(?: (-?\d+))?(?: (.+))?$/;
const RESULT = /(?:^| )(RED|BLUE) ([A-Z_]+) \d+ \d+ \d+$/;

/** Red's heading must come this early: after a warning from the referee, but before any chat in a record of ours. */
const OPENING_LINES = 4;
const OPENING_CHARS = 4096;

export function isUccLog(text: string): boolean {
  const opening = wordsOfLines(text.slice(0, OPENING_CHARS)).slice(0, OPENING_LINES);
  return opening.some((line) => /(^| )RED SETUP$/.test(textOf(line)));
}

export function parseUccLog(text: string, variants: Variants): Transcript {
  const variant = variants(UCC_VARIANT);
  const lines = rejoined(wordsOfLines(text));
  const red = parseArmy(variant, 'red', lines);
  const blue = parseArmy(variant, 'blue', lines);
  const rest = lines.slice(blue.end);
  return {
    title: `${red.player} vs ${blue.player} (UCC log)`,
    betweenPrograms: true,
    variant,
    armies: { red: red.pieces, blue: blue.pieces },
    plies: parsePlies(variant, rest),
    ending: parseEnding(rest.map(textOf)),
  };
}

function textOf({ words }: TextLine): string {
  return words.join(' ').toUpperCase();
}

/** The referee echoes a player's stray CR, which leaves the outcome on a line of its own. */
function rejoined(lines: readonly TextLine[]): TextLine[] {
  const isOutcome = (line: TextLine | undefined) => {
    const word = line?.words[0]?.toUpperCase() ?? '';
    return (PLAIN_OUTCOMES.has(word) || STRIKES.has(word)) && (line?.words.length ?? 0) <= 3;
  };
  const continues = (index: number) => {
    const previous = lines[index - 1];
    return isOutcome(lines[index]) && previous !== undefined && TURN.test(textOf(previous));
  };
  return lines.flatMap(({ number, words }, index) => {
    if (continues(index)) return [];
    return { number, words: continues(index + 1) ? [...words, ...(lines[index + 1]?.words ?? [])] : words };
  });
}

function parseArmy(
  variant: Variant,
  color: Color,
  lines: readonly TextLine[],
): { player: string; pieces: Placement[]; end: number } {
  const title = `${color.toUpperCase()} SETUP`;
  const start = lines.findIndex((line) => textOf(line).endsWith(title));
  const heading = lines[start];
  if (!heading) reject(`The line "${title}" is missing.`);

  const pieces: Placement[] = [];
  for (let row = 0; row < SETUP_ROWS; row++) {
    const { number, words } = lines[start + 1 + row] ?? { number: heading.number + row, words: [] };
    const symbols = words.join('');
    if (symbols === 'INVALID!') reject('The referee refused this set-up, so no game was played.', number);
    const placed = parseSetupRow(variant, color, row, symbols);
    pieces.push(...(placed.ok ? placed.value : reject(placed.reason, number)));
  }
  return { player: heading.words.slice(0, -2).join(' '), pieces, end: start + 1 + SETUP_ROWS };
}

/** The last turn may hold a surrender, a player's nonsense or nothing at all, and anything may follow it. */
function parsePlies(variant: Variant, lines: readonly TextLine[]): StatedPly[] {
  const last = lines.findLastIndex((line) => TURN.test(textOf(line)));
  const plies: StatedPly[] = [];
  for (const [index, line] of lines.slice(0, last + 1).entries()) {
    const ply = parsePly(variant, textOf(line));
    if (ply) plies.push(ply);
    else if (index < last && !/^(SIGPIPE|STRANGE;|RED |BLUE )/.test(textOf(line))) {
      reject(`${quoted(line.words.join(' '))} is no move like "2 RED: 8 3 DOWN KILLS 5 9".`, line.number);
    }
  }
  return plies;
}

function parsePly(variant: Variant, text: string): StatedPly | undefined {
  const [, side] = TURN.exec(text) ?? [];
  const [, x, y, direction, length, stated] = MOVE.exec(text) ?? [];
  if (!side || !direction) return undefined;
  const outcome = stated === undefined ? undefined : parseOutcome(variant, stated);
  if (stated !== undefined && !outcome) return undefined;
  const move = parseUccMove(variant, [x, y, direction, length]);
  return { move, color: side === 'RED' ? 'red' : 'blue', outcome };
}

function parseOutcome(variant: Variant, text: string): StatedOutcome | undefined {
  const [word = '', ...ranks] = text.split(' ');
  const survivor = STRIKES.get(word);
  if (!survivor) return PLAIN_OUTCOMES.get(word);
  const [attacker, defender] = ranks.map((symbol) => parseKind(variant.kinds, symbol));
  return attacker === undefined || defender === undefined ? undefined : { attacker, defender, survivor };
}

/** The result line names the player whose turn it was, who may be the winner or the loser. */
function parseEnding(lines: readonly string[]): Ending | undefined {
  const [, side, result] = RESULT.exec(lines.findLast((line) => RESULT.test(line)) ?? '') ?? [];
  const cause = lines.findLast((line) => line.startsWith('GAME ENDS')) ?? '';
  const color = side === 'RED' ? 'red' : 'blue';
  switch (result) {
    case 'VICTORY': {
      const byFlag = cause ? cause.includes('FLAG') : lines.some((line) => line.endsWith('VICTORY_FLAG'));
      return { winner: color, reason: byFlag ? 'flag' : 'no-moves' };
    }
    case 'SURRENDER':
      return { winner: opposite(color), reason: 'concede' };
    case 'ILLEGAL':
      if (cause.includes('TIMEOUT')) return { winner: opposite(color), reason: 'time' };
      return { winner: opposite(color), reason: 'concede', detail: 'forfeited by an illegal answer' };
    case 'DRAW':
      return { winner: null, reason: 'no-moves', detail: 'neither side can move' };
    case 'DRAW_DEFAULT':
      return { winner: null, reason: 'draw', detail: "the referee's limit on turns" };
    default:
      return undefined;
  }
}
