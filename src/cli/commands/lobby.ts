import type { Invocation } from '../../app/invocation.js';
import type { LobbyOptions } from '../../app/lobby/headless.js';
import type { LineOptions } from '../../app/lobby/ports.js';
import { UsageFailure } from '../../base/failure.js';
import { type Address, LOBBY_PORT } from '../../lines/address.js';
import { AddressBook } from '../../lobby/client/address-book.js';
import type { Endpoint } from '../../lobby/transport/channel.js';
import { nameOfLine } from '../../lobby/transport/serial.js';
import { parseEndpoint, tlsEndpoint } from '../../lobby/transport/tls.js';

const HEADLESS_ONLY = ['player', 'challenge', 'accept', 'color', 'clock', 'unrated', 'maxPlies'] as const;

type Options = LobbyOptions & LineOptions & { readonly port?: string; readonly dial?: string };

export async function lobby(
  invocation: Invocation,
  address: Address | undefined,
  options: Options,
): Promise<void> {
  const { folders } = invocation;
  const book = new AddressBook(folders);
  const { password } = invocation;

  const { port: path, dial } = options;
  if (path === undefined && dial !== undefined) throw new UsageFailure('--dial needs --port.');
  if (path !== undefined && address) throw new UsageFailure('Give either an address or --port, not both.');
  const line = path === undefined ? undefined : { path, dial };
  const open = async (): Promise<Endpoint | undefined> =>
    line
      ? (await import('../../app/lobby/ports.js')).lobbyOnLine(line, options, invocation)
      : address && tlsEndpoint(address);

  if (options.forget) return book.forget(line ? nameOfLine(line) : ((await open()) ?? lastServer(book)));
  if (options.headless) {
    const { playInLobby } = await import('../../app/lobby/headless.js');
    return playInLobby((await open()) ?? lastServer(book), { ...options, password }, invocation);
  }

  const stray = HEADLESS_ONLY.find((name) => options[name] !== undefined);
  if (stray) {
    const flag = stray.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`);
    throw new UsageFailure(`--${flag} needs --headless.`, 'On screen, a challenge is made in the lobby.');
  }
  const { openContext } = await import('../../app/screens.js');
  const { visitLobby } = await import('../../app/lobby/visit.js');
  const server = await open();
  return visitLobby(openContext(invocation, options), server, { ...options, password });
}

function lastServer(book: AddressBook): Endpoint {
  const server = parseEndpoint(book.latest ?? '');
  if (server.ok) return server.value;
  throw new UsageFailure('Name the server.', `Example: stratego lobby localhost:${LOBBY_PORT}`);
}
