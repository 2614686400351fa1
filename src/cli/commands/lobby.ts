import { ok, type Result } from '../../base/result.js';
import { type Address, makeAddress, parseAddress } from '../../lines/address.js';
import { AddressBook } from '../../lobby/client/address-book.js';
import type { Endpoint } from '../../lobby/client/dial.js';
import type { Arrival } from '../../lobby/screens/entrance.js';
import { findFolders } from '../../store/folders.js';
import { Settings } from '../../store/settings.js';
import type { Context } from '../../ui/context.js';
import { UsageFailure } from '../exit.js';
import type { GameOptions } from '../options/common.js';
import { LOBBY_PORT, type LobbyOptions } from '../options/lobby.js';
import { chooseRuleset } from '../options/ruleset.js';

const HEADLESS_ONLY = ['player', 'challenge', 'accept', 'color', 'clock', 'unrated', 'maxPlies'] as const;

export async function lobby(address: Address | undefined, options: LobbyOptions): Promise<void> {
  const folders = findFolders();
  const book = new AddressBook(folders);
  const password = process.env.STRATEGO_PASSWORD || undefined;
  // A plug-in or a program that plays for us has no business with it.
  delete process.env.STRATEGO_PASSWORD;

  if (options.forget || options.headless) {
    const server = address ? ok(endpointOf(address)) : parseEndpoint(book.latest ?? '');
    if (!server.ok)
      throw new UsageFailure('Name the server.', `Example: stratego lobby localhost:${LOBBY_PORT}`);
    if (options.forget) return book.forget(server.value);
    return (await import('../headless/in-lobby.js')).playInLobby(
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
  const { openContext } = await import('../screens/context.js');
  return visitLobby(openContext(folders, new Settings(folders, {})), address, { ...options, password });
}

/** Logs in, asking for whatever is not known, and resolves when the player leaves the lobby. */
export async function visitLobby(
  context: Context,
  address: Address | undefined,
  options: Arrival & GameOptions = {},
): Promise<void> {
  const { visit } = await import('../../lobby/screens/visit.js');
  const { folders, choices } = context;
  const usualRuleset = (game?: string) =>
    chooseRuleset(game ? { game } : options, folders, { remembered: choices });
  return visit(
    context,
    { ...options, server: address && makeAddress(address) },
    { parseEndpoint, usualRuleset },
  );
}

function endpointOf(address: Address): Endpoint {
  return { ...address, label: makeAddress(address) };
}

/** A bare host is taken to be on the usual port. */
function parseEndpoint(text: string): Result<Endpoint> {
  const address = parseAddress(
    /^\s*[\w.-]*[a-z.][\w.-]*\s*$/i.test(text) ? `${text.trim()}:${LOBBY_PORT}` : text,
  );
  return address.ok ? ok(endpointOf(address.value)) : address;
}
