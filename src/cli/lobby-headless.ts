import { attempt, Failure } from '../base/failure.js';
import type { Result } from '../base/result.js';
import { printable } from '../base/text.js';
import { opposite } from '../games/color.js';
import type { Ruleset, View } from '../games/game.js';
import { AddressBook } from '../lobby/client/address-book.js';
import { type Credentials, LobbyClient } from '../lobby/client/client.js';
import { type Endpoint, fetchFingerprint } from '../lobby/client/dial.js';
import { saveKeepsake } from '../lobby/client/keepsake.js';
import { acceptChallenges, keepChallenging } from '../lobby/client/matchmaker.js';
import { LobbySeat } from '../lobby/client/seat.js';
import { conditionsOf, rulesetOf } from '../lobby/conditions.js';
import { parseWith } from '../lobby/protocol/framing.js';
import type { RequestOf } from '../lobby/protocol/requests.js';
import { type Challenge, MAX_PLIES, Name, nameKey } from '../lobby/protocol/shapes.js';
import { parseTimeControl } from '../lobby/time-control.js';
import { describeBilling } from '../lobby/wording.js';
import type { Folders } from '../store/folders.js';
import { seatComputer } from './computer.js';
import { onExit, UsageFailure } from './exit.js';
import { checkPlayer, hire } from './hire.js';
import type { LobbyOptions } from './lobby-options.js';
import { askPassword } from './lobby-password.js';
import { chooseRuleset } from './ruleset.js';

type Options = LobbyOptions & { readonly password: string | undefined };

function log(text: string): void {
  console.error(printable(text));
}

/** Plays one game on a server with no screen, and prints its result as a line of JSON. */
export async function playInLobby(server: Endpoint, options: Options, folders: Folders): Promise<void> {
  const { player } = options;
  if (player === undefined) {
    throw new UsageFailure('--headless needs a computer player.', 'Add --player recruit, for example.');
  }
  const ruleset = chooseRuleset(options, folders, { players: [player] });
  checkPlayer(player, ruleset, folders);
  const challenge = challengeIn(options, ruleset);

  const book = new AddressBook(folders);
  const client = new LobbyClient(server, book.fingerprint(server) ?? (await meet(server, book, options)));
  onExit(() => client.close());
  const credentials = await credentialsFor(server, book, options);

  const suits = ({ from, billing }: Challenge): boolean => {
    const offered = rulesetOf(billing);
    const verdict = offered.ok ? attempt(() => checkPlayer(player, offered.value, folders)) : offered;
    if (!verdict.ok) log(`Declined ${from.name}'s challenge. ${verdict.reason}`);
    return verdict.ok;
  };

  const seat = await new Promise<LobbySeat>((resolve, reject) => {
    const stopSeeking = challenge
      ? keepChallenging(client, challenge, reject)
      : acceptChallenges(client, suits);
    const stop = client.listen({
      report: (report) => {
        if (report.type !== 'game') return;
        stop();
        stopSeeking();
        const seat = new LobbySeat(client, report);
        const onFailure = (reason: string): void =>
          seat.state.view ? log(reason) : reject(new Failure(reason));
        onExit(seatComputer(seat, (game) => hire(player, game, folders, options), { pauseMs: 0, onFailure }));
        logGame(seat);
        seat.listen({ change: () => seat.state.ending && resolve(seat) });
      },
    });
    client.listen({
      report: (report) => {
        if (report.type === 'news') log(`Server: ${report.text}`);
        if (report.type === 'welcome') book.remember(server, report.name, report.token);
      },
      contact: (contact) => {
        if (contact.type === 'closed') reject(new Failure(contact.reason));
        else
          log(
            contact.type === 'online' ? `Logged in as ${client.name}.` : `${contact.reason} Calling again.`,
          );
      },
    });
    client.logIn(credentials).then(() => {
      if (challenge && nameKey(challenge.opponent) === nameKey(client.name)) {
        reject(new UsageFailure('You cannot challenge yourself.'));
      }
    }, reject);
  });

  const record = saveKeepsake(seat, player, folders);
  if (!record.ok) log(record.reason);
  const { color, ending, view, verified, position, link } = seat.state;
  const { sent, resent, damaged } = link;
  const result = { color, winner: ending?.winner, reason: ending?.reason, plies: view?.plies ?? 0, verified };
  const kept = { record: record.ok ? record.value : null, game: seat.game.told.fixture.id };
  console.log(JSON.stringify({ ...result, position, ...kept, link: { sent, resent, damaged } }));
}

function challengeIn(options: Options, ruleset: Ruleset<View>): RequestOf<'challenge'> | undefined {
  const { challenge, accept, color = 'red', unrated, maxPlies } = options;
  if (accept) return undefined;
  if (challenge === undefined)
    throw new UsageFailure('--headless needs a game.', 'Add --challenge NAME or --accept.');
  if (maxPlies !== undefined && maxPlies > MAX_PLIES) {
    log(`A game in the lobby is drawn at ${MAX_PLIES} plies, whatever --max-plies says.`);
  }
  const clock = options.clock === undefined ? undefined : usable(parseTimeControl(options.clock));
  const limit = maxPlies === undefined ? undefined : Math.min(maxPlies, MAX_PLIES);
  const conditions = { ...conditionsOf(ruleset), clock, rated: !unrated, maxPlies: limit };
  return { type: 'challenge', opponent: usable(parseWith(Name, challenge)), color, conditions };
}

function usable<T>(result: Result<T>): T {
  if (result.ok) return result.value;
  throw new UsageFailure(result.reason);
}

/** The fingerprint of a server that is not in the book, if it is to be trusted. */
async function meet(server: Endpoint, book: AddressBook, { trust }: Options): Promise<string> {
  const fingerprint = await fetchFingerprint(server);
  if (!trust) {
    throw new Failure(
      `The certificate of ${server.label} is unknown. Its SHA-256 is ${fingerprint}.`,
      'If that is what the server printed when it started, add --trust.',
    );
  }
  book.trust(server, fingerprint);
  return fingerprint;
}

async function credentialsFor(server: Endpoint, book: AddressBook, options: Options): Promise<Credentials> {
  const { register = false, user, email } = options;
  const saved = register ? undefined : book.login(server, user);
  const name = user ?? saved?.name;
  if (name === undefined) throw new UsageFailure('A name is needed.', 'Add --user NAME.');
  if (saved?.token && options.password === undefined) return { type: 'resume', token: saved.token };
  const password = options.password ?? (await askPassword(name, register));
  return register ? { type: 'register', name, password, email } : { type: 'login', name, password };
}

function logGame(seat: LobbySeat): void {
  const { fixture, billing } = seat.game.told;
  const { name } = fixture.players[opposite(seat.color)];
  log(`Playing ${name} from ply ${seat.state.view?.plies ?? 0}: ${describeBilling(billing)}.`);
  seat.listen({
    notice: (notice) =>
      'text' in notice && log(notice.type === 'chat' ? `${name}: ${notice.text}` : notice.text),
  });
}
