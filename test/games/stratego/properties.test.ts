import fc from 'fast-check';
import { expect, it } from 'vitest';
import { byColor, COLORS, opposite } from '../../../src/base/color.js';
import { seededRandom } from '../../../src/base/random.js';
import { openingOf } from '../../../src/games/game.js';
import { allSquares, columnOf, rowOf, squareAt, toOf } from '../../../src/games/grid.js';
import { openingPosition } from '../../../src/games/stratego/game.js';
import { newMoveList } from '../../../src/games/stratego/position.js';
import { savedBoard, shuffledSetup } from '../../../src/games/stratego/setup.js';
import { seatPlayers } from '../self-play.js';
import { anyRules, anyVariant } from './arbitrary.js';

function forAnyGame(numRuns, check) {
  fc.assert(fc.property(anyVariant, anyRules, fc.integer(), check), { seed: 1, numRuns, endOnFailure: true });
}

/** Calls `check` after each step of a game, until it ends or has gone on for long enough. */
function afterEachStep(numRuns, check) {
  forAnyGame(numRuns, (variant, rules, seed) => {
    const game = seatPlayers(variant, rules, ['recruit', 'random'], seed);
    while (!game.audit.ending && game.audit.plies < 100) {
      game.step();
      check(game);
    }
  });
}

/** The moves by the manual's words, square by square, with no rule of repetition. */
function plainMoves({ variant, rules, pieces, color }) {
  const moves = [];
  for (const from of allSquares(variant).filter((square) => pieces[square]?.color === color)) {
    const reach = { still: 0, step: 1, run: Infinity }[variant.kinds[pieces[from].kind].movement];
    for (const [right, up] of [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ]) {
      for (let far = 1; far <= reach; far++) {
        const to = squareAt(variant, columnOf(variant, from) + right * far, rowOf(variant, from) + up * far);
        if (to === undefined || variant.lakes.has(to) || pieces[to]?.color === color) break;
        if (!pieces[to] || far === 1 || rules['scout-strike']) moves.push({ from, to });
        if (pieces[to]) break;
      }
    }
  }
  return moves;
}

it('lists the moves that a plain walk finds, less those that a rule of repetition names', () => {
  const sorted = (moves) =>
    moves
      .map(({ from, to }) => `${from}-${to}`)
      .sort()
      .join();
  afterEachStep(60, ({ audit }) => {
    if (audit.ending || audit.owed() !== undefined) return;
    const view = audit.view(audit.actor);
    const allowed = plainMoves(view).filter((move) => !/Squares rule/.test(audit.stepFor(move).reason ?? ''));
    expect(sorted(view.moves)).toBe(sorted(allowed));
    if (!view.rules['two-squares'] && !view.rules['more-squares']) {
      expect(view.moves.length).toBe(plainMoves(view).length);
    }
  });
});

it('gives a seat the view that the audit gives it, and all three one public state', () => {
  const text = ({ variant, history, ...rest }) => JSON.stringify([rest, history.at(-1)]);
  afterEachStep(40, ({ seats, audit }) => {
    for (const color of COLORS) {
      expect(text(seats[color].view(color))).toBe(text(audit.view(color)));
      expect(seats[color].summary()).toBe(audit.summary());
      expect(seats[color].ending).toEqual(audit.ending);
    }
  });
});

it('puts no rank on an enemy piece that has not been revealed', () => {
  afterEachStep(20, ({ audit }) => {
    const leaks = COLORS.flatMap((color) =>
      audit
        .view(color)
        .pieces.filter((piece) => piece?.color === opposite(color) && 'kind' in piece && !piece.revealed),
    );
    expect(leaks).toEqual([]);
  });
});

it('goes on from the boards that both seats save', () => {
  afterEachStep(20, ({ ruleset, seats, audit }) => {
    if (audit.ending || audit.plies % 10 !== 0) return;
    const saves = byColor((color) => savedBoard(seats[color].view(color)));
    expect(COLORS.map((color) => ruleset.checkSetup(color, saves[color]))).toEqual([undefined, undefined]);
    const squares = { red: saves.blue.saved.enemy, blue: saves.red.saved.enemy };
    const resumed = ruleset.start(
      { squares, savedTurn: saves.red.saved.turn },
      { red: saves.red.pieces },
    ).value;
    expect(resumed.squares()).toEqual(audit.squares());
    expect(resumed.view('red').lost.red).toEqual(audit.view('red').lost.red);
    expect(resumed.actor).toBe(audit.view('red').turn);
  });
});

it('unmakes every move and pass of a long game exactly', () => {
  const moves = newMoveList();
  forAnyGame(40, (variant, rules, seed) => {
    const random = seededRandom(seed);
    const armies = byColor((color) => shuffledSetup(variant, color, random).pieces);
    const position = openingPosition(variant, rules, openingOf(armies), armies);
    const state = () => {
      const legal = moves.subarray(0, position.listMoves(moves));
      const cells = allSquares(variant).map((square) => position.board.at(square));
      return [position.side, position.quietPlies, cells, legal].join(';');
    };
    const states = [];
    while (states.length < 400 && !position.goalTaken) {
      states.push(state());
      const count = position.listMoves(moves);
      if (count === 0) position.pass();
      else position.make(moves[Math.floor(random() * count)]);
    }
    for (const expected of states.reverse()) {
      position.unmake();
      expect(state()).toBe(expected);
    }
  });
});

it('lists as strikes just the moves that end on an enemy, and knows when there is no move at all', () => {
  const [moves, strikes] = [newMoveList(), newMoveList()];
  forAnyGame(40, (variant, rules, seed) => {
    const random = seededRandom(seed);
    const armies = byColor((color) => shuffledSetup(variant, color, random).pieces);
    const position = openingPosition(variant, rules, openingOf(armies), armies);
    const { board } = position;
    for (let ply = 0; ply < 400 && !position.goalTaken; ply++) {
      const all = moves.subarray(0, board.listMoves(position.side, rules['scout-strike'], moves));
      const listed = strikes.subarray(0, board.listStrikes(position.side, rules['scout-strike'], strikes));
      expect(listed.sort().join()).toBe(
        all
          .filter((move) => board.at(toOf(move)))
          .sort()
          .join(),
      );
      expect(board.canMove(position.side)).toBe(all.length > 0);
      if (all.length === 0) position.pass();
      else position.make(all[Math.floor(random() * all.length)]);
    }
  });
});

it('answers any step with a refusal or a legal game, and never throws', () => {
  forAnyGame(40, (variant, rules, seed) => {
    const { ruleset, seats } = seatPlayers(variant, rules, ['random', 'random'], seed);
    const random = seededRandom(seed);
    const below = (limit) => Math.floor(random() * limit);
    const size = variant.width * variant.height;
    const state = () => seats.blue.summary() + JSON.stringify(seats.blue.ending);
    for (let attempt = 0; attempt < 300; attempt++) {
      const from = below(size);
      const to = Math.abs(from + [1, -1, variant.width, -variant.width][below(4)]);
      const step = below(5) ? (below(2) * below(4) * 256 + from) * 256 + to : 17 * 2 ** 16 + below(19);
      const before = state();
      const reason = seats.blue.apply(step);
      expect(state() === before, ruleset.makeStep(step)).toBe(reason !== undefined);
    }
  });
});
