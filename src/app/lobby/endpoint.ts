import { ok, type Result } from '../../base/result.js';
import { LOBBY_PORT, parseAddress } from '../../lines/address.js';
import type { Endpoint } from '../../lobby/transport/channel.js';
import { tlsEndpoint } from '../../lobby/transport/tls.js';

/** A bare host is taken to be on the usual port. */
export function parseEndpoint(text: string): Result<Endpoint> {
  const address = parseAddress(
    /^\s*[\w.-]*[a-z.][\w.-]*\s*$/i.test(text) ? `${text.trim()}:${LOBBY_PORT}` : text,
  );
  return address.ok ? ok(tlsEndpoint(address.value)) : address;
}
