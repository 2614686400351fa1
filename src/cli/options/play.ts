import { type Command, Option } from 'commander';
import { COLORS, type Color } from '../../base/color.js';
import { type Address, LOOPBACK, parseAddress } from '../../lines/address.js';
import { VIAS, type Via } from '../../link/pacer.js';
import { PEERS } from '../../match/match.js';
import { FLOWS, type Flow, parseBaud } from '../../store/prefs.js';
import type { SettingsFiles } from '../../store/settings.js';
import {
  addComputerOptions,
  addGameOptions,
  type ComputerOptions,
  choice,
  type GameOptions,
  parsedBy,
  wholeNumber,
} from './common.js';

const LINES = ['port', 'connect', 'listen', 'exec', 'against'];

export interface SettingsOptions extends SettingsFiles {
  readonly port?: string;
  readonly baud?: number;
  readonly flow?: Flow;
}

export interface PlayOptions extends SettingsOptions, GameOptions, ComputerOptions {
  readonly connect?: Address;
  readonly listen?: Address;
  readonly exec?: string;
  readonly against?: string;
  readonly dial?: string;
  readonly answer?: boolean;
  readonly color?: Color;
  readonly via: Via;
  readonly table?: string;
  readonly peer: (typeof PEERS)[number];
  readonly setup?: string;
  readonly resume?: boolean;
  readonly player?: string;
  readonly headless?: boolean;
  readonly maxPlies?: number;
}

/** An option that names the line, and so excludes the others that do. */
function line(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.conflicts(LINES.filter((name) => name !== option.attributeName()));
}

export function addSettingsOptions(command: Command): Command {
  return command
    .addOption(line('-p, --port <path>', 'a serial port'))
    .option('-b, --baud <n>', 'its speed, in place of the one in the prefs', parsedBy(parseBaud))
    .addOption(choice('--flow <kind>', 'its flow control', FLOWS))
    .option('--prefs <file>', 'the prefs file')
    .option('--macros <file>', 'the macros file');
}

export function addPlayOptions(command: Command): Command {
  addSettingsOptions(command.optionsGroup('The line:'))
    .addOption(line('--connect <host:port>', 'call over TCP').argParser(parsedBy(parseAddress)))
    .addOption(
      line('--listen <[host:]port>', 'wait for a TCP call; loopback unless a host is given').argParser(
        parsedBy((text) => parseAddress(text, LOOPBACK)),
      ),
    )
    .addOption(line('--exec <command>', 'a program such as ssh or talk'))
    .addOption(line('--against <player>', 'the practice line, with this computer player on it'))
    .addOption(new Option('--dial <number>', 'dial with a Hayes modem first').conflicts('answer'))
    .option('--answer', 'wait for the modem to ring first')
    .addOption(choice('--via <program>', 'what lies between the players', VIAS).default('direct'))
    .option('--table <name>', 'pair only with an opponent who gives the same name')
    .addOption(choice('--peer <program>', "the opponent's program", PEERS).default('auto'));

  command
    .optionsGroup('The game:')
    .addOption(choice('--color <color>', 'skip the terminal and set up', COLORS));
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
