import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { Choices } from '../../src/store/choices.js';
import { findFolders } from '../../src/store/folders.js';
import { scoreboardOf } from '../../src/store/scoreboard.js';
import { scratch } from '../support/screen.js';

it('remembers choices, falls back on bad ones, and keeps those of other versions', () => {
  const folders = findFolders(scratch());
  const path = join(folders.config, 'choices.json');
  writeFileSync(path, '{"version":1,"future":7,"bell":"loud","localEcho":"sometimes","variants":null}');
  new Choices(folders).set({ modernRanks: true });
  const choices = new Choices(folders);
  expect(['modernRanks', 'bell', 'localEcho', 'variants'].map((name) => choices.get(name))).toEqual([
    true,
    true,
    'auto',
    {},
  ]);
  expect(JSON.parse(readFileSync(path, 'utf8'))).toMatchObject({ version: 1, future: 7 });
});

it('counts each game once, by opponent and variant, past a line that a crash cut short', () => {
  const folders = findFolders(scratch());
  const pairing = { game: 'stratego', variant: 'duel', player: 'you' };
  const score = (id, opponent, result) => JSON.stringify({ version: 1, id, ...pairing, opponent, result });
  const lines = [
    score('1', 'captain', 'win'),
    score('1', 'captain', 'win'),
    '{"version":1,"id":"2","ga',
    score('3', 'captain', 'draw'),
    score('4', 'marshal', 'loss'),
    score('5', 'marshal', 'loss'),
  ];
  writeFileSync(join(folders.data, 'scores.jsonl'), lines.join('\n'));
  expect(scoreboardOf([], folders)).toMatchObject([
    { opponent: 'captain', wins: 1, losses: 0, draws: 1 },
    { opponent: 'marshal', wins: 0, losses: 2, draws: 0 },
  ]);

  const saved = (path, winner, more) => ({
    path,
    game: 'stratego',
    variant: 'duel',
    color: 'red',
    ending: { winner },
    ...more,
  });
  const games = [
    saved('games/5', 'red', { standing: 'disputed' }),
    saved('games/6', null, { standing: 'disputed', player: 'you', opponent: 'marshal' }),
    saved('games/7', 'red', { player: 'human', opponent: 'human' }),
    saved('games/8', 'red', {}),
  ];
  expect(scoreboardOf(games, folders)).toMatchObject([
    { opponent: 'captain', wins: 1, losses: 0, draws: 1, disputed: 0 },
    { opponent: 'human', player: 'you', wins: 1 },
    { opponent: 'marshal', wins: 1, losses: 1, draws: 0, disputed: 2 },
  ]);
});
