import { once } from 'node:events';
import type { AddressInfo, Server } from 'node:net';
import { Failure, messageOf } from '../base/failure.js';

interface Place {
  readonly host: string;
  readonly port: number;
}

/** Returns the address, with port 0 resolved. */
export async function listenOn(server: Server, { host, port }: Place): Promise<Place> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const { code = messageOf(error) } = error as NodeJS.ErrnoException;
    throw new Failure(`Cannot listen on port ${port} of ${host} (${code}).`, 'Choose another address.');
  }
  return { host, port: (server.address() as AddressInfo).port };
}
