import { stripVTControlCharacters } from 'node:util';
import { MAX_WAITING_LINES } from './printer.js';
import { RECAP_MESSAGES, type TextView } from './view.js';

const MAX_LINE_CHARS = 400;
const TAB_COLUMNS = 8;

/** The terminal screen on a teletype: the line's text as it comes, less its escape sequences. */
export class Transcript {
  private finished: string[] = [];
  private line = '';
  /** A CR has come, so any more text before an LF takes the place of this line. */
  private returned = false;

  /** No escape sequence may be cut in two. */
  write(output: string): void {
    for (const char of stripVTControlCharacters(output)) {
      if (char === '\n') this.endLine();
      else if (char === '\r') this.returned = true;
      else if (char === '\b') this.line = this.line.slice(0, -1);
      else if (char === '\t') this.add(' '.repeat(TAB_COLUMNS - (this.line.length % TAB_COLUMNS)));
      else if (char >= ' ') this.add(char);
    }
  }

  /** `banner` is what the screen itself has to say. */
  view(say: (lines: string[]) => void, label: () => string, banner: () => string | undefined): TextView {
    let said: string | undefined;
    return {
      raw: true,
      page: () => {
        said = undefined;
        this.finished = this.finished.slice(-RECAP_MESSAGES);
        return [`Terminal on ${label()}. Ctrl-T opens the menu.`];
      },
      news: () => {
        const text = banner();
        if (text && text !== said) say([text]);
        said = text;
        return this.finished.splice(0);
      },
      prompt: () => this.line,
    };
  }

  private add(text: string): void {
    if (this.returned) this.line = '';
    if (this.line.length >= MAX_LINE_CHARS) this.endLine();
    this.returned = false;
    this.line += text;
  }

  private endLine(): void {
    // One more than the printer takes, so that it says that some were skipped.
    if (this.finished.push(this.line) > MAX_WAITING_LINES + 1) this.finished.shift();
    this.line = '';
  }
}
