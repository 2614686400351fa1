/** Keeps packets away from a prompt, where each would be a failed login. It drives the table in states.ts. */
import { clamp } from '../base/numbers.js';
import { FarEnd, type PromptKind } from './far-end.js';
import type { Secrecy } from './listener.js';
import { type CallEvent, CallState } from './states.js';

/** How long a host may take to prompt after Enter has woken it. */
const WAKE_MS = 300;
/** A host that is silent for this long has finished its banner. */
const BANNER_PAUSE_MS = 500;
/** The longest wait for the end of a banner, since some hosts never pause. */
const MAX_BANNER_MS = 5000;
/** How long a host may take to ask again. After a wrong password it waits on purpose. */
const ASKS_AGAIN_MS = { login: 1500, other: 5000 };

interface GateHost {
  /** The line is a program, and so never a person's terminal. */
  readonly isProgram: boolean;
  pressEnter(): void;
  changed(): void;
}

export class Gate {
  readonly state = new CallState();
  /** The kind of the prompt that holds packets back, if its words are known. */
  private prompt: PromptKind | undefined;
  /** We have pressed Enter at a question, to see whether it is asked again. */
  private probing = false;
  private farEnd: FarEnd;
  /** Listening ends between these two times, at the first pause in the far end's text. */
  private listenUntil = { least: 0, most: 0 };
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly host: GateHost) {
    this.farEnd = new FarEnd(host.isProgram);
  }

  get heardPlayer(): boolean {
    return this.farEnd.isPlayer;
  }

  /** Why packets are held, once that is worth telling. */
  get reason(): string | undefined {
    const { farEnd, keyboard } = this.state.current;
    if (keyboard === 'script') return 'The login script is running.';
    if (this.prompt) return `The game is held at a ${this.prompt} prompt.`;
    return farEnd === 'at-prompt' ? 'The game is held at a prompt.' : undefined;
  }

  /** `waitMs` is how long the far end may take to say anything. A program may have prompted already. */
  connect(waitMs: number): void {
    this.fire('connect');
    this.listenUntil.least += waitMs;
    this.fire(waitMs > 0 ? 'text' : 'silence');
    if (this.farEnd.prompt) this.fire('prompt');
  }

  /** The call is over, and with it all that was learnt of the far end. */
  disconnect(event: 'dial' | 'answer' | 'drop' | 'close'): void {
    if (this.state.connected) this.farEnd = new FarEnd(this.host.isProgram);
    this.fire(event);
  }

  /** Returns whether the bytes brought a prompt that is surely one. */
  receive(bytes: Uint8Array): boolean {
    const signs = this.farEnd.read(bytes, performance.now());
    for (const sign of signs) {
      const { farEnd } = this.state.current;
      // Text passes through many a colon as it arrives. One counts only if we are about to type after it.
      if (sign === 'question' && farEnd !== 'answered') this.fire('text');
      else this.fire(sign === 'prompt' && farEnd === 'up' && this.heardPlayer ? 'question' : sign);
    }
    return signs.includes('prompt') && this.state.current.farEnd === 'at-prompt';
  }

  /** A good packet has arrived. A prompt may have followed it in the same read, and then still holds. */
  hearPlayer(): void {
    this.farEnd.isPlayer = true;
    if (!this.farEnd.prompt) this.fire('packet');
  }

  type(text: string): Secrecy {
    const { farEnd } = this.state.current;
    const isPassword = this.prompt === 'password' && (farEnd === 'at-prompt' || farEnd === 'doubting');
    const isSecret = this.farEnd.noteTyped(text);
    this.noticeQuestion();
    if (/[\r\n]/.test(text)) this.fire('enter');
    return isPassword ? 'password' : isSecret ? 'secret' : 'open';
  }

  /** Whether this packet may be sent. Where only Enter can tell, that goes in its place. */
  admit(packet: Uint8Array): boolean {
    this.noticeQuestion();
    const { farEnd } = this.state.current;
    if (farEnd === 'up') this.farEnd.noteSent(packet);
    // A getty throws away what is typed as it starts, and would then seem not to ask again.
    const hasSettled = farEnd !== 'doubting' || performance.now() - this.farEnd.heardAt >= BANNER_PAUSE_MS;
    if (hasSettled && this.fire('enter')) {
      this.probing = farEnd === 'doubting';
      this.host.pressEnter();
    }
    return farEnd === 'up';
  }

  /** Returns whether the far end's state took note of the event. */
  fire(event: CallEvent): boolean {
    const before = { ...this.state.current };
    const noted = this.state.fire(event);
    const { farEnd, keyboard } = this.state.current;
    if (farEnd !== before.farEnd || keyboard !== before.keyboard || event === 'prompt') this.host.changed();
    if (!noted) return false;
    clearTimeout(this.timer);
    if (farEnd === 'listening') {
      const now = performance.now();
      if (before.farEnd !== farEnd) this.listenUntil = { least: now, most: now + MAX_BANNER_MS };
      const pauseMs = event === 'enter' ? WAKE_MS : BANNER_PAUSE_MS;
      this.wait(clamp(now + pauseMs, this.listenUntil.least, this.listenUntil.most) - now);
    } else if (farEnd === 'answered') {
      this.wait(ASKS_AGAIN_MS[this.prompt === 'login' ? 'login' : 'other']);
    } else if (farEnd === 'doubting' || farEnd === 'at-prompt') {
      this.prompt = this.farEnd.prompt;
      this.farEnd.markPrompt();
    } else {
      this.prompt = undefined;
      this.probing = false;
    }
    return true;
  }

  private noticeQuestion(): void {
    if (this.farEnd.asks) this.fire('question');
  }

  private wait(ms: number): void {
    clearTimeout(this.timer);
    // On a slow line a question arrives as plain text, and shows itself only when the host falls silent.
    const end = () => this.fire(this.probing && this.farEnd.asks ? 'prompt' : 'silence');
    this.timer = setTimeout(end, Math.max(0, ms));
  }
}
