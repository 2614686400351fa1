import { expect, it, onTestFinished, vi } from 'vitest';
import { opposite } from '../../src/base/color.js';
import { Listeners } from '../../src/base/listeners.js';
import { seededRandom } from '../../src/base/random.js';
import { GameLog } from '../../src/game-log/game-log.js';
import { backstab } from '../../src/games/backstab/game.js';
import { openingOf } from '../../src/games/game.js';
import { timeForMove } from '../../src/players/budget.js';
import { createPlayer, engineOf, localPlayer } from '../../src/players/create-player.js';
import { seatComputer } from '../../src/seats/computer.js';
import { LineSeat } from '../../src/seats/line-seat.js';
import { findFolders } from '../../src/store/folders.js';
import { RecordFile } from '../../src/store/records.js';
import { loadVariant } from '../../src/store/variants.js';
import { CLASSIC, Contestant, hastySetup, shortMove } from '../support/duel.js';
import { scratch } from '../support/screen.js';

const PATIENTLY = { timeout: 60_000 };

/** A person as Blue, and on the far end of a wire a computer as Red, whose `move` is given. */
function againstComputer(clock, move, { level = 'random', againstPerson = true } = {}) {
  const folders = findFolders(scratch());
  const ends = { red: new Listeners(), blue: new Listeners() };
  const [red, blue] = ['red', 'blue'].map((color, seed) => {
    const line = {
      isOpen: () => true,
      pacing: () => ({ via: 'direct', baud: 115_200 }),
      listen: (listener) => ends[color].add(listener),
      write: (bytes) => setImmediate(() => ends[opposite(color)].tell(({ data }) => data(bytes))),
    };
    const { match } = new Contestant(color, seed, { clock, peer: 'modern' });
    const seat = new LineSeat(match, line, RecordFile.create(folders, color));
    onTestFinished(() => seat.close());
    return seat;
  });
  const open = ({ name }) => ({
    ...localPlayer(engineOf(name), level, seededRandom(1), { thinkMs: 0 }),
    move,
  });
  onTestFinished(seatComputer(red, open, { pauseMs: 0, againstPerson, onFailure: expect.unreachable }));
  blue.command({ type: 'ready', setup: hastySetup(CLASSIC.variant, 'blue', 1) });
  return blue;
}

it('gives its player a share of the clock, and answers an offer while that player thinks', async () => {
  const limits = [];
  const blue = againstComputer({ baseSeconds: 600, incrementSeconds: 10 }, (_, limitMs) => {
    limits.push(limitMs);
    return new Promise(() => {});
  });
  await expect.poll(() => limits.length && blue.state.phase, PATIENTLY).toBe('play');
  expect(limits[0]).toBeGreaterThan(10_000);
  expect(limits[0]).toBeLessThan(11_000);

  expect(blue.command({ type: 'draw' }).ok).toBe(true);
  await expect.poll(() => blue.state.offer?.by, PATIENTLY).toBeUndefined();
  expect(blue.state.phase).toBe('play');
});

it('declines a takeback', async () => {
  const blue = againstComputer(undefined, shortMove);
  await expect.poll(() => blue.state.mayMove, PATIENTLY).toBe(true);
  blue.command({ type: 'move', move: shortMove(blue.state.view) });
  await expect.poll(() => blue.state.mayMove, PATIENTLY).toBe(true);
  expect(blue.command({ type: 'takeback' }).ok).toBe(true);
  await expect.poll(() => blue.state.offer, PATIENTLY).toBeUndefined();
  expect(blue.state.view.plies).toBe(3);
});

/** Makes the engine judge every position so, which saves playing a game until it does. */
function alwaysJudge(verdict) {
  const spy = vi.spyOn(engineOf('stratego'), verdict).mockReturnValue(true);
  onTestFinished(() => spy.mockRestore());
}

it('resigns to a person, with a word', async () => {
  alwaysJudge('resigns');
  const blue = againstComputer(undefined, shortMove, { level: 'recruit' });
  const notices = [];
  blue.listen({ notice: (notice) => notices.push(notice) });
  await expect.poll(() => blue.state.ending, PATIENTLY).toMatchObject({ winner: 'blue', reason: 'concede' });
  await expect
    .poll(() => notices, PATIENTLY)
    .toContainEqual({ type: 'chat', text: 'Well played. I resign.' });
});

it.each([{ level: 'random' }, { level: 'giveaway' }, { level: 'marshal', againstPerson: false }])(
  'plays on as %j',
  async (options) => {
    alwaysJudge('resigns');
    const blue = againstComputer(undefined, shortMove, options);
    await expect.poll(() => blue.state.mayMove, PATIENTLY).toBe(true);
  },
);

it('offers a person a draw once', async () => {
  alwaysJudge('offersDraw');
  const blue = againstComputer(undefined, shortMove, { level: 'recruit' });
  await expect.poll(() => blue.state.offer, PATIENTLY).toMatchObject({ by: 'red', proposal: 'draw' });
  let offersAgain = false;
  for (let moves = 0; moves < 2; moves++) {
    blue.command({ type: 'move', move: shortMove(blue.state.view) });
    await expect.poll(() => blue.state.mayMove, PATIENTLY).toBe(true);
    blue.listen({ change: () => (offersAgain ||= blue.state.offer !== undefined) });
  }
  expect(offersAgain || blue.state.offer).toBeFalsy();
});

it.each([
  [12_000, 0],
  [600_000, 0],
  [1000, 1000],
])(
  'a clock of %i ms + %i lasts a thousand moves that each take 8 ms more than planned',
  (base, increment) => {
    let msLeft = base;
    for (let moves = 0; moves < 1000; moves++) {
      msLeft -= timeForMove(msLeft, increment) + 8;
      expect(msLeft).toBeGreaterThan(0);
      msLeft += increment;
    }
  },
);

const BACKSTAB = loadVariant(backstab, backstab.usualVariant, findFolders('/nonexistent'));

// With no other limit, a marshal that ignored this one would think for longer than a test may run.
it.each([CLASSIC, BACKSTAB])('the marshal in its thread keeps to the limit in $name', async (ruleset) => {
  const player = createPlayer(engineOf(ruleset.game.name), 'marshal', { thinkMs: 1e9, seed: 1, plugins: [] });
  onTestFinished(() => player.close());
  const army = (color) => (ruleset === CLASSIC ? hastySetup(CLASSIC.variant, color, 1).pieces : []);
  const armies = { red: army('red'), blue: army('blue') };
  const view = new GameLog(ruleset, armies).start(openingOf(armies)).value.view('red');
  expect(view.moves).toContainEqual(await player.move(view, 1));
});
