import { once } from 'node:events';
import type { AddressInfo, Server } from 'node:net';
import { Failure, messageOf } from '../base/failure.js';
import { printable } from '../base/text.js';
import type { Address } from './address.js';
import { makeAddress } from './address.js';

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
