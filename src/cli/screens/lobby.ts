import type { Address } from '../../lines/address.js';
import { makeAddress } from '../../lines/address.js';
import type { Arrival } from '../../lobby/screens/entrance.js';
import { visit } from '../../lobby/screens/visit.js';
import type { Context } from '../../ui/context.js';
import type { GameOptions } from '../options/common.js';
import { chooseRuleset } from '../options/ruleset.js';
import { parseEndpoint } from '../wiring/endpoint.js';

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
