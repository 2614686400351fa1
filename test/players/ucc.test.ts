import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { strategoRuleset } from '../../src/games/stratego/game.js';
import { PRESETS } from '../../src/games/stratego/rules.js';
import { UCC_RULES } from '../../src/games/stratego/ucc.js';
import { createPlayer } from '../../src/players/create-player.js';
import { playGame } from '../../src/players/play-game.js';
import { strategoEngine } from '../../src/players/stratego/engine.js';
import { playAsBot } from '../../src/players/ucc/bot.js';
import { makeMove, parseFirstLine, parseReportedMove } from '../../src/players/ucc/protocol.js';
import { findFolders } from '../../src/store/folders.js';
import { VARIANTS } from '../games/shipped.js';
import { classic, level, named, scratchFolder, TOURNAMENT } from './positions.js';

const UCC = strategoRuleset(classic, UCC_RULES);
const ROWS = ['FB8sB979B8', 'BB99555583', '6724898974', 'B314676699'];
const SET_UP = `read greeting; printf '%s\\r\\n' ${ROWS.join(' ')}`;
const { folder } = scratchFolder();

function program(command, timeoutMs = 60_000) {
  const player = createPlayer(strategoEngine, `exec:${command}`, {
    thinkMs: 5,
    seed: 1,
    plugins: [],
    timeoutMs,
  });
  onTestFinished(() => player.close());
  return player;
}

const asRed = async (red, ruleset = UCC) =>
  (await playGame(ruleset, { red, blue: level('recruit') }, 60)).ending;

/** A process that has ended may linger as a zombie until its new parent reaps it. */
function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return !(existsSync('/proc/self') && /\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8')));
  } catch {
    return false;
  }
}

describe('the protocol', () => {
  it('has Red at the top, and reads an echo with stray spaces', () => {
    const { value } = parseReportedMove(classic, ' 0 3  DOWN 3\r DIES 9 B');
    expect(named(value)).toBe('j4-j7');
    expect(value.ranks).toEqual({ attacker: 8, defender: 10 });
  });

  it('reads back every move that it writes', () => {
    const line = fc.integer({ min: 0, max: 9 });
    fc.assert(
      fc.property(line, line, line, fc.boolean(), (lane, start, end, across) => {
        fc.pre(start !== end);
        const [from, to] = [start, end].map((place) => (across ? 10 * lane + place : 10 * place + lane));
        expect(parseReportedMove(classic, makeMove(classic, { from, to })).value).toMatchObject({ from, to });
      }),
      { seed: 1 },
    );
  });
});

describe('our bot', () => {
  async function answersTo(lines) {
    const answers = [];
    const input = (async function* () {
      yield* lines;
    })();
    await playAsBot(level('recruit'), classic, input, (answer) => answers.push(...answer));
    return answers;
  }
  const board = new Array(10).fill('..........');

  it('sets up, moves when its turn comes, and stops at QUIT wherever it comes', async () => {
    const answers = await answersTo(['BLUE some one 10 10', '0 3 DOWN OK', ...board, 'QUIT', 'START']);
    expect(answers.join('\n')).toMatch(/^([1-9sBF]{10}\n){4}\d 6 UP( \d)?$/);
    expect(await answersTo(['RED x 10 10', 'START', '..........', 'QUIT x'])).toHaveLength(4);
  });

  it.each([
    [['hello'], 'is no greeting'],
    [['RED x 8 8'], 'The board must be 10 10'],
    [['BLUE x 10 10', '0 0 DOWN OK'], 'which cannot be'],
  ])('names what is wrong with %j', async (lines, message) => {
    await expect(answersTo(lines)).rejects.toThrow(message);
  });

  it('plays whole games as an exec: player, in either colour', async () => {
    const bot = program(
      `"${process.execPath}" "${join(findFolders().shipped, 'bin/stratego.js')}" bot sergeant --seed 1`,
    );
    for (const players of [
      { red: bot, blue: level('recruit') },
      { red: level('recruit'), blue: bot },
    ]) {
      expect(['flag', 'no-moves']).toContain((await playGame(UCC, players, 5000)).ending.reason);
    }
  });
});

describe('an exec: player', () => {
  it('hears the greeting, START, its board, its own move, the reply and QUIT', async () => {
    const heard = join(folder, 'heard');
    const player = program(`printf '%s\\n' ${ROWS.join(' ')} '1 3 DOWN' SURRENDER; cat > "${heard}"`);
    expect((await asRed(player)).detail).toMatch(/ surrenders\.$/);
    await vi.waitFor(() => expect(readFileSync(heard, 'utf8').split('\n')).toHaveLength(25), 60_000);
    const lines = readFileSync(heard, 'utf8').split('\n');
    expect(lines.slice(0, 8)).toEqual([
      'RED serial-stratego 10 10',
      'START',
      ...ROWS,
      '..++..++..',
      '..++..++..',
    ]);
    expect(lines.slice(11, 14)).toEqual(['##########', '1 3 DOWN OK', expect.stringMatching(/^\d 6 UP/)]);
  });

  it.each([
    [
      'moves a Bomb',
      `${SET_UP}; echo 0 3 DOWN; cat >&2`,
      'tried the illegal move j4-j5. The Bomb cannot move.',
    ],
    ['leaves the board', `${SET_UP}; echo 0 3 LEFT; cat >&2`, '"0 3 LEFT" leaves the board.'],
    ['babbles', 'echo hello; cat >&2', 'gave a bad answer: "hello" is no row of 10 pieces.'],
    ['cheats in its army', `echo ${ROWS[0]}; ${SET_UP}; cat >&2`, 'made an illegal set-up.'],
    ['crashes', 'echo out of cheese >&2; exit 7', 'ended with exit code 7: out of cheese'],
    ['floods', 'yes', 'floods its output.'],
    ['floods its errors', 'yes >&2', 'floods its error output.'],
  ])('forfeits if it %s', async (_, command, detail) => {
    expect(await asRed(program(command))).toEqual({
      winner: 'blue',
      reason: 'concede',
      detail: expect.stringContaining(detail),
    });
  });

  it('forfeits if it hangs', async () => {
    expect((await asRed(program('sleep 100', 100))).detail).toBe(
      'exec:sleep 100 did not answer within 0.2 seconds.',
    );
  });

  it('leaves no process behind, however stubborn', async () => {
    const file = join(folder, 'pid');
    const player = program(`trap '' TERM HUP; sleep 100 & echo $! > "${file}"; ${SET_UP}; wait`);
    await player.setUp(UCC.preview('red', { pieces: [] }));
    const pid = Number(readFileSync(file, 'utf8'));
    expect(isRunning(pid)).toBe(true);
    player.close();
    await vi.waitFor(() => expect(isRunning(pid)).toBe(false), 60_000);
  });

  it('says what the protocol cannot express', async () => {
    const player = program('true');
    expect(player.checkRuleset(TOURNAMENT).ok).toBe(true);
    expect(player.checkRuleset(strategoRuleset(classic, PRESETS[1994])).reason).toContain(
      'Defender Occupies',
    );
    expect(player.checkRuleset(strategoRuleset(VARIANTS.barrage, UCC_RULES)).reason).toContain(
      'only the classic variant',
    );
    await expect(player.move(UCC.preview('red', { pieces: [] }))).rejects.toThrow('cannot join a game');
  });
});

it('gets through lines of a million digits or spaces', () => {
  const { classic } = VARIANTS;
  expect(parseFirstLine(classic, `RED bot ${'1'.repeat(1e6)}`).ok).toBe(false);
  expect(parseReportedMove(classic, `0 3 DOWN OK${' '.repeat(1e6)}x`).ok).toBe(true);
});
