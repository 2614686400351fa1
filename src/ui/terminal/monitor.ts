import { StringDecoder } from 'node:string_decoder';
import { COLOR_NAMES, opposite } from '../../base/color.js';
import { trailingFrame } from '../../link/codec/frame.js';
import type { Caller, PeerDetector } from '../../link/peer-detector.js';
import type { Choices } from '../../store/choices.js';
import type { LineControls } from '../line-controls.js';
import { Emulator, type EmulatorListener } from './emulator.js';
import { GarbleMeter } from './garble.js';
import { LineDiscipline } from './line-discipline.js';

/** A waiting opponent greets more often than this, unless it has been left waiting for minutes. */
const CALLER_MEMORY_MS = 60_000;
const LINE_CHARS = 80;

export function describeCaller({ color, resuming }: Caller): string {
  const name = COLOR_NAMES[color];
  return resuming
    ? `${name} is waiting: resume your game`
    : `${name} is waiting: join as ${COLOR_NAMES[opposite(color)]}`;
}

/** Everything that crosses the line, as a terminal shows it, whether or not anyone is looking. */
export class Monitor {
  readonly emulator: Emulator;
  /** Set while no game is on the line, to notice an opponent who has started one. */
  private detector: PeerDetector | undefined;
  private lastCall: { readonly caller: Caller; readonly at: number } | undefined;
  private readonly discipline: LineDiscipline;
  private readonly meter = new GarbleMeter();
  private readonly utf8 = new StringDecoder('utf8');
  /** The end of the line that is arriving. */
  private line = '';

  constructor(
    private readonly connection: LineControls,
    choices: Choices,
    private readonly listener: EmulatorListener,
  ) {
    this.emulator = new Emulator(listener);
    const knownToEcho = connection.kind === 'exec' || connection.kind === 'practice';
    this.discipline = new LineDiscipline(choices, knownToEcho);
    let before = connection.modem.state;
    connection.listen({
      data: (bytes) => this.receive(bytes),
      change: () => {
        const { state } = connection.modem;
        // The modem echoed. Whoever has answered may not.
        if (state === 'online' && (before === 'dialling' || before === 'answering'))
          this.discipline.farEchoes = knownToEcho;
        before = state;
        listener.changed();
      },
    });
  }

  get garbled(): boolean {
    return this.meter.garbled;
  }

  get caller(): Caller | undefined {
    const { caller, at = 0 } = this.lastCall ?? {};
    return performance.now() - at < CALLER_MEMORY_MS ? caller : undefined;
  }

  watchWith(detector: PeerDetector | undefined): void {
    this.detector = detector;
    this.lastCall = undefined;
  }

  type(text: string): void {
    this.emulator.scroll(Infinity);
    this.emulator.write(this.discipline.typed(text, performance.now()));
    this.connection.write(Buffer.from(text));
  }

  /** Line by line, so that a packet is known for one before its CR moves the cursor away. */
  private receive(bytes: Uint8Array): void {
    for (let start = 0; start < bytes.length; ) {
      const end = bytes.indexOf(0x0d, start) + 1 || bytes.length;
      this.receiveLine(bytes.subarray(start, end));
      start = end;
    }
  }

  private receiveLine(bytes: Uint8Array): void {
    const now = performance.now();
    const text = this.utf8.write(bytes);
    this.meter.hear(text);
    const caller = this.detector?.hear(bytes);
    if (caller) this.lastCall = { caller, at: now };

    const line = (this.line + text).slice(-LINE_CHARS);
    this.line = text.endsWith('\r') ? '' : line;
    const packet = this.detector && !this.discipline.farEchoes && trailingFrame(line);
    if (packet) {
      // On a bare cable, a waiting opponent would fill the screen with what looks like noise: rub it out.
      const shown = packet.length - text.length;
      this.emulator.write(shown > 0 ? `\x1b[${shown}D\x1b[K` : text.slice(0, -packet.length));
    } else {
      this.emulator.write(this.discipline.received(text, now));
    }
    this.listener.changed();
  }
}
