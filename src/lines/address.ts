import { once } from 'node:events';
import type { AddressInfo, Server } from 'node:net';
import { isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import { Failure, messageOf } from '../base/failure.js';
import { malformed, ok, type Result } from '../base/result.js';
import { printable, quoted } from '../base/text.js';

export interface Address {
  readonly host: string;
  readonly port: number;
}

export const LOOPBACK = '127.0.0.1';
export const EVERY_INTERFACE = ['0.0.0.0', '::'];
/** Where a lobby server listens unless it is told otherwise. */
export const LOBBY_PORT = 1995;
const SSH_PORT = 22;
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

/** An address to give to others. For every interface, that is this machine's on its own network. */
export function reachable({ host, port }: Address): Address {
  if (!EVERY_INTERFACE.includes(host)) return { host, port };
  const own = Object.values(networkInterfaces())
    .flat()
    .find((each) => each?.family === 'IPv4' && !each.internal);
  return { host: own?.address ?? LOOPBACK, port };
}

/** What somebody types to come in by ssh under this user name. */
export function sshCommand({ host, port }: Address, user: string): string {
  return `ssh ${port === SSH_PORT ? '' : `-p ${port} `}${user}@${host}`;
}

const LISTEN_ERRORS: Readonly<Record<string, readonly [cause: string, advice: string]>> = {
  EADDRINUSE: ['the port is in use', 'Choose another port, or close the program that has it.'],
  EACCES: ['permission is denied', 'Choose a port above 1023.'],
};

const OWN_ADDRESS = "Give one of this machine's own addresses, or 0.0.0.0 for all of them.";

/** Returns the address, with port 0 resolved. Throws a Failure if it cannot be had. */
export async function listenOn(server: Server, { host, port }: Address): Promise<Address> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const { code = messageOf(error) } = error as NodeJS.ErrnoException;
    const [cause, advice] = LISTEN_ERRORS[code] ?? [`the address is not available (${code})`, OWN_ADDRESS];
    throw new Failure(printable(`Cannot listen on ${makeAddress({ host, port })}: ${cause}.`), advice);
  }
  return { host, port: (server.address() as AddressInfo).port };
}
