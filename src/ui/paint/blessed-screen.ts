/** blessed's screens, made so that none disturbs another or the process. */
import { PassThrough } from 'node:stream';
import type blessed from 'blessed';
import { loadNow } from '../../base/load.js';
import type { Size } from './geometry.js';
import { type Capabilities, isLinuxConsole } from './theme.js';

type Cell = [attribute: number, glyph: string];

/** With the parts that blessed's published types leave out. */
export type BlessedScreen = blessed.Widgets.Screen & {
  readonly lines: (Cell[] & { dirty: boolean })[];
  /** What it believes to be on the screen. */
  readonly olines: Cell[][];
  readonly tput: { brokenACS: boolean };
  readonly program: { readonly put: { keypad_local(): void } };
  enter(): void;
  leave(): void;
};

type Capability = (this: unknown, parameters: unknown[]) => string;

/** By name, each capability as a function that gives its escape sequence. */
type Terminfo = Record<string, (...parameters: unknown[]) => string>;

/** blessed's writer of escape sequences. */
interface Program {
  readonly options: { readonly terminal: string; readonly forceUnicode: boolean };
  setupTput(this: Program): void;
  _write(text: string | undefined): void;
}

/** blessed's terminfo reader. */
interface Tput {
  new (options: object): Terminfo;
  /** Where it looks for entries before falling back on its own. */
  ipaths: string[];
  readonly prototype: { _compile(info: unknown, name: string, source: unknown): Capability };
}

let library: { readonly Screen: typeof blessed.screen; readonly Tput: Tput } | undefined;

export function makeScreen(
  { name, unicode }: Capabilities,
  size: Size,
  write: (text: string) => void,
): BlessedScreen {
  library ??= loadBlessed();
  const { Screen, Tput } = library;
  const { ipaths } = Tput;
  const xterm = !isLinuxConsole(name);
  // blessed misreads many modern entries; its own copy of xterm's suits them all.
  if (xterm) Tput.ipaths = [];
  try {
    const screen = Screen({
      // Its input parser loses events, so it gets an empty stream: see input/decoder.ts.
      input: new PassThrough(),
      // It marks and listens to its output, so that too is a stream of its own.
      output: Object.assign(new PassThrough(), {
        write,
        isTTY: true,
        columns: size.width,
        rows: size.height,
      }),
      // Never the name itself, which blessed would use in a path, and which a guest can choose.
      terminal: xterm ? 'xterm-256color' : 'linux',
      forceUnicode: unicode,
    }) as BlessedScreen;
    screen.tput.brokenACS = true;
    return screen;
  } finally {
    Tput.ipaths = ipaths;
  }
}

function loadBlessed(): NonNullable<typeof library> {
  const Screen = loadNow<typeof blessed.screen>('blessed/lib/widgets/screen.js');
  const Program = loadNow<{ prototype: Program }>('blessed/lib/program.js');
  const Tput = loadNow<Tput>('blessed/lib/tput.js');
  // `bind` keeps each instance in a global list, and takes over the process's signals, errors and exit.
  for (const part of [Screen, Program]) Object.assign(part, { bind: () => {} });
  // Under tmux it would run `tmux -V` and wait, for each guest. Nothing that we send depends on the answer.
  Object.defineProperty(Program.prototype, 'tmux', { get: () => false, set: () => {} });

  // A terminal's capabilities take 400 KB, so its screens share one copy, which none of them changes.
  const shared = new Map<string, Terminfo>();
  Program.prototype.setupTput = function () {
    const { terminal, forceUnicode } = this.options;
    const key = `${terminal} ${forceUnicode}`;
    // Compiling the extended capabilities takes time, and none of them is used.
    const tput = shared.get(key) ?? new Tput({ terminal, forceUnicode, extended: false });
    shared.set(key, tput);
    const send =
      (name: string) =>
      (...parameters: unknown[]) =>
        this._write(tput[name]?.(...parameters));
    Object.assign(this, { tput, put: new Proxy({}, { get: (_, name: string) => send(name) }) });
  };

  // blessed compiles every capability at start-up, which is slow. Compile each on first use instead.
  const compile = Tput.prototype._compile;
  Tput.prototype._compile = function (info, name, source) {
    if (typeof source !== 'string' || source === '') return compile.call(this, info, name, source);
    let compiled: Capability | undefined;
    return (parameters) => {
      compiled ??= compile.call(this, info, name, source);
      return compiled.call(this, parameters);
    };
  };
  return { Screen, Tput };
}
