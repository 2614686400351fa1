import type { Address } from '../lines/address.js';
import { endsWithin } from '../lines/deadline.js';
import { TelnetHost } from '../lines/telnet.js';
import { Caller } from './caller.js';
import { openTcpDoor, type Reception, type TcpDoor } from './tcp-door.js';

/** A raw connection, as from an emulator's serial port, never answers. */
const NAME_WAIT_MS = 1000;

export function openTelnetDoor(address: Address, reception: Reception): Promise<TcpDoor> {
  return openTcpDoor('telnet', address, reception, (socket, wire) => {
    let name: string | undefined;
    let markNamed = (): void => {};
    const named = new Promise<void>((resolve) => {
      markNamed = resolve;
    });
    const telnet = new TelnetHost({
      named: (given) => {
        name = given;
        markNamed();
      },
      resized: (columns, rows) => caller.resize(columns, rows),
    });
    const caller = new Caller({
      ...wire,
      encrypted: false,
      isStranger: true,
      terminalName: () => endsWithin(NAME_WAIT_MS, named).then(() => name),
      send: (bytes, sent) => socket.write(telnet.encode(bytes), sent),
      close: () => {
        socket.end();
        wire.dismiss();
      },
    });
    socket.on('data', (bytes) => {
      const { data, reply } = telnet.decode(bytes);
      if (reply.length > 0) socket.write(Buffer.from(reply));
      caller.receive(Buffer.from(data));
    });
    socket.on('close', () => caller.drop());
    socket.write(telnet.offers());
    wire.welcome(caller);
  });
}
