import { type Address, makeAddress } from '../../lines/address.js';
import type { Context } from '../../ui/context.js';
import { chooseRuleset, type GameOptions } from '../ruleset.js';
import { parseEndpoint } from './endpoint.js';
import type { Arrival } from './login.js';
import { visit } from './visit.js';

/** Logs in, asking for whatever is not known, and resolves when the player leaves the lobby. */
export function visitLobby(
  context: Context,
  address: Address | undefined,
  options: Arrival & GameOptions = {},
): Promise<void> {
  const { folders, choices } = context;
  const usualRuleset = (game?: string) =>
    chooseRuleset(game ? { game } : options, folders, { remembered: choices });
  return visit(
    context,
    { ...options, server: address && makeAddress(address) },
    { parseEndpoint, usualRuleset },
  );
}
