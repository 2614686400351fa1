import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { stratego } from '../../src/games/stratego/game.js';
import { Choices } from '../../src/store/choices.js';
import { findFolders } from '../../src/store/folders.js';
import { addScore, readScoreboard } from '../../src/store/scoreboard.js';
import { loadVariant } from '../../src/store/variants.js';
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
  const ruleset = loadVariant(stratego, 'duel', folders);
  const add = (record, opponent, winner) =>
    addScore({ record, ruleset, color: 'red', ending: { winner }, player: 'you', opponent }, folders);
  add('1', 'captain', 'red');
  add('1', 'captain', 'red');
  appendFileSync(join(folders.data, 'scores.jsonl'), '\n{"version":1,"id":"2","ga');
  add('3', 'captain', null);
  add('4', 'marshal', 'blue');
  expect(readScoreboard(folders)).toMatchObject([
    { opponent: 'captain', wins: 1, losses: 0, draws: 1 },
    { opponent: 'marshal', wins: 0, losses: 1, draws: 0 },
  ]);
});
