/** The options of the commands, and the checks that commander runs on their values. */

import { Argument, type Command, InvalidArgumentError, Option } from 'commander';
import { CHARSETS } from '../base/charset.js';
import { COLORS } from '../base/color.js';
import { parseName } from '../base/name.js';
import type { Result } from '../base/result.js';
import { GUEST_KINDS } from '../base/terminal-kinds.js';
import { capitalized, choiceAmong, listed } from '../base/text.js';
import { parseTimeControl } from '../game-log/time-control.js';
import { GAMES } from '../games/catalog.js';
import type { Switches } from '../games/game.js';
import { LOBBY_PORT, LOOPBACK, parseAddress } from '../lines/address.js';
import { initCommand } from '../lines/modem-dialogue.js';
import { VIAS } from '../link/pacer.js';
import { PEERS } from '../match/match.js';
import { DEFAULT_THINK_MS } from '../players/budget.js';
import { LEVELS, type Level, parseLevel } from '../players/player.js';
import { parseInvitation } from '../store/guests.js';
import { parseDelay } from '../store/phone-book.js';
import { DATA_BITS, FLOWS, PARITIES, parseBaud, STOP_BITS } from '../store/prefs.js';

const PRESET_NAMES = GAMES.flatMap(({ presets }) => Object.keys(presets));
const RULE_NAMES = GAMES.flatMap(({ switches }) => switches);
/** setTimeout's limit, and a 32-bit seed. */
const MAX_NUMBER = 2 ** 31 - 1;
/** The lobby of a larger server might not fit the longest message that a client takes. */
const MAX_CONNECTIONS = 15_000;
const DB_HELP = 'the database (default: lobby.db in the data folder)';

export function parsedBy<T>(parse: (text: string) => Result<T>): (text: string) => T {
  return (text) => {
    const result = parse(text);
    if (result.ok) return result.value;
    throw new InvalidArgumentError(capitalized(result.reason));
  };
}

export function wholeNumber(least: number, most = MAX_NUMBER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

/** One of a few numbers or words, in any case. */
export function choice(flags: string, description: string, values: readonly (string | number)[]): Option {
  const words = values.map(String);
  return new Option(flags, description).choices(words).argParser((text) => {
    const value = choiceAmong(values, text);
    if (value !== undefined) return value;
    throw new InvalidArgumentError(`Choose ${listed(words, 'or')}.`);
  });
}

export function addRuleOptions(command: Command): Command {
  return command
    .addOption(choice('--rules <preset>', 'the set of rules', PRESET_NAMES))
    .option('--rule <name=on|off>', `one switch: ${RULE_NAMES.join(', ')}`, addSwitch);
}

export function gameOption(): Option {
  return choice(
    '--game <name>',
    'the game',
    GAMES.map(({ name }) => name),
  );
}

export function addGameOptions(command: Command): Command {
  command.addOption(gameOption()).option('--variant <name|file>', 'the board and armies');
  return addRuleOptions(command);
}

export function addComputerOptions(command: Command): Command {
  return command
    .option('--think <ms>', "a computer player's time for a move", wholeNumber(0), DEFAULT_THINK_MS)
    .option('--seed <n>', 'make computer players and suggested armies repeat themselves', wholeNumber(0));
}

function addSwitch(text: string, earlier: Switches = {}): Switches {
  const [, name, setting] = /^([\w-]+)=(on|off)$/.exec(text.toLowerCase()) ?? [];
  const rule = RULE_NAMES.find((known) => known === name);
  if (rule) return { ...earlier, [rule]: setting === 'on' };
  throw new InvalidArgumentError(`Write NAME=on or NAME=off, where NAME is ${listed(RULE_NAMES, 'or')}.`);
}

const LINES = ['port', 'connect', 'listen', 'ssh', 'exec', 'against'];

/** An option that names the line, and so excludes the others that do. */
function line(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.conflicts(LINES.filter((name) => name !== option.attributeName()));
}

export function addSettingsOptions(
  command: Command,
  port = line('-p, --port <path>', 'a serial port'),
): Command {
  return command
    .addOption(port)
    .option('-b, --baud <n>', 'its speed, in place of the one in the prefs', parsedBy(parseBaud))
    .addOption(choice('--parity <kind>', 'its parity', PARITIES))
    .addOption(choice('--data-bits <n>', 'its data bits', DATA_BITS))
    .addOption(choice('--stop-bits <n>', 'its stop bits', STOP_BITS))
    .addOption(choice('--flow <kind>', 'its flow control', FLOWS))
    .option('--prefs <file>', 'the prefs file')
    .option('--macros <file>', 'the macros file');
}

function ignoreLockOption(): Option {
  return new Option('--ignore-lock', 'open the port even if another program holds it');
}

function guestOption(description: string): Option {
  return choice('--guest [kind]', description, GUEST_KINDS);
}

const listeningAddress = parsedBy((text) => parseAddress(text, LOOPBACK));

function initOption(): Option {
  const description = 'a modem command to send before dialling or answering';
  return new Option('--init <text>', description).argParser(parsedBy(initCommand));
}

export function addPlayOptions(command: Command): Command {
  addSettingsOptions(command.optionsGroup('The line:'))
    .addOption(ignoreLockOption())
    .addOption(line('--connect <host:port>', 'call over TCP').argParser(parsedBy(parseAddress)))
    .addOption(
      line('--listen <[host:]port>', 'wait for a TCP call; loopback unless a host is given').argParser(
        listeningAddress,
      ),
    )
    .addOption(line('--exec <command>', 'a program such as ssh or talk'))
    .addOption(line('--against <player>', 'play this computer player, on the practice line'))
    .addOption(new Option('--call <name>', 'open this entry of the phone book').conflicts('against'))
    .addOption(new Option('--dial <number>', 'dial with a Hayes modem first').conflicts('answer'))
    .option('--answer', 'wait for the modem to ring first')
    .addOption(initOption())
    .option('--char-delay <ms>', 'pause after each character of a paste or a macro', parsedBy(parseDelay))
    .option('--line-delay <ms>', 'pause after each of its lines', parsedBy(parseDelay))
    .addOption(choice('--via <program>', 'what lies between the players (default: direct)', VIAS))
    .addOption(choice('--charset <name>', "the host's character set (default: utf8)", CHARSETS))
    .option('--log <file>', 'add what the terminal shows to this file, as plain text')
    .option('--table <name>', 'pair only with an opponent who gives the same name')
    .addOption(choice('--peer <program>', "the opponent's program", PEERS).default('auto'));

  command
    .optionsGroup('A guest, who has only a terminal:')
    .addOption(guestOption('the far end of the line is a plain terminal'))
    .addOption(
      line('--ssh <[host:]port>', 'wait for a guest by ssh; loopback unless a host is given')
        .argParser(listeningAddress)
        .conflicts(['call', 'dial', 'answer']),
    )
    .option('--invitation <word>', 'in place of the random one', parsedBy(parseInvitation));

  command
    .optionsGroup('The game:')
    .option('--name <name>', 'what your opponent sees; it is remembered', parsedBy(parseName))
    .addOption(choice('--color <color>', 'skip the terminal and set up', [...COLORS, 'any']))
    .option(
      '--clock <minutes+seconds>',
      "time for the game, and more for each move: 10+5; Red's holds",
      parsedBy(parseTimeControl),
    );
  addGameOptions(command)
    .option('--setup <slot|file>', 'load a set-up or a saved board')
    .option('--resume', 'go on with the latest unfinished game')
    .option(
      '--max-plies <n>',
      'draw the game after this many plies; give both seats the same',
      wholeNumber(1),
    );

  command.optionsGroup('Computer players:').option('--player <player>', 'a computer player takes this seat');
  return addComputerOptions(command)
    .option('--headless', 'no screen: play one game and print its result as JSON')
    .optionsGroup('Options:');
}

export function addLobbyOptions(command: Command): Command {
  command
    .argument('[host:port]', 'the server (default: the last one)', parsedBy(parseAddress))
    .optionsGroup('On a serial line:');
  addSettingsOptions(
    command,
    new Option('-p, --port <path>', 'go to the lobby at the far end of this serial port'),
  )
    .addOption(ignoreLockOption())
    .option('--dial <number>', 'dial with a Hayes modem first')
    .addOption(initOption())
    .optionsGroup('Logging in (the password comes from a prompt, or from STRATEGO_PASSWORD):')
    .option('--user <name>', 'your name there (default: the last one)')
    .option('--register', 'make a new player of that name')
    .option('--email <address>', "for the server's owner; no player sees it")
    .option('--trust', "accept an unknown server's certificate, but never a changed one")
    .option('--forget', "drop the server's certificate and your saved logins, and exit")
    .optionsGroup('One game with no screen:')
    .option('--headless', 'play one game and print its result as JSON')
    .option('--player <player>', 'the computer player that takes your seat')
    .addOption(new Option('--challenge <name>', 'wait for this player, and challenge').conflicts('accept'))
    .option('--accept', 'accept the first challenge');
  addComputerOptions(command)
    .optionsGroup('The challenge:')
    .addOption(choice('--color <color>', 'your colour (default: red)', COLORS));
  return addGameOptions(command)
    .option('--clock <minutes+seconds>', 'time for the game, and more for each move: 10+5')
    .option('--unrated', 'leave the ratings as they are')
    .option('--max-plies <n>', 'draw the game after this many plies', wholeNumber(1))
    .optionsGroup('Options:');
}

export function addServeOptions(command: Command): Command {
  command
    .addOption(
      new Option('--listen <[host:]port>', 'where players connect; loopback unless a host is given')
        .argParser(listeningAddress)
        .default({ host: LOOPBACK, port: LOBBY_PORT }, String(LOBBY_PORT)),
    )
    .option('--web <[host:]port>', 'also serve the read-only web page, over plain HTTP', listeningAddress)
    .option('--ssh <[host:]port>', 'also take guests, who need only ssh', listeningAddress)
    .option('--max-guests <n>', 'how many guests at once (default: 100)', wholeNumber(1, MAX_CONNECTIONS))
    .option('--offer <file>', 'the web page offers this copy of the program, made by npm pack')
    .option('--db <file>', DB_HELP)
    .option('--log <file>', "the log, or - for stderr (default: the database's name and .log)")
    .option(
      '--cert <file>',
      'a certificate in PEM, in place of the one made on the first start; read again when it changes',
    )
    .option('--key <file>', 'its private key')
    .option('--grace <seconds>', 'how long a disconnected player is safe (default: 120)', wholeNumber(1))
    .option(
      '--setup-time <seconds>',
      'the time for setting up a game with clocks (default: 300)',
      wholeNumber(1),
    )
    .option(
      '--max-connections <n>',
      'how many may connect at once (default: 2000)',
      wholeNumber(1, MAX_CONNECTIONS),
    )
    .option('--bots <levels>', 'seat these computer players, such as recruit,captain', parseLevels)
    .option('--announce <text>', 'do not serve: send this to all players, now and when they log in')
    .option('--backup <file>', 'do not serve: copy the database, which may be in use')
    .optionsGroup('On serial lines:');
  const ports = new Option('-p, --port <path>', 'also take players on this serial port; may be repeated');
  addSettingsOptions(
    command,
    ports.argParser((path, earlier: string[] = []) => [...earlier, path]),
  )
    .addOption(ignoreLockOption())
    .option('--answer', 'each port has a Hayes modem: answer its calls')
    .addOption(guestOption('callers on those ports are plain terminals'))
    .addOption(initOption())
    .optionsGroup("The club's usual game, which a player's first challenge starts from:");
  return addGameOptions(command)
    .option('--clock <minutes+seconds>', 'time for the game, and more for each move: 10+5')
    .optionsGroup('Options:');
}

function parseLevels(text: string, earlier: readonly Level[] = []): Level[] {
  const levels = text.split(',').map(parseLevel);
  if (levels.every((level) => level !== undefined)) return [...new Set([...earlier, ...levels])];
  throw new InvalidArgumentError(`Choose from ${listed(LEVELS)}, with commas between.`);
}

export function addAdminOptions(command: Command): Command {
  const acts = ['players', 'password', 'ban', 'unban', 'mute', 'unmute', 'remove'];
  return command
    .addArgument(new Argument('<act>', 'what to do').choices(acts))
    .argument('[name]', 'the player; a new password comes from a prompt, or from STRATEGO_PASSWORD')
    .option('--db <file>', DB_HELP)
    .option('--json', 'as JSON');
}
