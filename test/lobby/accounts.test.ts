import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/lobby/limits.js';
import { PASSWORD, startServer } from './fixtures.js';

test('names ignore case, and passwords do not', async () => {
  const lobby = await startServer();
  await lobby.register('Alice');
  const client = await lobby.greet();
  expect(await client.refusalOf({ type: 'register', name: 'ALICE', password: 'x' })).toMatch(/taken/);
  expect(await client.refusalOf({ type: 'login', name: 'alice', password: PASSWORD.toUpperCase() })).toMatch(
    /wrong/,
  );
  expect(await client.refusalOf({ type: 'login', name: 'nobody', password: 'x' })).toMatch(/no player/);
  expect((await lobby.logIn('aLICE')).name).toBe('Alice');
});

test('a bad name, password or e-mail address is refused with the reason', async () => {
  const client = await (await startServer()).greet();
  const refusalOf = (fields) => client.refusalOf({ type: 'register', name: 'ann', password: 'x', ...fields });
  for (const name of ['', 'a b', 'x'.repeat(21), '\x1b[2J', 'аlice', "'; --", 'ann\n']) {
    expect(await refusalOf({ name })).toMatch(/^A name is/);
  }
  expect(await refusalOf({ name: 'Server' })).toMatch(/taken/);
  expect(await refusalOf({ password: '' })).toMatch(/empty/);
  expect(await refusalOf({ email: 'nowhere' })).toMatch(/e-mail/);
});

test('of two who register one name at once, one gets it', async () => {
  const lobby = await startServer();
  const results = await Promise.allSettled([lobby.register('ann'), lobby.register('ANN')]);
  expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
});

test('the database is private, and holds neither password nor token', async () => {
  const lobby = await startServer({ scryptCost: LIMITS.scryptCost });
  const { token } = await lobby.register('alice', { password: 'caf\u00e9 au lait' });
  await (await lobby.greet()).ask(
    { type: 'login', name: 'alice', password: 'cafe\u0301 au lait' },
    'welcome',
  );
  const files = readdirSync(dirname(lobby.path)).map((name) => join(dirname(lobby.path), name));
  const stored = files.map((file) => readFileSync(file, 'latin1')).join('');
  expect(stored).toContain('scrypt$16384$8$5$');
  for (const secret of ['au lait', token]) expect(stored).not.toContain(secret);
  for (const file of files) expect(statSync(file).mode & 0o077).toBe(0);
});

test('a token logs in until it is revoked', async () => {
  const lobby = await startServer();
  const logins = [await lobby.register('alice'), await lobby.logIn('alice'), await lobby.logIn('alice')];
  await (await lobby.resume(logins[0])).ask({ type: 'logout', everywhere: false }, 'bye');
  await expect(lobby.resume(logins[0])).rejects.toThrow(/no longer valid/);
  await (await lobby.resume(logins[1])).ask({ type: 'logout', everywhere: true }, 'bye');
  await expect(lobby.resume(logins[2])).rejects.toThrow(/no longer valid/);
});

test('a second login takes over the game, and only the first is told', async () => {
  const lobby = await startServer();
  const { alice, bob, id } = await lobby.startGame();
  const again = await lobby.logIn('alice');
  expect(await alice.next('bye')).toMatchObject({ cause: 'replaced' });
  expect(await again.next('game')).toMatchObject({ fixture: { id }, seat: 'red' });
  await alice.closed;
  await bob.sync();
  expect(bob.heard.flatMap((report) => report.status?.away ?? [])).toEqual([]);
  const { players } = await (await lobby.register('carol')).next('lobby');
  expect(players).toContainEqual({ name: 'alice', rating: 1500, activity: 'playing' });
});

test('guessing locks out the guesser, and not the owner', async () => {
  const lobby = await startServer({ exemptLoopback: false });
  await lobby.register('alice');
  const guess = async (password) =>
    (await lobby.greet('127.0.0.2')).refusalOf({ type: 'login', name: 'alice', password });
  const answers = await Promise.all(Array.from({ length: 8 }, (_, n) => guess(`guess ${n}`)));
  expect(answers.filter((answer) => /wrong/.test(answer))).toHaveLength(LIMITS.wrongPasswordRate.burst);
  expect(await guess(PASSWORD)).toMatch(/Too many attempts/);
  expect((await lobby.logIn('alice')).name).toBe('alice');
});

test('one address can make only so many players', async () => {
  const lobby = await startServer({ exemptLoopback: false, registerRate: { everyMs: 3_600_000, burst: 2 } });
  await lobby.register('one');
  await lobby.register('two');
  await expect(lobby.register('three')).rejects.toThrow(/Too many new players/);
});
