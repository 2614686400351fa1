import { malformed, ok, type Result } from '../base/result.js';
import { quoted } from '../base/text.js';
import type { Line } from './line.js';
import type { ModemResult } from './modem-reader.js';

/** A little over the usual: 1 s for the guard (S12), up to 60 s for a call (S7), and 6 s between rings. */
export const MODEM_TIMING = {
  /** The silence that must surround the escape. */
  guardMs: 1200,
  /** How long a modem may be deaf after a call or a reset. */
  recoveryMs: 300,
  /** How long a modem may take over a simple command. */
  replyMs: 2000,
  /** How long the far end of a call may take to say something. */
  greetingMs: 1500,
  /** How long two modems may take from finding the carrier to agreeing on a protocol. */
  protocolMs: 6000,
  /** How long a call may take to connect. */
  callMs: 75_000,
  /** How long after a RING the phone counts as ringing. */
  ringMs: 8000,
};

export type ModemTiming = Readonly<typeof MODEM_TIMING>;

export interface ModemCommands {
  readonly escape: string;
  readonly hangup: string;
  /** Sent before dialling or answering. */
  readonly init?: string | undefined;
}

/** Digits, pauses and the like, or the host and port that a Wi-Fi modem takes for a number. */
const PHONE_NUMBER = /^[TP]?[\d*#,W@!()+. -]+$/i;
const HOST = /^[a-z\d][\w.-]*(?:\.[a-z]+|:\d+)$/i;
const MAX_NUMBER_CHARS = 60;

/** The command that dials `text`. Nothing passes that could end it and start another. */
export function dialCommand(text: string): Result<string> {
  // A number copied from print has any kind of dash or space, or a slash after its area code.
  const number = text
    .trim()
    .replace(/[\p{Pd}−/]/gu, '-')
    .replace(/\p{Zs}/gu, ' ');
  if (number.length <= MAX_NUMBER_CHARS) {
    if (PHONE_NUMBER.test(number) && /\d/.test(number)) {
      return ok(`ATD${/^[TP]/i.test(number) ? '' : 'T'}${number.toUpperCase()}`);
    }
    // Without the space, a Wi-Fi modem takes the first letter of a host for a dial modifier.
    if (HOST.test(number)) return ok(`ATDT ${number}`);
  }
  return malformed(
    `Cannot dial ${quoted(text)}. Give a number such as 555-0100, or HOST:PORT for a Wi-Fi modem.`,
  );
}

/** One line of commands. A modem's manual often leaves out the AT. */
export function initCommand(text: string): Result<string> {
  const command = text.trim();
  if (/^[ -~]+$/.test(command)) return ok(/^at/i.test(command) ? command : `AT${command}`);
  return malformed(`${quoted(text)} is no modem command. Give one line such as AT&F&D2.`);
}

/** The commands of one operation, such as dialling, and the waits for their results. Aborting rejects any wait. */
export class ModemDialogue {
  private readonly aborter = new AbortController();
  /** Ends the present wait, if it is for this result. With no result, it ends any wait. */
  private listener: ((result?: ModemResult) => void) | undefined;

  constructor(
    public line: Line,
    private readonly timing: ModemTiming,
  ) {}

  hear(result: ModemResult): void {
    this.listener?.(result);
  }

  abort(): void {
    this.aborter.abort();
    this.listener?.();
  }

  say(command: string, ending = '\r'): void {
    this.aborter.signal.throwIfAborted();
    this.line.write(Buffer.from(command + ending));
  }

  /** The first of the wanted results, or undefined when the time is up. */
  async expect<T extends ModemResult>(wanted: readonly T[], limitMs?: number): Promise<T | undefined> {
    const { signal } = this.aborter;
    signal.throwIfAborted();
    const result = await new Promise<T | undefined>((resolve) => {
      const timer = limitMs === undefined ? undefined : setTimeout(resolve, limitMs, undefined);
      this.listener = (heard) => {
        const match = wanted.find((each) => each === heard);
        if (heard && !match) return;
        clearTimeout(timer);
        resolve(match);
      };
    });
    // The operation may have been aborted while it waited, or by a later result in the same read.
    signal.throwIfAborted();
    return result;
  }

  /** Undefined if the modem says nothing. */
  ask(command: string): Promise<'OK' | 'ERROR' | undefined> {
    this.say(command);
    return this.expect(['OK', 'ERROR'], this.timing.replyMs);
  }

  /** Whether the modem has accepted the player's command, if there is one. */
  async initialize({ init }: ModemCommands): Promise<boolean> {
    if (init === undefined) return true;
    if ((await this.ask(init)) !== 'OK') return false;
    // It may have been a reset.
    await this.recover();
    return true;
  }

  /** Whether a modem is taking commands. One that is in a call passes AT on, and says nothing. */
  async isListening(): Promise<boolean> {
    await this.line.drain?.();
    await this.recover();
    return (await this.ask('AT')) !== undefined;
  }

  /** Whether the call ended, by command or else by DTR. */
  async hangUp(commands: ModemCommands): Promise<boolean> {
    const { guardMs, replyMs } = this.timing;
    await this.line.drain?.();
    // This wait is the silence before the escape. The other side may hang up first.
    if ((await this.expect(['NO CARRIER'], guardMs)) && (await this.isListening())) return true;
    this.say(commands.escape, '');
    // Silence is no failure: a modem that is taking commands already ignores the escape.
    await this.expect(['OK', 'NO CARRIER'], guardMs + replyMs);
    this.say(commands.hangup);
    if (await this.expect(['OK', 'NO CARRIER'], replyMs)) return true;
    return ((await this.line.dropDtr?.()) ?? false) && this.isListening();
  }

  private async recover(): Promise<void> {
    await this.expect([], this.timing.recoveryMs);
  }
}
