/** Rows as a Markdown table, ready for docs/benchmarks.md. The first row is the heading. */
export function table([heading, ...rows]: string[][]): string[] {
  const line = (cells: string[]) => `| ${cells.join(' | ')} |`;
  return [line(heading), `|${heading.map(() => '---').join('|')}|`, ...rows.map(line)];
}

export function percent(share: number): string {
  return `${(100 * share).toFixed(0)}%`;
}

export function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

export function seeds(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index + 1);
}

/** The time that this share of them do not exceed. */
export function within(share: number, times: number[]): string {
  return `${times.sort((a, b) => a - b)[Math.ceil(share * times.length) - 1].toFixed(1)} ms`;
}
