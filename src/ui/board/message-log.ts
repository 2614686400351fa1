import type { Color } from '../../base/color.js';
import { printable } from '../../base/text.js';
import type { Span } from '../paint/canvas.js';
import type { Size } from '../paint/geometry.js';
import { wrapped } from '../paint/glyphs.js';
import type { Theme } from '../paint/theme.js';
import type { Feed } from './panel.js';

const MAX_MESSAGES = 500;

/** A colour marks that player's chat. */
export type Tone = 'text' | 'dim' | 'accent' | 'good' | 'warning' | Color;

interface Message {
  readonly text: string;
  readonly tone: Tone;
  readonly topic: string | undefined;
}

/** The message window's contents. */
export class MessageLog implements Feed {
  private messages: Message[] = [];
  private rowsBack = 0;

  /** A message replaces the last one on its topic, so that a recurring one never buries the rest. */
  add(text: string, tone: Tone = 'text', topic?: string): void {
    if (topic) this.remove(topic);
    this.messages.push({ text: printable(text), tone, topic });
    if (this.messages.length > MAX_MESSAGES) this.messages.shift();
    if (!topic) this.rowsBack = 0;
  }

  remove(topic: string): void {
    this.messages = this.messages.filter((message) => message.topic !== topic);
  }

  get isEmpty(): boolean {
    return this.messages.length === 0;
  }

  get title(): string {
    return this.rowsBack > 0 ? 'Earlier messages' : 'Messages';
  }

  scroll(rows: number): void {
    this.rowsBack = Math.max(0, this.rowsBack - rows);
  }

  /** Wraps only as many messages as can be seen. */
  rows(theme: Theme, { width, height }: Size): Span[][] {
    const rows: Span[][] = [];
    for (const { text, tone } of this.messages.toReversed()) {
      if (rows.length >= height + this.rowsBack) break;
      const style = tone === 'red' || tone === 'blue' ? theme.ink[tone] : theme[tone];
      const lines = wrapped(text, width - 1);
      rows.unshift(...lines.map((line, index) => [{ text: index > 0 ? ` ${line}` : line, style }]));
    }
    this.rowsBack = Math.min(this.rowsBack, Math.max(0, rows.length - height));
    const end = rows.length - this.rowsBack;
    return rows.slice(Math.max(0, end - height), end);
  }
}
