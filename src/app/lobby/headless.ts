import { type Color, opposite } from '../../base/color.js';
import { attempt, Failure, orUsageFailure, UsageFailure } from '../../base/failure.js';
import { nameKey } from '../../base/name.js';
import { parseTimeControl } from '../../game-log/time-control.js';
import { rulesetOf } from '../../games/catalog.js';
import type { Game, Ruleset, View } from '../../games/game.js';
import { countedMoves, moveNumber } from '../../games/move-count.js';
import { AddressBook } from '../../lobby/client/address-book.js';
import { fetchFingerprint, LobbyClient } from '../../lobby/client/client.js';
import { LobbySeat } from '../../lobby/client/lobby-seat.js';
import type { Credentials, RequestOf } from '../../lobby/protocol/requests.js';
import {
  type Challenge,
  conditionsOf,
  MAX_PLIES,
  Name,
  parseWith,
  RATED_CLOCK,
} from '../../lobby/protocol/shapes.js';
import type { Endpoint, Identity } from '../../lobby/transport/channel.js';
import { describeSettings } from '../../lobby/wording.js';
import { seatComputer } from '../../seats/computer.js';
import type { Folders } from '../../store/folders.js';
import { headlessHost, type Log, logNotices, logOf, makeResult } from '../headless.js';
import type { Invocation } from '../invocation.js';
import { askPassword } from '../password.js';
import { type ComputerOptions, checkPlayer, headlessPlayer, openPlayer } from '../players.js';
import { chooseRuleset, type GameOptions } from '../ruleset.js';
import { saveGame } from './save-game.js';

/** The lobby's list lags a little, so a refusal is final only if the opponent still looks free after this. */
const RECHALLENGE_MS = 1000;
const MAX_REFUSALS = 3;

export interface LobbyOptions extends GameOptions, ComputerOptions {
  readonly user?: string;
  readonly password?: string | undefined;
  readonly register?: boolean;
  readonly email?: string;
  readonly trust?: boolean;
  readonly forget?: boolean;
  readonly headless?: boolean;
  readonly player?: string;
  readonly challenge?: string;
  readonly accept?: boolean;
  readonly color?: Color;
  readonly clock?: string;
  readonly unrated?: boolean;
  readonly maxPlies?: number;
}

/** Plays one game on a server with no screen, and prints its result as a line of JSON. */
export async function playInLobby(
  server: Endpoint,
  options: LobbyOptions,
  invocation: Invocation,
): Promise<void> {
  const { folders, exit, print } = invocation;
  const log = logOf(invocation);
  const player = headlessPlayer(options);
  const ruleset = chooseRuleset(options, folders, { players: [player] });
  checkPlayer(player, ruleset, folders);
  const challenge = challengeFrom(log, options, ruleset);

  const book = new AddressBook(folders);
  const pin = book.pin(server) ?? (await trustNewServer(server, book, options));
  const client = new LobbyClient(server, pin);
  exit.before(() => client.close());
  const credentials = await credentialsFor(server, book, options);

  const seat = await new Promise<LobbySeat>((resolve, reject) => {
    const play = (seat: LobbySeat): void => {
      stop();
      stopChallenging?.();
      const { fixture, billing } = seat.game.latest;
      const { name } = fixture.players[opposite(seat.you)];
      log(
        `Playing ${name} from move ${moveNumber(seat.state.view?.plies ?? 0)}: ${describeSettings(billing)}.`,
      );
      const open = (game: Game<View>) => openPlayer(player, game, folders, options);
      exit.before(seatComputer(seat, open, headlessHost(log, reject)));
      logNotices(log, seat);
      seat.listen({ change: () => seat.state.ending && resolve(seat) });
    };
    const stopChallenging = challenge && keepChallenging(client, challenge, reject);
    const stop = client.listen({
      report: (report) => {
        if (report.type === 'game') play(new LobbySeat(client, report));
        if (challenge) return;
        if (report.type === 'lobby' && !options.accept) reject(noGame(client.name));
        if (report.type === 'challenge' && options.accept) {
          const type = canPlay(log, report.challenge, player, folders) ? 'accept' : 'decline';
          client.send({ type, challenge: report.challenge.id });
        }
      },
    });
    watchConnection(log, client, book, reject);
    client.logIn(credentials).catch(reject);
  });

  const record = saveGame(server, seat, player, folders);
  if (!record.ok) log(record.reason);
  // Every result has `link`. TLS delivers nothing damaged, so that count is always 0.
  const link = { sent: client.sent, resent: seat.resent, damaged: 0 };
  const location = { record: record.ok ? record.value : null, game: seat.game.latest.fixture.id };
  print(makeResult({ ...seat.state, link }, { ...location, counted: !seat.state.ending?.stopped }));
}

function noGame(name: string): Failure {
  return new UsageFailure(`${name} has no game to go on with.`, 'Add --challenge NAME or --accept.');
}

function canPlay(log: Log, { from, billing }: Challenge, player: string, folders: Folders): boolean {
  const offered = rulesetOf(billing);
  const verdict = offered.ok ? attempt(() => checkPlayer(player, offered.value, folders)) : offered;
  if (!verdict.ok) log(`Declined ${from.name}'s challenge. ${verdict.reason}`);
  return verdict.ok;
}

/** Logs what the server says and each change in the connection, and keeps the login for next time. */
function watchConnection(
  log: Log,
  client: LobbyClient,
  book: AddressBook,
  onFailure: (failure: Failure) => void,
): void {
  client.listen({
    report: (report) => {
      if (report.type === 'news') log(`Server: ${report.text}`);
      if (report.type === 'welcome') {
        const saved = book.remember(client.server, report.name, report.token, client.identity);
        if (!saved.ok) log(saved.reason);
      }
      // After a break, the client asks for its game again. A server restored from a backup may not have it.
      if (report.type === 'refused' && report.request === 'watch') onFailure(new Failure(report.reason));
    },
    status: (status) => {
      if (status.type === 'closed') onFailure(new Failure(status.reason));
      if (status.type === 'online') log(`Logged in as ${client.name}.`);
      if (status.type === 'connecting') log(`${status.reason} Calling again.`);
    },
  });
}

function challengeFrom(
  log: Log,
  options: LobbyOptions,
  ruleset: Ruleset<View>,
): RequestOf<'challenge'> | undefined {
  const { challenge, color = 'red', unrated, maxPlies } = options;
  if (challenge === undefined) return undefined;
  if (maxPlies !== undefined && maxPlies > MAX_PLIES) {
    log(`A game in the lobby is drawn after ${countedMoves(MAX_PLIES)}, whatever --max-plies says.`);
  }
  const usualClock = unrated ? undefined : RATED_CLOCK;
  const clock = options.clock === undefined ? usualClock : orUsageFailure(parseTimeControl(options.clock));
  const limit = maxPlies === undefined ? undefined : Math.min(maxPlies, MAX_PLIES);
  const conditions = { ...conditionsOf(ruleset), clock, rated: !unrated, maxPlies: limit };
  return { type: 'challenge', opponent: orUsageFailure(parseWith(Name, challenge)), color, conditions };
}

/** Pins a server that is not in the book. Fails without --trust. */
async function trustNewServer(
  server: Endpoint,
  book: AddressBook,
  { trust }: LobbyOptions,
): Promise<Identity> {
  const fingerprint = await fetchFingerprint(server);
  if (!trust) {
    throw new Failure(
      `The certificate of ${server.label} is unknown. Its SHA-256 is ${fingerprint}.`,
      'If that is what the server printed when it started, add --trust.',
    );
  }
  book.trust(server, fingerprint);
  return { fingerprint };
}

async function credentialsFor(
  server: Endpoint,
  book: AddressBook,
  options: LobbyOptions,
): Promise<Credentials> {
  const { register = false, user, email } = options;
  const saved = register ? undefined : book.login(server, user);
  const name = user ?? saved?.name;
  if (name === undefined) throw new UsageFailure('A name is needed.', 'Add --user NAME.');
  if (saved?.token && options.password === undefined) return { type: 'resume', token: saved.token };
  const password = options.password ?? (await askPassword(name, register));
  return register ? { type: 'register', name, password, email } : { type: 'login', name, password };
}

/** Challenges someone whenever they are there and free, until they decline. Returns a function that stops it. */
function keepChallenging(
  client: LobbyClient,
  request: RequestOf<'challenge'>,
  onFailure: (failure: Failure) => void,
): () => void {
  let asking = false;
  let ours: number | undefined;
  let refusals = 0;
  let timer: NodeJS.Timeout | undefined;

  const ask = (): void => {
    const activity = client.lobby.players.get(nameKey(request.opponent))?.activity;
    if (activity === undefined || activity === 'playing') {
      refusals = 0;
    } else if (!asking) {
      asking = true;
      const sent = client.send(request);
      if (!sent.ok) onFailure(new Failure(sent.reason));
    }
  };
  const askAgain = (): void => {
    clearTimeout(timer);
    asking = false;
    ask();
  };

  const stop = client.listen({
    report: (report) => {
      if (report.type === 'lobby') askAgain();
      if (report.type === 'changes') ask();
      if (report.type === 'challenge' && report.challenge.from.name === client.name)
        ours = report.challenge.id;
      if (report.type === 'challenge-ended' && report.challenge === ours) {
        if (report.how === 'declined') onFailure(new Failure(`${request.opponent} declined the challenge.`));
        if (report.how === 'lapsed') timer = setTimeout(askAgain, RECHALLENGE_MS);
      }
      if (report.type === 'refused' && report.request === 'challenge') {
        if (++refusals >= MAX_REFUSALS) onFailure(new Failure(report.reason));
        else timer = setTimeout(askAgain, RECHALLENGE_MS);
      }
    },
  });
  return () => {
    clearTimeout(timer);
    stop();
  };
}
