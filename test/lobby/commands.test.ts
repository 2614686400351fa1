// `stratego serve` and `stratego lobby --headless`, as a script would run them.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generate } from 'selfsigned';
import { expect, onTestFinished, test } from 'vitest';
import { fingerprintOf } from '../../src/lobby/transport/certificate.js';
import { startProcess } from '../support/cable.js';
import { BIN, run, runProcess, scratch, unwritableHome } from '../support/screen.js';
import { clientsFor, PASSWORD, PATIENTLY, serve, startServer } from './fixtures.js';

/** Node reads NODE_EXTRA_CA_CERTS only as a process starts. */
function client(address, words: string, { home = scratch(), password = PASSWORD, env = {} } = {}) {
  const start = env.NODE_EXTRA_CA_CERTS ? runProcess : run;
  const args = ['lobby', address, '--headless', ...words.split(' ')];
  return { ...start(args, home, { STRATEGO_PASSWORD: password, ...env }), home };
}

async function resultOf(child) {
  const { code, stdout, stderr } = await child.exited;
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

test('a game survives kill -9 of the server, twice, and counts once', async () => {
  const home = scratch();
  let server = await serve(home);
  const { address, port } = server;
  const common = '--register --trust --player random';
  const alice = client(address, `${common} --user alice --seed 1 --challenge Bob --max-plies 900`);
  await expect.poll(alice.stderr, PATIENTLY).toContain('Logged in');
  const bob = client(address, `${common} --user bob --seed 2 --accept`);
  let carol = await clientsFor(port).register('carol');
  await expect.poll(bob.stderr, PATIENTLY).toContain('Playing alice');

  for (let round = 0; round < 2; round++) {
    const { steps, fixture } = await carol.ask({ type: 'watch', game: 1 }, 'game');
    if (!fixture.outcome) steps.push(...(await carol.next('steps')).steps);
    await server.kill('SIGKILL');
    server = await serve(home, port);
    carol = await clientsFor(port).resume(carol);
    const restored = await carol.ask({ type: 'watch', game: 1 }, 'game');
    expect(restored.steps.slice(0, steps.length)).toEqual(steps);
  }

  const [red, blue] = await Promise.all([resultOf(alice), resultOf(bob)]);
  const { winner, reason, plies, position } = red;
  expect(red).toMatchObject({ color: 'red', verified: true });
  expect(blue).toMatchObject({ color: 'blue', verified: true, winner, reason, plies, position });
  expect(alice.stderr()).toContain('Calling again');
  expect(await resultOf(run(['replay', blue.record, '--check']))).toMatchObject({
    plies,
    legal: true,
    winner,
  });
  expect(readFileSync(join(alice.home, 'lobbies.json'), 'utf8')).not.toContain(PASSWORD);

  const late = await clientsFor(port).register('dave');
  const { players } = await late.ask({ type: 'standings' });
  expect(players.map(({ wins, losses, draws }) => wins + losses + draws)).toEqual([1, 1]);
  expect((await server.kill('SIGTERM')).code).toBe(143);
  expect((await late.next('bye')).cause).toBe('shutdown');
});

test('the client needs --trust once, a password once, and never accepts a changed certificate', async () => {
  const lobby = await startServer();
  const [{ label }, { port }] = [lobby.endpoint, lobby.address];
  const bob = await lobby.register('bob');
  const home = scratch();
  const failure = async (words, password = '') => {
    const child = client(label, `--player random --challenge bob ${words}`.trim(), { home, password });
    const { code, stderr } = await child.exited;
    return `${code} ${stderr}`;
  };
  const declined = async (words, password?) => {
    const ended = failure(words, password);
    bob.send({ type: 'decline', challenge: (await bob.next('challenge')).challenge.id });
    return ended;
  };
  expect(await failure('--user alice')).toMatch(new RegExp(`^1 .*${lobby.fingerprint}.*\n.*--trust`));
  expect(await declined('--user alice --register --trust', PASSWORD)).toMatch(/^1 .*bob declined/s);
  expect(await declined('--game backstab --clock 5+3 --unrated')).toMatch(/Logged in as alice/);
  expect(bob.heard.findLast(({ type }) => type === 'challenge').challenge.billing).toMatchObject({
    ...{ game: 'backstab', rated: false },
    clock: { baseSeconds: 300, incrementSeconds: 3 },
  });

  await lobby.close();
  await startServer({}, { port });
  expect(await failure('--trust')).toMatch(/^1 .*has changed.*\n.*--forget/);
});

test('an owner supplies a certificate, announces, backs up, and cannot start a second server', async () => {
  const home = scratch();
  const made = await generate(undefined, { keyType: 'ec', algorithm: 'sha256' });
  writeFileSync(join(home, 'cert.pem'), made.cert);
  writeFileSync(join(home, 'key.pem'), made.private);
  const server = await serve(home, 0, '--cert', 'cert.pem', '--key', 'key.pem');
  const alice = await clientsFor(server.port).register('alice');
  expect(alice.socket.getPeerCertificate().fingerprint256).toBe(fingerprintOf(made));

  const second = await runProcess(['serve', '--listen', '0'], home).exited;
  expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining('Another server') });
  expect(
    (await runProcess(['serve', '--announce', 'Hello all.', '--backup', 'copy.db'], home).exited).code,
  ).toBe(0);
  await expect.poll(() => alice.lines.join(), PATIENTLY).toContain('Hello all.');
  const restored = await startServer({}, { path: join(home, 'copy.db') });
  expect((await restored.logIn('alice')).name).toBe('alice');
});

test('a renewed certificate is taken without a restart, and accepted only if it is a renewal', async () => {
  const [home, playerHome] = [scratch(), scratch()];
  const make = (commonName, more = {}) =>
    generate([{ name: 'commonName', value: commonName }], { keyType: 'ec', algorithm: 'sha256', ...more });
  const authority = await make('Authority', { extensions: [{ name: 'basicConstraints', cA: true }] });
  const signedFor = (ip) =>
    make('Club', {
      ca: { key: authority.private, cert: authority.cert },
      extensions: [{ name: 'subjectAltName', altNames: [{ type: 7, ip }] }],
    });
  const install = (made) => {
    writeFileSync(join(home, 'cert.pem'), made.cert);
    writeFileSync(join(home, 'key.pem'), made.private);
  };
  writeFileSync(join(home, 'authority.pem'), authority.cert);
  const first = await make('Club');
  install(first);
  const server = await serve(home, 0, '--cert', 'cert.pem', '--key', 'key.pem', '--log', '-');
  const stays = await clientsFor(server.port).register('bob');
  const pinging = setInterval(() => stays.send({ type: 'ping' }), 5000);
  onTestFinished(() => clearInterval(pinging));

  const trusting = { NODE_EXTRA_CA_CERTS: join(home, 'authority.pem') };
  const visit = async (words = '', env = {}) =>
    (
      await client(server.address, `--player random --user alice ${words}`.trim(), { home: playerHome, env })
        .exited
    ).stderr;
  const visitAfter = async (made, env = {}) => {
    install(made);
    await expect.poll(server.stderr, PATIENTLY).toContain(`certificate fingerprint=${fingerprintOf(made)}`);
    return visit('', env);
  };
  expect(await visit('--register --trust')).toMatch(/Logged in/);
  expect(
    await visitAfter(await make('Club', { keyPair: { privateKey: first.private, publicKey: first.public } })),
  ).toMatch(/Logged in/);
  expect(await visitAfter(await make('Club'))).toMatch(/has changed/);
  expect(await visitAfter(await signedFor('127.0.0.9'), trusting)).toMatch(/has changed/);
  const signed = await signedFor('127.0.0.1');
  expect(await visitAfter(signed, trusting)).toMatch(/Logged in/);
  expect(readFileSync(join(playerHome, 'lobbies.json'), 'utf8')).toContain(fingerprintOf(signed));

  install({ ...signed, private: first.private });
  await expect.poll(server.stderr, PATIENTLY).toMatch(/certificate refused=.*\n$/);
  expect((await clientsFor(server.port).greet()).socket.getPeerCertificate().fingerprint256).toBe(
    fingerprintOf(signed),
  );
  await stays.sync();
});

test('an RSA pair serves until both files of an EC pair are there, and a mixed pair does not start', async () => {
  const home = scratch();
  const [rsa, ec] = await Promise.all(
    ['rsa', 'ec'].map((keyType) => generate(undefined, { keyType, algorithm: 'sha256' })),
  );
  const files = ['--cert', 'cert.pem', '--key', 'key.pem', '--log', '-'];
  writeFileSync(join(home, 'cert.pem'), rsa.cert);
  writeFileSync(join(home, 'key.pem'), rsa.private);
  const server = await serve(home, 0, ...files);
  const served = async () =>
    (await clientsFor(server.port).greet()).socket.getPeerCertificate().fingerprint256;

  writeFileSync(join(home, 'cert.pem'), ec.cert);
  await expect.poll(server.stderr, PATIENTLY).toContain('the key belongs to another certificate');
  expect(await served()).toBe(fingerprintOf(rsa));
  expect(
    await runProcess(['serve', '--listen', '0', '--db', 'other.db', ...files], home).exited,
  ).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('not a certificate and its key'),
  });
  writeFileSync(join(home, 'key.pem'), ec.private);
  await expect.poll(served, PATIENTLY).toBe(fingerprintOf(ec));
});

test('a client that can save nothing says so and plays, and its rated challenge has a clock', async () => {
  const lobby = await startServer({}, { bots: ['random'] });
  const words = '--register --trust --player random --user alice --challenge random --max-plies 4';
  const alice = client(lobby.endpoint.label, words, { home: unwritableHome() });
  expect(await resultOf(alice)).toMatchObject({ counted: true, record: null });
  expect(alice.stderr()).toMatch(/Cannot save \S+lobbies\.json.*15\+10 clock, rated/s);
});

test("the owner's options: house players, the usual game, the log and the limit on connections", async () => {
  const home = scratch();
  const options = '--bots random,Recruit --variant duel --clock 10+5 --setup-time 90 --max-connections 2';
  const server = await serve(home, 0, ...options.split(' '));
  const words = '--register --trust --player random --user alice --challenge recruit --max-plies 20';
  expect(await resultOf(client(server.address, words))).toMatchObject({ game: 1, counted: true });
  const log = () => readFileSync(join(home, 'lobby.db.log'), 'utf8');
  await expect.poll(log, PATIENTLY).toMatch(/ result game=1 red=alice blue=recruit /);

  const { register, greet } = clientsFor(server.port);
  const bob = await register('bob');
  const { usual } = await bob.ask({ type: 'defaults' });
  const { billing, status } = await bob.ask(
    { type: 'challenge', opponent: 'random', conditions: usual },
    'game',
  );
  expect(billing).toMatchObject({ variant: 'duel', clock: { baseSeconds: 600, incrementSeconds: 5 } });
  expect(status.setupMs).toBeLessThanOrEqual(90_000);
  await greet();
  await expect(greet()).rejects.toThrow();
  expect(await run(['serve', '--bots', 'colonel'], home).exited).toMatchObject({ code: 2 });
});

test('a player who does not go to a lobby loads none of its libraries', async () => {
  const words = '--headless --against random --player random --max-plies 2'.split(' ');
  const env = {
    STRATEGO_HOME: '',
    HOME: scratch(),
    XDG_CONFIG_HOME: '',
    XDG_DATA_HOME: '',
    NODE_DEBUG: 'module',
  };
  const { code, stderr } = await startProcess(process.execPath, [BIN, ...words], { env }).exited;
  expect([code, stderr.includes('bundle.cjs')]).toEqual([0, true]);
  expect(stderr.match(/node_modules\/(libsql|selfsigned)\/|zod\.cjs/)?.[0]).toBeUndefined();
});
