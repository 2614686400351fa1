import { COLORS, opposite } from '../../base/color.js';
import type { Archive } from '../db/archive.js';
import type { Report } from '../protocol/reports.js';
import type { Request, RequestOf } from '../protocol/requests.js';
import type { Topic } from '../protocol/shapes.js';
import type { Challenges } from './challenges.js';
import type { Member } from './client-session.js';
import type { Tables } from './game-rooms.js';
import type { KnownVariants } from './known-variants.js';
import type { Attendance } from './presence.js';

const NO_TOURNAMENT = 'There is no such tournament.';

type MemberRequest = Exclude<Request, RequestOf<'hello' | 'ping' | 'register' | 'login' | 'resume'>>;

/** Carries out the requests of those who have logged in. Methods return why not. */
export class Desk {
  constructor(
    private readonly archive: Archive,
    private readonly knownVariants: KnownVariants,
    private readonly attendance: Attendance,
    private readonly tables: Tables,
    private readonly challenges: Challenges,
  ) {}

  serve(member: Member, request: MemberRequest): string | undefined {
    const { accounts, notices, tournaments } = this.archive;
    const { login } = member;
    const answer = (report: Report): undefined => void member.send(report);
    switch (request.type) {
      case 'logout':
        if (request.everywhere) accounts.revokeAll(login);
        else accounts.revoke(login.token);
        return void member.dismiss('logout', 'You are logged out.');
      case 'say':
        return void this.attendance.tell({ type: 'said', from: login.name, text: request.text });
      case 'challenge':
        return this.challenge(member, request);
      case 'accept':
        return this.challenges.accept(member, request.challenge);
      case 'decline':
        return this.challenges.decline(member, request.challenge);
      case 'watch':
        return this.tables.watch(member, request.game);
      case 'unwatch':
        return this.tables.unwatch(member);
      case 'setup':
      case 'move':
      case 'chat':
      case 'offer':
      case 'concede':
      case 'claim':
        return this.tables.handle(member, request);
      case 'standings':
        return answer({ type: 'standings', players: accounts.standings() });
      case 'history':
        return this.showHistory(member, request);
      case 'notices':
        return answer({ type: 'notices', notices: notices.current() });
      case 'post':
        return (
          notices.post(login, request.at, request.text) ??
          this.spread('notices', `${login.name} put up a notice.`)
        );
      case 'unpost':
        return notices.remove(login, request.notice) ?? this.spread('notices');
      case 'tournaments':
        return answer({ type: 'tournaments', tournaments: tournaments.list() });
      case 'tournament':
        return this.showTournament(member, request.tournament);
      case 'organise':
        return this.organise(member, request);
      case 'manage':
        return this.manage(member, request);
      case 'meet':
        return this.meet(member, request);
    }
  }

  private challenge(
    member: Member,
    { opponent, color, conditions }: RequestOf<'challenge'>,
  ): string | undefined {
    const billing = this.knownVariants.bill(conditions);
    return billing.ok
      ? this.challenges.issue(member, opponent, { billing: billing.value, color })
      : billing.reason;
  }

  private showHistory(member: Member, { player, before }: RequestOf<'history'>): string | undefined {
    const account = player === undefined ? undefined : this.archive.accounts.named(player);
    if (player !== undefined && !account) return `There is no player called ${player}.`;
    member.send({ type: 'history', ...this.archive.games.history(account, before) });
    return undefined;
  }

  private showTournament(member: Member, id: number): string | undefined {
    const tournament = this.archive.tournaments.find(id);
    return tournament ? void member.send({ type: 'tournament', tournament }) : NO_TOURNAMENT;
  }

  private organise({ login }: Member, { name, conditions }: RequestOf<'organise'>): string | undefined {
    const billing = this.knownVariants.bill(conditions);
    if (!billing.ok) return billing.reason;
    const refusal = this.archive.tournaments.organise(login, name, billing.value);
    return refusal ?? this.spread('tournaments', `${login.name} opened the tournament "${name}".`);
  }

  private manage({ login }: Member, request: RequestOf<'manage'>): string | undefined {
    const tournament = this.archive.tournaments.find(request.tournament);
    if (!tournament) return NO_TOURNAMENT;
    const news = request.action === 'start' ? `The tournament "${tournament.name}" has begun.` : undefined;
    return (
      this.archive.tournaments.manage(login, tournament, request.action) ?? this.spread('tournaments', news)
    );
  }

  /** A challenge whose opponent, colours and conditions the tournament has fixed. */
  private meet(member: Member, request: RequestOf<'meet'>): string | undefined {
    const tournament = this.archive.tournaments.find(request.tournament);
    if (tournament?.stage !== 'running') return 'That tournament is not running.';
    const pairing = tournament.pairings.find(({ id }) => id === request.pairing);
    const color = COLORS.find((side) => pairing?.players[side] === member.login.name);
    if (!pairing || !color) return 'That is no game of yours.';
    if (pairing.game) return 'That game has been played.';
    const stakes = { billing: tournament.billing, color, tournament: tournament.name, pairing: pairing.id };
    return this.challenges.issue(member, pairing.players[opposite(color)], stakes);
  }

  private spread(topic: Topic, text?: string): undefined {
    this.attendance.outdate(topic);
    if (text !== undefined) this.attendance.tell({ type: 'news', text });
  }
}
