import { ok, problem, type Result } from '../../base/result.js';
import { checkSwitches, type Game, type Ruleset, type Step, type Terms } from '../game.js';
import { makeSquare, parseSquare } from '../grid.js';
import { codeOf } from '../move-code.js';
import { makeBoard, parseBoard, parseFen } from './board.js';
import { perft } from './perft.js';
import { GRID } from './position.js';
import { BackstabReferee, moveIn, PASS } from './referee.js';
import type { BackstabView } from './view.js';

const NO_SETUP = 'Backstab has no set-up.';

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
  perft(fen, depth) {
    const position = parseFen(fen);
    return position.ok ? ok(perft(position.value, depth)) : position;
  },
};

function parseTerms({ variant, switches }: Terms): Result<Ruleset<BackstabView>> {
  const parsed = checkSwitches(backstab, switches) ?? parseBoard(variant);
  if (!parsed.ok) return parsed;
  const board = parsed.value;
  return ok({
    game: backstab,
    name: board.name,
    description: board.description,
    terms: { variant: makeBoard(board), switches: {} },
    grid: GRID,
    checkSetup: (_, { pieces, saved }) => (pieces.length > 0 || saved ? NO_SETUP : undefined),
    preview: (color) => ({ ...new BackstabReferee(board).view(color), moves: [] }),
    start: ({ squares, savedTurn }) =>
      squares.red.length + squares.blue.length > 0 || savedTurn
        ? problem(NO_SETUP)
        : ok(new BackstabReferee(board)),
    isMove: (step) => step !== PASS,
    makeStep,
    parseStep,
  });
}

/** `a7-b6`, or `pass`; `?` and the number for what is no step. */
function makeStep(step: Step): string {
  const move = moveIn(step);
  if (move) return `${makeSquare(GRID, move.from)}-${makeSquare(GRID, move.to)}`;
  return step === PASS ? 'pass' : `?${step}`;
}

function parseStep(text: string): Step | undefined {
  if (text.toLowerCase() === 'pass') return PASS;
  const [from, to, extra] = text.split('-').map((name) => parseSquare(GRID, name.trim()));
  return from === undefined || to === undefined || extra !== undefined ? undefined : codeOf(from, to);
}
