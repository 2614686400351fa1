/** Drives the real 1994 binary, on the emulator in ../shared, as its player would. */
import { execFileSync, spawn } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { pick, type Random } from '../../../src/base/random.js';
import { parseBody1994 } from '../../../src/link/codec/frame-1994.js';

const EMULATOR = fileURLToPath(new URL('../../../../shared/amiga/emulator/amiga.py', import.meta.url));
const ARCHIVE = process.env.STRATEGO_LHA;

export const HAVE_ORIGINAL = Boolean(ARCHIVE) && existsSync(EMULATOR);

/** Menu and item. */
const MENU = {
  red: '1 1',
  blue: '1 2',
  done: '1 1',
  'load 2': '1 4',
  'save 2': '1 10',
  ping: '2 3',
  concede: '3 2',
  'scout-strike': '3 3',
  'defender-occupies': '3 4',
  'sanity-check': '3 5',
  reveal: '3 6',
  'restart red': '3 7',
  'restart blue': '3 8',
};
const YOUR_TURN = 'It is your turn.';
const ENDINGS = ['You WIN!!!', 'You lose.'];
const STATUSES = [YOUR_TURN, 'Waiting...', 'Setup board.', ...ENDINGS];
const DIRECTIONS = [
  [0, -1],
  [1, 0],
  [-1, 0],
  [0, 1],
];

export class Original {
  /** The lines of its text window. */
  readonly shown: string[] = [];
  /** The messages that it has sent, resends included. */
  readonly sent: string[] = [];
  readonly folder: string;
  private readonly top = mkdtempSync(join(tmpdir(), 'stratego-amiga-'));
  private readonly child;
  private readonly waiting: (() => void)[] = [];
  private rows: string[] = [];

  constructor(device: string) {
    execFileSync('lhasa', ['xq', resolve(ARCHIVE)], { cwd: this.top });
    this.folder = join(this.top, 'stratego');
    const prefs = join(this.folder, 'Stratego.prefs');
    const soundsOff = readFileSync(prefs, 'latin1').split('\n').with(8, '2');
    writeFileSync(prefs, soundsOff.join('\n'), 'latin1');
    // Debian's python3-unicorn is installed for the system's Python alone.
    this.child = spawn('/usr/bin/python3', [EMULATOR, this.folder, device], {
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    createInterface(this.child.stdout).on('line', (line) => {
      const { info, board, done, tx } = JSON.parse(line);
      if (info) this.shown.push(info);
      if (tx) this.sent.push(textOf(tx));
      if (board) this.rows = board;
      if (done) this.waiting.shift()?.();
    });
  }

  get status(): string | undefined {
    return this.shown.findLast((line) => STATUSES.includes(line));
  }

  get over(): boolean {
    return ENDINGS.includes(this.status);
  }

  async choose(...items: (keyof typeof MENU)[]): Promise<void> {
    for (const item of items) await this.do(`menu ${MENU[item]}`);
  }

  type(text: string): Promise<void> {
    return this.do(`type ${text}`);
  }

  /** By row and column: `o` and a rank, `x` and what is shown of an enemy, `..` or `~~`. */
  async board(): Promise<string[][]> {
    await this.do('board');
    return this.rows.map((row) => row.match(/(..) ?/g).map((cell) => cell.slice(0, 2)));
  }

  /** Clicks strikes away until it is its turn or the game is over. */
  async awaitTurn(): Promise<void> {
    while (this.status !== YOUR_TURN && !this.over) await this.dismiss();
  }

  /** Makes one move that presses forward, or concedes if it has none. */
  async move(random: Random, scoutStrike = false): Promise<void> {
    await this.awaitTurn();
    if (this.over) return;
    const move = pick(weightedMoves(await this.board(), scoutStrike), random);
    const turns = this.turns;
    const before = this.sent.length;
    const made = () =>
      this.sent.slice(before).some((text) => text.startsWith(move.join('').replaceAll(' ', ''), 1));
    if (!move) await this.choose('concede');
    // It misses a click while it waits for the end of a cut packet. A click on the target alone does no harm.
    while (move && !made()) {
      for (const square of [move[0], move[1], move[1], move[1]]) {
        if (!made()) await this.do(`click ${square}`);
      }
    }
    while (this.status === YOUR_TURN && this.turns === turns) await this.dismiss();
  }

  close(): void {
    this.child.kill();
    rmSync(this.top, { recursive: true });
  }

  private get turns(): number {
    return this.shown.filter((line) => line === YOUR_TURN).length;
  }

  /** A click on a lake does nothing else. */
  private async dismiss(): Promise<void> {
    await this.do('click 2 4');
    await delay(5);
  }

  private do(command: string): Promise<void> {
    this.child.stdin.write(`${command}\n`, 'latin1');
    return new Promise((done) => this.waiting.push(done));
  }
}

function textOf(frame: string): string {
  return Buffer.from(parseBody1994(frame.slice(1, -2), frame[0] === '$' ? 'red' : 'blue')).toString('latin1');
}

/** Each legal move, as many times as it should be likely. */
function weightedMoves(board: string[][], scoutStrike: boolean): string[][] {
  const moves = [];
  for (const [y, row] of board.entries()) {
    for (const [x, [side, rank]] of row.entries()) {
      if (side !== 'o' || '*F'.includes(rank)) continue;
      for (const [dx, dy] of DIRECTIONS) {
        for (let far = 1; far === 1 || rank === '9'; far++) {
          const [u, v] = [x + dx * far, y + dy * far];
          const target = board[v]?.[u];
          const strike = target?.[0] === 'x' && (far === 1 || scoutStrike);
          const weight = strike ? 60 : [12, 4, 1][dy + 1];
          if (strike || target === '..') moves.push(...Array(weight).fill([`${x} ${y}`, `${u} ${v}`]));
          if (target !== '..') break;
        }
      }
    }
  }
  return moves;
}
