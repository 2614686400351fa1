import { setTimeout as sleep } from 'node:timers/promises';
import { malformed, ok, type Result } from '../base/result.js';
import { quoted } from '../base/text.js';
import type { Line } from './line.js';
import type { ModemResult } from './modem-reader.js';

export interface ModemTiming {
  /** The silence that must surround the escape. */
  readonly guardMs: number;
  /** How long a modem may be deaf after a call has ended. */
  readonly recoveryMs: number;
  /** How long a modem may take over a simple command. */
  readonly replyMs: number;
  /** How long a call may take to connect. */
  readonly callMs: number;
  /** How long after a RING the phone counts as ringing. */
  readonly ringMs: number;
}

/** A little over the usual: 1 s for the guard (S12), up to 60 s for a call (S7), and 6 s between rings. */
export const MODEM_TIMING: ModemTiming = {
  guardMs: 1200,
  recoveryMs: 300,
  replyMs: 2000,
  callMs: 75_000,
  ringMs: 8000,
};

/** Lines 4 and 5 of the prefs. */
export interface ModemCommands {
  readonly escape: string;
  readonly hangup: string;
}

/** Digits, pauses and the like, or the host and port that a Wi-Fi modem takes for a number. */
const PHONE_NUMBER = /^[TP]?[\d*#,W@!()+. -]+$/i;
const HOST = /^[a-z\d][\w.-]*(?:\.[a-z]+|:\d+)$/i;
const MAX_NUMBER_CHARS = 60;

/** The command that dials `text`. Nothing passes that could end it and start another. */
export function dialCommand(text: string): Result<string> {
  const number = text.trim();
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

/** The commands of one operation, such as dialling, and the waits for their results. Aborting rejects any wait. */
export class ModemDialogue {
  private readonly aborter = new AbortController();
  private listener: ((result: ModemResult) => void) | undefined;

  constructor(
    public line: Line,
    private readonly timing: ModemTiming,
  ) {}

  hear(result: ModemResult): void {
    this.listener?.(result);
  }

  abort(): void {
    this.aborter.abort();
  }

  say(command: string, ending = '\r'): void {
    this.aborter.signal.throwIfAborted();
    this.line.write(Buffer.from(command + ending));
  }

  /** The first of the wanted results, or undefined when the time is up. */
  expect<T extends ModemResult>(wanted: readonly T[], limitMs?: number): Promise<T | undefined> {
    const { signal } = this.aborter;
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const end = (result?: T) => {
        clearTimeout(timer);
        signal.removeEventListener('abort', aborted);
        this.listener = undefined;
        resolve(result);
      };
      const aborted = () => {
        reject(signal.reason);
        end();
      };
      const timer = limitMs === undefined ? undefined : setTimeout(end, limitMs);
      signal.addEventListener('abort', aborted);
      this.listener = (result) => {
        const match = wanted.find((each) => each === result);
        if (match) end(match);
      };
    });
  }

  /** Whether a modem is taking commands. One that is in a call passes AT on, and says nothing. */
  async isListening(): Promise<boolean> {
    await this.line.drain?.();
    await sleep(this.timing.recoveryMs, undefined, { signal: this.aborter.signal });
    this.say('AT');
    return (await this.expect(['OK', 'ERROR'], this.timing.replyMs)) !== undefined;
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
}
