import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Failure, UsageFailure } from '../../base/failure.js';
import { printable } from '../../base/text.js';
import { GAMES } from '../../games/catalog.js';
import { type Address, listenOn } from '../../lines/address.js';
import { Database } from '../../lobby/db/database.js';
import { LIMITS } from '../../lobby/limits.js';
import { LobbyServer } from '../../lobby/server/server.js';
import { fingerprintOf, ownCertificate, readCertificate } from '../../lobby/transport/certificate.js';
import { serveTls } from '../../lobby/transport/tls.js';
import { openSite } from '../../lobby/web/site.js';
import { MAX_CHAT_CHARS } from '../../match/match.js';
import { findFolders } from '../../store/folders.js';
import { listVariants } from '../../store/variants.js';
import { fail, onExit } from '../exit.js';

export interface ServeOptions {
  readonly listen: Address;
  readonly web?: Address;
  readonly db?: string;
  readonly cert?: string;
  readonly key?: string;
  readonly grace?: number;
  readonly announce?: string;
  readonly backup?: string;
}

/** Starts a server, which runs until a signal or until the database fails. Returns where to find it. */
export async function startServer(options: ServeOptions) {
  const { cert, key, grace } = options;
  const folders = findFolders();
  const path = databasePath(options);
  if ((cert === undefined) !== (key === undefined)) throw new UsageFailure('--cert and --key go together.');
  const supplied = cert === undefined || key === undefined ? undefined : readCertificate(cert, key);

  const db = new Database(path);
  db.lockForServer();
  const certificate = supplied ?? (await ownCertificate(db));
  const limits = { ...LIMITS, graceMs: grace === undefined ? LIMITS.graceMs : 1000 * grace };
  const knownVariants = GAMES.flatMap((game) => listVariants(game, folders).variants);
  const log = (text: string): void => console.error(text);
  const server = new LobbyServer({ db, knownVariants, limits, log, onFailure: fail });
  const tls = serveTls(server, certificate, limits);
  onExit(() => {
    server.close();
    return tls.close().then(() => db.close());
  });

  const address = await listenOn(tls.listener, options.listen);
  const web = options.web && (await listenOn(openSite(server, limits, log), options.web));
  return { path, fingerprint: fingerprintOf(certificate), address, web };
}

/** Works on the database of a server that may be running. */
export function administer(options: ServeOptions): void {
  const { announce, backup } = options;
  const path = databasePath(options);
  if (!existsSync(path)) throw new Failure(`There is no database at ${path}.`, 'Name it with --db.');
  if (announce !== undefined && [...announce].length > MAX_CHAT_CHARS) {
    throw new UsageFailure(`An announcement holds at most ${MAX_CHAT_CHARS} characters.`);
  }
  const db = new Database(path);
  if (announce !== undefined) db.set('announcement', printable(announce).trim());
  if (backup !== undefined) db.backUp(backup);
}

/** In full, or libsql would take some names for the address of a remote database. */
function databasePath({ db }: ServeOptions): string {
  return resolve(db ?? join(findFolders().data, 'lobby.db'));
}
