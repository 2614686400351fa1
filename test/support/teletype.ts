// The real program on a terminal with no escapes.
import { expect, onTestFinished } from 'vitest';
import { Screen } from './screen.js';

/** The lines that this output leaves on a glass teletype. It must be fit for one. */
export function paperOf(output: string): string[] {
  expect(output.replace(/[ -~\x07\x08]|\r+\n/g, '')).toBe('');
  return output.split(/\r+\n/).map((sent) => {
    const line = [];
    let column = 0;
    for (const char of sent.replaceAll('\x07', '')) {
      if (char === '\b') column--;
      else line[column++] = char;
      if (column < 0 || column > 40) expect.fail(`This leaves the 40 columns: ${JSON.stringify(sent)}`);
    }
    return line.join('').trimEnd();
  });
}

/** All that it prints is checked by `paperOf` when the test ends. */
export class Teletype extends Screen {
  #read = 0;

  constructor(args: string[], { env = {}, ...options } = {}) {
    super(args, { ...options, columns: 40, env: { ...env, TERM: 'dumb' } });
    onTestFinished(() => void paperOf(this.output));
  }

  /** Waits for text since the last line that was asked. Returns all that text, with wrapped lines joined. */
  async prints(wanted: string | RegExp) {
    const fresh = () => this.output.slice(this.#read).replace(/\r+\n/g, '\n').replaceAll('\x07', '');
    const joined = () => fresh().replace(/\n +(?![ \d]|[a-z] {2})/g, ' ');
    await this.until(() => (typeof wanted === 'string' ? joined().includes(wanted) : wanted.test(joined())));
    return joined();
  }

  /** Types a line, and waits for what follows it. */
  ask(line: string, wanted: string | RegExp) {
    this.#read = this.output.length;
    this.enter(line);
    return this.prints(wanted);
  }

  /** Types the number of the row with this label. */
  async choose(label: string, wanted: string | RegExp) {
    const row = new RegExp(`^ ?(\\d+) ${label}`, 'gm');
    await this.until(() => this.output.match(row));
    return this.ask([...this.output.matchAll(row)].at(-1)[1], wanted);
  }
}
