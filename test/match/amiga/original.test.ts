import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { COLORS, opposite } from '../../../src/base/color.js';
import { orFail } from '../../../src/base/failure.js';
import { seededRandom } from '../../../src/base/random.js';
import { makeAmigaSetup, parseAmigaSetup } from '../../../src/games/stratego/amiga-setup.js';
import { savedBoard } from '../../../src/games/stratego/setup.js';
import { Cable, Jack, startProcess } from '../../support/cable.js';
import { CLASSIC, Contestant } from '../../support/duel.js';
import { HAVE_ORIGINAL, Original } from './original.js';

const TIMEOUT_MS = 600_000;
const until = (condition: () => unknown) => vi.waitUntil(condition, { timeout: 60_000, interval: 10 });

function startOriginal(device: string): Original {
  const amiga = new Original(device);
  onTestFinished(() => amiga.close());
  return amiga;
}

/** One bit flipped anywhere in that share of packets, markers included. */
function damaging(share: number, seed: number) {
  const random = seededRandom(seed);
  const spoil = (packet: string) => {
    const bytes = Buffer.from(packet, 'latin1');
    if (random() < share) bytes[Math.floor(random() * bytes.length)] ^= 1 << Math.floor(random() * 7);
    return bytes;
  };
  return (bytes: Buffer) =>
    Buffer.concat(
      bytes
        .toString('latin1')
        .split(/(?<=\r)/)
        .map(spoil),
    );
}

/** Our seat in this process, on the real clock, facing the binary. */
function meet() {
  const jack = new Jack();
  const amiga = startOriginal(jack.path);
  let seat: Contestant | undefined;
  const emit = (effects) => {
    for (const effect of effects) if (effect.type === 'send') jack.write(effect.bytes);
  };
  jack.onData = (bytes) => emit(seat?.receive(bytes, performance.now()) ?? []);
  const timer = setInterval(
    () => seat?.deadline <= performance.now() && emit(seat.tick(performance.now())),
    5,
  );
  onTestFinished(() => {
    clearInterval(timer);
    jack.close();
  });
  const sit = (color, options = {}, does = {}) => {
    seat = new Contestant(color, 7, options);
    Object.assign(seat.does, does);
    return seat;
  };
  return { amiga, sit, command: (command) => emit(seat.command(command, performance.now())) };
}

function expectNoComplaint(amiga: Original): void {
  expect(amiga.shown.filter((line) => /FATAL|Sync Error/.test(line))).toEqual([]);
}

describe.skipIf(!HAVE_ORIGINAL)('the 1994 binary (skipped without STRATEGO_LHA and ../shared)', () => {
  const games = COLORS.flatMap((color) =>
    [0, 0.05].flatMap((damage) =>
      [false, true].flatMap((scout) => [false, true].map((occupies) => ({ color, damage, scout, occupies }))),
    ),
  ).map((game, seed) => ({ ...game, seed, first: game.scout === game.occupies ? 'we' : 'it' }));

  it.each(games)(
    'finishes a game: we are $color, $first first, damage $damage, Scout Strike $scout, Defender Occupies $occupies',
    async ({ color, damage, scout, occupies, seed, first }) => {
      const home = mkdtempSync(join(tmpdir(), 'stratego-home-'));
      const cable = new Cable({ filter: damaging(damage, seed) });
      const amiga = startOriginal(cable.b);
      const setUp = async () => {
        await amiga.choose(opposite(color));
        if (color === 'blue' && scout) await amiga.choose('scout-strike');
        if (color === 'blue' && !occupies) await amiga.choose('defender-occupies');
        await amiga.choose('done');
      };
      if (first === 'it') await setUp();
      const rules = Object.entries({ 'scout-strike': scout, 'defender-occupies': occupies })
        .filter(() => color === 'red')
        .flatMap(([name, on]) => ['--rule', `${name}=${on ? 'on' : 'off'}`]);
      const seatArgs = ['--headless', '--player', 'recruit', '--seed', `${seed}`, '--color', color];
      const args = ['bin/stratego.js', ...seatArgs, '--port', cable.a, ...rules];
      const ours = startProcess(process.execPath, args, { env: { STRATEGO_HOME: home } });
      onTestFinished(async () => {
        await ours.kill();
        cable.close();
        rmSync(home, { recursive: true });
      });
      if (first === 'we') {
        const greeted = new Promise((heard) => {
          const { filter } = cable;
          cable.filter = (bytes, from) => filter(bytes, heard(from));
        });
        await Promise.race([greeted, ours.exited]);
        await setUp();
      }
      const random = seededRandom(seed);
      const play = async () => {
        while (!amiga.over) await amiga.move(random, scout);
        await amiga.choose('reveal');
      };
      await Promise.race([play(), ours.exited]);

      const { code, stdout, stderr } = await ours.exited;
      expect(code, stderr).toBe(0);
      expect(amiga.over, stderr).toBe(true);
      const result = JSON.parse(stdout);
      expect(result).toMatchObject({
        winner: amiga.status === 'You lose.' ? color : opposite(color),
        standing: 'unproved',
      });
      expect(result.reason).not.toBe('cheat');
      const record = readFileSync(result.record, 'utf8');
      expect(record).toContain(
        `scout-strike=${scout ? 'on' : 'off'} defender-occupies=${occupies ? 'on' : 'off'}`,
      );
      const lastMove = Number(amiga.shown.findLast((line) => line.startsWith('Move #')).slice(6));
      expect(result.plies).toBe(result.reason === 'flag' ? lastMove : lastMove - 1);
      if (damage === 0) expectNoComplaint(amiga);
      else expect(amiga.shown).not.toContain('Error #2');
    },
    TIMEOUT_MS,
  );

  it('chats, pings, checks, concedes, reveals and restarts', async () => {
    const { amiga, sit, command } = meet();
    await amiga.choose('blue', 'done');
    const seat = sit('red');
    await amiga.awaitTurn();

    await amiga.type('Grüße, and mind the lakes over there!');
    command({ type: 'chat', text: 'Ça va? “Łódź” is far from here ☺' });
    await until(() => seat.told('chat').length > 0 && amiga.shown.includes('here ?'));
    expect(seat.told('chat')).toEqual(['Grüße, and mind the lakes over there!']);
    expect(amiga.shown.slice(-3)).toEqual(['Ça va? "?ódz"', 'is far from', 'here ?']);

    await amiga.choose('ping', 'sanity-check');
    command({ type: 'ping' });
    await until(() => amiga.shown.includes('Pong!') && seat.told('info').some((text) => /^Pong/.test(text)));
    await until(() => amiga.shown.includes('Sanity checked.'));

    seat.does.move = false;
    await amiga.move(seededRandom(1));
    await until(() => seat.state.mayMove);
    command({ type: 'sanity-check' });
    await until(() => seat.told('info').some((text) => text.includes('the boards agree')));

    command({ type: 'concede' });
    await until(() => amiga.shown.includes('Getting board.') && seat.state.settled);
    expect(amiga.status).toBe('You WIN!!!');
    expect((await amiga.board()).flat().filter((cell) => cell === 'x*')).toHaveLength(6);
    await amiga.choose('reveal');
    await until(() => seat.state.revealed.blue);
    expect(seat.state).toMatchObject({ standing: 'unproved', ending: { winner: 'blue', reason: 'concede' } });
    expect(seat.told('warning')).toEqual([]);

    const again = sit('red');
    await until(() => again.told('warning').some((text) => text.includes('earlier game')));
    await amiga.choose('restart blue', 'done');
    await amiga.awaitTurn();
    await amiga.choose('concede');
    await until(() => again.state.ending);
    expect(again.state.ending).toEqual({ winner: 'red', reason: 'concede' });
    expect(amiga.shown).not.toContain('FATAL:');
  });

  it.each(COLORS)('goes on from a board that it saved, and from our record, with us as %s', async (color) => {
    const { amiga, sit, command } = meet();
    const random = seededRandom(3);
    const play = async (moves: number) => {
      for (let count = 0; count < moves; count++) await amiga.move(random);
      await amiga.awaitTurn();
    };
    await amiga.choose(opposite(color), 'done');
    const first = sit(color);
    await play(15);
    await amiga.choose('save 2', 'concede');
    await until(() => first.state.ending);
    const file = readFileSync(join(amiga.folder, 'setup2.data'), 'latin1');
    const theirs = orFail(parseAmigaSetup(CLASSIC.variant, opposite(color), file), 'their save');
    const ourFile = orFail(makeAmigaSetup(CLASSIC.variant, color, savedBoard(first.state.view)), 'our save');
    const setup = orFail(parseAmigaSetup(CLASSIC.variant, color, ourFile), 'our save');
    expect(theirs.pieces.map(({ square }) => square).sort()).toEqual([...setup.saved.enemy].sort());
    await until(() => first.state.settled);

    await amiga.choose(`restart ${opposite(color)}`, 'load 2');
    const second = sit(color, {}, { ready: false });
    command({ type: 'ready', setup });
    await until(() => second.state.link.contact === 'linked');
    await amiga.choose('done');
    await play(5);

    second.effectsLeft = 0;
    const before = amiga.sent.length;
    const unheard = amiga.move(random);
    await until(() => amiga.sent.slice(before).some((text) => /^[MA]/.test(text)));
    const third = sit(color, { lines: second.lines });
    await unheard;
    await play(5);
    await amiga.choose('concede', 'reveal');
    await until(() => third.state.revealed[opposite(color)]);
    expect(third.state.ending).toEqual({ winner: color, reason: 'concede' });
    expect(third.state.view.plies).toBe(22);
    expect([...second.told('warning'), ...third.told('warning')]).toEqual([]);
    expectNoComplaint(amiga);
  });
});
