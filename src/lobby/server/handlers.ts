import { COLORS, opposite } from '../../base/color.js';
import { OK, ok, type Result } from '../../base/result.js';
import { GAMES, rulesetOf } from '../../games/catalog.js';
import type { Ruleset, View } from '../../games/game.js';
import type { Store } from '../db/store.js';
import { refuse } from '../protocol/refusals.js';
import type { Report } from '../protocol/reports.js';
import type { Credentials, Request, RequestOf } from '../protocol/requests.js';
import type { Conditions, GameSettings, Topic } from '../protocol/shapes.js';
import type { Challenges } from './challenges.js';
import type { User } from './client-session.js';
import type { GameRooms } from './game-rooms.js';
import type { PresenceList } from './presence.js';

type UserRequest = Exclude<Request, Credentials | RequestOf<'hello' | 'ping'>>;

/** Carries out the requests that need a login. */
export class Handlers {
  constructor(
    private readonly store: Store,
    private readonly knownVariants: readonly Ruleset<View>[],
    private readonly presence: PresenceList,
    private readonly rooms: GameRooms,
    private readonly challenges: Challenges,
  ) {}

  handle(user: User, request: UserRequest): Result {
    const { accounts, games, notices, tournaments } = this.store;
    const { login } = user;
    switch (request.type) {
      case 'logout':
        if (request.everywhere) accounts.revokeAll(login);
        else accounts.revoke(login.token);
        user.disconnect('logout', 'You are logged out.');
        return OK;
      case 'say':
        this.presence.tellLobby({ type: 'said', from: login.name, text: request.text });
        return OK;
      case 'challenge': {
        const settings = this.settingsFor(request.conditions);
        if (!settings.ok) return settings;
        return this.challenges.issue(user, request.opponent, {
          billing: settings.value,
          color: request.color,
        });
      }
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
      case 'concede':
      case 'claim':
        return this.rooms.handle(user, request);
      case 'standings':
        return reply(user, { type: 'standings', players: accounts.standings() });
      case 'history': {
        const { player, before } = request;
        const account = player === undefined ? undefined : accounts.named(player);
        if (player !== undefined && !account) return refuse('no-such-player', player);
        return reply(user, { type: 'history', ...games.history(account, before) });
      }
      case 'notices':
        return reply(user, { type: 'notices', notices: notices.current() });
      case 'post': {
        const posted = notices.post(login, request.at, request.text);
        return this.announce(posted, 'notices', `${login.name} put up a notice.`);
      }
      case 'unpost':
        return this.announce(notices.remove(login, request.notice), 'notices');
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

  private organise({ login }: User, { name, conditions }: RequestOf<'organise'>): Result {
    const settings = this.settingsFor(conditions);
    if (!settings.ok) return settings;
    const created = this.store.tournaments.organise(login, name, settings.value);
    return this.announce(created, 'tournaments', `${login.name} opened the tournament "${name}".`);
  }

  private manage({ login }: User, request: RequestOf<'manage'>): Result {
    const tournament = this.store.tournaments.find(request.tournament);
    if (!tournament) return refuse('no-such-tournament');
    const news = request.action === 'start' ? `The tournament "${tournament.name}" has begun.` : undefined;
    return this.announce(
      this.store.tournaments.manage(login, tournament, request.action),
      'tournaments',
      news,
    );
  }

  /** A challenge whose opponent, colours and conditions the tournament has fixed. */
  private meet(user: User, request: RequestOf<'meet'>): Result {
    const tournament = this.store.tournaments.find(request.tournament);
    if (tournament?.stage !== 'running') return refuse('tournament-not-running');
    const pairing = tournament.pairings.find(({ id }) => id === request.pairing);
    const color = COLORS.find((side) => pairing?.players[side] === user.login.name);
    if (!pairing || !color) return refuse('not-your-pairing');
    if (pairing.game) return refuse('pairing-played');
    const details = { billing: tournament.billing, color, tournament: tournament.name, pairing: pairing.id };
    return this.challenges.issue(user, pairing.players[opposite(color)], details);
  }

  /** Any variant may be played. An unknown one is marked as custom, so that it cannot pose as a known one. */
  private settingsFor(conditions: Conditions): Result<GameSettings> {
    const ruleset = rulesetOf(conditions);
    if (!ruleset.ok) return ruleset;
    const { game, name, terms } = ruleset.value;
    const known = this.knownVariants.some(
      (each) => each.game === game && each.terms.variant === terms.variant,
    );
    const words = [game !== GAMES[0] && game.title, !known && 'custom', name];
    return ok({ ...conditions, terms, variant: words.filter(Boolean).join(' ') });
  }

  /** If a change to a list succeeded, tells the lobby that the list is stale, and any news. */
  private announce(change: Result, topic: Topic, news?: string): Result {
    if (!change.ok) return change;
    this.presence.markStale(topic);
    if (news !== undefined) this.presence.tellLobby({ type: 'news', text: news });
    return OK;
  }
}

function reply(user: User, report: Report): Result {
  user.send(report);
  return OK;
}
