import { COLOR_NAMES, COLORS, type Color } from '../../base/color.js';
import { OK, ok, type Result } from '../../base/result.js';
import {
  checkSwitches,
  type Game,
  type PieceLook,
  type Ruleset,
  reasonOf,
  type Setup,
  type Step,
  type Terms,
} from '../game.js';
import { codeOf, moveName, parseSquare } from '../grid.js';
import { makeBoard, parseBoard, parseFen } from './board.js';
import { GRID, perft } from './position.js';
import { BackstabReferee, moveIn, PASS, refuse } from './referee.js';
import type { BackstabView } from './view.js';

export const backstab: Game<BackstabView> = {
  name: 'backstab',
  title: 'Backstab',
  description: 'Clone, jump and flip your way to the most pieces',
  folder: 'backstab',
  usualVariant: 'standard',
  hasSecrets: false,
  switches: [],
  presets: {},
  parseTerms,
  describeSquare({ squares, history, plies }, square) {
    const content = squares[square];
    if (content !== 'red' && content !== 'blue')
      return { ground: content === 'barrier' ? 'rock' : undefined };
    return { piece: disc(content, history[plies - 1]?.flipped.includes(square)) };
  },
  listPieces: () => [
    ...COLORS.map((color) => ({ ...disc(color), name: `${COLOR_NAMES[color]}'s piece` })),
    { ...disc('red', true), name: 'Just flipped' },
  ],
  describePly({ history }, ply) {
    const flips = history[ply]?.flipped.length;
    return flips ? `flips ${flips}` : undefined;
  },
  perft(fen, depth) {
    const position = parseFen(fen);
    return position.ok ? ok(perft(position.value, depth)) : position;
  },
};

function disc(color: Color, flipped = false): PieceLook {
  const symbol = color === 'red' ? 'X' : 'O';
  return { color, symbol, name: flipped ? 'flipped piece' : 'piece', shape: flipped ? 'flipped' : 'disc' };
}

function parseTerms({ variant, switches }: Terms): Result<Ruleset<BackstabView>> {
  const known = checkSwitches(backstab, switches);
  const parsed = known.ok ? parseBoard(variant) : known;
  if (!parsed.ok) return parsed;
  const board = parsed.value;
  return ok({
    game: backstab,
    name: board.name,
    description: board.description,
    terms: { variant: makeBoard(board), switches: {} },
    grid: GRID,
    checkSetup: (_, setup) => reasonOf(checkSetup(setup)),
    preview: (color) => ({ ...new BackstabReferee(board).view(color), moves: [] }),
    start: ({ squares, savedTurn }) =>
      squares.red.length + squares.blue.length > 0 || savedTurn
        ? refuse('no-setup')
        : ok(new BackstabReferee(board)),
    isMove: (step) => moveIn(step) !== undefined,
    makeStep,
    parseStep,
  });
}

export function checkSetup({ pieces, saved }: Setup): Result {
  return pieces.length > 0 || saved ? refuse('no-setup') : OK;
}

/** `a7-b6` or `pass`. An invalid step is `?` and its number. */
function makeStep(step: Step): string {
  const move = moveIn(step);
  if (move) return moveName(GRID, move);
  return step === PASS ? 'pass' : `?${step}`;
}

function parseStep(text: string): Step | undefined {
  if (text.toLowerCase() === 'pass') return PASS;
  const [from, to, extra] = text.split('-').map((name) => parseSquare(GRID, name.trim()));
  return from === undefined || to === undefined || extra !== undefined ? undefined : codeOf(from, to);
}
