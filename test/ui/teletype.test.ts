import { PassThrough, Writable } from 'node:stream';
import { expect, it, onTestFinished } from 'vitest';
import { randomFrom } from '../../src/base/random.js';
import { ok } from '../../src/base/result.js';
import { stratego } from '../../src/games/stratego/game.js';
import { Choices } from '../../src/store/choices.js';
import { findFolders } from '../../src/store/folders.js';
import { loadVariant } from '../../src/store/variants.js';
import { EditorScreen } from '../../src/ui/board/editor-screen.js';
import { capabilitiesOfKind } from '../../src/ui/paint/theme.js';
import { gridParts } from '../../src/ui/text/grid.js';
import { attachTui } from '../../src/ui/tty.js';
import { Tui } from '../../src/ui/tui.js';
import { Prompt } from '../../src/ui/widgets/dialogs.js';
import { scratch } from '../support/screen.js';
import { paperOf } from '../support/teletype.js';

/** A Tui that shows the set-up editor, and is on no terminal yet. */
function editor() {
  const folders = findFolders(scratch(), '.');
  const tui = new Tui();
  const audio = { play() {}, menuItems: () => [] };
  const context = { tui, audio, choices: new Choices(folders), random: randomFrom(1) };
  tui.show(new EditorScreen(context, loadVariant(stratego, 'classic', folders), 'red', undefined, () => {}));
  return tui;
}

/** A terminal whose line can be stopped, as by XOFF. */
function call(tui, kind = 'text') {
  const line = { sent: '', stopped: false, carry: () => {} };
  const input = new PassThrough();
  const output = new Writable({
    write(bytes, _encoding, done) {
      line.sent += bytes;
      if (line.stopped) line.carry = done;
      else done();
    },
  });
  const size = { width: 80, height: 24 };
  const hangUp = attachTui(tui, {
    input,
    output,
    size,
    local: true,
    capabilities: capabilitiesOfKind(kind),
    claim: () => () => {},
  });
  onTestFinished(hangUp);
  const paper = () => paperOf(line.sent).join('\n');
  const shows = (wanted) => expect.poll(paper, { interval: 5, timeout: 30_000 }).toMatch(wanted);
  return { line, output, paper, shows, hangUp, type: (text) => input.write(text) };
}

it('edits a line with BS, DEL, Ctrl-U and Ctrl-C, and prints it again on Ctrl-R', async () => {
  const { type, shows } = call(editor());
  type('/swxx');
  await shows(/> \/swxx$/);
  type('\b\x7fap');
  await shows(/\nSet up> \/swap$/);
  type('\x12');
  await shows(/> \/swap\n[\s\S]* a {2}b {2}c[\s\S]*\nSet up> \/swap$/);
  type('\x15no\x1b[A\x03');
  await shows(/\nSet up> no\nSet up>$/);
});

it('wraps a long line as it is typed, erases back over the margin, and rings when it is full', async () => {
  const { type, shows, line } = call(editor());
  type('x'.repeat(33));
  await shows(/> x{31}\nxx$/);
  type('\b\b\b');
  await shows(/\nSet up> x{30}$/);
  expect(line.sent).not.toContain('\x07');
  type(`\x15${'y'.repeat(1000)}`);
  await expect.poll(() => line.sent).toContain('\x07');
  expect(line.sent.split('\b').at(-1).match(/y/g)).toHaveLength(400);
});

it('takes pasted lines in order, each for whatever the one before has opened', async () => {
  const { type, shows } = call(editor());
  type('\x1b[200~/group\r\n/swap\r\na4 j1\r\n/quit\r\nn\r\n\x1b[201~');
  await shows(/> a4 j1\n.*\n 4 {2}F {2}2 .*\n 1 .* 1\nSet up> \/quit\nThis set-up[\s\S]*y or n> n\nSet up>$/);
});

it('holds little for a stopped line, and says what it skipped', async () => {
  const tui = editor();
  const { type, shows, line, output, paper } = call(tui);
  await shows(/Set up>$/);
  line.stopped = true;
  type('/sw');
  await shows(/\/sw$/);
  for (let count = 1; count <= 400; count++) tui.inform(`News ${count}`);
  type('\x12'.repeat(50));
  tui.inform('The latest');
  type('\x12ap');
  await new Promise(setImmediate);
  expect(output.writableLength).toBe(3);
  const before = line.sent.length;
  line.stopped = false;
  line.carry();
  await shows(/\/sw\n\(\d+ lines skipped[\s\S]*The latest[\s\S]*\/swap$/);
  expect(line.sent.length - before).toBeLessThan(5000);
  expect(paper()).not.toContain('News 1\n');
});

it('drops half a password when its prompt goes, and keeps it through Ctrl-L', async () => {
  const tui = editor();
  const { type, shows, line } = call(tui);
  const given = [];
  const prompt = () =>
    new Prompt({ title: 'Password', hint: '', secret: true, submit: (text) => ok(given.push(text)) });
  tui.open(prompt());
  type('swo\x0crd\r');
  await shows(/Set up>$/);
  tui.open(prompt());
  type('swo');
  await shows(/Not shown>$/);
  tui.show(tui.components[0]);
  await shows(/Set up>$/);
  expect(given).toEqual(['sword']);
  expect(line.sent).not.toMatch(/\bswo/);
});

it('prints where things stand at each call, whatever the terminal of the last', async () => {
  const tui = editor();
  const first = call(tui, 'vt100');
  first.type('/group\r/swap a4 j1\r/quit\r');
  await expect.poll(() => first.line.sent).toContain('Discard');
  first.hangUp();
  for (let count = 0; count < 2; count++) {
    const { shows, hangUp } = call(tui);
    await shows(/Arrange your army[\s\S]*\n 4 {2}F {2}2 [\s\S]*This set-up is not saved[\s\S]*\ny or n>$/);
    hangUp();
  }
});

it('prints a wide board in parts, and tells long symbols apart', () => {
  const tile = (symbol, more = {}) => ({ tile: { symbol, after: '', hostile: true, ...more } });
  const looks = [
    tile('10', { hostile: false, after: '!' }),
    tile('10'),
    tile('10', { moved: true }),
    tile('10?'),
  ];
  const parts = gridParts({ grid: { width: 14, height: 1 }, turned: false }, (square) => looks[square] ?? {});
  expect(parts.flat().map((line) => line.trimEnd())).toEqual([
    '    a  b  c  d  e  f  g  h  i  j  k  l',
    ' 1 10![10(1010? .  .  .  .  .  .  .  .',
    '    m  n',
    ' 1  .  .',
  ]);
});
