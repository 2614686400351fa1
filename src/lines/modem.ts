// The modem's state, kept from what is heard on the line.
//
// - Packets may be sent in `idle` and `online` only. In every other state `trouble` says why not.
// - At most one errand (dialling, answering, hanging up, checking) talks to the modem at a time.
// - Text alone never ends a call, for chat can imitate any result. A call has ended when the modem
//   answers AT, which it cannot do while it is connected.
import { Listeners } from '../base/listeners.js';
import { ok, problem, type Result } from '../base/result.js';
import type { Line } from './line.js';
import {
  dialCommand,
  MODEM_TIMING,
  type ModemCommands,
  ModemDialogue,
  type ModemTiming,
} from './modem-dialogue.js';
import type { ModemResult } from './modem-reader.js';
import { type Heard, ModemReader } from './modem-reader.js';

/** `idle`: nothing is known, and there may be no modem at all. */
type Rest = 'idle' | 'online' | 'offline';
type Errand = 'dialling' | 'answering' | 'hanging-up' | 'checking';
export type ModemState = Rest | Errand;

const TROUBLES: Readonly<Record<Errand, string>> = {
  dialling: 'Dialling.',
  answering: 'Waiting for a call.',
  'hanging-up': 'Hanging up.',
  checking: 'Checking whether the call has dropped.',
};

const CALL_FAILURES: Readonly<Record<Exclude<ModemResult, 'CONNECT' | 'RING'>, string>> = {
  BUSY: 'The number is busy. Dial again later.',
  'NO DIALTONE': 'There is no dial tone. Check the phone cord.',
  'NO ANSWER': 'There was no answer. Ask the other player to choose Answer.',
  'NO CARRIER': 'No carrier: no modem answered at the other end. Try again.',
  ERROR: 'The modem refused the command. Check the number.',
  OK: 'The modem gave up the call. Dial again, and type nothing meanwhile.',
};

const FAILED = ['BUSY', 'NO DIALTONE', 'NO ANSWER', 'NO CARRIER', 'ERROR'] as const;

const CANCELLED = problem('Cancelled.');
const HUNG_UP = 'The modem has hung up. Dial or answer to go on.';
const CARRIER_LOST = 'No carrier: the call dropped. Dial or answer to go on.';
const IN_A_CALL = 'The line is connected already. Hang up first.';
const NO_MODEM = 'No modem answers. Check its power, its cable and the baud rate.';

/** Commands, typed by hand, that start a call, and those that end whatever call there is. */
const STARTS_CALL = /^AT(?: |[ELMVX]\d|&[A-Z]\d?)*(?:D ?[TPL\d]|A$)/;
const ENDS_CALL = /^AT(?: |[ELMVX]\d|&[A-Z]\d?)*(?:D ?[TPL\d]|[HZ]0?$)/;

export class Modem {
  private readonly reader = new ModemReader();
  private readonly listeners = new Listeners<() => void>();
  private readonly stopListening: () => void;
  private rest: Rest = 'idle';
  private offlineCause = HUNG_UP;
  private errand: { kind: Errand; dialogue: ModemDialogue; end(result: Result<string>): void } | undefined;
  /** A modem said CONNECT, so the line is not a bare cable. */
  private called = false;

  constructor(
    private readonly line: Line,
    private readonly commands: ModemCommands,
    private readonly timing: ModemTiming = MODEM_TIMING,
  ) {
    this.stopListening = line.listen({
      data: (bytes) => {
        for (const heard of this.reader.read(bytes)) this.hear(heard);
      },
      sent: (bytes) => this.reader.wrote(bytes),
      change: () => {
        // An unplug drops DTR, and with it the call, while there is nobody to hear NO CARRIER.
        if (line.trouble === undefined && this.called && this.state === 'online') this.check(CARRIER_LOST);
      },
    });
  }

  get state(): ModemState {
    return this.errand?.kind ?? this.rest;
  }

  /** Why no packet may be sent at the moment. */
  get trouble(): string | undefined {
    if (this.errand) return TROUBLES[this.errand.kind];
    return this.rest === 'offline' ? this.offlineCause : undefined;
  }

  /** Calls back when `state` or `trouble` changes. Returns a function that stops it. */
  listen(change: () => void): () => void {
    return this.listeners.add(change);
  }

  async dial(number: string): Promise<Result<string>> {
    const command = dialCommand(number);
    if (!command.ok) return command;
    if (this.line.trouble !== undefined) return problem(this.line.trouble);
    return this.run('dialling', async (dialogue) => {
      // A modem that finds its baud rate by listening may miss the first command.
      const listening = (await dialogue.isListening()) || (await dialogue.isListening());
      if (!listening) return problem(this.rest === 'online' ? IN_A_CALL : NO_MODEM);
      this.goOffline(HUNG_UP);
      dialogue.say(command.value);
      return this.callFailed(await dialogue.expect([...FAILED, 'OK'], this.timing.callMs));
    });
  }

  /** Waits for a ring as long as it takes. */
  async answer(): Promise<Result<string>> {
    if (this.state === 'online') return problem(IN_A_CALL);
    return this.run('answering', async (dialogue) => {
      // This tells the modem our baud rate, and its reply tells us whether it uses digits.
      dialogue.say('AT');
      await dialogue.expect(['RING']);
      this.goOffline(HUNG_UP);
      dialogue.say('ATA');
      return this.callFailed(await dialogue.expect(FAILED, this.timing.callMs));
    });
  }

  async hangUp(): Promise<Result<string>> {
    if (this.line.trouble !== undefined) return problem(this.line.trouble);
    return this.run('hanging-up', async (dialogue) => {
      if (!(await dialogue.hangUp(this.commands))) {
        return problem('No modem confirmed the hang-up. If the call is still up, switch the modem off.');
      }
      this.goOffline(HUNG_UP);
      return ok('Hung up.');
    });
  }

  /** Stops dialling, answering or hanging up. */
  cancel(): void {
    if (this.state !== 'checking') this.interrupt();
  }

  /** Takes it that the other player is there, whatever the modem has said. */
  assumeOnline(): void {
    // Packets still arrive during a hang-up, and in the same breath as a true NO CARRIER.
    if (this.state === 'hanging-up' || this.state === 'checking' || this.state === 'online') return;
    this.rest = 'online';
    if (this.errand) this.errand.end(ok('Connected.'));
    else this.notify();
  }

  /** Stops watching. The line stays open, and a call stays up. */
  close(): void {
    this.stopListening();
    this.listeners.clear();
    this.interrupt();
  }

  private hear(heard: Heard): void {
    if (heard.type === 'echo') {
      const resting = this.state === 'idle' || this.state === 'offline';
      if (resting && STARTS_CALL.test(heard.command)) this.followCall();
    } else if (heard.result === 'CONNECT') {
      this.called = true;
      this.assumeOnline();
    } else if (this.errand) {
      this.errand.dialogue.hear(heard.result);
    } else if (this.rest !== 'offline') {
      const cause = this.endOfCall(heard.result, heard.answers ?? '');
      if (cause) this.check(cause);
    }
  }

  /** What has ended the call, if this result is the modem's own. */
  private endOfCall(result: Exclude<ModemResult, 'CONNECT'>, command: string): string | undefined {
    if (result === 'RING') return this.called ? CARRIER_LOST : undefined;
    if (ENDS_CALL.test(command)) return result === 'OK' ? HUNG_UP : CALL_FAILURES[result];
    return result === 'NO CARRIER' ? CARRIER_LOST : undefined;
  }

  /** Keeps packets off a call that the player is making by hand: any character would abort it. */
  private followCall(): void {
    void this.run('dialling', async (dialogue) => {
      const result = await dialogue.expect([...FAILED, 'OK'], this.timing.callMs);
      return result ? this.callFailed(result) : problem(NO_MODEM);
    });
  }

  private check(cause: string): void {
    void this.run('checking', async (dialogue) => {
      if (await dialogue.isListening()) this.goOffline(cause);
      return ok('Checked.');
    });
  }

  /** A call that connects never gets here: CONNECT ends its errand at once. */
  private callFailed(result: keyof typeof CALL_FAILURES | undefined): Result<string> {
    if (result === undefined) this.abandonCall();
    const reason = result ? CALL_FAILURES[result] : 'The call did not connect in time. Try again.';
    this.goOffline(reason);
    return problem(reason);
  }

  private interrupt(): void {
    if (this.state === 'dialling' || this.state === 'answering') this.abandonCall();
    this.errand?.end(CANCELLED);
  }

  /** Any character makes a modem give up a call that has not connected. */
  private abandonCall(): void {
    this.line.write(Buffer.from('\r'));
  }

  private goOffline(cause: string): void {
    this.rest = 'offline';
    this.offlineCause = cause;
  }

  /** Starts an errand in place of any other. Whatever ends it first gives the result. */
  private run(
    kind: Errand,
    work: (dialogue: ModemDialogue) => Promise<Result<string>>,
  ): Promise<Result<string>> {
    this.interrupt();
    const dialogue = new ModemDialogue(this.line, this.timing);
    return new Promise((resolve) => {
      const end = (result: Result<string>) => {
        dialogue.abort();
        resolve(result);
        if (this.errand?.dialogue !== dialogue) return;
        this.errand = undefined;
        this.notify();
      };
      this.errand = { kind, dialogue, end };
      this.notify();
      work(dialogue).then(end, () => end(CANCELLED));
    });
  }

  private notify(): void {
    this.listeners.tell((change) => change());
  }
}
