import { isIPv6 } from 'node:net';
import { malformed, ok, type Result } from '../base/result.js';
import { quoted } from '../base/text.js';

export interface Address {
  readonly host: string;
  readonly port: number;
}

export const LOOPBACK = '127.0.0.1';
const MAX_PORT = 65_535;
const ADDRESS = /^(?:(?:\[(?<bracketed>[^\]]+)\]|(?<name>[\p{L}\p{N}_.-]{0,253})):)?(?<digits>\d+)$/u;

/**
 * Reads HOST:PORT. An address to listen on has a `defaultHost`, so it may be a bare port, and
 * port 0 asks the system for a free one.
 */
export function parseAddress(text: string, defaultHost?: string): Result<Address> {
  const { bracketed, name, digits } = ADDRESS.exec(text.trim())?.groups ?? {};
  const host = bracketed ?? (name || defaultHost);
  if (digits === undefined || host === undefined || (bracketed !== undefined && !isIPv6(bracketed))) {
    const form = defaultHost === undefined ? 'HOST:PORT' : 'PORT or HOST:PORT';
    return malformed(`the address must be ${form}, not ${quoted(text)}. Example: localhost:1994`);
  }
  const port = Number(digits);
  if (port > MAX_PORT || (port === 0 && defaultHost === undefined)) {
    return malformed(
      `the port must be from 1 to ${MAX_PORT}, not ${quoted(digits)}. Example: localhost:1994`,
    );
  }
  return ok({ host, port });
}

export function makeAddress({ host, port }: Address): string {
  return isIPv6(host) ? `[${host}]:${port}` : `${host}:${port}`;
}
