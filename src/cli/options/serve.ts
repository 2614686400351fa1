import { type Command, Option } from 'commander';
import type { Address } from '../../lines/address.js';
import { LOOPBACK, parseAddress } from '../../lines/address.js';
import { parsedBy, wholeNumber } from './common.js';
import { LOBBY_PORT } from './lobby.js';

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
