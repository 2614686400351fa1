import { StringDecoder } from 'node:string_decoder';
import { trailingFrame } from '../../link/codec/frame.js';
import type { Caller, PeerDetector } from '../../link/peer-detector.js';
import type { Choices } from '../../store/choices.js';
import type { LineControls } from '../line-controls.js';
import { Emulator, type EmulatorListener } from './emulator.js';
import { LineDiscipline } from './line-discipline.js';

/** A waiting opponent greets more often than this, unless it has been left waiting for minutes. */
const GREETING_EXPIRY_MS = 60_000;
const LINE_CHARS = 80;

/** Controls that no host sends, and bytes that are not UTF-8. A wrong baud rate makes mostly these. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: it exists to count them.
const GARBAGE = /[\x00-\x06\x10\x12\x14-\x1a\x1c-\x1f\x80-\x9f\ufffd]/g;
/** This share of garbage in the latest characters tells a wrong baud rate from occasional noise. */
const GARBAGE_SHARE = 1 / 4;
const SAMPLE_CHARS = 64;

/** Feeds the emulator with all that is sent and received, even while the terminal is not on the screen. */
export class Monitor {
  readonly emulator: Emulator;
  /** Set while no game is on the line, to notice an opponent who has started one. */
  private detector: PeerDetector | undefined;
  private lastGreeting: { readonly caller: Caller; readonly at: number } | undefined;
  private readonly discipline: LineDiscipline;
  private sample = '';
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
        // The modem echoed our commands, but the far end of the call may not echo.
        if (state === 'online' && (before === 'dialling' || before === 'answering'))
          this.discipline.farEchoes = knownToEcho;
        before = state;
        listener.changed();
      },
    });
  }

  get baudLooksWrong(): boolean {
    return (this.sample.match(GARBAGE)?.length ?? 0) >= GARBAGE_SHARE * SAMPLE_CHARS;
  }

  /** An opponent who has started a game and is waiting for us. */
  get waitingPeer(): Caller | undefined {
    const { caller, at = 0 } = this.lastGreeting ?? {};
    return performance.now() - at < GREETING_EXPIRY_MS ? caller : undefined;
  }

  setPeerDetector(detector: PeerDetector | undefined): void {
    this.detector = detector;
    this.lastGreeting = undefined;
  }

  type(text: string): void {
    this.emulator.scroll(Infinity);
    this.emulator.write(this.discipline.typed(text, performance.now()));
    this.connection.write(Buffer.from(text));
  }

  /** Splits at each CR, so that a packet is recognised before its CR moves the cursor. */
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
    this.sample = (this.sample + text).slice(-SAMPLE_CHARS);
    const caller = this.detector?.hear(bytes);
    if (caller) this.lastGreeting = { caller, at: now };

    const line = (this.line + text).slice(-LINE_CHARS);
    this.line = text.endsWith('\r') ? '' : line;
    const packet = this.detector && !this.discipline.farEchoes && trailingFrame(line);
    if (packet) {
      // On a bare cable, a waiting opponent's packets would fill the screen, so erase them.
      const shown = packet.length - text.length;
      this.emulator.write(shown > 0 ? `\x1b[${shown}D\x1b[K` : text.slice(0, -packet.length));
    } else {
      this.emulator.write(this.discipline.received(text, now));
    }
    this.listener.changed();
  }
}
