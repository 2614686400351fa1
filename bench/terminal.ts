/** What a game costs on a VT100 at 2400 baud, in simulated time, so that every run gives the same counts. */
import { PassThrough } from 'node:stream';
import FakeTimers from '@sinonjs/fake-timers';
import { COLORS } from '../src/base/color.js';
import { pick, seededRandom } from '../src/base/random.js';
import { OK } from '../src/base/result.js';
import { makeSquare } from '../src/games/grid.js';
import { createLevel } from '../src/players/stratego/engine.js';
import { LineSeat } from '../src/seats/line-seat.js';
import { Choices } from '../src/store/choices.js';
import { Audio } from '../src/ui/audio/audio.js';
import { MessageBuffer } from '../src/ui/board/game-menus.js';
import { GameScreen } from '../src/ui/board/game-screen.js';
import { capabilitiesOfKind } from '../src/ui/paint/theme.js';
import { attachTui } from '../src/ui/tty.js';
import { Tui } from '../src/ui/tui.js';
import { CLASSIC, Contestant, hastySetup } from '../test/support/duel.js';
import { seeds, table } from './figures.js';

const BYTE_MS = 10_000 / 2400;
const GAMES = 10;
const CLOCK = { baseSeconds: 600, incrementSeconds: 5 };
const ARROWS = ['\x1b[A', '\x1b[B', '\x1b[C', '\x1b[D'];
/** A keyboard's auto-repeat. */
const REPEAT_MS = 33;

export const MEASURES = {
  board: { name: 'The first board', target: 1500 },
  step: { name: 'One step of the cursor', target: 24 },
  move: { name: 'A typed move and its reply, with echo', target: 300 },
  end: { name: 'The same, when it ends the game', target: 300 },
  idle: { name: 'Idle for a minute', target: 0 },
  tick: { name: 'A second with a clock', target: 15 },
  lag: { name: 'Milliseconds behind, after 20 quick arrows', target: 1000 },
};

export function benchTerminal(): string[] {
  const games = seeds(GAMES).map((seed) => measureGame(seed));
  const ansi = measureGame(2, { kind: 'ansi' });
  const rows = Object.entries(MEASURES).map(([key, { name, target }]) => {
    const counts = games.flatMap((game) => game[key]);
    const figures = [
      target,
      ...[0.5, 0.99, 1].map((share) => quantile(counts, share)),
      quantile(ansi[key], 0.5),
    ];
    return [name, ...figures.map((figure) => figure.toLocaleString('en'))];
  });
  return table([['Bytes', 'Target', 'Median', '99%', 'Worst', 'ANSI, median'], ...rows]);
}

export function quantile(counts: number[], share: number): number {
  return counts.toSorted((a, b) => a - b)[Math.ceil(share * counts.length) - 1];
}

/** Every sample of each measure, from a game without a clock and the start of one with. */
export function measureGame(seed: number, { kind = 'vt100', turns = Infinity } = {}) {
  const counts = { board: [], step: [], move: [], end: [], idle: [], tick: [], lag: [] };
  const random = seededRandom(seed);
  playGame(seed, kind, undefined, (terminal, firstBoard) => {
    const steps = (count: number) => seeds(count).map(() => terminal.type(pick(ARROWS, random)));
    counts.board.push(firstBoard);
    // An arrow that meets the edge of the board is no step.
    const walk = () => counts.step.push(...steps(4).filter(Boolean));
    walk();
    return (play, turn) => {
      walk();
      if (turn % 10 === 0) {
        counts.lag.push(terminal.lagAfter(seeds(20).map(() => pick(ARROWS, random))));
        counts.idle.push(terminal.wait(60_000));
      }
      const { bytes, ended } = play();
      counts[ended ? 'end' : 'move'].push(bytes);
      return turn >= turns;
    };
  });
  playGame(seed, kind, CLOCK, (terminal) => (play, turn) => {
    counts.tick.push(...seeds(15).map(() => terminal.wait(1000)));
    play();
    return turn >= Math.min(10, turns / 10);
  });
  return counts;
}

/** `watch` sees the set-up, and returns what to do at each turn. That ends the game early by returning true. */
function playGame(seed: number, kind: string, clock, watch): void {
  const time = FakeTimers.install({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  try {
    const [red, blue] = joinSeats(seed, clock);
    const [own, other] = seed % 2 ? [red, blue] : [blue, red];
    const terminal = openTerminal(time, kind, own, seed);
    const atTurn = watch(terminal, terminal.settle());
    const player = createLevel('recruit', seededRandom(seed));
    const reply = (): number => {
      if (other.state.mayMove) other.command({ type: 'move', move: player.move(other.state.view) });
      return terminal.settle();
    };
    const play = () => {
      const { from, to } = player.move(own.state.view);
      const typed = `${makeSquare(CLASSIC.grid, from)} ${makeSquare(CLASSIC.grid, to)}\r`;
      return { bytes: terminal.type(...typed) + reply(), ended: own.state.ending !== undefined };
    };
    terminal.type(...'/done\r');
    const { variant } = CLASSIC.preview(other.you, { pieces: [] });
    other.command({ type: 'ready', setup: hastySetup(variant, other.you, seed) });
    terminal.wait(5000);
    reply();
    for (let turn = 0; own.state.mayMove && !atTurn(play, turn); turn++);
  } finally {
    time.uninstall();
  }
}

function joinSeats(seed: number, clock): LineSeat[] {
  const ears = [];
  return COLORS.map((color, index) => {
    const line = {
      isOpen: () => true,
      pacing: () => ({ via: 'direct', baud: 115_200 }),
      write: (bytes) => setTimeout(() => ears[1 - index].data(bytes)),
      listen: (listener) => ears.push(listener),
    };
    const { match } = new Contestant(color, 2 * seed + index, { clock, pacing: line.pacing() });
    return new LineSeat(match, line, { append: () => OK });
  });
}

/** The real screen, on a line that counts its bytes and takes its time. */
function openTerminal(time, kind: string, seat: LineSeat, seed: number) {
  const [tui, choices, input] = [new Tui(), new Choices(), new PassThrough()];
  let sent = 0;
  let freeAt = 0;
  const write = (bytes: Uint8Array, done = () => {}) => {
    sent += bytes.length;
    freeAt = Math.max(freeAt, time.now) + bytes.length * BYTE_MS;
    setTimeout(done, Math.ceil(freeAt - time.now));
  };
  const capabilities = capabilitiesOfKind(kind);
  const size = { width: 80, height: 24 };
  attachTui(tui, { input, output: { write }, baud: 2400, size, capabilities, claim: () => () => {} });
  const context = {
    ...{ tui, choices, audio: new Audio(choices, () => tui.bell()), messageBuffer: new MessageBuffer() },
    ...{ random: seededRandom(seed), variantsOf: () => ({ variants: [CLASSIC], problems: [] }) },
  };
  const nextButton = { id: 'again', label: 'Play Again' };
  tui.show(new GameScreen(context, seat, { connection: {}, nextButton, exits: () => [], menus: () => [] }));

  const bytesOf = (act: () => void): number => {
    const before = sent;
    act();
    return sent - before;
  };
  const settle = () => {
    do time.tick(100);
    while (time.now < freeAt + 100);
  };
  const press = (key: string) => input.emit('data', Buffer.from(key));
  return {
    settle: () => bytesOf(settle),
    wait: (ms: number) => bytesOf(() => time.tick(ms)),
    /** Each key is answered in full before the next, so that no frame is saved by being overtaken. */
    type: (...keys: string[]) => keys.reduce((sum, key) => sum + bytesOf(() => settle(press(key))), 0),
    lagAfter(keys: string[]): number {
      for (const key of keys) {
        time.tick(REPEAT_MS);
        press(key);
      }
      const lastAt = time.now;
      settle();
      return Math.max(0, Math.round(freeAt - lastAt));
    },
  };
}
