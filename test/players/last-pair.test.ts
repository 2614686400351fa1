// The UCC referee draws a game in which the last movable pieces of both sides fall together.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parseSetupRow, parseUccMove } from '../../src/games/stratego/ucc.js';
import { playAsBot } from '../../src/players/ucc/bot.js';
import { replayOf } from '../formats/replay-of.js';
import { CHECKOUT, cable, Installation } from '../support/installation.js';
import { classic, scratchFolder } from './positions.js';

const stratego = new Installation('today', CHECKOUT);
const { folder, write } = scratchFolder();

const RED_ROWS = ['BBB123FBBB', '3444555566', '6677778888', '8s99999999'];
const ROWS = { red: RED_ROWS, blue: RED_ROWS.toReversed() };
const LANE = 4;

/** Each piece meets its mirror image in the middle lane, and both fall. Red strikes last. */
const PLIES = RED_ROWS.flatMap((row, y) => [...row].map((rank, x) => ({ rank, x, y })))
  .filter(({ rank }) => !'BF'.includes(rank))
  .sort((a, b) => Math.abs(a.x - LANE) - a.y - (Math.abs(b.x - LANE) - b.y))
  .flatMap(({ rank, x, y }, index) => {
    const steps = [];
    for (; x !== LANE; x += Math.sign(LANE - x)) steps.push([x, y, x < LANE ? 'RIGHT' : 'LEFT']);
    for (; y <= 4; y++) steps.push([x, y, 'DOWN']);
    const colors = index % 2 === 0 ? ['red', 'blue'] : ['blue', 'red'];
    const plies = steps.flatMap(([x, y, way]) =>
      colors.map((color) => ({
        color,
        move: color === 'red' ? `${x} ${y} ${way}` : `${x} ${9 - y} ${way.replace('DOWN', 'UP')}`,
        outcome: y === 4 ? `BOTHDIE ${rank} ${rank}` : 'OK',
      })),
    );
    return plies.slice(0, -1);
  });

const movesOf = (color) => PLIES.filter((ply) => ply.color === color).map(({ move }) => move);

function program(color) {
  const answers = write(color, `${[...ROWS[color], ...movesOf(color)].join('\n')}\n`);
  return `exec:cat "${answers}"; cat >&2`;
}

const DRAWN = { winner: null, reason: 'draw', plies: PLIES.length };

describe('when the last movable pieces fall together', () => {
  it('fastplay with a program calls a draw, and so does its record', async () => {
    const records = join(folder, 'records');
    const players = [program('red'), program('blue')];
    const totals = await stratego.json([
      'fastplay',
      ...players,
      '--games',
      '1',
      '--json',
      '--records',
      records,
    ]);
    expect(totals).toMatchObject({ draws: 1, plies: PLIES.length });
    const record = join(records, readdirSync(records)[0]);
    expect(await stratego.json(['replay', '--check', record])).toMatchObject({ legal: true, winner: null });
  });

  it('a game against a program is drawn, and so is its record', async () => {
    const game = await stratego.json([
      '--headless',
      '--player',
      program('red'),
      '--against',
      program('blue'),
    ]);
    expect(game).toMatchObject({ ...DRAWN, verified: true });
    expect(await stratego.json(['replay', '--check', game.record])).toMatchObject({
      legal: true,
      winner: null,
    });
  });

  it('on a real line the striker wins, as the opponent expects', async () => {
    const wire = cable();
    const seat = (port, color) =>
      stratego.json(['--headless', '-p', port, '-b', '115200', '--color', color, '--player', program(color)]);
    const won = { winner: 'red', reason: 'no-moves', verified: true };
    expect(await Promise.all([seat(wire.a, 'red'), seat(wire.b, 'blue')])).toMatchObject([won, won]);
  });

  it("a UCC log is drawn, with or without the referee's last lines", () => {
    const turns = PLIES.map(({ color, move, outcome }) => `1 ${color.toUpperCase()}: ${move} ${outcome}`);
    const log = ['a RED SETUP', ...ROWS.red, 'b BLUE SETUP', ...ROWS.blue, ...turns].join('\n');
    const drawn = { illegal: undefined, ending: { winner: null } };
    expect(replayOf(log)).toMatchObject(drawn);
    expect(replayOf(`${log}\na RED DRAW 1 0 0`)).toMatchObject(drawn);
    expect(replayOf(`${log}\na RED VICTORY 1 0 0`).illegal.reason).toContain('the game is drawn');
  });

  it.each(['red', 'blue'])(
    'the bot, as %s, has told its player of the rule, and answers no more',
    async (color) => {
      const moves = movesOf(color);
      const player = {
        setUp: () => ({
          pieces: ROWS[color].flatMap((row, y) => parseSetupRow(classic, color, y, row).value),
        }),
        move(view) {
          expect(view.lastPairDraws).toBe(true);
          return parseUccMove(classic, moves.shift().split(' '));
        },
      };
      const board = new Array(10).fill('..........');
      async function* referee() {
        yield* [`${color.toUpperCase()} other 10 10`, ...(color === 'red' ? ['START'] : [])];
        for (const ply of PLIES) yield* [...(ply.color === color ? board : []), `${ply.move} ${ply.outcome}`];
        yield* [...board, 'QUIT'];
      }
      const answers = [];
      await playAsBot(player, classic, referee(), (lines) => answers.push(...lines));
      expect(answers).toEqual([...ROWS[color], ...movesOf(color)]);
    },
  );
});
