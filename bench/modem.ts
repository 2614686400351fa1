/** The lobby on a 2400 baud line with 100 players in it, in simulated time. */

import { generate } from 'selfsigned';
import { simulateLobby } from '../test/lobby/simulated-line.js';
import { seeds, table } from './figures.js';

const RUNS = 3;
const PLAYERS = 100;
const PLIES = 40;
const DAMAGES = [0, 0.01];

export async function benchModem(): Promise<string[]> {
  const rsa = await generate([{ name: 'commonName', value: 'lobby.example.org' }], {
    keySize: 2048,
    algorithm: 'sha256',
  });
  const certificate = { cert: rsa.cert, key: rsa.private };
  const times = new Map<string, number[][]>();
  for (const [column, damage] of DAMAGES.entries()) {
    const note = (name: string, ms: number) => {
      if (!times.has(name))
        times.set(
          name,
          DAMAGES.map(() => []),
        );
      times.get(name)[column].push(ms);
    };
    for (const seed of seeds(RUNS)) {
      await measure(await simulateLobby({ seed, damage }), note);
      await measureLogin(await simulateLobby({ seed, damage, certificate }), note);
    }
  }
  const seconds = (ms: number) => (ms / 1000).toFixed(2);
  const summary = (all: number[]) => {
    const sorted = all.toSorted((a, b) => a - b);
    return `${seconds(sorted[sorted.length >> 1])} s, ${seconds(sorted.at(-1))} s`;
  };
  const rows = [...times].map(([name, columns]) => [name, ...columns.map(summary)]);
  return table([['Median, slowest', 'Clean line', '1% of bytes damaged'], ...rows]);
}

async function measureLogin(lobby, note) {
  const ann = lobby.addLine().call('ann');
  note('In, if the certificate has an RSA-2048 key', await lobby.until(() => ann.status.type === 'online'));
  await lobby.close();
}

async function measure(lobby, note) {
  await lobby.crowd(PLAYERS);
  const [ann, cat] = [lobby.addLine().call('ann'), lobby.networked('cat')];
  const loginMs = await lobby.until(() => ann.status.type === 'online');
  note('A returning caller is in', loginMs);
  note(
    'The caller has the list of players',
    loginMs + (await lobby.until(() => ann.lobby.players.size > PLAYERS)),
  );
  const ben = lobby.addLine().call('ben');
  await lobby.until(() => ben.status.type === 'online');

  const play = async (name: string, red, blue, ...watchers) => {
    for (let ply = 0; ply < PLIES; ply++) {
      await lobby.wait(2000 * lobby.random());
      note(name, await lobby.move(red, blue, ...watchers));
    }
  };
  await lobby.startGame(ann, cat);
  await play('A move between a caller and a TLS player', ann, cat);
  ben.send({ type: 'watch', game: ann.game.latest.fixture.id });
  await lobby.until(() => ben.game);
  await play('The same, seen by a second caller amid chatter', ann, cat, ben);
  cat.send({ type: 'concede' });
  note("A game's end, with the opponent's set-up", await lobby.until(() => ann.game.ending));
  await lobby.startGame(ann, ben);
  await play('A move between two callers', ann, ben);
  await lobby.close();
}
