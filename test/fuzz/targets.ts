/** Each target takes one seeded shot at something that reads outside input. It may refuse, but never throw. */
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chooseRuleset } from '../../src/app/ruleset.js';
import { byColor } from '../../src/base/color.js';
import { attempt } from '../../src/base/failure.js';
import { pick, type Random } from '../../src/base/random.js';
import { decodeText } from '../../src/base/text.js';
import { EscapeSplitter } from '../../src/call/escapes.js';
import { LineDiscipline } from '../../src/call/line-discipline.js';
import { parseForeignRecord } from '../../src/formats/record.js';
import { parseRecord } from '../../src/game-log/record.js';
import { replayRecord } from '../../src/game-log/restore.js';
import { parseTimeControl } from '../../src/game-log/time-control.js';
import { parseFen } from '../../src/games/backstab/board.js';
import { backstab } from '../../src/games/backstab/game.js';
import { GAMES } from '../../src/games/catalog.js';
import { stratego } from '../../src/games/stratego/game.js';
import { groupedSetup, savedBoard } from '../../src/games/stratego/setup.js';
import { parseSetupRow } from '../../src/games/stratego/ucc.js';
import { parseAddress } from '../../src/lines/address.js';
import { dialCommand } from '../../src/lines/modem-dialogue.js';
import { ModemReader } from '../../src/lines/modem-reader.js';
import { Telnet } from '../../src/lines/telnet.js';
import { VirtualModem } from '../../src/lines/virtual-modem.js';
import { Link } from '../../src/link/link.js';
import { AddressBook } from '../../src/lobby/client/address-book.js';
import { FollowedGame } from '../../src/lobby/client/followed-game.js';
import { parseReport } from '../../src/lobby/protocol/reports.js';
import { parseRequest } from '../../src/lobby/protocol/requests.js';
import { gameView } from '../../src/lobby/server/game-view.js';
import { parseMoment } from '../../src/lobby/times.js';
import { engineOf } from '../../src/players/create-player.js';
import { playGame } from '../../src/players/play-game.js';
import { parseFirstLine, parseReportedMove } from '../../src/players/ucc/protocol.js';
import { Choices } from '../../src/store/choices.js';
import { findFolders } from '../../src/store/folders.js';
import { parseMacros } from '../../src/store/macros.js';
import { parsePhoneBook } from '../../src/store/phone-book.js';
import { parsePrefs } from '../../src/store/prefs.js';
import { scoreboardOf } from '../../src/store/scoreboard.js';
import { loadVariant } from '../../src/store/variants.js';
import { parseVoice } from '../../src/ui/audio/speech.js';
import { InputDecoder } from '../../src/ui/input/decoder.js';
import { Visit } from '../match/amiga/stand-in.js';
import { CLASSIC, Duel, pausedAt } from '../support/duel.js';
import { monkey } from './monkey.js';
import { mutate } from './mutate.js';

const folders = findFolders('/nonexistent');
const home = findFolders(mkdtempSync(join(tmpdir(), 'stratego-fuzz-')));
/** Call it once no more shots will be fired. */
export const cleanUp = () => rmSync(home.data, { recursive: true });
const read = (path: string) => readFileSync(path, 'utf8');
const filesIn = (folder: string) =>
  readdirSync(folder)
    .filter((name) => name.includes('.'))
    .map((name) => read(`${folder}/${name}`));
const bytesOf = (text: string) => Buffer.from(text, 'latin1');
const seedOf = (random: Random) => Math.floor(random() * 1e6);

function over(samples: string[], parse: (text: string, random: Random) => unknown) {
  return (random: Random) => parse(mutate(pick(samples, random), random), random);
}

/** A variant that is accepted must also come back from its canonical text, and be playable. */
function variants(game, folder: string) {
  return over(filesIn(folder), (variant, random) => {
    const ruleset = game.parseTerms({ variant, switches: {} });
    if (!ruleset.ok) return;
    const { terms } = ruleset.value;
    if (game.parseTerms(terms).value?.terms.variant !== terms.variant)
      throw new Error(`Not canonical: ${variant}`);
    const player = (level) => engineOf(game.name).createLevel(level, random, { thinkMs: 0, nodes: 20 });
    return playGame(
      ruleset.value,
      { red: player('recruit'), blue: player(pick(['sergeant', 'marshal'], random)) },
      12,
    );
  });
}

const { variant, setupFormat } = CLASSIC;
const underWay = pausedAt(30);
const setups = [groupedSetup(variant, 'red'), savedBoard(underWay.red.state.view)].flatMap((setup) =>
  ['a.txt', 'a.data'].map((name) => setupFormat.make('red', setup, name).value),
);

/** Changes some of what one side says after its checksum is made, as a hostile program could. */
function modernDialect(random: Random) {
  const { send } = Link.prototype;
  const liar = pick(['red', 'blue'], random);
  Link.prototype.send = function (payload) {
    const lie =
      this.options.color === liar &&
      random() < 0.1 &&
      bytesOf(mutate(Buffer.from(payload).toString('latin1'), random));
    send.call(
      this,
      lie ? Buffer.concat([lie, payload]).subarray(0, Math.min(lie.length || 1, 16_000)) : payload,
    );
  };
  try {
    const duel = new Duel({ seed: seedOf(random), both: { maxPlies: 20, hasty: true } });
    duel.finish(20_000);
    duel.resume(liar === 'red' ? 'blue' : 'red');
    duel.runFor(5000);
  } finally {
    Link.prototype.send = send;
  }
}

function amigaDialect(random: Random) {
  const visit = new Visit(pick(['red', 'blue'], random), { seed: seedOf(random) });
  const packets = [
    'OK',
    'Y 1',
    'M0605',
    'A06039',
    'V*',
    'CON',
    'Zhello',
    'PING',
    'R 3',
    `S1\x03${'\x03'.repeat(100)}`,
    'S2\x02\x03\x03',
    `X${'\x10'.repeat(100)}`,
  ];
  visit.amiga.done();
  for (let count = 0; count < 8; count++) {
    visit.runFor(random() * 300);
    const packet = pick(packets, random);
    visit.amiga.send(
      (random() < 0.5 ? packet : mutate(packet, random)).replace(/[^\x01-\xff]/g, '').slice(0, 200),
    );
  }
  visit.runFor(3000);
}

const finishedGame = (() => {
  const ruleset = loadVariant(stratego, 'duel', folders);
  const setups = byColor((color) => groupedSetup(ruleset.variant, color).pieces);
  const players = byColor((name) => ({ name, rating: 1500 }));
  const fixture = {
    id: 1,
    players,
    variant: 'duel',
    rated: true,
    outcome: { ending: { winner: 'red', reason: 'concede' }, counted: true, plies: 1, endedAt: 0 },
  };
  const billing = { game: 'stratego', terms: ruleset.terms, rated: true, variant: 'duel' };
  const accounts = { red: 1, blue: 2 };
  return JSON.stringify(
    gameView(
      { fixture, billing, accounts, setups, steps: [ruleset.parseStep('a4-a5')] },
      { login: { id: accounts.red }, features: [] },
    ),
  );
})();

export const TARGETS: Record<string, (random: Random) => unknown> = {
  encodings: over(['\xff\xfea\0\r\0\n\0', '\xef\xbb\xbfa\r\n'], (text) => decodeText(bytesOf(text))),
  prefs: over([read('stratego.prefs')], parsePrefs),
  macros: over([read('stratego.macros')], parseMacros),
  'set-ups': over(setups, (text) => {
    const setup = setupFormat.parse('red', text);
    if (setup.ok && !CLASSIC.checkSetup('red', setup.value)) CLASSIC.preview('red', setup.value);
  }),
  variants: variants(stratego, 'variants'),
  boards: variants(backstab, 'variants/backstab'),
  positions: over(['x5o/7/2-1-2/7/2-1-2/7/o5x x 0 1'], (fen) => parseFen(fen).value?.moves()),
  records: over([...filesIn('test/fixtures/records'), underWay.red.lines.join('\n')], (text) => {
    const record = parseRecord(text);
    if (record.ok) replayRecord(GAMES, record.value);
  }),
  "other people's records": over(filesIn('test/fixtures/foreign'), (text) =>
    parseForeignRecord(text, {}, folders),
  ),
  'UCC lines': over(['RED bot 10 10', '0 3 DOWN 3 BOTHDIE 9 9', 'FBBBBBB888'], (line) => [
    parseFirstLine(variant, line),
    parseReportedMove(variant, line),
    parseSetupRow(variant, 'red', 0, line),
  ]),
  'phone book': over([read('docs/prefs.md').split('```')[1]], parsePhoneBook),
  'typed values': over(
    ['[::1]:2323', '10+5', 'tomorrow 19:30 anyone?', '2027-01-31 08:00', 'OPT/f/s200/p180', 'T9,555-0100'],
    (text) => [
      parseAddress(text),
      parseTimeControl(text),
      parseVoice(text),
      dialCommand(text),
      parseMoment(text, new Date(2026, 0, 1)),
    ],
  ),
  'lobby requests': over(
    [
      '{"type":"setup","pieces":[{"square":1,"kind":2}]}',
      '{"type":"login","name":"ann","password":"12345678"}',
    ],
    parseRequest,
  ),
  'lobby reports': over([finishedGame], (line) => {
    const report = parseReport(line);
    // A server that breaks the rules is reported as a Failure.
    if (report.value?.type === 'game') attempt(() => new FollowedGame(report.value).replay(''));
  }),
  'remembered files': over(
    [
      '{"version":1,"variants":{"stratego":"duel"},"switches":{"two-squares":true},"localEcho":"on"}',
      '{"version":1,"id":"a","game":"b","variant":"c","player":"d","opponent":"e","result":"win"}',
      '{"version":1,"servers":[{"address":"a:1","fingerprint":"F","logins":[{"name":"ann","token":"t"}]}]}',
    ],
    (text) => {
      for (const name of ['choices.json', 'scores.jsonl', 'lobbies.json'])
        writeFileSync(join(home.data, name), text);
      chooseRuleset({}, home, { remembered: new Choices(home) });
      attempt(() => scoreboardOf([], home));
      attempt(() => new AddressBook(home).login({ label: 'a:1' }));
    },
  ),
  'typing in the terminal': over(
    ['ATE0V0DT555-0100\r+++ATH\r', 'Password: \r\nab\x7f\x1b[5;9H\r\n'],
    (text, random) => {
      const ignore = () => {};
      const wiring = { toComputer: ignore, toPhone: ignore, dial: ignore, answer: ignore, hangUp: ignore };
      new VirtualModem(wiring).fromComputer(bytesOf(text));
      const discipline = new LineDiscipline({ get: () => 'auto' }, random() < 0.5);
      discipline.typed(text, 0);
      const now = 2000 * random();
      for (const piece of new EscapeSplitter().split(mutate(text, random), now))
        discipline.received(piece, now);
    },
  ),
  'bytes from a line or a terminal': over(
    ['\r\nCONNECT 2400\r\n3\r', '\xff\xfd\x01\xff\xfa\x18\xff\xf0', '\x1b[<0;9;9M\x1b[200~a\x1b[201~'],
    (text) => [
      new ModemReader().read(bytesOf(text)),
      new Telnet().decode(bytesOf(text)),
      new InputDecoder().push(bytesOf(text)),
    ],
  ),
  packets: (random) => {
    const duel = new Duel({ seed: seedOf(random), both: { maxPlies: 6, hasty: true } });
    duel.runFor(random() * 200);
    const heard = mutate(duel.log.map(({ text }) => text).join('\x1b[5;9H\x1b[3b'), random);
    duel.emit(0, duel.red.receive(bytesOf(heard), duel.now));
    if (!duel.finish()) throw new Error(`The game hung after ${JSON.stringify(heard.slice(0, 400))}`);
  },
  'modern dialect': modernDialect,
  'Amiga dialect': amigaDialect,
  'keys and clicks': monkey,
};
