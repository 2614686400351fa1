import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Plan } from '../../src/app/plan.js';
import { dialCommand } from '../../src/lines/modem-dialogue.js';
import { findFolders } from '../../src/store/folders.js';
import {
  addEntry,
  findEntry,
  parsePhoneBook,
  phoneBookPath,
  readPhoneBook,
} from '../../src/store/phone-book.js';
import { scratch } from '../support/screen.js';

const CLUB = `# Bob is there on Fridays.
[Club]
port /dev/ttyUSB0
baud 2400
parity even
data-bits 7
dial 555-0100
via talk
expect login:
send alice
expect Password:
password
expect "$ "
send talk bob
timeout 300
expect established

`;
const MANUAL = /```\n(version[^`]+)```/.exec(readFileSync('docs/prefs.md', 'utf8'))[1];
const EXAMPLE = MANUAL.replace('[', () => `${CLUB}[`);
const SSH = { name: 'Shell', line: { type: 'exec', command: 'ssh vax' }, options: {}, script: [] } as const;

function bookOf(content: string | Buffer) {
  const folders = findFolders(scratch());
  writeFileSync(phoneBookPath(folders), content);
  return folders;
}

it("reads an entry with a script, and the manual's example", () => {
  const [club, bbs] = parsePhoneBook(EXAMPLE).value;
  expect(club).toEqual({
    name: 'Club',
    line: { type: 'serial', path: '/dev/ttyUSB0' },
    options: { baud: 2400, parity: 'even', dataBits: 7, dial: '555-0100', via: 'talk' },
    script: [
      { type: 'expect', text: 'login:' },
      { type: 'send', text: 'alice' },
      { type: 'expect', text: 'Password:' },
      { type: 'password' },
      { type: 'expect', text: '$ ' },
      { type: 'send', text: 'talk bob' },
      { type: 'timeout', seconds: 300 },
      { type: 'expect', text: 'established' },
    ],
  });
  expect(bbs).toMatchObject({ line: { address: { port: 23 } }, options: { charset: 'cp437' } });
});

it.each([
  ['UTF-16 with CRLF', Buffer.from(`\ufeff${EXAMPLE.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['indents, tabs and blank lines', EXAMPLE.replace(/^(\w+) /gm, '$1\t ').replaceAll('\n', ' \n\n  ')],
  ['capitals', EXAMPLE.replace(/^[a-z-]+|even|cp437/gm, (word) => word.toUpperCase())],
  ['no version', EXAMPLE.replace('version 1', '')],
])('reads it the same with %s', (_, content) => {
  expect(readPhoneBook(bookOf(content))).toEqual(parsePhoneBook(EXAMPLE).value);
});

const TYPED = 'test/fixtures/typed';

it.each(readdirSync(TYPED).filter((name) => /^phonebook-(?!typed)/.test(name)))(
  'acts the same on %s',
  (name) => {
    const read = (file) =>
      readPhoneBook(bookOf(readFileSync(`${TYPED}/${file}`))).map((entry) => ({
        ...entry,
        options: { ...entry.options, dial: dialCommand(entry.options.dial).value },
      }));
    expect(read(name)).toEqual(read('phonebook-typed.expected.txt'));
  },
);

it.each([
  ['port = a\nsend = otto', 'otto'],
  ['port: a\nsend: otto', 'otto'],
  ["port a\nexpect 'login:'\nsend 'otto'", 'otto'],
  ['port a\nsend „otto“', 'otto'],
  ['port a\nsend "a # b" # why', 'a # b'],
  ['port a\nsend join # chess', 'join # chess'],
  ['port a\nexpect #', '#'],
  ['port a\nexpect :', ':'],
  ['port a\nsend = otto', '= otto'],
  ["port a\nsend 'my game'", "'my game'"],
])('takes the last step of %j to mean %j', (lines, text) => {
  expect(parsePhoneBook(`[a]\n${lines}`).value[0].script.at(-1).text).toBe(text);
});

it('keeps a # that is part of a value, and saves such a value so that it reads back', () => {
  const folders = bookOf(
    '[a]\nexec ssh "a" # b\ndial 555 # 12 # desk\ninit AT #CID=1\ntable #chess\nname Anna B',
  );
  expect(findEntry(folders, 'a')).toMatchObject({
    line: { command: 'ssh "a" # b' },
    options: { dial: '555 # 12', init: 'AT #CID=1', table: '#chess', name: 'Anna B' },
  });
  const entry = { ...SSH, line: { type: 'serial', path: '/dev/a #2' }, options: { table: "'b'" } };
  addEntry(folders, entry);
  expect(findEntry(folders, entry.name)).toEqual(entry);
});

it.each([
  ['version 2', 1, 'needs a newer Stratego'],
  ['port COM3', 1, 'starts with its name in brackets'],
  ['[a\nport COM3', 1, 'in brackets'],
  ['[a]\nbaud 300', 1, 'needs a line'],
  ['[a]\nport COM3\nexec ssh', 3, 'has a line already'],
  ['[a]\nport COM3\n[A]\nport COM4', 3, 'two entries'],
  ['[a]\nconnect vax', 2, 'HOST:PORT'],
  ['[a]\nbaud 300\nbaud 1200', 3, 'twice'],
  ['[a]\ndata-bits 9', 2, '7 or 8'],
  ['[a]\ndial 555;ATZ', 2, 'Cannot dial'],
  ['[a]\ndial 555\nanswer', 3, 'both dial and answer'],
  ['[a]\nexpect', 2, 'needs some text'],
  ['[a]\nexpect "$ ', 2, 'must end with a quote'],
  ['[a]\ntimeout 0', 2, 'takes seconds'],
  ['[a]\nexpect login:\nsend ann\npause 1\npassword', 5, 'must follow an "expect"'],
  ['[a]\nexpect :\npassword hunter2', 3, 'never stored'],
  ['[a]\npassword=hunter2', 2, 'never stored'],
  ['[a]\nhunter2', 2, 'starts with one of these words'],
])('refuses %j at line %i', (text, line, reason) => {
  const result = parsePhoneBook(text);
  expect(result).toMatchObject({ ok: false, line, reason: expect.stringContaining(reason) });
  expect(result.reason).not.toContain('hunter2');
});

it('adds an entry after what is there, and refuses a name that is taken', () => {
  const folders = bookOf(EXAMPLE);
  addEntry(folders, SSH);
  expect(() => addEntry(folders, { ...SSH, name: ' club' })).toThrow('already');
  expect(() => addEntry(folders, { ...SSH, name: '' })).toThrow('needs a name');
  expect(() => addEntry(folders, { ...SSH, name: 'b', options: { table: 'a\nsend x' } })).toThrow(
    'line break',
  );
  expect(readFileSync(phoneBookPath(folders), 'utf8')).toBe(`${EXAMPLE}\n[Shell]\nexec ssh vax\n`);
  expect(findEntry(folders, 'SHELL')).toEqual(SSH);
  expect(() => findEntry(folders, 'vax')).toThrow('no entry "vax"');
});

it('gives back any script that it saved, from a file that only its owner can read', () => {
  const text = fc.string({
    unit: fc.constantFrom(...'a #=\'“”["\\\t\r\x1b\x7f\u200b\u00a0é🚩\u{e0001}'),
    minLength: 1,
  });
  const step = fc.record({ type: fc.constantFrom('expect', 'send', 'type'), text });
  const folders = findFolders(scratch());
  let count = 0;
  const property = fc.property(fc.array(step), (script) => {
    const entry = { ...SSH, name: `entry ${count++}`, script };
    addEntry(folders, entry);
    expect(findEntry(folders, entry.name)).toEqual(entry);
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
  expect(statSync(phoneBookPath(folders)).mode & 0o777).toBe(0o600);
  expect(readFileSync(phoneBookPath(folders), 'utf8')).toMatch(/^version 1\n/);
});

it('puts the command line before an entry, and an entry before the prefs, for one call', () => {
  const plan = new Plan(
    { think: 0, peer: 'auto', parity: 'odd', answer: true },
    { folders: findFolders(scratch()) },
  );
  const [club] = parsePhoneBook(EXAMPLE).value;
  plan.settings.changePrefs({ baud: 9600 });
  plan.useEntry(club);
  expect(plan.settings.prefs).toMatchObject({ baud: 2400, parity: 'odd', dataBits: 7 });
  expect([plan.options.via, plan.options.dial, plan.options.answer]).toEqual(['talk', undefined, true]);
  plan.leaveLine();
  expect(plan.settings.prefs).toMatchObject({ baud: 9600, parity: 'odd', dataBits: 8 });
  expect([plan.options.via, plan.options.answer]).toEqual(['direct', undefined]);
});
