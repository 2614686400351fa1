import type { Readable, Writable } from 'node:stream';
import { FullScreen } from './full-screen.js';
import { InputDecoder } from './input/decoder.js';
import type { Input } from './input/event.js';
import { Display } from './paint/display.js';
import type { Size } from './paint/geometry.js';
import type { Capabilities } from './paint/theme.js';
import { Teletype } from './text/teletype.js';
import type { Tui } from './tui.js';

/** A key may cost a whole frame. After this much work on a remote user's keys, the process serves the others. */
const TURN_MS = 10;

/** A user's terminal. The process's own is one, and any number of others can be in use beside it. */
export interface Tty {
  /** What is typed, byte for byte and with no echo. */
  readonly input: Readable;
  /** A write's callback comes once the line has carried it. */
  readonly output: Writable;
  /** The speed of a line that is known to have one. */
  readonly baud?: number | undefined;
  readonly size: Size;
  readonly capabilities: Capabilities;
  /** Its user sits at this machine, and hears its speakers. Any other gets the bell. */
  readonly local: boolean;
  /** Takes the terminal for the screens. Returns a function that gives it back. */
  claim(listener: TtyListener): () => void;
}

export interface TtyListener {
  resize(): void;
  /** Another program needs the terminal, as the shell does for a stopped job. */
  suspend(): void;
  resume(): void;
}

/** Runs a Tui on this terminal. Returns a function that restores it, after which nothing is read or drawn. */
export function attachTui(tui: Tui, tty: Tty): () => void {
  const display = tty.capabilities.kind === 'text' ? new Teletype(tui, tty.output) : new Display(tty);
  const front = display instanceof Teletype ? display : new FullScreen(tui, display);
  const resume = (): void => {
    display.enter();
    tui.attach(front);
  };
  // A teletype's width is fixed, and its paper would fill with copies.
  const resize = (): void => {
    if (!front.isTeletype) tui.refresh();
  };
  // Claiming comes first, because until raw mode the Windows console swallows the request for mouse reports.
  const release = tty.claim({ resize, suspend: () => display.leave(), resume });
  const stopReading = readInput(tty, tui);
  resume();

  return () => {
    stopReading();
    display.leave();
    tui.attach();
    release();
  };
}

function readInput({ input, capabilities, local, baud }: Tty, tui: Tui): () => void {
  const decoder = new InputDecoder({ kind: capabilities.kind, local, baud });
  let timer: NodeJS.Timeout | undefined;
  let stopped = false;
  let spentMs = 0;

  const handle = (inputs: readonly Input[]): void => {
    for (const [index, each] of inputs.entries()) {
      if (!local && spentMs > TURN_MS) {
        spentMs = 0;
        input.pause();
        timer = setTimeout(handle, 0, inputs.slice(index));
        return;
      }
      const start = performance.now();
      tui.handle(each);
      spentMs += performance.now() - start;
      if (stopped) return;
    }
    const { timeoutMs } = decoder;
    if (timeoutMs !== undefined) timer = setTimeout(() => handle(decoder.flush()), timeoutMs);
    if (!local) input.resume();
  };
  const read = (bytes: Buffer): void => {
    clearTimeout(timer);
    handle(decoder.push(bytes));
  };
  input.on('data', read);
  return () => {
    stopped = true;
    clearTimeout(timer);
    input.off('data', read);
  };
}
