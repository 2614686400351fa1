// The real program, with its screen read through a terminal emulator.

import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import xterm from '@xterm/headless';
import { onTestFinished } from 'vitest';
import { startProcess } from './cable.js';
import { BIN, inProcess, inPty, type Program, withoutTerminal } from './program.js';

export { BIN };

const PATIENCE_MS = 60_000;
/** Our patience is real, even where the program's time is simulated. */
const { setTimeout, clearTimeout } = globalThis;
const [FRAME_START, FRAME_END] = ['\x1b[?2026h', '\x1b[?2026l'];

export const KEYS = {
  ...{ up: '\x1b[A', down: '\x1b[B', right: '\x1b[C', left: '\x1b[D', home: '\x1b[H', end: '\x1b[F' },
  ...{ enter: '\r', tab: '\t', backspace: '\x7f', delete: '\x1b[3~', menu: '\x14', interrupt: '\x03' },
  ...{ f1: '\x1bOP', f2: '\x1bOQ', f3: '\x1bOR', f4: '\x1bOS', f5: '\x1b[15~', f6: '\x1b[17~' },
  ...{ f7: '\x1b[18~', f8: '\x1b[19~', f9: '\x1b[20~' },
  ...{ pageUp: '\x1b[5~', shiftPageUp: '\x1b[5;2~', escape: '\x1b' },
};

/** A folder that lasts as long as the test. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'stratego-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

let seedsGiven = 0;

/** Gives a seed to any command that plays and has none. Those of one test differ, and are the same in every run. */
function seeded(args: string[]) {
  const [first = '-'] = args;
  const plays = first.startsWith('-') || ['lobby', 'setup', 'fastplay'].includes(first);
  if (!plays || args.includes('--seed')) return args;
  onTestFinished(() => {
    seedsGiven = 0;
  });
  // A game on the practice line uses the next number too.
  return [...args, '--seed', `${1000 + 2 * seedsGiven++}`];
}

/** The program with no screen, in this process. */
export function run(args: string[], home = scratch(), env = {}) {
  return withoutTerminal(seeded(args), { cwd: home, env: { STRATEGO_HOME: home, ...env } });
}

/** For signals, crashes and locks. */
export function runProcess(args: string[], home = scratch(), env = {}) {
  const child = startProcess(process.execPath, [BIN, ...seeded(args)], {
    cwd: home,
    env: { STRATEGO_HOME: home, ...env },
  });
  onTestFinished(async () => void (await child.kill()));
  return child;
}

/** Makes the army that was used last the one grouped by rank, so that a test knows where each piece stands. */
function rememberGroupedArmy(home: string) {
  const path = join(home, 'setups/classic/_last.txt');
  mkdirSync(dirname(path), { recursive: true });
  if (!existsSync(path)) writeFileSync(path, '1233444555\n5666677778\n8888999999\n99S******F\n');
}

/** It runs in this process, unless `pty` or `shell` asks for a process of its own on a real pty. */
export class Screen {
  readonly home: string;
  readonly terminal: xterm.Terminal;
  readonly exited: Promise<{ exitCode: number; signal?: number }>;
  /** All that the program has written. */
  output = '';
  readonly #program: Program;
  /** The start of a frame whose end has not arrived. */
  #held = '';
  /** Read from the emulator once for each change. */
  #lines: string[] | undefined;
  readonly #watchers = new Set<() => void>();

  constructor(
    args: string[],
    {
      home = scratch(),
      columns = 80,
      rows = 24,
      env = {},
      bin = BIN,
      node = process.execPath,
      shell = false,
      pty = shell,
      newcomer = false,
      /** Joins the terminal to something other than a program of its own. */
      start = undefined,
    } = {},
  ) {
    if (!newcomer) rememberGroupedArmy(home);
    this.home = home;
    this.terminal = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true });
    // With no PATH there is no voice and no sound player, so a test makes no noise.
    const base = { STRATEGO_HOME: home, TERM: 'xterm-256color', LANG: 'C.UTF-8', PATH: home, DEBUG: '1' };
    const window = { cols: columns, rows, cwd: home, env: { ...base, ...env } };
    const words = bin === BIN ? seeded(args) : args;
    const command = [node, bin, ...words];
    const show = (text: string) => this.#show(text);
    this.#program = start
      ? start(show)
      : pty
        ? inPty(shell ? ['/bin/bash', '--norc', '-i'] : command, window, show)
        : inProcess(words, window, show);
    // As a job of the shell's, which first says its process id.
    if (shell) this.enter(`(echo pid $BASHPID; exec '${command.join("' '")}')`);
    this.exited = this.#program.exited.then(
      (end) => new Promise((resolve) => this.terminal.write('', () => resolve(end))),
    );
  }

  /** A pty may cut a frame in two. The emulator gets only whole ones, so no test can read half. */
  #show(text: string) {
    this.output += text;
    const all = this.#held + text;
    const start = all.lastIndexOf(FRAME_START);
    const cut = start > all.lastIndexOf(FRAME_END) ? start : all.length;
    this.#held = all.slice(cut);
    this.terminal.write(all.slice(0, cut), () => {
      this.#lines = undefined;
      for (const watcher of [...this.#watchers]) watcher();
    });
  }

  get lines() {
    const { buffer, rows } = this.terminal;
    this.#lines ??= Array.from(
      { length: rows },
      (_, y) => buffer.active.getLine(buffer.active.baseY + y)?.translateToString() ?? '',
    );
    return this.#lines;
  }

  get text() {
    return this.lines.join('\n');
  }

  /** The screen, then the side panel with its wrapped lines joined up. */
  get prose() {
    const panel = this.lines.flatMap((line) => /[│|]([^│|]*)[│|]\s*$/.exec(line)?.[1].trim() ?? []);
    return `${this.text}\n${panel.join(' ')}`;
  }

  shows(wanted: string | RegExp) {
    return typeof wanted === 'string' ? this.prose.includes(wanted) : wanted.test(this.prose);
  }

  /** Resolves when the screen shows the text, or the condition holds. */
  until(wanted: string | RegExp | (() => unknown)) {
    const failure = new Error();
    return new Promise<void>((resolve, reject) => {
      const timer = setTimeout(() => {
        failure.message = `The screen never showed ${wanted}:\n${this.text}`;
        reject(failure);
      }, PATIENCE_MS);
      const check = () => {
        try {
          if (!(typeof wanted === 'function' ? wanted() : this.shows(wanted))) return;
        } catch (error) {
          // It may have read a square of a board that is not drawn yet. A throw would stop the emulator.
          failure.cause = error;
          return;
        }
        clearTimeout(timer);
        this.#watchers.delete(check);
        resolve();
      };
      this.#watchers.add(check);
      check();
    });
  }

  /** At a shared keyboard a move is drawn just before the keys pass to the other player, so tests wait for this. */
  turn(color: string, move: number) {
    return this.until(new RegExp(`${color} +move ${move} +YOUR TURN`));
  }

  type(...texts: string[]) {
    this.#program.write(texts.join(''));
  }

  enter(line: string) {
    this.type(line, KEYS.enter);
  }

  /** Where some text is, once it is there. */
  async find(text: string) {
    let lines: string[] = [];
    await this.until(() => {
      lines = this.lines;
      return lines.some((line) => line.includes(text));
    });
    const y = lines.findIndex((line) => line.includes(text));
    return { x: lines[y].indexOf(text), y };
  }

  /** The middle of a square, found by the labels round the board. */
  square(name: string) {
    const x = this.lines.flatMap((line) =>
      /^(?:[\s]+[a-z]){7}/.test(line) ? [line.search(new RegExp(`(?<= )${name[0]}(?= )`))] : [],
    )[0];
    const y = this.lines.findIndex((line) => new RegExp(`^\\s*${name.slice(1)} `).test(line));
    return { x, y };
  }

  /** What a square shows, without its edges. */
  face(name: string) {
    const { x, y } = this.square(name);
    return this.lines[y].slice(x - 1, x + 2).trim();
  }

  drag(from, to, button = 0) {
    const report = ({ x, y }, end) => `\x1b[<${button};${x + 1};${y + 1}${end}`;
    this.type(report(from, 'M'), report(to, 'm'));
  }

  click(point, button = 0) {
    this.drag(point, point, button);
  }

  /** Clicks each text in turn: a menu, then its item. */
  async pick(...texts: string[]) {
    for (const text of texts) this.click(await this.find(text));
  }

  resize(columns: number, rows: number) {
    this.terminal.resize(columns, rows);
    this.#lines = undefined;
    this.#program.resize(columns, rows);
  }

  /** Closes the window, as a dropped ssh connection does. */
  hangUp() {
    this.#program.hangUp();
    return this.exited;
  }

  async kill(signal = 'SIGKILL') {
    await this.#program.kill(signal);
    return this.exited;
  }
}

/** A home in which every save fails, as on a full disk. Permissions would not stop root. */
export function unwritableHome(): string {
  const file = join(scratch(), 'file');
  writeFileSync(file, '');
  return join(file, 'home');
}
