import type { Result } from '../../base/result.js';
import { ok } from '../../base/result.js';
import { LOBBY_PORT } from '../../cli/options/lobby.js';
import type { Address } from '../../lines/address.js';
import { makeAddress, parseAddress } from '../../lines/address.js';
import type { Endpoint } from '../../lobby/client/dial.js';

export function endpointOf(address: Address): Endpoint {
  return { ...address, label: makeAddress(address) };
}

/** A bare host is taken to be on the usual port. */
export function parseEndpoint(text: string): Result<Endpoint> {
  const address = parseAddress(
    /^\s*[\w.-]*[a-z.][\w.-]*\s*$/i.test(text) ? `${text.trim()}:${LOBBY_PORT}` : text,
  );
  return address.ok ? ok(endpointOf(address.value)) : address;
}
