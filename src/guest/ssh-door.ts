/** Guests by ssh. ssh2 refuses whatever has no listener here: exec, sftp, agents and every kind of forwarding. */
import { createHash } from 'node:crypto';
import type { Socket } from 'node:net';
import type { Connection, Session } from 'ssh2';
import { Failure } from '../base/failure.js';
import { loadNow } from '../base/load.js';
import type { Address } from '../lines/address.js';
import type { Folders } from '../store/folders.js';
import { hostKeyPath, keptHostKey } from '../store/guests.js';
import { Caller } from './caller.js';
import { GUEST_LIMITS } from './limits.js';
import { openTcpDoor, type Reception, type SocketWire, type TcpDoor } from './tcp-door.js';

/** `admits` is given the user name. No password or key is asked for. */
export async function openSshDoor(
  address: Address,
  folders: Folders,
  reception: Reception,
  admits: (user: string, caller: string) => boolean,
): Promise<TcpDoor & { readonly fingerprint: string }> {
  const { Server, utils } = loadNow<typeof import('ssh2')>('ssh2');
  const hostKey = keptHostKey(folders, () => utils.generateKeyPairSync('ed25519').private);
  const parsed = utils.parseKey(hostKey);
  if (parsed instanceof Error || !parsed?.isPrivateKey()) {
    const advice = "Delete it to get a new one. A returning guest's ssh will then warn of the change.";
    throw new Failure(`${hostKeyPath(folders)} is no ssh host key.`, advice);
  }

  const door = await openTcpDoor('ssh', address, reception, (socket, wire) => {
    const serve = (client: Connection): void => {
      client.on('error', () => socket.destroy());
      client.once('authentication', (attempt) => {
        if (admits(attempt.username, wire.label)) return attempt.accept();
        setTimeout(() => {
          // Offered nothing, OpenSSH would ask for a password. It leaves this method alone, and gives up.
          attempt.reject(['hostbased']);
          wire.dismiss();
        }, GUEST_LIMITS.wrongTryMs).unref();
      });
      client.once('session', (accept) => serveSession(accept(), socket, wire));
    };
    // Compression would let a few bytes on the socket become any number of keys.
    new Server({ hostKeys: [hostKey], algorithms: { compress: ['none'] } }, serve).injectSocket(socket);
  });
  const digest = createHash('sha256').update(parsed.getPublicSSH()).digest('base64');
  return { ...door, fingerprint: `SHA256:${digest.replace(/=+$/, '')}` };
}

function serveSession(session: Session, socket: Socket, wire: SocketWire): void {
  // With no pty, as under `ssh -T`, there is no terminal to draw on.
  let terminal = { term: 'dumb', cols: 0, rows: 0 };
  session.once('pty', (accept, _, info) => {
    terminal = { ...terminal, ...info };
    accept?.();
  });
  session.once('shell', (accept) => {
    const channel = accept();
    const caller = new Caller({
      ...wire,
      encrypted: true,
      isStranger: false,
      terminalName: async () => terminal.term,
      send: (bytes, sent) => {
        // ssh2 writes a packet in several parts, each of which would be a system call and a TCP segment.
        socket.cork();
        // The channel takes megabytes, so it is the socket that tells when there is room.
        channel.write(bytes, () => socket.write('', sent));
        process.nextTick(() => socket.uncork());
      },
      close: () => {
        channel.exit(0);
        channel.end();
        wire.dismiss();
      },
    });
    caller.resize(terminal.cols, terminal.rows);
    session.on('window-change', (accept, _, { cols, rows }) => {
      caller.resize(cols, rows);
      accept?.();
    });
    channel.on('data', (bytes: Buffer) => caller.receive(bytes));
    for (const event of ['error', 'close']) channel.on(event, () => caller.drop());
    socket.on('close', () => caller.drop());
    wire.welcome(caller);
  });
}
