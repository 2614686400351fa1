/** The options of `serve` and `lobby`. Every command loads this file, so it loads nothing of the lobby. */
import { type Command, Option } from 'commander';
import { COLORS, type Color } from '../../base/color.js';
import { type Address, parseAddress } from '../../lines/address.js';
import {
  addComputerOptions,
  addGameOptions,
  type ComputerOptions,
  choice,
  type GameOptions,
  parsedBy,
  wholeNumber,
} from './common.js';
import { LOOPBACK } from './play.js';

export const LOBBY_PORT = 1995;

export interface ServeOptions {
  readonly listen: Address;
  readonly web?: Address;
  readonly db?: string;
  readonly cert?: string;
  readonly key?: string;
  readonly grace?: number;
  readonly announce?: string;
  readonly backup?: string;
}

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

export function addServeOptions(command: Command): Command {
  const address = parsedBy((text) => parseAddress(text, LOOPBACK));
  return command
    .addOption(
      new Option('--listen <[host:]port>', 'where players connect; loopback unless a host is given')
        .argParser(address)
        .default({ host: LOOPBACK, port: LOBBY_PORT }, String(LOBBY_PORT)),
    )
    .option('--web <[host:]port>', 'also serve the read-only web page, over plain HTTP', address)
    .option('--db <file>', 'the database (default: lobby.db in the data folder)')
    .option('--cert <file>', 'a certificate in PEM, in place of the one made on the first start')
    .option('--key <file>', 'its private key')
    .option('--grace <seconds>', 'how long a disconnected player is safe (default: 120)', wholeNumber(1))
    .option('--announce <text>', 'do not serve: send this to all players, now and when they log in')
    .option('--backup <file>', 'do not serve: copy the database, which may be in use');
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
