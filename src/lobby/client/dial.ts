import { once } from 'node:events';
import { isIP } from 'node:net';
import { connect, type TLSSocket } from 'node:tls';
import { Failure, messageOf } from '../../base/failure.js';

const DIAL_MS = 15_000;

const CAUSES: Readonly<Record<string, string>> = {
  ECONNREFUSED: 'nothing is listening there',
  ECONNRESET: 'it hung up, and may be full',
  ENOTFOUND: 'there is no such host',
  EAI_AGAIN: 'its name cannot be looked up',
  ABORT_ERR: 'it does not answer',
  ERR_SSL_WRONG_VERSION_NUMBER: 'what answers there is no lobby',
};

export interface Endpoint {
  readonly host: string;
  readonly port: number;
  /** HOST:PORT. */
  readonly label: string;
}

/** Trying again will not help. */
export class Refusal extends Failure {}

/** The SHA-256 of the certificate that a server shows. Nothing is sent to it. */
export async function fetchFingerprint(server: Endpoint): Promise<string> {
  const socket = await handshake(server);
  const { fingerprint256 } = socket.getPeerCertificate();
  socket.destroy();
  return fingerprint256;
}

/** A connection to the server that holds the pinned certificate, and to no other. */
export async function dial(server: Endpoint, pinned: string): Promise<TLSSocket> {
  const socket = await handshake(server);
  if (socket.getPeerCertificate().fingerprint256 === pinned) return socket;
  socket.destroy();
  throw new Refusal(
    `The certificate of ${server.label} has changed, so this may be an impostor.`,
    `If its owner confirms the change, run: stratego lobby ${server.label} --forget`,
  );
}

async function handshake({ host, port, label }: Endpoint): Promise<TLSSocket> {
  // The pin takes the place of a certificate authority.
  const socket = connect({
    host,
    port,
    servername: isIP(host) ? undefined : host,
    rejectUnauthorized: false,
  });
  socket.on('error', () => socket.destroy());
  try {
    await once(socket, 'secureConnect', { signal: AbortSignal.timeout(DIAL_MS) });
    return socket.setNoDelay();
  } catch (error) {
    socket.destroy();
    const { code = messageOf(error) } = error as NodeJS.ErrnoException;
    throw new Failure(
      `Cannot reach ${label}: ${CAUSES[code] ?? code}.`,
      'Check the address, and that the server is running.',
    );
  }
}
