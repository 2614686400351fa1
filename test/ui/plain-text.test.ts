import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { DEFAULT_MARKERS } from '../../src/link/codec/frame.js';
import { MessageLog } from '../../src/ui/board/feeds.js';
import { PlainText } from '../../src/ui/terminal/plain-text.js';
import { Duel } from '../support/duel.js';
import { CHECKOUT } from '../support/installation.js';

const CAPTURES = join(CHECKOUT, '../shared/channels/captures');
const RED = '#$?BKCIJDLCBJDNJ[&';
const BLUE = "#%__bfyikpxy'";

function linesIn(output: string, markers = DEFAULT_MARKERS): string[] {
  const lines = [];
  const text = new PlainText(markers, (line) => lines.push(line));
  text.write(output);
  text.flush();
  return lines;
}

it.each([
  ['typing on a cable', 'back in 5\r\nokk\b\r\nok\r\n', ['back in 5', 'ok', 'ok']],
  ['typing that runs into a packet', `brb${RED}\r${BLUE}\r`, ['brb']],
  [
    'any script, prices and links',
    "Grüße 日本\r\nthe boys' $5 is at https://x.org/qwrtzpsd",
    ['Grüße 日本', "the boys' $5 is at https://x.org/qwrtzpsd"],
  ],
  [
    'a shutdown warning',
    '\x07\r\nThe system is going down at 17:05!\r\n',
    ['The system is going down at 17:05!'],
  ],
  ['a channel', `<ann> ${RED}\r\n> ${BLUE}\r\n<cy> who is winning?\r\n`, ['<cy> who is winning?']],
  [
    'a redraw',
    '\x1b[3;1H<cy> hello\x1b[K\x1b[23;1H\x1b[7m[1] 04:26 bob on #game\x1b[m\x1b[3;1H<cy> hello\x1b[H',
    ['<cy> hello'],
  ],
  ['a packet in pieces', "#%bonk\x1b[14;1H#$BO\x1b[2;7Hbed\x1b[14;5HNE&\x1b[2;10Hof'\r\nhi", ['hi']],
  ['a wrong baud rate', 'x\ufffd\ufffdof\x02 it\r\n~{|}xfq^_\r\n', []],
])('finds the text in %s', (_, output, expected) => {
  expect(linesIn(output)).toEqual(expected);
});

it('finds a long line with no spaces in it', () => {
  const line = '今日は、いい天気ですね。'.repeat(30);
  expect(linesIn(line)).toEqual([line]);
});

it('bounds a line that is made long by repeating a character', () => {
  const [line] = linesIn(`é${'\x1b[400b'.repeat(1000)}`);
  expect(line).toBe('é'.repeat(401));
});

it('finds none in a game on a noisy line', () => {
  const duel = new Duel({ conditions: { damage: 0.08 }, both: { hasty: true, maxPlies: 20 } });
  const { receive } = duel.blue.match;
  let output = '';
  duel.blue.match.receive = (bytes, now) => {
    output += Buffer.from(bytes).toString();
    return receive(bytes, now);
  };
  duel.finish();
  expect(output.length).toBeGreaterThan(1000);
  expect(linesIn(output)).toEqual([]);
});

it.skipIf(!existsSync(CAPTURES))('finds only the banners of real chat programs that carry packets', () => {
  for (const name of readdirSync(CAPTURES)) {
    const { received } = JSON.parse(gunzipSync(readFileSync(join(CAPTURES, name))).toString());
    const lines = linesIn(received.bob.replaceAll('\0', ''), "$&%'");
    expect(lines.at(-1), name).toMatch(/#game|Connection established|Message from alice/);
    expect(lines.length, name).toBeLessThan(50);
  }
});

it("a flood of it leaves the game's messages in view", () => {
  const log = new MessageLog();
  log.add('Blue offers a draw.');
  for (let count = 0; count < 2000; count++) log.addWords('line', `spam number ${count}`, 'dim');
  const rows = log.rows({}, { width: 30, height: 4 }).map(([{ text }]) => text);
  expect(rows).toEqual(['Blue offers a draw.', 'spam number 1998', 'spam number 1999']);
});
