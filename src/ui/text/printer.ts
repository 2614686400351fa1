import type { Writable } from 'node:stream';
import { counted } from '../../base/text.js';
import { COLUMNS, fitted } from './lines.js';

/** How many lines may wait for a slow or stopped terminal. It is more than any page holds. */
export const MAX_WAITING_LINES = 120;
const NEW_LINE = '\r\n';

/** A line of printable ASCII. One that has a `typed` part may be reached by rubbing out what was typed before. */
export interface Line {
  readonly fixed: string;
  readonly typed?: string;
}

const BLANK: Line = { fixed: '' };

/** Prints finished lines, and keeps one open line below them. It has one write under way at most. */
export class Printer {
  private waiting: Line[] = [];
  private skipped = 0;
  private open = BLANK;
  /** The last line on the paper, which has not been ended. */
  private shown = '';
  private rings = false;
  private busy = false;

  constructor(private readonly output: Writable) {}

  /** Adds a line above the open one. */
  print(line: Line): void {
    if (this.waiting.push(line) <= MAX_WAITING_LINES) return;
    this.waiting.shift();
    this.skipped++;
  }

  bell(): void {
    this.rings = true;
  }

  /** Sets the open line, and sends all that is new as soon as the terminal has room. */
  send(open: Line): void {
    this.open = open;
    const text = this.busy ? '' : this.take();
    if (!text) return;
    this.busy = true;
    this.output.write(text, (error) => {
      this.busy = false;
      if (!error) this.send(this.open);
    });
  }

  /** Sends what waits, room or not, and leaves the terminal at the start of a line. */
  finish(): void {
    this.open = BLANK;
    const text = this.take();
    if (text) this.output.write(text);
  }

  private take(): string {
    const apology = `(${counted(this.skipped, 'line')} skipped. Ctrl-L prints where things stand.)`;
    const first = this.skipped > 0 ? fitted(apology).map((fixed) => ({ fixed })) : [];
    let text = '';
    for (const line of [...first, ...this.waiting]) {
      text += this.changeTo(line) + NEW_LINE;
      this.shown = '';
    }
    text += this.changeTo(this.open) + (this.rings ? '\x07' : '');
    this.waiting = [];
    this.skipped = 0;
    this.rings = false;
    return text;
  }

  /** Mends the last line on the paper if it can be, and otherwise starts another. */
  private changeTo({ fixed, typed }: Line): string {
    const { shown } = this;
    const wanted = fixed + (typed ?? '');
    this.shown = wanted;
    let kept = 0;
    while (kept < shown.length && shown[kept] === wanted[kept]) kept++;
    if (kept === shown.length) return folded(wanted, kept);
    // Backspace cannot return to the row above.
    const rowStart = Math.floor((shown.length - 1) / COLUMNS) * COLUMNS;
    const mendable = typed !== undefined && kept >= fixed.length && (kept > rowStart || rowStart === 0);
    return mendable
      ? '\b \b'.repeat(shown.length - kept) + folded(wanted, kept)
      : NEW_LINE + folded(wanted, 0);
  }
}

/** The text from `start` on, with a new line before each character that would pass the margin. */
function folded(text: string, start: number): string {
  const isAtMargin = (index: number): boolean => index > 0 && index % COLUMNS === 0;
  return text.slice(start).replace(/./g, (char, at) => (isAtMargin(start + at) ? NEW_LINE + char : char));
}
