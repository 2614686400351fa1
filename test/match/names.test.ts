import { expect, it } from 'vitest';
import { nameOf, parseName } from '../../src/base/name.js';
import { parseRecord } from '../../src/game-log/record.js';
import { Duel, pausedAt } from '../support/duel.js';

const rename = (duel, color, name) => duel.command(color, { type: 'name', name });
const recordOf = (seat) => parseRecord(seat.lines.join('\n')).value;

it('a name is printable, trimmed and short', () => {
  expect(parseName(' \x1bAnna\u202e \t Maria\n').value).toBe('Anna Maria');
  expect(parseName('𝔸'.repeat(20)).ok).toBe(true);
  expect(parseName('a'.repeat(21)).reason).toBe('A name holds 20 characters, and this has 21.');
});

it.each([
  [{}, 'Blue'],
  [{ blue: 'Anna' }, 'Anna'],
  [{ blue: 'You' }, 'You (Blue)'],
  [{ blue: 'red' }, 'red (Blue)'],
  [{ red: 'Anna', blue: 'anna' }, 'anna (Blue)'],
])('with the names %o, Blue is called %s', (names, shown) => {
  expect(nameOf({ names }, 'blue')).toBe(shown);
});

it('a name reaches the opponent and both records, and a finished record takes no more', () => {
  const duel = new Duel({ both: { hasty: true, maxPlies: 4, opponent: 'human' } });
  rename(duel, 'red', 'hint"; #');
  duel.finish();
  duel.runFor(20_000);
  rename(duel, 'red', 'Anna');
  duel.runFor(5000);
  expect(duel.seats.map(({ state }) => state.names)).toEqual([{ red: 'Anna' }, { red: 'Anna' }]);
  expect(recordOf(duel.red).playerName).toBe('hint"; #');
  expect(recordOf(duel.blue)).toMatchObject({
    opponent: 'human',
    opponentName: 'hint"; #',
    assisted: false,
    settled: { plies: 4 },
  });
});

it('a name is sent again to a restarted opponent, and is kept for one who comes back without', () => {
  const duel = pausedAt(2);
  rename(duel, 'red', 'Anna');
  duel.resume('blue');
  duel.runFor(60_000);
  expect(duel.blue.state.names).toEqual({ red: 'Anna' });
  duel.resume('red');
  duel.runFor(60_000);
  expect(duel.blue.state.names).toEqual({ red: 'Anna' });
  duel.command('red', { type: 'whereabouts', whereabouts: 'gone' });
  duel.runFor(5000);
  expect(duel.blue.told('info').at(-1)).toMatch(/^Anna has left/);
});

it("the opponent's name is held to the same rule, and cannot fill the record", () => {
  const duel = pausedAt(2);
  const hearing = (name) => {
    duel.red.conversation.name = name;
    duel.command('red', { type: 'retry' });
    duel.runFor(5000);
    return duel.blue.state.names.red;
  };
  expect(['\x1b[2JAnna\n', 'a'.repeat(21)].map(hearing)).toEqual(['[2JAnna', undefined]);
  for (let count = 0; count < 150; count++) hearing(`Anna ${count}`);
  expect(duel.blue.lines.filter((line) => line.startsWith('opponent-name'))).toHaveLength(100);
});
