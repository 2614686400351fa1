import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { owned, until } from '../lines/tap.js';
import { PhoneLine } from '../support/hayes.js';
import { run, runProcess, Screen, scratch } from '../support/screen.js';
import { simulateTime } from '../support/simulated-time.js';
import { play, resultOf } from './table.js';

const HEADLESS = ['--headless', '--player', 'random', '--seed', '1', '--max-plies', '200'];
const CTRL_R = '\x12';
const DIAL = ['--dial', '555-0100'];

function phoneLine() {
  return owned(new PhoneLine({ guardMs: 500 }));
}

function logs(child, text: string | RegExp) {
  return until(() => child.stderr().match(text));
}

/** Red has dialled, Blue has answered, and Red is to move. */
async function gameByPhone(options = {}) {
  const phone = phoneLine();
  const blue = new Screen(['-p', phone.b, '--answer', '--color', 'blue', '--game', 'backstab'], options);
  const red = new Screen(['-p', phone.a, ...DIAL, '--color', 'red', '--game', 'backstab'], options);
  for (const screen of [red, blue]) await screen.until('Linked with');
  for (const screen of [red, blue]) screen.enter('/done');
  await red.until('YOUR TURN');
  await blue.until("Red's turn");
  return { phone, red, blue };
}

describe('on screen', () => {
  it('answers again after a drop, redials with one key, and hangs up on quitting', async () => {
    simulateTime();
    const { phone, red, blue } = await gameByPhone();
    phone.drop();
    await red.until(/the call dropped.*Ctrl-R redials/);
    await blue.until('Waiting for a call');
    red.type(CTRL_R);
    await play({ red, blue }, 'a7-a6');
    await blue.until('YOUR TURN');

    red.enter('/quit');
    red.type('y');
    await red.until('Hanging up');
    expect(await red.exited).toMatchObject({ exitCode: 0 });
    expect([phone.connected, phone.commands.a.endsWith('ath\r')]).toEqual([false, true]);
  });

  it('goes on in the same call after both sides crash', async () => {
    const { phone, ...before } = await gameByPhone({ pty: true });
    await Promise.all([before.red.kill(), before.blue.kill()]);
    const commands = { ...phone.commands };
    const red = new Screen(['-p', phone.a, ...DIAL, '--resume'], { home: before.red.home });
    const blue = new Screen(['-p', phone.b, '--answer', '--resume'], { home: before.blue.home, pty: true });
    await play({ red, blue }, 'a7-a6');
    await blue.until('YOUR TURN');
    expect(phone.commands).toEqual(commands);
    await blue.kill('SIGTERM');
    expect(phone.connected).toBe(false);
  });

  it('goes back to waiting after a ring with no connection, and then to the board', async () => {
    simulateTime();
    const phone = phoneLine();
    const blue = new Screen(['-p', phone.b, '--answer', '--color', 'blue']);
    await blue.until('Waiting for a call');
    phone.modems.b.ring();
    await blue.until('no modem connected');
    await blue.until('Waiting for a call');
    phone.modems.a.fromComputer(Buffer.from('ATDT5550100\r'));
    await blue.until('SET UP');
  });

  it.each([
    ['terminal', [], 'What you type'],
    ['board', ['--color', 'blue'], 'SET UP'],
  ])('shows a ring at the %s, and answers it with one key', async (_, args, ready) => {
    simulateTime();
    const phone = phoneLine();
    const screen = new Screen(['-p', phone.b, ...args]);
    await screen.until(ready);
    phone.modems.a.fromComputer(Buffer.from('ATDT5550100\r'));
    await screen.until('The phone is ringing. Ctrl-R answers.');
    screen.type(CTRL_R);
    await screen.until('Connected.');
    expect(phone.connected).toBe(true);
  });

  it('tells the side that answered in the terminal that its opponent is waiting', async () => {
    simulateTime();
    const phone = phoneLine();
    const blue = new Screen(['-p', phone.b, '--answer']);
    new Screen(['-p', phone.a, ...DIAL, '--color', 'red']);
    await blue.until('Red is waiting');
    expect(blue.text).not.toContain('Connected.');
  });

  it('stops answering when the player cancels', async () => {
    simulateTime();
    const phone = phoneLine();
    const blue = new Screen(['-p', phone.b, '--answer']);
    await blue.until('Waiting for a call');
    phone.modems.b.ring();
    await blue.until('no modem connected');
    await blue.pick(' Line ', 'Cancel the Call');
    await blue.until(() => !blue.shows('Cancel the Call'));
    phone.modems.a.fromComputer(Buffer.from('ATDT5550100\r'));
    await blue.until('Ctrl-R answers');
    await blue.pick(' Line ', 'Cancel the Call');
    await blue.until('No call is being made');
    expect(phone.connected).toBe(false);
  });

  it('says why a call failed, and goes to the board when a redial connects', async () => {
    simulateTime();
    const phone = phoneLine();
    phone.failure = 'VOICE';
    const red = new Screen(['-p', phone.a, ...DIAL, '--color', 'red']);
    await red.until(/A voice answered.*Ctrl-R redials/);
    phone.failure = undefined;
    red.type(CTRL_R);
    await red.until('Dialling.');
    await until(() => phone.modems.a.mode === 'calling');
    phone.modems.b.fromComputer(Buffer.from('ATA\r'));
    await red.until('SET UP');
  });
});

describe('headless', () => {
  it('fails at once, with the cause, on a number that the modem has blacklisted', async () => {
    simulateTime();
    const phone = phoneLine();
    phone.failure = 'BLACKLISTED';
    const { code, stderr } = await run([...HEADLESS, '-p', phone.a, ...DIAL, '--color', 'red']).exited;
    expect([code, stderr]).toEqual([1, expect.stringContaining('blacklisted')]);
  });

  it('outlasts a false ring and a crash of each side in one call, and hangs up at the end', async () => {
    const phone = phoneLine();
    const homes = { red: scratch(), blue: scratch() };
    const start = {
      red: (...args) => runProcess([...HEADLESS, '-p', phone.a, ...DIAL, ...args], homes.red),
      blue: (...args) => runProcess([...HEADLESS, '-p', phone.b, '--answer', ...args], homes.blue),
    };
    const blue = start.blue('--color', 'blue');
    await logs(blue, 'Waiting for a call');
    phone.modems.b.ring();
    await logs(blue, /no modem connected[\s\S]*Waiting for a call/);

    // Blue is cut off a few moves in, so that the game cannot end before the crashes.
    const { fromPhone } = phone.modems.b;
    let packets = 0;
    phone.modems.b.fromPhone = (bytes) => ++packets < 40 && fromPhone.call(phone.modems.b, bytes);
    const seats = { red: start.red('--color', 'red'), blue };
    await until(() => packets >= 40);
    for (const color of ['red', 'blue']) {
      await seats[color].kill();
      seats[color] = start[color]('--resume');
    }
    phone.modems.b.fromPhone = fromPhone;

    const [first, second] = await Promise.all([resultOf(seats.red), resultOf(seats.blue)]);
    expect(second).toMatchObject({ position: first.position, verified: true });
    expect(phone.commands.a.match(/ATD/g)).toHaveLength(1);
    expect(seats.red.stderr()).not.toContain('No modem answers');
    expect(phone.connected).toBe(false);
  });

  it('runs a program that exits again, after longer and longer pauses', async () => {
    const blue = run([...HEADLESS, '--listen', '0', '--color', 'blue']);
    const [, port] = await logs(blue, /127\.0\.0\.1:(\d+)/);
    const home = scratch();
    const relay = `
      const fs = require('fs');
      fs.appendFileSync('starts', Date.now() + ' ');
      if (fs.readFileSync('starts', 'utf8').split(' ').length <= 3) process.exit(3);
      process.stdin.setRawMode(true);
      process.stdin.pipe(require('net').connect(${port}, '127.0.0.1')).pipe(process.stdout);`;
    const red = runProcess(
      [...HEADLESS, '--exec', `"${process.execPath}" -e "${relay}"`, '--color', 'red'],
      home,
    );
    expect(await resultOf(red)).toMatchObject({ verified: true, position: (await resultOf(blue)).position });
    const [, second, third] = readFileSync(join(home, 'starts'), 'utf8').split(' ').map(Number);
    expect(third - second).toBeGreaterThan(3000);
  });
});
