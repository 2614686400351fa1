// biome-ignore-all lint/suspicious/noControlCharactersInRegex: this file exists to handle them.
import type { Choices } from '../../store/choices.js';

/** After this long without an echo, assume that the far end does not echo. */
const ECHO_TIMEOUT_MS = 1500;
/** Enough of the last line received to recognise a prompt. */
const TAIL_CHARS = 80;

const CURSOR_ADDRESS = /\x1b\[\d+;\d+H/;
/** A person's terminal sends a bare CR for Enter, so these suggest a host or a modem. */
const HOST_OUTPUT = /[\n\x1b]/;
const ERASE = '\b \b';

/**
 * Local echo and newline translation. A host or a modem echoes what it is sent and ends lines with CR LF;
 * a person at the end of a bare cable does neither. In `auto`, this starts with a guess at which is
 * there, and corrects it from what arrives.
 */
export class LineDiscipline {
  /** Typed, and not yet seen coming back. */
  private awaited = '';
  private awaitedSince = 0;
  /** How much of `awaited` is on the screen already. */
  private shown = 0;
  private tail = '';
  private afterCr = false;
  private farIsHost: boolean;

  constructor(
    private readonly options: Pick<Choices, 'get'>,
    /** The current guess. */
    public farEchoes: boolean,
  ) {
    this.farIsHost = farEchoes;
  }

  /** What to show for text that is being sent. */
  typed(text: string, now: number): string {
    const localEcho = this.options.get('localEcho');
    const overdue = this.expireEcho(now);
    if (!this.awaited) this.awaitedSince = now;
    this.awaited = (this.awaited + text.replace(/\x1b.*|\p{Cc}/gu, '')).slice(0, TAIL_CHARS);

    if (localEcho !== 'auto') return localEcho === 'on' ? echoOf(text) : '';
    if (this.farEchoes || this.atPasswordPrompt()) return '';
    this.shown = this.awaited.length;
    return echoOf(overdue + text);
  }

  /** What to show for text that has arrived. */
  received(text: string, now: number): string {
    this.tail = (this.tail + text).slice(-TAIL_CHARS);
    if (CURSOR_ADDRESS.test(text)) this.farEchoes = true;
    this.farIsHost ||= HOST_OUTPUT.test(text);
    const fresh = this.withoutEcho(text, now);

    const incomingCr = this.options.get('incomingCr');
    if (incomingCr === 'CR' || (incomingCr === 'auto' && this.farEchoes)) return fresh;
    const lines = (this.afterCr ? fresh.replace(/^\n/, '') : fresh).replace(/(?<!\r)\r*\n|\r/g, '\r\n');
    this.afterCr = text.endsWith('\r');
    return this.farEchoes ? lines : lines.replace(/[\b\x7f]/g, ERASE);
  }

  private withoutEcho(text: string, now: number): string {
    const awaited = this.farEchoes || now - this.awaitedSince < ECHO_TIMEOUT_MS ? this.awaited : '';
    let echoed = 0;
    while (echoed < awaited.length && awaited[echoed] === text[echoed]) echoed++;
    // A person's reply may start with the letters that we typed. If it then differs, it was not an echo.
    if (!this.farIsHost && /^\P{Cc}/u.test(text.slice(echoed))) {
      const unseen = this.atPasswordPrompt() ? '' : this.awaited.slice(this.shown);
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

  /** Returns typed text that was not shown because an echo was expected, if that echo is overdue. */
  private expireEcho(now: number): string {
    if (!this.awaited || now - this.awaitedSince < ECHO_TIMEOUT_MS) return '';
    const unseen = this.awaited.slice(this.shown);
    this.awaited = '';
    this.shown = 0;
    if (!this.farEchoes || this.atPasswordPrompt()) return '';
    this.farEchoes = false;
    return unseen;
  }

  /** A host may ask for a password in any language, so any host prompt that ends in a colon counts. */
  private atPasswordPrompt(): boolean {
    return this.farEchoes ? /:\s?$/.test(this.tail) : /pass[^\r\n]*:\s?$/i.test(this.tail);
  }
}

function echoOf(text: string): string {
  return text
    .replace(/\x1b.*|[^\P{Cc}\r\n\t\b\x7f]/gu, '')
    .replace(/\r\n?|\n/g, '\r\n')
    .replace(/[\b\x7f]/g, ERASE);
}
