/** The options of `lobby`. Every command loads this file, so it loads nothing of the lobby. */
import { type Command, Option } from 'commander';
import { COLORS, type Color } from '../../base/color.js';
import { parseAddress } from '../../lines/address.js';
import {
  addComputerOptions,
  addGameOptions,
  type ComputerOptions,
  choice,
  type GameOptions,
  parsedBy,
  wholeNumber,
} from './common.js';

export const LOBBY_PORT = 1995;

export interface LobbyOptions extends GameOptions, ComputerOptions {
  readonly user?: string;
  readonly register?: boolean;
  readonly email?: string;
  readonly trust?: boolean;
  readonly forget?: boolean;
  readonly headless?: boolean;
  readonly player?: string;
  readonly challenge?: string;
  readonly accept?: boolean;
  readonly color?: Color;
  readonly clock?: string;
  readonly unrated?: boolean;
  readonly maxPlies?: number;
}

export function addLobbyOptions(command: Command): Command {
  command
    .argument('[host:port]', 'the server (default: the last one)', parsedBy(parseAddress))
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
