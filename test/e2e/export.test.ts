import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { KEYS, run, Screen, scratch } from '../support/screen.js';
import { resultOf } from './table.js';

const GAME = '--headless --player recruit --against recruit --seed 1 --think 0';

it('exports a game from the command line and from the replay, and reads it back', async () => {
  const home = scratch();
  const played = await resultOf(run(`${GAME} --variant duel --rules tournament`.split(' '), home));
  const saved = await run(['export', played.record, 'game.xml'], home).exited;
  expect(saved).toMatchObject({ code: 0, stderr: expect.stringContaining('Two Squares was on') });
  const { plies, winner } = played;
  expect(await resultOf(run(['replay', 'game.xml', '--check'], home))).toMatchObject({
    plies,
    winner,
    legal: true,
  });
  const xml = readFileSync(join(home, 'game.xml'), 'utf8');
  expect((await run(['export', 'game.xml'], home).exited).stdout).toBe(xml);
  expect((await run(['export', 'game.xml', 'game.xml'], home).exited).stderr).toContain('game.xml exists');

  const screen = new Screen(['replay', played.record], { home });
  await screen.pick('Replay', 'Export as Gravon XML');
  await screen.until('Saved in');
  const [name] = readdirSync(join(home, 'exports'));
  expect(readFileSync(join(home, 'exports', name), 'utf8')).toBe(xml);
  screen.type(KEYS.enter, '/export game.xml', KEYS.enter);
  await screen.until('Replace game.xml?');
});

it('says which rule the format cannot tell', async () => {
  const home = scratch();
  const { record } = await resultOf(run(`${GAME} --max-plies 200`.split(' '), home));
  const refused = await run(['export', record], home).exited;
  expect(refused).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('Defender Occupies'),
  });
  const screen = new Screen(['replay', record], { home });
  await screen.pick('Replay', 'Export as Gravon XML');
  await screen.until('cannot tell Defender Occupies');
});
