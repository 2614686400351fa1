// biome-ignore-all lint/suspicious/noControlCharactersInRegex: this file exists to handle them.
import type { TerminalOptions } from '../../store/choices.js';

/** An echo that has not come by now is not coming. */
const ECHO_WAIT_MS = 1500;
/** Enough of the last line received to recognise a prompt. */
const TAIL_CHARS = 80;

const CURSOR_ADDRESS = /\x1b\[\d+;\d+H/;
const MACHINE_TALK = /[\n\x1b]/;
const RUB_OUT = '\b \b';

type Options = Pick<TerminalOptions, 'localEcho' | 'incomingCr'>;

/**
 * Decides what the terminal shows. A host or a modem echoes what it is sent and ends lines with CR LF;
 * a person at the end of a bare cable does neither. In `auto`, it starts out expecting one of the two,
 * and changes its mind on the evidence.
 */
export class Discipline {
  /** Typed, and not yet seen coming back. */
  private awaited = '';
  private awaitedSince = 0;
  /** How much of `awaited` is on the screen already. */
  private shown = 0;
  private tail = '';
  private afterCr = false;
  /** The far end has sent what no person's keyboard does. */
  private machine: boolean;

  constructor(
    private readonly options: () => Options,
    /** The far end is taken to be a host or a modem. */
    public farEchoes: boolean,
  ) {
    this.machine = farEchoes;
  }

  /** What to show for text that is being sent. */
  typed(text: string, now: number): string {
    const { localEcho } = this.options();
    const overdue = this.giveUpWaiting(now);
    if (!this.awaited) this.awaitedSince = now;
    this.awaited = (this.awaited + text.replace(/\x1b.*|\p{Cc}/gu, '')).slice(0, TAIL_CHARS);

    if (localEcho !== 'auto') return localEcho === 'on' ? echoOf(text) : '';
    if (this.farEchoes || this.asksForSecret()) return '';
    this.shown = this.awaited.length;
    return echoOf(overdue + text);
  }

  /** What to show for text that has arrived. */
  received(text: string, now: number): string {
    this.tail = (this.tail + text).slice(-TAIL_CHARS);
    if (CURSOR_ADDRESS.test(text)) this.farEchoes = true;
    this.machine ||= MACHINE_TALK.test(text);
    const fresh = this.withoutEcho(text, now);

    const { incomingCr } = this.options();
    if (incomingCr === 'CR' || (incomingCr === 'auto' && this.farEchoes)) return fresh;
    const lines = (this.afterCr ? fresh.replace(/^\n/, '') : fresh).replace(/(?<!\r)\r*\n|\r/g, '\r\n');
    this.afterCr = text.endsWith('\r');
    return this.farEchoes ? lines : lines.replace(/[\b\x7f]/g, RUB_OUT);
  }

  private withoutEcho(text: string, now: number): string {
    const awaited = this.farEchoes || now - this.awaitedSince < ECHO_WAIT_MS ? this.awaited : '';
    let echoed = 0;
    while (echoed < awaited.length && awaited[echoed] === text[echoed]) echoed++;
    // A person may happen to begin a reply with the same letters. One who goes on otherwise was no echo.
    if (!this.machine && /^\P{Cc}/u.test(text.slice(echoed))) {
      const unseen = this.asksForSecret() ? '' : this.awaited.slice(this.shown);
      this.farEchoes = false;
      this.awaited = '';
      this.shown = 0;
      return (unseen && `${unseen}\r`) + text;
    }
    if (echoed > 0) this.farEchoes = true;

    const doubled = Math.min(echoed, this.shown);
    const allEcho = echoed === text.length;
    this.awaited = allEcho ? awaited.slice(echoed) : '';
    this.shown = allEcho ? this.shown - doubled : 0;
    this.awaitedSince = now;
    return text.slice(doubled);
  }

  /** Returns typing that the far end was trusted to echo, and never did. */
  private giveUpWaiting(now: number): string {
    if (!this.awaited || now - this.awaitedSince < ECHO_WAIT_MS) return '';
    const unseen = this.awaited.slice(this.shown);
    this.awaited = '';
    this.shown = 0;
    if (!this.farEchoes || this.asksForSecret()) return '';
    this.farEchoes = false;
    return unseen;
  }

  /** A host may ask for a password in any language, so any prompt of its that ends in a colon counts. */
  private asksForSecret(): boolean {
    return this.farEchoes ? /:\s?$/.test(this.tail) : /pass[^\r\n]*:\s?$/i.test(this.tail);
  }
}

function echoOf(text: string): string {
  return text
    .replace(/\x1b.*|[^\P{Cc}\r\n\t\b\x7f]/gu, '')
    .replace(/\r\n?|\n/g, '\r\n')
    .replace(/[\b\x7f]/g, RUB_OUT);
}
