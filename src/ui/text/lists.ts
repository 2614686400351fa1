/** Choosers, menus and title screens on a teletype: lists that are picked from by number. */
import type { ChooserRow } from '../widgets/dialogs.js';
import type { Menu } from '../widgets/menu.js';
import type { Reader, TextView } from './view.js';

const ROWS_AT_ONCE = 20;
const ADVICE = 'Type one of the numbers. Ctrl-L lists them again.';

export type NumberedRow = Omit<ChooserRow, 'pick'> & Partial<Pick<ChooserRow, 'pick'>>;

/** A number means the row that was printed with it, whatever has become of the list since. */
export class NumberedRows<Row extends NumberedRow> {
  private printed: readonly Row[] = [];
  private first = 0;

  constructor(private readonly rows: () => readonly Row[]) {}

  get edition(): string {
    return this.linesOf(this.rows()).join();
  }

  print(): string[] {
    this.printed = this.rows();
    return this.linesOf(this.printed);
  }

  rowAt(line: string): Row | undefined {
    return /^\d+$/.test(line) ? this.printed[Number(line) - 1] : undefined;
  }

  /** Goes on to the next rows of a long list, and from the last to the first. */
  turn(): void {
    this.first = this.first + ROWS_AT_ONCE < this.printed.length ? this.first + ROWS_AT_ONCE : 0;
  }

  private linesOf(rows: readonly Row[]): string[] {
    const first = this.first < rows.length ? this.first : 0;
    const lines = rows
      .slice(first, first + ROWS_AT_ONCE)
      .flatMap(({ heading, label, note, dimmed }, index) => {
        const text = [label.trim().replace(/\.\.\.$/, ''), note].filter(Boolean).join(': ');
        return [
          ...(heading ? [heading] : []),
          `${`${first + index + 1}`.padStart(2)} ${dimmed ? `(${text})` : text}`,
        ];
      });
    return rows.length > ROWS_AT_ONCE ? [...lines, ` + more of these ${rows.length}`] : lines;
  }
}

/** The preview that every row has, if there is one. It describes the question, not an answer. */
export function sharedPreview(rows: readonly NumberedRow[]): readonly string[] | undefined {
  const first = rows[0]?.preview;
  return first?.length && rows.every(({ preview }) => `${preview}` === `${first}`) ? first : undefined;
}

interface Choice {
  readonly title: string;
  rows(): readonly ChooserRow[];
  /** Its index is the row that an empty line picks. */
  readonly list: { index: number };
  /** Left out where there is nothing to go back to. */
  close?(): void;
}

function choiceText({ say }: Reader, { title, rows, list, close }: Choice): TextView {
  const numbered = new NumberedRows(rows);
  return {
    page() {
      const shared = sharedPreview(rows());
      const differ = !shared && rows().some(({ preview }) => preview?.length);
      return [
        title,
        ...(shared ?? []),
        ...numbered.print(),
        ...(close ? [' 0 Back'] : []),
        ...(differ ? ['?1 tells more of 1, and so on.'] : []),
      ];
    },
    edition: () => numbered.edition,
    prompt: () => `Number [${list.index + 1}]`,
    enter(typed) {
      const line = typed.trim() || `${list.index + 1}`;
      const row = numbered.rowAt(line.replace(/^\?/, ''));
      if (row && line.startsWith('?')) {
        say(row.preview ?? []);
      } else if (row) {
        list.index = Number(line) - 1;
        if (!row.staysOpen) close?.();
        row.pick();
      } else if (line === '+') numbered.turn();
      else if (line === '0' && close) close();
      else say([ADVICE]);
    },
  };
}

export function chooserText(
  reader: Reader,
  title: string,
  rows: Choice['rows'],
  list: Choice['list'],
): TextView {
  return choiceText(reader, { title, rows, list, close: reader.close });
}

/** One menu's items, and then the other menus. */
export function menuText(
  reader: Reader,
  menus: () => readonly Menu[],
  title = '',
  rowsOf: (menu: Menu) => ChooserRow[],
): TextView {
  const { tui, close } = reader;
  const rows = (): ChooserRow[] => [
    ...menus().flatMap((menu) => (menu.title === title ? rowsOf(menu) : [])),
    ...menus().flatMap((menu, index) =>
      menu.title === title ? [] : { label: `${menu.title} menu`, pick: () => tui.openMenu(index) },
    ),
  ];
  return choiceText(reader, { title: `${title} menu`, rows, list: { index: 0 }, close });
}

interface Title extends Pick<Choice, 'rows' | 'list'> {
  notice(): { readonly text: string } | undefined;
  runCommand(line: string): void;
}

export function titleText(reader: Reader, { rows, list, notice, runCommand }: Title): TextView {
  const view = choiceText(reader, { title: 'SERIAL STRATEGO', rows, list });
  return {
    ...view,
    news: () => reader.unread([notice()]),
    enter: (line) => (line.startsWith('/') ? runCommand(line) : view.enter?.(line)),
    help: () => [ADVICE],
  };
}
