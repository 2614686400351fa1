import type { LobbyOptions } from '../../app/lobby/headless.js';
import { UsageFailure } from '../../base/failure.js';
import { ok } from '../../base/result.js';
import { type Address, LOBBY_PORT } from '../../lines/address.js';
import { AddressBook } from '../../lobby/client/address-book.js';
import { parseEndpoint, tlsEndpoint } from '../../lobby/transport/tls.js';
import { findFolders } from '../../store/folders.js';

const HEADLESS_ONLY = ['player', 'challenge', 'accept', 'color', 'clock', 'unrated', 'maxPlies'] as const;

export async function lobby(address: Address | undefined, options: LobbyOptions): Promise<void> {
  const folders = findFolders();
  const book = new AddressBook(folders);
  const password = process.env.STRATEGO_PASSWORD || undefined;
  // A plug-in or a program that plays for us has no business with it.
  delete process.env.STRATEGO_PASSWORD;

  if (options.forget || options.headless) {
    const server = address ? ok(tlsEndpoint(address)) : parseEndpoint(book.latest ?? '');
    if (!server.ok)
      throw new UsageFailure('Name the server.', `Example: stratego lobby localhost:${LOBBY_PORT}`);
    if (options.forget) return book.forget(server.value);
    return (await import('../../app/lobby/headless.js')).playInLobby(
      server.value,
      { ...options, password },
      folders,
    );
  }

  const stray = HEADLESS_ONLY.find((name) => options[name] !== undefined);
  if (stray) {
    const flag = stray.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`);
    throw new UsageFailure(`--${flag} needs --headless.`, 'On screen, a challenge is made in the lobby.');
  }
  const { openContext } = await import('../../app/screens.js');
  const { visitLobby } = await import('../../app/lobby/login.js');
  return visitLobby(openContext(folders), address, { ...options, password });
}
