import { setTimeout as sleep } from 'node:timers/promises';
import { OK, type Result, refusals } from '../base/result.js';
import { quoted } from '../base/text.js';
import type { Step } from '../store/login-steps.js';
import type { Monitor } from '../ui/terminal/monitor.js';
import type { Connection } from './connection.js';
import type { Plan } from './plan.js';

const DEFAULT_TIMEOUT_SECONDS = 30;
const POLL_MS = 25;
/** A host may print its prompt, and only then turn echo off or discard what has been typed. */
const QUIET_MS = 200;
/** Some hosts are never quiet. */
const QUIET_LIMIT_MS = 2000;
/** Far more than arrives between two looks. */
const MAX_UNREAD_CHARS = 1024 * 1024;

const refuse = refusals({
  'timed-out': (text: string, seconds: number) =>
    `The login script waited ${seconds} s for ${quoted(text)}, which did not come.`,
  dropped: (awaited: string | undefined) =>
    `The line dropped ${awaited ? `while the login script waited for ${quoted(awaited)}` : 'during the login'}.`,
  stopped: 'The login script has stopped.',
});

type LoginResult = Result<void, Parameters<typeof refuse>[0]>;

export interface LoginHost {
  /** `prompt` is the text that the script last waited for. Resolves to undefined if the player declines. */
  askPassword(prompt: string): Promise<string | undefined>;
  waiting(message: string): void;
  /** `isFirst` holds until one login has succeeded. */
  ended(result: LoginResult, isFirst: boolean): void;
}

/** Runs the script of a phone book's entry at the start of each call, and holds packets back meanwhile. */
export class LoginScript {
  /** Resolves when the script has first run to its end. */
  readonly succeeded: Promise<void>;
  private markSuccess: (() => void) | undefined;
  private running: AbortController | undefined;
  /** What has arrived since the last text that was expected, in lower case. */
  private unread = '';
  private heardAt = 0;
  private awaited: string | undefined;

  /** Make it before the first call is dialled. It does nothing if the plan has no script. */
  constructor(
    { entry, options }: Plan,
    private readonly connection: Connection,
    private readonly monitor: Monitor,
    private readonly host: LoginHost,
  ) {
    this.succeeded = new Promise((resolve) => {
      this.markSuccess = resolve;
    });
    if (entry?.script.length) this.watchCalls(entry.script, options.dial !== undefined || !!options.answer);
    else this.markSuccess?.();
  }

  /** Leaves the rest of this login to the player. */
  stop(): void {
    this.end(refuse('stopped'));
  }

  private watchCalls(steps: readonly Step[], byModem: boolean): void {
    const { connection } = this;
    let wasUp = false;
    let wasCalling = false;
    const change = (): void => {
      const { state } = connection.modem;
      // A call that was up before we came, as after a crash, has been logged in to already.
      const inCall = state === 'online' ? wasUp || wasCalling : state === 'checking' && wasUp;
      // The host at the end of a cable does not notice when a port is unplugged or reopened.
      const isUp = byModem ? inCall : connection.kind === 'serial' || connection.lineIsUp;
      wasCalling = state === 'dialling' || state === 'answering';
      if (isUp === wasUp) return;
      wasUp = isUp;
      if (isUp) {
        this.start(steps);
      } else {
        this.unread = '';
        this.end(refuse('dropped', this.awaited));
      }
    };
    const text = (arrived: string): void => {
      if (this.running || !wasUp)
        this.unread = (this.unread + arrived.toLowerCase()).slice(-MAX_UNREAD_CHARS);
      this.heardAt = performance.now();
    };
    this.monitor.listen({ text });
    connection.listen({ change });
    change();
  }

  private start(steps: readonly Step[]): void {
    const running = new AbortController();
    this.running = running;
    this.connection.loggingIn = true;
    this.run(steps, running.signal).then(
      (result) => this.running === running && this.end(result),
      (error) => {
        if (!running.signal.aborted) throw error;
      },
    );
  }

  private end(result: LoginResult): void {
    if (!this.running) return;
    this.running.abort();
    this.running = this.awaited = undefined;
    // The host hears first, so that it can go on holding packets back after a failure.
    this.host.ended(result, this.markSuccess !== undefined);
    this.connection.loggingIn = false;
    if (!result.ok) return;
    this.markSuccess?.();
    this.markSuccess = undefined;
  }

  private async run(steps: readonly Step[], signal: AbortSignal): Promise<LoginResult> {
    const { monitor, host } = this;
    let seconds = DEFAULT_TIMEOUT_SECONDS;
    let prompt = '';
    for (const step of steps) {
      if ('seconds' in step) {
        if (step.type === 'timeout') seconds = step.seconds;
        else await sleep(1000 * step.seconds, undefined, { signal });
      } else if (step.type === 'password') {
        const password = await host.askPassword(prompt);
        if (password === undefined) return refuse('stopped');
        await this.quiet(signal);
        monitor.typeSecret(`${password}\r`);
      } else if (step.type === 'expect') {
        prompt = step.text;
        if (!(await this.expect(prompt, seconds, signal))) return refuse('timed-out', prompt, seconds);
      } else {
        await this.quiet(signal);
        monitor.type(step.type === 'send' ? `${step.text}\r` : step.text);
      }
    }
    return OK;
  }

  private async expect(text: string, seconds: number, signal: AbortSignal): Promise<boolean> {
    const wanted = text.toLowerCase();
    this.awaited = text;
    this.host.waiting(`Logging in: waiting for ${quoted(text)}.`);
    const hasCome = (): boolean => {
      const at = this.unread.indexOf(wanted);
      this.unread = at < 0 ? this.unread.slice(-wanted.length) : this.unread.slice(at + wanted.length);
      return at >= 0;
    };
    const came = await until(hasCome, 1000 * seconds, signal);
    this.awaited = undefined;
    return came;
  }

  /** Also waits out the check for a dropped call, in which a modem would take our text for a command. */
  private async quiet(signal: AbortSignal): Promise<void> {
    await until(() => performance.now() - this.heardAt >= QUIET_MS, QUIET_LIMIT_MS, signal);
    await until(() => this.connection.modem.state !== 'checking', Infinity, signal);
    signal.throwIfAborted();
  }
}

/** Whether the condition comes true within the limit. Rejects once `signal` is aborted. */
async function until(isTrue: () => boolean, limitMs: number, signal: AbortSignal): Promise<boolean> {
  const deadline = performance.now() + limitMs;
  while (!isTrue()) {
    if (performance.now() > deadline) return false;
    await sleep(POLL_MS, undefined, { signal });
  }
  return true;
}
