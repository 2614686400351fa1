import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { GUEST_LIMITS } from '../../src/guest/limits.js';
import { VirtualModem } from '../../src/lines/virtual-modem.js';
import { Jack } from '../support/cable.js';
import {
  bySsh,
  byTelnet,
  eventually,
  guestsLog,
  onJack,
  onStream,
  playMoves,
  printed,
  sshClient,
} from '../support/guest.js';
import { run, Screen, scratch } from '../support/screen.js';
import { simulateTime } from '../support/simulated-time.js';

const COMPUTER = ['--headless', '--player', 'recruit', '--variant', 'barrage'];

async function host(args: string[], home = scratch()) {
  const program = run([...args, ...COMPUTER], home);
  await eventually(program.stderr).toContain('Waiting for your guest');
  const port = Number(/listening on 127.0.0.1:(\d+)/.exec(program.stderr())?.[1]);
  const invitation = /(?:Invitation: |ssh -p \d+ )([\w-]+)/.exec(program.stderr())?.[1];
  return { ...program, home, port, invitation };
}

function plugIn() {
  const jack = new Jack();
  onTestFinished(() => jack.close());
  return jack;
}

/** Our modem, and a caller's terminal at the far end of its phone line. */
function phone() {
  const jack = plugIn();
  const far = { write: (text) => modem.fromPhone(Buffer.from(text)), onData: (_) => {} };
  const sent = { online: '', commands: '' };
  const wiring = {
    toComputer: (bytes) => jack.write(bytes),
    toPhone: (bytes) => far.onData(Buffer.from(bytes)),
    dial: () => setImmediate(() => modem.connect()),
    answer: () => setImmediate(() => modem.connect()),
    hangUp() {},
  };
  const modem = new VirtualModem(wiring, 500);
  jack.onData = (bytes) => {
    sent[modem.mode === 'online' ? 'online' : 'commands'] += bytes.toString('latin1');
    modem.fromComputer(bytes);
  };
  const call = async () => {
    const guest = onJack(far);
    const ringing = setInterval(() => modem.mode === 'on-hook' && modem.ring(), 1000);
    await guest.until('Your invitation?');
    clearInterval(ringing);
    return guest;
  };
  return { path: jack.path, modem, sent, far, call };
}

test('plays a whole game by telnet, after a wrong invitation, and shows the guest its end', async () => {
  simulateTime();
  const { port, invitation, home, exited } = await host([
    '--listen',
    '0',
    '--guest',
    '--max-plies',
    '6',
    '--log',
    'log',
  ]);
  expect(invitation).toMatch(/^[a-z]+(-[a-z]+){3}$/);
  const guest = byTelnet(port);
  await guest.until('This line is not encrypted.');
  guest.enter('open sesame');
  await guest.until('That is not it.');
  guest.enter(invitation.toUpperCase().replaceAll('-', ' '));
  await guest.until("Your host's program holds both armies.");
  guest.enter('/name Ann');
  guest.enter('/done');
  await playMoves(guest, home, 3);
  await guest.exited;
  expect(guest.text).toContain('The game is drawn');

  const { code, stdout } = await exited;
  expect([code, JSON.parse(stdout)]).toMatchObject([0, { color: 'red', plies: 6, verified: true }]);
  expect(readdirSync(join(home, 'guests'))).toEqual([]);
  expect(JSON.parse((await run(['games', '--json'], home).exited).stdout).games).toMatchObject([
    { opponent: 'Ann' },
  ]);
  expect(readFileSync(join(home, 'log'), 'utf8').replace(/^\S+ /gm, '')).toBe(
    'A wrong invitation: telnet from 127.0.0.1.\nYour guest is here: telnet from 127.0.0.1.\n',
  );
});

test('lets no stranger block or displace the guest, who can replace their own connection', async () => {
  simulateTime();
  const { port, invitation } = await host(['--listen', '0', '--guest', '--invitation', 'heron']);
  expect(invitation).toBe('heron');
  const idlers = Array.from({ length: GUEST_LIMITS.waiting + 5 }, () => connect(port, '127.0.0.1').resume());
  onTestFinished(() => idlers.forEach((socket) => void socket.destroy()));
  await once(idlers[0], 'close');
  const guest = byTelnet(port);
  guest.enter('heron');
  await guest.until('SET UP');
  guest.enter('/clear');
  guest.enter('remember me');

  const stranger = byTelnet(port);
  stranger.type('a\rb\rc\rheron\r');
  await stranger.exited;
  expect(stranger.text).toContain('That is not the invitation.');
  await guest.until('remember me');

  const again = byTelnet(port);
  again.enter('heron');
  await again.until('remember me');
  await guest.exited;
  expect(guest.text).toContain('You have called from somewhere else.');
  again.type('x'.repeat(2 * GUEST_LIMITS.inputRate.burst));
  await again.exited;
  expect(again.text).toContain('too much input');
});

test('gives ssh one terminal and nothing else, and keeps the key and the invitation across a crash', async () => {
  const first = await host(['--ssh', '0']);
  const { port, invitation, home } = first;
  const refused = expect(sshClient(port, 'root')).rejects.toThrow(/authentication/i);
  const client = await sshClient(port, invitation);
  const errorOf = (ask) => new Promise((resolve) => ask((error) => resolve(error?.message)));
  expect(await errorOf((done) => client.exec('id', done))).toMatch(/Unable to exec/);
  expect(await errorOf((done) => client.shell(done))).toMatch(/open failure/);
  expect(await errorOf((done) => client.forwardIn('127.0.0.1', 0, done))).toMatch(/Unable to bind/);
  expect(await errorOf((done) => client.forwardOut('127.0.0.1', 1, '127.0.0.1', port, done))).toMatch(
    /open failure/,
  );
  const files = await sshClient(port, invitation);
  expect(await errorOf((done) => files.sftp(done))).toMatch(/Unable to start subsystem/);

  const guest = await bySsh(port, invitation, { cols: 0, rows: 0 });
  await guest.until('holds both armies');
  expect(guest.prose).not.toContain('not encrypted');
  guest.enter('/name Ann');
  guest.enter('/done');
  await playMoves(guest, home, 2);
  await refused;
  await first.kill();
  expect(statSync(join(home, 'ssh_host_key')).mode & 0o777).toBe(0o600);

  const { stderr } = await run(['--resume', '--against', 'recruit', ...COMPUTER], home).exited;
  expect(stderr).toContain('no unfinished game');
  const second = await host(['--ssh', '0', '--resume'], home);
  const keyIn = (text) => /Host key: (SHA256:\S{43})\n/.exec(text)[1];
  expect([second.invitation, keyIn(second.stderr())]).toEqual([invitation, keyIn(first.stderr())]);
  const back = await bySsh(second.port, invitation, { term: 'vt100' });
  await playMoves(back, home, 1);
  back.enter('/concede');
  await back.until('you conceded');
  back.enter('/quit');
  expect(JSON.parse((await second.exited).stdout)).toMatchObject({ winner: 'red', verified: true });
  expect(JSON.parse((await run(['games', '--json'], home).exited).stdout).games).toMatchObject([
    { opponent: 'Ann' },
  ]);
});

test('asks a terminal on a cable what it is, afresh for each call, and obeys XOFF', async () => {
  simulateTime();
  const jack = plugIn();
  const silent = onJack(jack);
  const { home, stderr } = await host(['--port', jack.path, '--baud', '9600', '--guest']);
  await silent.until('Which terminal do you have?');
  silent.type('4\r\0');
  await silent.until('holds both');
  silent.type('/done\r\n');
  await playMoves(silent, home, 1, '\n');
  silent.type('NO CARRIER\r\nOK\r\n');
  await eventually(stderr).toContain('Blue: OK');
  silent.type('/quit\ry\r');
  await silent.until('Press Enter to come back.');

  const vt100 = onJack(jack, { answers: true });
  vt100.type('\r');
  await vt100.until('YOUR TURN');
  // XOFF, with even parity.
  jack.write(Uint8Array.of(0x93));
  vt100.enter('unseen');
  await eventually(stderr).toContain('Blue: unseen');
  expect(vt100.prose).not.toContain('unseen');
  vt100.type('\x11');
  await vt100.until('You: unseen');
  expect(vt100.output).toMatch(/^[\0-\x7f]*$/);
  await playMoves(vt100, home, 1);
});

test("keeps a caller's text from our modem, and loses nothing to a dropped call", async () => {
  simulateTime();
  const { path, modem, sent, call } = phone();
  const { home, invitation, stderr } = await host(['--port', path, '--answer', '--guest', 'text']);
  await eventually(() => sent.commands).toContain('ATS0?');
  const guest = await call();
  guest.enter(invitation);
  await guest.until('holds both');
  guest.enter('/done');
  await playMoves(guest, home, 1);
  guest.type('+++');
  await guest.until('+++');
  guest.enter('ATDT911 a/');
  guest.type('\rNO CARRIER\r');
  await eventually(stderr).toContain('Blue: NO CARRIER');
  expect(sent.online.replace('AT\r', '')).not.toMatch(/at|a\/|\+\+/i);

  const { plies } = guestsLog(home);
  guest.type('/concede');
  await guest.until('/concede');
  sent.commands = '';
  modem.disconnect('NO CARRIER');
  await eventually(stderr).toContain('Your guest has hung up.');
  const back = await call();
  expect(sent.commands).toMatch(/^(AT(A|S0\?)?\r)+$/);
  expect(guestsLog(home)).toMatchObject({ ending: undefined });
  back.enter(invitation);
  await back.until('holds both');
  back.type('\x15');
  await playMoves(back, home, 1);
  expect(guestsLog(home).plies).toBeGreaterThan(plies);

  back.type('/quit\ry\r');
  await eventually(() => modem.mode).toBe('on-hook');
  await call();
});

test('asks no invitation of a guest whom we ring, and stops when they quit', async () => {
  simulateTime();
  const { path, far } = phone();
  const guest = onJack(far);
  const { exited } = await host(['--port', path, '--dial', '5550100', '--guest', 'ansi']);
  await guest.until('SET UP');
  guest.enter('/quit');
  expect(await exited).toMatchObject({ code: 1, stderr: expect.stringContaining('Your guest has left.') });
});

test('invites from the start screen, chats, replays and plays again', async () => {
  const screen = new Screen(['--name', 'Hal', '--clock', '10+0']);
  await screen.pick('Invite a Guest', 'By ssh');
  await screen.until('0.0.0.0:2222');
  screen.type('\x15');
  screen.enter('0');
  await screen.until(/Host key: SHA256:/);
  const port = Number(await printed(() => screen.text, /ssh -p (\d+) /));
  const guest = await bySsh(port, await printed(() => screen.text, /ssh -p \d+ ([\w-]+)@127.0.0.1/));
  await screen.until(() => screen.shows('Your guest is here') && !screen.shows('Pass this on'));
  screen.enter('/done');
  guest.enter('/done');
  await screen.until('YOUR TURN');
  screen.enter('a4 a5');
  await playMoves(guest, screen.home, 1);
  screen.enter('well met');
  await guest.until('Hal: well met');
  screen.enter('/draw');
  await guest.until('offers a draw');
  guest.enter('/draw');
  await guest.until('The game is drawn');
  guest.enter('/replay');
  await guest.until('Your game');
  guest.enter('/quit');
  guest.enter('/again');
  await screen.until('asks for a rematch');
  screen.enter('/again');
  await guest.until(/Red +SET UP/);
  await screen.until(/Blue +SET UP/);
  await guest.hangUp();
  await screen.until('Waiting for your guest.');
});

test('takes a guest from the phone book, by a TCP call of ours, at Backstab', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const home = scratch();
  writeFileSync(
    join(home, 'phonebook.txt'),
    `[Den]\nconnect 127.0.0.1:${server.address().port}\nguest vt100\n`,
  );
  const screen = new Screen(['--game', 'backstab'], { home });
  await screen.pick('Den');
  const [socket] = await once(server, 'connection');
  const guest = onStream(socket, {});
  await guest.until('Your invitation?');
  guest.enter(await printed(() => screen.text, /Invitation: ([a-z]+(?:-[a-z]+){3})/));
  await screen.until('Your guest is here');
  for (const each of [screen, guest]) each.enter('/done');
  await guest.until('move 1');
});

test.each([
  [['--guest'], '--guest needs a line'],
  [['--guest', '--against', 'recruit'], '--guest needs a line'],
  [['--guest', 'vt52', '--listen', '0'], 'Choose auto, xterm, vt100, ansi or text'],
  [['--listen', '0', '--invitation', 'x'], '--invitation needs --guest or --ssh'],
  [['--ssh', '0', '--invitation', '-oProxyCommand=x'], 'An invitation is'],
  [['--ssh', '0', '--answer'], 'cannot be used with'],
])('refuses %j', async (args, cause) => {
  expect(await run([...args, ...COMPUTER]).exited).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(cause),
  });
});
