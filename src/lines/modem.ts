// The modem's state, kept from what is heard on the line.
//
// - Packets may be sent in `idle` and `online` only. In every other state `trouble` says why not.
// - At most one operation (dialling, answering, hanging up, checking) talks to the modem at a time.
// - Text alone never ends a call, because chat can imitate any result. A call has ended when the modem
//   answers AT, which it cannot do while it is connected.
import { Listeners } from '../base/listeners.js';
import { ok, type Problem, type Result, refusals } from '../base/result.js';
import { endsWithin } from './deadline.js';
import type { Line } from './line.js';
import {
  dialCommand,
  MODEM_TIMING,
  type ModemCommands,
  ModemDialogue,
  type ModemTiming,
} from './modem-dialogue.js';
import {
  MAY_MEAN_CONNECT,
  type ModemLine,
  ModemReader,
  type ModemResult,
  STARTS_CALL,
} from './modem-reader.js';

/** `idle`: nothing is known, and there may be no modem at all. */
type CallState = 'idle' | 'online' | 'offline';
type Operation = 'dialling' | 'answering' | 'hanging-up' | 'checking';
export type ModemState = CallState | Operation;

type CallRequest = { readonly type: 'dial'; readonly command: string } | { readonly type: 'answer' };

const TROUBLES: Readonly<Record<Operation, string>> = {
  dialling: 'Dialling.',
  answering: 'Waiting for a call.',
  'hanging-up': 'Hanging up.',
  checking: 'Checking whether the call has dropped.',
};

/** Enough for a modem that ignores the escape, because it is taking commands already. */
export const HANG_UP_MS = 5000;

const HUNG_UP = 'The modem has hung up. Dial or answer to go on.';
const CARRIER_LOST = 'No carrier: the call dropped. Dial or answer to go on.';

/** The codes in capitals are the modem's own results. */
const refuse = refusals({
  BUSY: 'The number is busy. Dial again later.',
  'NO DIALTONE': 'There is no dial tone. Check the phone cord.',
  'NO ANSWER': 'There was no answer. Ask the other player to choose Answer.',
  'NO CARRIER': 'No carrier: no modem answered at the other end. Try again.',
  VOICE: 'A voice answered, not a modem. Check the number.',
  DELAYED: (time?: string) =>
    `The modem has delayed this number. Dial again ${time ? `in ${time}` : 'later'}.`,
  BLACKLISTED: 'The modem has blacklisted this number. Switch it off and on.',
  ERROR: 'The modem refused the command. Check the number.',
  OK: 'The modem gave up the call. Type nothing while it dials.',
  'no-caller': 'The phone rang, but no modem connected.',
  'timed-out': 'The call did not connect in time. Try again.',
  cancelled: 'Cancelled.',
  'in-call': 'The line is connected already. Hang up first.',
  'maybe-in-call':
    'The modem is silent, so the call may still be up. If the game does not go on, check its power and cable.',
  'no-modem': 'No modem answers. Check its power, its cable and the baud rate.',
  'bad-init': (command: string | undefined) => `The modem did not say OK to ${command}. Check the command.`,
  'no-call': 'There is no call to make again.',
  'not-hung-up': 'No modem confirmed the hang-up. If the call is still up, switch the modem off.',
  'line-down': (trouble: string) => trouble,
});

/** All that a modem can say of a call, but for CONNECT. */
const CALL_RESULTS = [
  'OK',
  'CARRIER',
  'BUSY',
  'NO DIALTONE',
  'NO ANSWER',
  'NO CARRIER',
  'VOICE',
  'DELAYED',
  'BLACKLISTED',
  'ERROR',
] as const;

const DIALS = /(?<!&)D/;
/** Commands, typed by hand, that end whatever call there is. */
const ENDS_CALL = /^AT(?: |[ELMVX]\d|&[A-Z]\d?)*(?:D ?[TPL\d]|[HZ]0?$)/;

export class Modem {
  /** We made or answered the call that is up, so it is ours to end. */
  ownsCall = false;
  /** A game is being resumed, and neither the modem nor the other player has been heard yet. */
  mayBeInCall = false;
  /** How many times the modem has connected. */
  connections = 0;

  private readonly reader = new ModemReader();
  private readonly listeners = new Listeners<() => void>();
  private stopListening: () => void;
  private callState: CallState = 'idle';
  private offlineCause = HUNG_UP;
  private operation:
    | { kind: Operation; dialogue: ModemDialogue; end(result: Result<string>): void }
    | undefined;
  /** A modem said CONNECT, so the line is not a bare cable. */
  private hasConnected = false;
  private lastCall: CallRequest | undefined;
  /** The player has hung up or cancelled, so the end of the last call is no mishap. */
  private givenUp = false;
  /** The modem answers by itself at this ring (its register S0), unless this is 0. */
  private answersAtRing = 0;
  private register = 0;
  private rings = 0;
  /** The time that came with the last DELAYED. */
  private delay: string | undefined;
  private ringTimer: NodeJS.Timeout | undefined;

  constructor(
    private line: Line,
    private readonly commands: () => ModemCommands,
    private readonly timing: ModemTiming = MODEM_TIMING,
  ) {
    this.stopListening = this.watchLine();
  }

  get state(): ModemState {
    return this.operation?.kind ?? this.callState;
  }

  /** Why no packet may be sent at the moment. */
  get trouble(): string | undefined {
    if (this.operation) return TROUBLES[this.operation.kind];
    return this.callState === 'offline' ? this.offlineCause : undefined;
  }

  /** The phone is ringing, and nothing is waiting to answer it. */
  get ringing(): boolean {
    return this.rings > 0 && this.state !== 'answering';
  }

  /** `unknown`: there may be no modem at all. A check or a hang-up changes this only once it has succeeded. */
  get carrier(): 'on' | 'off' | 'unknown' {
    if (this.callState === 'online') return this.hasConnected ? 'on' : 'unknown';
    const calling = this.state === 'dialling' || this.state === 'answering';
    return calling || this.callState === 'offline' ? 'off' : 'unknown';
  }

  get canRedial(): boolean {
    return this.lastCall?.type === 'dial' && (this.state === 'offline' || this.state === 'idle');
  }

  /** Our part in a call that has failed or dropped, which `callAgain` would repeat. */
  get lostCall(): CallRequest['type'] | undefined {
    const lost = this.state === 'offline' || (this.state === 'idle' && this.mayBeInCall);
    return lost && !this.givenUp ? this.lastCall?.type : undefined;
  }

  /** How the last call would be asked for again: by its number, or by answering. */
  get callOptions(): { readonly dial?: string; readonly answer?: boolean } {
    const call = this.lastCall;
    if (call?.type !== 'dial') return call ? { answer: true } : {};
    const dial = call.command.replace(/^.*?(?<!&)D ?T? */, '');
    return dialCommand(dial).ok ? { dial } : {};
  }

  /** Calls back when `state`, `trouble` or `ringing` changes. Returns a function that stops it. */
  listen(change: () => void): () => void {
    return this.listeners.add(change);
  }

  /** With `resuming`, a modem that is still in the call of a crashed run is left in it. */
  async dial(number: string, { resuming = false } = {}): Promise<Result<string>> {
    const command = dialCommand(number);
    return command.ok ? this.call({ type: 'dial', command: command.value }, resuming) : command;
  }

  /** Waits for a ring as long as it takes. */
  answer({ resuming = false } = {}): Promise<Result<string>> {
    return this.call({ type: 'answer' }, resuming);
  }

  async callAgain(): Promise<Result<string>> {
    return this.lastCall ? this.call(this.lastCall, this.mayBeInCall) : refuse('no-call');
  }

  /** Unless `forGood`, the call then counts as lost, and may be made again. */
  async hangUp({ forGood = true } = {}): Promise<Result<string>> {
    if (forGood) this.giveUp();
    if (this.line.trouble !== undefined) return refuse('line-down', this.line.trouble);
    return this.run('hanging-up', async (dialogue) => {
      if (!(await dialogue.hangUp(this.commands()))) return refuse('not-hung-up');
      this.goOffline(HUNG_UP);
      return ok('Hung up.');
    });
  }

  /** Before the line is closed: ends a call that we made or answered, by DTR if the modem takes too long. */
  async endOwnCall(): Promise<void> {
    if (this.ownsCall && !(await endsWithin(HANG_UP_MS, this.hangUp()))) await this.line.dropDtr?.();
  }

  /** Stops dialling, answering or hanging up, and makes the call no more. */
  cancel(): void {
    if (this.state === 'checking') return;
    this.giveUp();
    if (this.operation) this.interrupt();
    else this.notify();
  }

  /** Takes it that the other player is there, whatever the modem has said. */
  assumeOnline(): void {
    // Packets still arrive during a hang-up, and in the same read as a true NO CARRIER.
    if (this.state === 'hanging-up' || this.state === 'checking' || this.state === 'online') return;
    if (this.mayBeInCall) this.claimCall();
    this.callState = 'online';
    this.stopRinging();
    if (this.operation) this.operation.end(ok('Connected.'));
    else this.notify();
  }

  /** Goes on with the same call on a line that has been closed and opened again. */
  moveTo(line: Line): void {
    this.stopListening();
    this.line = line;
    this.stopListening = this.watchLine();
    if (this.operation?.kind === 'answering') {
      this.operation.dialogue.line = line;
      // The baud rate may have changed, and a modem learns it from a command.
      this.operation.dialogue.say('AT');
      return;
    }
    if (this.state === 'dialling') this.goOffline(HUNG_UP);
    this.interrupt();
    this.checkAfterOutage();
  }

  /** Stops watching. The line stays open, and a call stays up. */
  close(): void {
    this.stopListening();
    this.listeners.clear();
    this.giveUp();
    this.stopRinging();
    this.interrupt();
  }

  private watchLine(): () => void {
    return this.line.listen({
      data: (bytes) => {
        for (const heard of this.reader.read(bytes)) this.hear(heard);
      },
      sent: (bytes) => this.reader.wrote(bytes),
      change: () => this.checkAfterOutage(),
    });
  }

  /** Unplugging or closing a port drops DTR, and with it the call, while nobody can hear NO CARRIER. */
  private checkAfterOutage(): void {
    if (this.line.trouble === undefined && this.hasConnected && this.state === 'online') {
      void this.check(CARRIER_LOST);
    }
  }

  private async call(call: CallRequest, resuming: boolean): Promise<Result<string>> {
    if (this.state !== 'online') this.remember(call);
    if (resuming) {
      this.mayBeInCall = true;
      const ended = await this.check(HUNG_UP);
      if (!ended.ok) return ended;
    }
    return call.type === 'dial' ? this.placeCall(call.command) : this.takeCall();
  }

  private async placeCall(command: string): Promise<Result<string>> {
    if (this.line.trouble !== undefined) return refuse('line-down', this.line.trouble);
    return this.run('dialling', async (dialogue) => {
      // A modem that finds its baud rate by listening may miss the first command.
      const listening = (await dialogue.isListening()) || (await dialogue.isListening());
      if (!listening) return refuse(this.callState === 'online' ? 'in-call' : 'no-modem');
      this.goOffline(HUNG_UP);
      this.remember({ type: 'dial', command });
      if (!(await dialogue.initialize(this.commands())))
        return this.fail(refuse('bad-init', this.commands().init));
      dialogue.say(command);
      return (await this.callResult(dialogue)) ?? this.timeOut();
    });
  }

  private async takeCall(): Promise<Result<string>> {
    if (this.state === 'online') return refuse('in-call');
    return this.run('answering', async (dialogue) => {
      if (this.rings === 0 && !(await this.prepareToAnswer(dialogue)))
        return this.fail(refuse('bad-init', this.commands().init));
      // ATA would abort a call that the modem is answering by itself. One ring more shows that it is not.
      while (this.rings <= this.answersAtRing) await dialogue.expect(['RING']);
      this.stopRinging();
      this.goOffline(HUNG_UP);
      dialogue.say('ATA');
      const result = await this.callResult(dialogue);
      if (!result) return this.timeOut();
      return result.ok ? result : this.fail(refuse('no-caller'));
    });
  }

  /** False if the modem does not accept the player's command. */
  private async prepareToAnswer(dialogue: ModemDialogue): Promise<boolean> {
    // This tells the modem our baud rate, and its reply tells us whether it uses digits.
    const listening = await dialogue.ask('AT');
    if (!(await dialogue.initialize(this.commands()))) return false;
    this.register = 0;
    if (listening && (await dialogue.ask('ATS0?')) === 'OK') this.answersAtRing = this.register;
    return true;
  }

  /** Keeps packets off a call that the player is making by hand: any character would abort it. */
  private followCall(command: string): void {
    this.remember(DIALS.test(command) ? { type: 'dial', command } : undefined);
    void this.run('dialling', async (dialogue) => (await this.callResult(dialogue)) ?? refuse('no-modem'));
  }

  /** Waits for a call to fail, and gives undefined if the time runs out. CONNECT ends the operation itself. */
  private async callResult(dialogue: ModemDialogue): Promise<Result<string> | undefined> {
    const { callMs, greetingMs, protocolMs } = this.timing;
    let result = await dialogue.expect(CALL_RESULTS, callMs);
    while (result && this.reader.style === 'digits' && MAY_MEAN_CONNECT.includes(result)) {
      this.ownsCall = true;
      // AT would abort a call that is still connecting, and be a name at a host's prompt. So listen first.
      const next = await dialogue.expect(CALL_RESULTS, result === 'CARRIER' ? protocolMs : greetingMs);
      if (next) result = next;
      else if (!this.reader.heardLetters && (await dialogue.isListening())) break;
      else {
        this.connect();
        return ok('Connected.');
      }
    }
    return result && this.fail(this.refusalFor(result));
  }

  /** Asks the modem whether the call has ended, and if so gives `cause` as the reason. */
  private check(cause: string): Promise<Result<string>> {
    return this.run('checking', async (dialogue) => {
      if (!(await dialogue.isListening())) return refuse('maybe-in-call');
      this.goOffline(cause);
      return ok(cause);
    });
  }

  private hear(heard: ModemLine): void {
    const betweenCalls = this.state === 'idle' || this.state === 'offline';
    if (heard.type === 'echo') {
      if (betweenCalls && STARTS_CALL.test(heard.command)) this.followCall(heard.command);
      return;
    }
    if (heard.type === 'register') {
      this.register = heard.value;
      return;
    }
    const { result, text, answers = '' } = heard;
    if (result === 'DELAYED') this.delay = text.split(' ')[1];
    // Some digit codes are a failure on one modem and CONNECT on another. With no call to fail, it is CONNECT.
    const isSpeed =
      betweenCalls && /^\d/.test(text) && result !== 'CARRIER' && MAY_MEAN_CONNECT.includes(result);
    if (result === 'CONNECT' || isSpeed) {
      if (STARTS_CALL.test(answers) || this.lostCall === 'answer') this.claimCall();
      this.connect();
    } else if (result === 'RING' && (betweenCalls || this.state === 'answering')) {
      this.ring();
      this.operation?.dialogue.hear(result);
    } else if (this.operation) {
      this.operation.dialogue.hear(result);
    } else if (this.callState !== 'offline') {
      this.checkForEnd(result, answers);
    }
  }

  private connect(): void {
    if (this.state === 'dialling' || this.state === 'answering') this.claimCall();
    if (this.callState !== 'online') this.connections++;
    this.hasConnected = true;
    this.assumeOnline();
  }

  /** Follows up a result that would mean the end of the call, if it is the modem's own. */
  private checkForEnd(result: Exclude<ModemResult, 'CONNECT'>, command: string): void {
    if (result === 'RING') {
      if (this.hasConnected) void this.check(CARRIER_LOST);
    } else if (ENDS_CALL.test(command)) {
      this.giveUp();
      void this.check(result === 'OK' ? HUNG_UP : this.refusalFor(result).reason);
    } else if (result === 'NO CARRIER') {
      void this.check(CARRIER_LOST);
    }
  }

  private refusalFor(result: Exclude<ModemResult, 'CONNECT' | 'RING'>): Problem {
    if (result === 'CARRIER') return refuse('NO CARRIER');
    return result === 'DELAYED' ? refuse(result, this.delay) : refuse(result);
  }

  private ring(): void {
    clearTimeout(this.ringTimer);
    this.rings++;
    this.ringTimer = setTimeout(() => {
      this.stopRinging();
      this.notify();
    }, this.timing.ringMs);
    if (this.ringing) this.notify();
  }

  private stopRinging(): void {
    clearTimeout(this.ringTimer);
    this.rings = 0;
  }

  private claimCall(): void {
    this.ownsCall = true;
    this.hasConnected = true;
    this.mayBeInCall = false;
  }

  private remember(call: CallRequest | undefined): void {
    this.lastCall = call;
    this.givenUp = false;
  }

  private giveUp(): void {
    this.givenUp = true;
    this.mayBeInCall = false;
  }

  private timeOut(): Problem {
    this.abortCall();
    return this.fail(refuse('timed-out'));
  }

  /** Any character makes a modem give up a call that has not connected. */
  private abortCall(): void {
    this.line.write(Buffer.from('\r'));
  }

  private fail(problem: Problem): Problem {
    this.goOffline(problem.reason);
    return problem;
  }

  private goOffline(cause: string): void {
    this.callState = 'offline';
    this.offlineCause = cause;
    this.ownsCall = false;
    this.mayBeInCall = false;
  }

  private interrupt(): void {
    if (this.state === 'dialling' || this.state === 'answering') this.abortCall();
    this.operation?.end(refuse('cancelled'));
  }

  /** Starts an operation in place of any other. Whatever ends it first gives the result. */
  private run(
    kind: Operation,
    work: (dialogue: ModemDialogue) => Promise<Result<string>>,
  ): Promise<Result<string>> {
    this.interrupt();
    if (kind !== 'answering') this.stopRinging();
    const dialogue = new ModemDialogue(this.line, this.timing);
    return new Promise((resolve) => {
      const end = (result: Result<string>) => {
        dialogue.abort();
        resolve(result);
        if (this.operation?.dialogue !== dialogue) return;
        this.operation = undefined;
        this.notify();
      };
      this.operation = { kind, dialogue, end };
      this.notify();
      work(dialogue).then(end, () => end(refuse('cancelled')));
    });
  }

  private notify(): void {
    this.listeners.tell((change) => change());
  }
}
