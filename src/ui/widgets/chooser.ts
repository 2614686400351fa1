import { type Input, isPress } from '../input/event.js';
import type { Canvas } from '../paint/canvas.js';
import { contains, inset, type Rect } from '../paint/geometry.js';
import { widthOf, wrapped } from '../paint/glyphs.js';
import type { Theme } from '../paint/theme.js';
import type { Shell } from '../shell.js';
import { DIALOG_WIDTH, drawDialog, roomFor } from './dialog.js';
import { List, type ListRow } from './list.js';
import { isCancel, type Overlay } from './overlay.js';
import { drawStatusBar } from './status-bar.js';

export interface ChooserRow extends ListRow {
  /** Shown beside the list while the row is current. */
  readonly preview?: readonly string[];
  /** For a form: the chooser stays open under whatever this row opens. */
  readonly staysOpen?: boolean;
  pick(): void;
}

/** Asks for one of several rows. */
export class Chooser implements Overlay {
  private readonly list: List;
  private box: Rect | undefined;

  constructor(
    private readonly title: string,
    private readonly rows: () => readonly ChooserRow[],
    index = 0,
  ) {
    this.list = new List(index);
  }

  draw(canvas: Canvas, theme: Theme): void {
    const rows = this.rows();
    const room = roomFor(DIALOG_WIDTH + 2, canvas);
    // The rows come first: a preview is wrapped to what their labels leave.
    const spare = Math.max(1, room - List.widthOf(rows.map(({ label }) => ({ label }))) - 2);
    const previews = rows.map(({ preview = [] }) => preview.flatMap((line) => wrapped(line, spare)));
    const previewWidth = Math.max(0, ...previews.flat().map((line) => widthOf(line) + 2));
    const size = {
      width: Math.min(List.widthOf(rows) + previewWidth, room),
      height: Math.min(Math.max(List.heightOf(rows), ...previews.map((p) => p.length)), canvas.height - 4),
    };
    const area = drawDialog(canvas, theme, this.title, size, 'Enter picks, Esc closes');
    this.box = inset(area, -2, -1);
    const width = area.width - previewWidth;
    this.list.draw(canvas, theme, { ...area, width }, rows);
    const note = this.list.elidedNote;
    if (note) drawStatusBar(canvas, theme, { text: note });

    const beside = { ...area, x: area.x + width + 2, width: previewWidth - 2 };
    canvas.lines(beside, previews[this.list.index]?.slice(0, area.height) ?? [], theme.text);
  }

  handle(input: Input, close: () => void): void {
    if (isCancel(input) || (isPress(input) && this.box && !contains(this.box, input))) {
      close();
    } else if (this.list.handle(input)) {
      const row = this.rows()[this.list.index];
      if (!row?.staysOpen) close();
      row?.pick();
    }
  }
}

/** Asks for one of the rows, or says why there are none. */
export function chooseOrWarn(shell: Shell, title: string, rows: readonly ChooserRow[], ifNone: string): void {
  if (rows.length > 0) shell.open(new Chooser(title, () => rows));
  else shell.warn(ifNone);
}
