import { appendFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { attempt, orUsageFailure, UsageFailure } from '../../base/failure.js';
import type { GuestKind } from '../../base/terminal-kinds.js';
import { parseTimeControl } from '../../game-log/time-control.js';
import { GAMES } from '../../games/catalog.js';
import { type Address, listenOn } from '../../lines/address.js';
import { Database } from '../../lobby/db/database.js';
import { LIMITS, type Limits } from '../../lobby/limits.js';
import { type Conditions, conditionsOf, RATED_CLOCK } from '../../lobby/protocol/shapes.js';
import { type LogEvent, makeLogLine } from '../../lobby/server/event-log.js';
import { LobbyServer } from '../../lobby/server/server.js';
import {
  fingerprintOf,
  ownCertificate,
  readCertificate,
  watchCertificate,
} from '../../lobby/transport/certificate.js';
import { serveTls } from '../../lobby/transport/tls.js';
import { openSite } from '../../lobby/web/site.js';
import type { Level } from '../../players/player.js';
import { PRIVATE_FILE, readAtMost, saving } from '../../store/files.js';
import type { Folders } from '../../store/folders.js';
import { listVariants } from '../../store/variants.js';
import type { Invocation } from '../invocation.js';
import { chooseRuleset, type GameOptions, namesRuleset } from '../ruleset.js';
import { databasePath, type UpkeepOptions } from './admin.js';
import { type LineOptions, serveLine } from './ports.js';

const STANDARD_ERROR = '-';
const DEFAULT_GUESTS = 100;
const MAX_PACKAGE_BYTES = 16 * 2 ** 20;

export interface ServeOptions extends UpkeepOptions, GameOptions, LineOptions {
  readonly port?: readonly string[];
  readonly answer?: boolean;
  readonly listen: Address;
  readonly web?: Address;
  readonly ssh?: Address;
  readonly guest?: GuestKind;
  readonly maxGuests?: number;
  readonly offer?: string;
  readonly cert?: string;
  readonly key?: string;
  readonly log?: string;
  readonly bots?: readonly Level[];
  readonly clock?: string;
  readonly grace?: number;
  readonly setupTime?: number;
  readonly maxConnections?: number;
}

/** Starts a server, which runs until a signal or until the database fails. Returns where to find it. */
export async function startServer(options: ServeOptions, invocation: Invocation) {
  const { cert, key, bots } = options;
  const { folders, exit, fail, printError: log } = invocation;
  const path = databasePath(options, folders);
  if ((cert === undefined) !== (key === undefined)) throw new UsageFailure('--cert and --key go together.');
  if (options.answer && !options.port) throw new UsageFailure('--answer needs --port.');
  if (options.guest && !options.port)
    throw new UsageFailure('--guest needs --port.', 'For guests over a network, use --ssh.');
  if (options.offer && !options.web) throw new UsageFailure('--offer needs --web.');
  const program = options.offer === undefined ? undefined : readPackage(options.offer);
  const files = cert === undefined || key === undefined ? undefined : { cert, key };
  const supplied = files && readCertificate(files.cert, files.key);
  const club = {
    knownVariants: GAMES.flatMap((game) => listVariants(game, folders).variants),
    usual: usualConditions(options, folders),
  };

  const db = new Database(path);
  db.lockForServer();
  /** Replaced by each renewal. */
  let certificate = supplied ?? (await ownCertificate(db));
  const limits = limitsFrom(options);
  const logPath = options.log === STANDARD_ERROR ? undefined : resolve(options.log ?? `${path}.log`);
  const logEvent = openEventLog(logPath, log);
  const server = new LobbyServer({ db, ...club, bots, limits, log, logEvent, onFailure: fail });
  const tls = serveTls(server, certificate, limits);
  const places = options.maxGuests ?? DEFAULT_GUESTS;
  const guests =
    (options.ssh ?? options.guest) &&
    new (await import('./guests.js')).LobbyGuests(server, {
      limits,
      places,
      variants: club.knownVariants,
      log,
    });
  exit.before(() => {
    server.close();
    return tls.close().then(() => db.close());
  });

  if (files) {
    watchCertificate(files.cert, files.key, (read) => {
      if (!read.ok) return logEvent({ event: 'certificate', refused: read.reason });
      if (read.value.cert === certificate.cert) return;
      certificate = read.value;
      tls.renew(certificate);
      logEvent({ event: 'certificate', fingerprint: fingerprintOf(certificate) });
    });
  }

  const host = { invocation, certificate: () => certificate, guests };
  const lines: string[] = [];
  for (const port of new Set(options.port)) lines.push(await serveLine(server, port, options, host));
  const address = await listenOn(tls.listener, options.listen);
  const ssh = guests && options.ssh && (await guests.openSsh(options.ssh, invocation));
  const invitation = () => ({
    address,
    fingerprint: fingerprintOf(certificate),
    takesCalls: options.answer,
    ssh,
    program,
  });
  const web = options.web && (await listenOn(openSite(server, invitation, limits, log), options.web));
  return { path, logPath, fingerprint: fingerprintOf(certificate), address, web, ssh, lines };
}

/** Anybody can download it, so a slip such as the database's name must not pass. */
function readPackage(path: string): Buffer {
  const bytes = Buffer.from(readAtMost(path, MAX_PACKAGE_BYTES + 1));
  if (path.endsWith('.tgz') && bytes.length <= MAX_PACKAGE_BYTES) return bytes;
  throw new UsageFailure(`${path} is no package. Give the .tgz file that "npm pack" makes.`);
}

function limitsFrom({ grace, setupTime, maxConnections = LIMITS.connections }: ServeOptions): Limits {
  return {
    ...LIMITS,
    connections: maxConnections,
    graceMs: grace === undefined ? LIMITS.graceMs : 1000 * grace,
    setupMs: setupTime === undefined ? LIMITS.setupMs : 1000 * setupTime,
  };
}

/** Undefined if the owner has named nothing, so that each player's own choices stand. */
function usualConditions(options: ServeOptions, folders: Folders): Conditions | undefined {
  const clock = options.clock === undefined ? undefined : orUsageFailure(parseTimeControl(options.clock));
  if (!clock && !namesRuleset(options)) return undefined;
  return { ...conditionsOf(chooseRuleset(options, folders)), clock: clock ?? RATED_CLOCK, rated: true };
}

/** The file is opened for each line, so that it can be rotated. A line that it will not take goes to `fallback`. */
function openEventLog(path: string | undefined, fallback: (line: string) => void): (event: LogEvent) => void {
  if (path === undefined) return (event) => fallback(makeLogLine(event));
  const append = (text: string): void =>
    saving(path, () => appendFileSync(path, text, { mode: PRIVATE_FILE }));
  append('');
  return (event) => {
    const line = makeLogLine(event);
    if (!attempt(() => append(`${line}\n`)).ok) fallback(line);
  };
}
