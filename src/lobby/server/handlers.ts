import { COLORS, opposite } from '../../base/color.js';
import { OK, ok, type Result } from '../../base/result.js';
import { GAMES, gameNamed, rulesetOf } from '../../games/catalog.js';
import type { Ruleset, View } from '../../games/game.js';
import type { Store } from '../db/store.js';
import { refuse } from '../protocol/refusals.js';
import type { Report } from '../protocol/reports.js';
import type { Credentials, RequestOf } from '../protocol/requests.js';
import { type Conditions, type GameSettings, MAIN_GAME, type Topic } from '../protocol/shapes.js';
import type { Authenticator } from './auth.js';
import type { Challenges } from './challenges.js';
import type { Login, User } from './client-session.js';
import type { LobbyRequest } from './connections.js';
import type { GameRooms } from './game-rooms.js';
import type { Moderator } from './moderator.js';
import type { PresenceList } from './presence.js';

/** What the owner has chosen to offer. */
export interface Club {
  /** Any other variant is listed as custom. */
  readonly knownVariants: readonly Ruleset<View>[];
  /** What a player's first challenge starts from. */
  readonly usual?: Conditions | undefined;
}

/** Carries out the requests that need a login. */
export class Handlers {
  constructor(
    private readonly store: Store,
    private readonly club: Club,
    private readonly presence: PresenceList,
    private readonly rooms: GameRooms,
    private readonly challenges: Challenges,
    private readonly authenticator: Authenticator,
    private readonly moderator: Moderator,
  ) {}

  /** Only a request with a password is asynchronous. */
  handle(user: User, request: Exclude<LobbyRequest, Credentials>): Result | Promise<Result> {
    const { accounts, games, notices, ratings, tournaments } = this.store;
    const { login } = user;
    switch (request.type) {
      case 'logout':
        if (request.everywhere) accounts.revokeAll(login);
        else accounts.revoke(login.token);
        user.disconnect('logout', 'You are logged out.');
        return OK;
      case 'password':
        return this.authenticator.changePassword(user, request);
      case 'delete-account':
        return this.authenticator
          .confirm(user, request.password)
          .then((confirmed) => (confirmed.ok ? this.moderator.deleteAccount(user) : confirmed));
      case 'ignore':
      case 'unignore':
      case 'ignored':
        return this.ignore(user, request);
      case 'defaults':
        return reply(user, { type: 'defaults', usual: this.club.usual, last: accounts.lastChallenge(login) });
      case 'say':
        this.presence.tellLobby(login, { type: 'said', from: login.name, text: request.text });
        return OK;
      case 'challenge':
      case 'open-challenge':
        return this.challenge(user, request);
      case 'accept':
        return this.challenges.accept(user, request.challenge);
      case 'decline':
        return this.challenges.decline(user, request.challenge);
      case 'watch':
        return this.rooms.watch(user, request.game);
      case 'unwatch':
        return this.rooms.unwatch(user);
      case 'setup':
      case 'move':
      case 'chat':
      case 'offer':
      case 'takeback':
      case 'decline-offer':
      case 'concede':
      case 'claim':
        return this.rooms.handle(user, request);
      case 'standings': {
        const { game = MAIN_GAME } = request;
        if (!gameNamed(game)) return refuse('unknown-game', game);
        return reply(user, { type: 'standings', game, players: ratings.standings(game) });
      }
      case 'history': {
        const { player, before } = request;
        const account = player === undefined ? undefined : accounts.named(player);
        if (player !== undefined && !account) return refuse('no-such-player', player);
        return reply(user, { type: 'history', ...games.history(account, before) });
      }
      case 'notices':
        return reply(user, { type: 'notices', notices: notices.current(login) });
      case 'post': {
        const posted = notices.post(login, request.at, request.text);
        return this.announce(login, posted, 'notices', `${login.name} put up a notice.`);
      }
      case 'unpost':
        return this.announce(login, notices.remove(login, request.notice), 'notices');
      case 'tournaments':
        return reply(user, { type: 'tournaments', tournaments: tournaments.list() });
      case 'tournament': {
        const tournament = tournaments.find(request.tournament);
        return tournament ? reply(user, { type: 'tournament', tournament }) : refuse('no-such-tournament');
      }
      case 'organise':
        return this.organise(user, request);
      case 'manage':
        return this.manage(user, request);
      case 'meet':
        return this.meet(user, request);
    }
  }

  private ignore(user: User, request: RequestOf<'ignore' | 'unignore' | 'ignored'>): Result {
    const { accounts } = this.store;
    const { login } = user;
    if (request.type !== 'ignored') {
      const other = accounts.named(request.player);
      const changed = other ? accounts[request.type](login, other) : refuse('no-such-player', request.player);
      if (!changed.ok) return changed;
    }
    const ignored = accounts.ignoredBy(login);
    login.ignored = new Set(ignored.map(({ id }) => id));
    return reply(user, { type: 'ignored', players: ignored.map(({ name }) => name) });
  }

  private challenge(user: User, request: RequestOf<'challenge' | 'open-challenge'>): Result {
    const { color, conditions } = request;
    const settings = this.settingsFor(conditions);
    if (!settings.ok) return settings;
    const details = { billing: settings.value, color };
    const issued =
      request.type === 'challenge'
        ? this.challenges.issue(user, request.opponent, details)
        : this.challenges.issueOpen(user, details);
    if (issued.ok) this.store.accounts.setLastChallenge(user.login, { color, conditions });
    return issued;
  }

  private organise({ login }: User, { name, conditions }: RequestOf<'organise'>): Result {
    const settings = this.settingsFor(conditions);
    if (!settings.ok) return settings;
    const created = this.store.tournaments.organise(login, name, settings.value);
    return this.announce(login, created, 'tournaments', `${login.name} opened the tournament "${name}".`);
  }

  private manage({ login }: User, request: RequestOf<'manage'>): Result {
    const tournament = this.store.tournaments.find(request.tournament);
    if (!tournament) return refuse('no-such-tournament');
    const news = request.action === 'start' ? `The tournament "${tournament.name}" has begun.` : undefined;
    const changed = this.store.tournaments.manage(login, tournament, request.action);
    return this.announce(login, changed, 'tournaments', news);
  }

  /** A challenge whose opponent, colours and conditions the tournament has fixed. */
  private meet(user: User, request: RequestOf<'meet'>): Result {
    const tournament = this.store.tournaments.find(request.tournament);
    if (tournament?.stage !== 'running') return refuse('tournament-not-running');
    const pairing = tournament.pairings.find(({ id }) => id === request.pairing);
    const color = COLORS.find((side) => pairing?.players[side] === user.login.name);
    if (!pairing || !color) return refuse('not-your-pairing');
    if (pairing.game) return refuse('pairing-played');
    if (pairing.forfeit) return refuse('pairing-forfeited');
    const details = { billing: tournament.billing, color, tournament: tournament.name, pairing: pairing.id };
    return this.challenges.issue(user, pairing.players[opposite(color)], details);
  }

  /** Any variant may be played. An unknown one is marked as custom, so that it cannot pose as a known one. */
  private settingsFor(conditions: Conditions): Result<GameSettings> {
    const ruleset = rulesetOf(conditions);
    if (!ruleset.ok) return ruleset;
    const { game, name, terms } = ruleset.value;
    const known = this.club.knownVariants.some(
      (each) => each.game === game && each.terms.variant === terms.variant,
    );
    const words = [game !== GAMES[0] && game.title, !known && 'custom', name];
    return ok({ ...conditions, terms, variant: words.filter(Boolean).join(' ') });
  }

  /** If a change to a list succeeded, tells the lobby that the list is stale, and any news. */
  private announce(by: Login, change: Result, topic: Topic, news?: string): Result {
    if (!change.ok) return change;
    this.presence.markStale(topic);
    if (news !== undefined) this.presence.tellLobby(by, { type: 'news', text: news });
    return OK;
  }
}

function reply(user: User, report: Report): Result {
  user.send(report);
  return OK;
}
