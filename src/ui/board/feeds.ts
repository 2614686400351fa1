import type { Color } from '../../base/color.js';
import { printable } from '../../base/text.js';
import type { Span } from '../paint/canvas.js';
import type { Size } from '../paint/geometry.js';
import { wrapped } from '../paint/glyphs.js';
import type { Theme } from '../paint/theme.js';
import { Ring } from '../widgets/ring.js';
import { Scrollback } from '../widgets/scrollback.js';
import type { Feed } from './panel.js';

/** How far PgUp and PgDn scroll a feed. */
export const PAGE_ROWS = 5;
const MAX_MESSAGES = 500;
const MAX_LINE_MESSAGES = 50;

/** Chat has the colour of the player who sent it. */
export type Tone = 'text' | 'dim' | 'accent' | 'good' | 'warning' | Color;

/** Who wrote a message that is not the game's own. `line` is any plain text that came over the line. */
type Author = 'you' | 'opponent' | 'line';

interface Message {
  readonly text: string;
  /** In place of the text, where bytes are dear. */
  readonly brief?: string | undefined;
  readonly tone: Tone;
  readonly topic?: string | undefined;
  readonly author?: Author;
}

/** The message window's contents. */
export class MessageLog extends Scrollback implements Feed {
  /** How many of the player's latest messages have not been delivered. */
  undelivered = 0;
  private messages: Message[] = [];
  private readonly ring = new Ring();

  /** A message replaces the last one on its topic, so that a recurring one does not push the others out of view. */
  add(text: string, tone: Tone = 'text', topic?: string): void {
    if (topic) this.remove(topic);
    this.push({ text, tone, topic });
    if (!topic) this.rowsBack = 0;
  }

  addNews(text: string, brief: string | undefined): void {
    this.push({ text, brief, tone: 'text' });
    this.rowsBack = 0;
  }

  /** Adds chat, or text from the line. The line's text has its own limit, so a flood of it pushes out nothing else. */
  addWords(author: Author, text: string, tone: Tone): void {
    const fromLine = this.messages.filter((message) => message.author === 'line');
    if (author !== 'line') this.rowsBack = 0;
    else if (fromLine.length >= MAX_LINE_MESSAGES)
      this.messages = this.messages.filter((each) => each !== fromLine[0]);
    this.push({ text, tone, author });
  }

  /** Starts with the chat of the previous game on this line. */
  continueFrom(earlier: MessageLog): void {
    this.messages.unshift(...earlier.messages.filter(({ author }) => author));
  }

  /** After a takeback, the same game goes on in a new log. Only messages with a topic may be out of date. */
  takeOver(earlier: MessageLog): void {
    const current = this.messages.filter(({ topic }) => topic);
    this.messages = [...earlier.messages.filter(({ topic }) => !topic), ...current];
  }

  remove(topic: string): void {
    this.messages = this.messages.filter((message) => message.topic !== topic);
  }

  /** Oldest first. Each stays the same object for as long as it is kept. */
  get all(): readonly { readonly text: string }[] {
    return this.messages;
  }

  get isEmpty(): boolean {
    return this.messages.length === 0;
  }

  get title(): string {
    return this.rowsBack > 0 ? 'Earlier messages' : 'Messages';
  }

  /** Enough to read the latest message whole, unless it is only text from the line. */
  leastRows(width: number): number {
    const latest = this.messages.findLast(({ author }) => author !== 'line');
    return wrapped(latest?.text ?? '', width - 1).length;
  }

  /** Wraps only as many messages as can be seen. Unless scrolled back, text from the line fills half the rows at most. */
  rows(theme: Theme, { width, height }: Size): Span[][] {
    const rows: Span[][] = [];
    let { undelivered } = this;
    let lineRows = this.rowsBack > 0 ? Infinity : Math.max(1, height >> 1);
    for (const { text, brief = text, tone, author } of this.messages.toReversed()) {
      if (rows.length >= height + this.rowsBack) break;
      const style = tone === 'red' || tone === 'blue' ? theme.ink[tone] : theme[tone];
      const mark = author === 'you' && undelivered-- > 0 ? ' (not yet delivered)' : '';
      const lines = wrapped((theme.frugal ? brief : text) + mark, width - 1);
      if (author === 'line') {
        lines.splice(lineRows);
        lineRows -= lines.length;
      }
      rows.unshift(...lines.map((line, index) => [{ text: index > 0 ? ` ${line}` : line, style }]));
    }
    const inView = this.inView(rows, height);
    const circles = theme.frugal && this.rowsBack === 0 && this.leastRows(width) < height;
    return circles ? this.ring.arrange(inView, height) : inView;
  }

  private push(message: Message): void {
    this.messages.push({ ...message, text: printable(message.text) });
    if (this.messages.length > MAX_MESSAGES) this.messages.shift();
  }
}
