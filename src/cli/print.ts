import { printable } from '../base/text.js';

type Rows = readonly (readonly (string | number)[])[];

export function inColumns(rows: Rows): string[] {
  const cells = rows.map((row) => row.map((cell) => printable(String(cell))));
  const widthOf = (column: number): number =>
    cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0);
  const widths = cells[0]?.map((_, column) => widthOf(column)) ?? [];
  return cells.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

export function printColumns(rows: Rows): void {
  console.log(inColumns(rows).join('\n'));
}
