import type { Component } from '../component.js';
import { type Input, keyOf } from '../input/event.js';
import type { Canvas, Span } from '../paint/canvas.js';
import { drawFrame } from '../paint/frame.js';
import { inset, rowIn } from '../paint/geometry.js';
import { padCenter, wrapped } from '../paint/glyphs.js';
import type { Theme } from '../paint/theme.js';
import { titleText } from '../text/lists.js';
import type { Reader, TextView } from '../text/view.js';
import type { Tui } from '../tui.js';
import type { ChooserRow } from './dialogs.js';
import { List } from './list.js';
import type { Menu } from './menu.js';
import { MessageLine } from './message-line.js';
import { drawStatusBar, type Status } from './status-bar.js';

const LIST_WIDTH = 76;
const TITLE_ROWS = 4;
const NOTICE_ROWS = 3;

/** The title over a list of choices: the start screen, and the lobby's login. */
export abstract class TitleScreen implements Component {
  protected readonly list = new List<ChooserRow>();
  readonly takesCommands = true;
  private readonly line: MessageLine;
  private notice: Status | undefined;

  constructor(protected readonly tui: Tui) {
    this.line = new MessageLine(tui, {});
  }

  abstract menus(): readonly Menu[];
  protected abstract rows(): readonly ChooserRow[];

  inform(text: string): void {
    this.notice = { text };
  }

  warn(text: string): void {
    this.notice = { text, urgent: true };
  }

  draw(canvas: Canvas, theme: Theme): void {
    const rows = this.rows();
    const lines = wrapped(this.notice?.text ?? '', LIST_WIDTH).slice(0, NOTICE_ROWS);
    const room = canvas.height - 2 - TITLE_ROWS;
    const wanted = List.heightOf(rows) + 2;
    const top = 1 + Math.max(0, (room - NOTICE_ROWS - wanted) >> 1);
    const height = Math.min(wanted, room - lines.length);
    drawTitle(canvas, theme, top + 1);

    const box = { x: (canvas.width - LIST_WIDTH) >> 1, y: top + TITLE_ROWS, width: LIST_WIDTH, height };
    drawFrame(canvas, theme, box);
    this.list.draw(canvas, theme, inset(box, 1, 1), rows);

    const style = this.notice?.urgent ? theme.warning : theme.accent;
    canvas.lines(rowIn(box, height), lines, style);
    const text = this.tui.hasMouse ? 'Arrows and Enter, or click.' : 'Arrows and Enter.';
    drawStatusBar(canvas, theme, this.line.status() ?? { text, keys: '{^T|Tab} menu  ^C quit' });
    if (!this.line.typing) return;
    canvas.fill(rowIn(canvas, -2), theme.text);
    this.line.draw(canvas, theme, rowIn(canvas, -2), { text: '', style: theme.text });
  }

  handle(input: Input): void {
    // Letters jump about in the list, so only a slash starts the typing of a command.
    const typing = this.line.typing || (input.type === 'text' && input.text.startsWith('/'));
    if (keyOf(input) === 'ctrl-c') {
      this.tui.run('quit');
    } else if (keyOf(input) === 'tab' && !typing) {
      this.tui.openMenu(0);
    } else if (!(typing && this.line.handle(input)) && this.list.handle(input)) {
      this.notice = undefined;
      this.list.current?.pick();
    }
  }

  asText(reader: Reader): TextView {
    return titleText(reader, {
      rows: () => this.rows(),
      list: this.list,
      notice: () => this.notice,
      runCommand: (line) => this.line.submit(line),
    });
  }
}

/** The name, spelt in Red's pieces and Blue's. */
function drawTitle(canvas: Canvas, theme: Theme, y: number): void {
  const tiles = (word: string, color: 'red' | 'blue'): Span[] =>
    [...word].flatMap((letter) => [
      { text: theme.plain ? `[${letter}]` : ` ${letter} `, style: theme.badge[color] },
      { text: ' ', style: theme.text },
    ]);
  const spans = [...tiles('SERIAL', 'red'), { text: '  ', style: theme.text }, ...tiles('STRATEGO', 'blue')];
  const width = spans.reduce((sum, { text }) => sum + text.length, -1);
  canvas.spans({ x: (canvas.width - width) >> 1, y, width, height: 1 }, spans);
  const motto = padCenter('Two armies, one line', canvas.width);
  canvas.text({ x: 0, y: y + 1 }, motto, theme.dim);
}
