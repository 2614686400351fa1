import { capitalized } from '../../base/text.js';
import { GAMES } from '../../games/catalog.js';
import type { Game, View } from '../../games/game.js';
import type { LobbyClient } from '../../lobby/client/client.js';
import type { Report, ReportOf } from '../../lobby/protocol/reports.js';
import type { RequestOf } from '../../lobby/protocol/requests.js';
import type {
  Challenge,
  GameSummary,
  LobbyNotice,
  Pairing,
  Presence,
  Standing,
  Topic,
  Tournament,
} from '../../lobby/protocol/shapes.js';
import { makeDay, makeMoment } from '../../lobby/times.js';
import { describeResult, describeScore, describeSettings, markedName } from '../../lobby/wording.js';
import type { LobbyActions } from './actions.js';
import { openChallengeOf } from './notifications.js';
import { Pane, type PaneContent, type Row } from './pane.js';

const MAX_LIVE_ROWS = 300;

/** One tab of the lobby screen. */
export interface Tab {
  readonly title: string;
  readonly panes: readonly Pane[];
  /** Its query is sent when the tab is opened, and when the server says that it is stale. */
  readonly list?: { readonly query: RequestOf<Topic>; readonly report: Report | undefined };
  /** Esc. Returns false if there is nothing to go back from. */
  back?(): boolean;
}

/** A list that the server sends only on request: the request, and the last answer to it. */
class ServerList<Query extends RequestOf<Topic>> {
  report: ReportOf<Query['type']> | undefined;

  constructor(
    private readonly client: LobbyClient,
    public query: Query,
  ) {
    const keep = (report: Report): void => {
      if (report.type === query.type) this.report = report as ReportOf<Query['type']>;
    };
    client.listen({ report: keep });
  }

  ask(query: Query): void {
    this.query = query;
    this.report = undefined;
    this.client.send(query);
  }
}

/** Laying out all of a full server's players for each frame would make typing lag. */
function firstRows<T>(items: readonly T[], rowOf: (item: T) => Row, command: string): Row[] {
  const rest = items.length - MAX_LIVE_ROWS;
  const more = { key: ' more', cells: [`${rest} more: ${command}`], dimmed: true };
  return [...items.slice(0, MAX_LIVE_ROWS).map(rowOf), ...(rest > 0 ? [more] : [])];
}

/** Who is here, and what is being played. */
export function playersTab(actions: LobbyActions): Tab {
  const { client } = actions;
  const { lobby } = client;

  const challengeRow = (challenge: Challenge): Row => {
    const own = challenge.from.name === client.name;
    const { name, rating } = (own ? challenge.to : challenge.from) ?? { name: '(anyone)', rating: '' };
    const cells = [name, rating, own ? 'challenged' : 'CHALLENGES YOU'];
    return { key: name, cells, does: 'shows the challenge', pick: () => actions.showChallenge(challenge) };
  };
  const playerRow = (player: Presence): Row => {
    const { name, rating, activity, computer } = player;
    const open = openChallengeOf(player);
    if (name === client.name) return { key: 'self', cells: [name, rating, 'you'] };
    const row = {
      key: name,
      cells: [name, rating, computer ? 'computer' : open ? 'open challenge' : activity],
    };
    if (open) return { ...row, does: 'shows the challenge', pick: () => actions.showChallenge(open) };
    if (activity === 'playing')
      return { ...row, dimmed: true, does: `watches ${name}`, pick: () => actions.watch(name) };
    return { ...row, does: `challenges ${name}`, pick: () => actions.challenge(name) };
  };
  const gameRow = ({ id, players, variant, tournament }: GameSummary): Row => ({
    key: `${id}`,
    cells: [markedName(players.red), markedName(players.blue), tournament ?? variant],
    does: 'watches this game',
    pick: () => actions.send({ type: 'watch', game: id }),
  });

  const players = new Pane(() => {
    // A player has one row. If two have challenged each other, it shows the challenge that was received.
    const challenges = [...lobby.challenges.values()].sort(
      (a, b) => Number(b.to?.name === client.name) - Number(a.to?.name === client.name),
    );
    // Highest first: open challenges, free players, computers, those who are playing, and then you.
    const order = ({ name, activity, computer, open }: Presence): number =>
      [name === client.name, activity === 'playing', computer, !open, true].findIndex(Boolean);
    const present = [...lobby.players.values()].sort((a, b) => order(b) - order(a) || b.rating - a.rating);
    const rows = new Map<string, Row>();
    const candidates = [...challenges.map(challengeRow), ...firstRows(present, playerRow, '/challenge NAME')];
    for (const row of candidates) if (!rows.has(row.key)) rows.set(row.key, row);
    return {
      title: `Players (${present.length})`,
      columns: ['Name', '#Elo', ''],
      rows: [...rows.values()],
      remark: present.length === 1 ? 'Nobody else is here. /post says when you can play.' : undefined,
    };
  });
  const games = new Pane(() => ({
    title: `Games in progress (${lobby.games.size})`,
    columns: ['Red', 'Blue', 'Game'],
    rows: firstRows([...lobby.games.values()], gameRow, '/watch NAME'),
    remark: lobby.games.size === 0 ? 'Nobody is playing just now.' : undefined,
  }));
  return { title: 'Players', panes: [players, games] };
}

export function standingsTab({ client }: LobbyActions, showGamesOf: (name: string) => void): Tab {
  const list = new ServerList<RequestOf<'standings'>>(client, { type: 'standings', game: GAMES[0].name });
  const row = (standing: Standing, index: number): Row => {
    const { name, rating, wins, losses, draws } = standing;
    const cells = [index + 1, markedName(standing), rating, wins, losses, draws];
    return { key: name, cells, does: `lists the games of ${name}`, pick: () => showGamesOf(name) };
  };
  const switchRow = ({ name, title }: Game<View>): Row => ({
    key: ' switch',
    cells: [`${title} standings...`],
    does: 'shows them',
    pick: () => list.ask({ type: 'standings', game: name }),
  });
  const pane = new Pane(() => {
    const game = GAMES.find(({ name }) => name === list.query.game);
    const others = GAMES.filter((each) => each !== game);
    return {
      title: `Standings: ${game?.title}`,
      columns: ['#', 'Name', '#Elo', '#Won', '#Lost', '#Drawn'],
      rows: [...others.map(switchRow), ...(list.report?.players.map(row) ?? [])],
      remark: list.report?.players.length === 0 ? 'Nobody has finished a game yet.' : undefined,
    };
  });
  return { title: 'Standings', panes: [pane], list };
}

export function historyTab(actions: LobbyActions): Tab & { readonly list: ServerList<RequestOf<'history'>> } {
  const list = new ServerList<RequestOf<'history'>>(actions.client, { type: 'history' });
  const row = (fixture: GameSummary): Row => {
    const { id, players, variant, outcome } = fixture;
    const day = makeDay(new Date(outcome?.endedAt ?? 0));
    return {
      key: `${id}`,
      cells: [id, day, markedName(players.red), markedName(players.blue), variant, describeResult(fixture)],
      does: 'replays this game',
      pick: () => actions.send({ type: 'watch', game: id }),
    };
  };
  const narrowed = (): boolean => Object.keys(list.query).length > 1;
  const pane = new Pane(() => {
    const { games = [], more } = list.report ?? {};
    const { player } = list.query;
    const pick = (): void => list.ask({ ...list.query, before: games.at(-1)?.id });
    const older = { key: 'older', cells: ['Older games...'], does: 'goes further back', pick };
    return {
      title: `Finished games${player ? ` of ${player}` : ''}${narrowed() ? ' (Esc shows all)' : ''}`,
      columns: ['#Game', 'Ended', 'Red', 'Blue', 'Variant', 'Result'],
      rows: [...games.map(row), ...(more ? [older] : [])],
      remark: list.report?.games.length === 0 ? 'There are none yet.' : undefined,
    };
  });
  const back = (): boolean => {
    if (!narrowed()) return false;
    list.ask({ type: 'history' });
    return true;
  };
  return { title: 'History', panes: [pane], list, back };
}

export function noticesTab(actions: LobbyActions): Tab {
  const { client } = actions;
  const list = new ServerList<RequestOf<'notices'>>(client, { type: 'notices' });
  const row = ({ id, by, at, text }: LobbyNotice): Row => {
    const shown = { key: `${id}`, cells: [makeMoment(at), by.name, by.rating, text] };
    if (by.name !== client.name)
      return { ...shown, does: `challenges ${by.name}`, pick: () => actions.challenge(by.name) };
    const pick = (): void => actions.confirm('Take this notice down?', { type: 'unpost', notice: id });
    return { ...shown, does: 'takes it down', pick };
  };
  const pick = (): void => actions.post('');
  const post = { key: 'new', cells: ['Put up a notice...'], does: 'says when you can play', pick };
  const pane = new Pane(() => ({
    title: 'I can play at...',
    columns: ['When, in your zone', 'Name', '#Elo', 'Note'],
    rows: [...(list.report?.notices.map(row) ?? []), post],
  }));
  return { title: 'Notices', panes: [pane], list };
}

const STAGES = { open: 'open for entries', running: 'running', finished: 'finished' };

/** The list of tournaments, and the standings and pairings of the one that is picked. */
export class TournamentsTab implements Tab {
  readonly title = 'Tournaments';
  readonly list: ServerList<RequestOf<'tournaments'>>;
  private chosen: number | undefined;
  private tournament: Tournament | undefined;
  private readonly overview = [new Pane(() => this.summaries())];
  private readonly details = [new Pane(() => this.standings()), new Pane(() => this.pairings())];

  constructor(private readonly actions: LobbyActions) {
    this.list = new ServerList(actions.client, { type: 'tournaments' });
    actions.client.listen({ report: (report) => this.receive(report) });
  }

  get panes(): readonly Pane[] {
    return this.tournament ? this.details : this.overview;
  }

  private receive(report: Report): void {
    if (report.type === 'tournament' && report.tournament.id === this.chosen)
      this.tournament = report.tournament;
    if (report.type === 'tournaments')
      this.choose(report.tournaments.find(({ id }) => id === this.chosen)?.id);
  }

  back(): boolean {
    const { chosen } = this;
    this.choose(undefined);
    return chosen !== undefined;
  }

  private choose(id: number | undefined): void {
    this.chosen = id;
    if (id === undefined) this.tournament = undefined;
    else this.actions.send({ type: 'tournament', tournament: id });
  }

  private summaries(): PaneContent {
    const rows = (this.list.report?.tournaments ?? []).map(({ id, name, organiser, entrants, stage }) => ({
      key: `${id}`,
      cells: [name, organiser, entrants, STAGES[stage]],
      does: 'opens it',
      pick: () => this.choose(id),
    }));
    const pick = (): void => this.actions.organise('');
    return {
      title: 'Round-robin tournaments',
      columns: ['Name', 'Organiser', '#Players', ''],
      rows: [...rows, { key: 'new', cells: ['Organise a tournament...'], does: 'sets one up', pick }],
    };
  }

  private standings(): PaneContent {
    const { tournament } = this;
    const rows = tournament?.standings.map(({ name, points, wins, losses, draws, withdrawn }) => ({
      key: name,
      // The mark comes first, because a long cell loses its end.
      cells: [withdrawn ? `(withdrawn) ${name}` : name, points, `${wins}-${losses}-${draws}`],
    }));
    const [first, ...rest] = tournament ? this.actionRows(tournament) : [];
    return {
      title: `${tournament?.name}`,
      columns: ['Name', '#Points', '#W-L-D'],
      rows: [...(rows ?? []), ...(first ? [{ ...first, heading: '' }] : []), ...rest],
    };
  }

  private actionRows({ id, stage, organiser, standings }: Tournament): Row[] {
    const { name } = this.actions.client;
    const action = (action: RequestOf<'manage'>['action'], label: string, question?: string): Row => {
      const request = { type: 'manage', tournament: id, action } as const;
      const pick = () => (question ? this.actions.confirm(question, request) : this.actions.send(request));
      return { key: ` ${action}`, cells: [label], does: 'does this', pick };
    };
    const entered = standings.some((row) => row.name === name && !row.withdrawn);
    const rows = [
      stage === 'open' && (entered ? action('leave', 'Withdraw') : action('join', 'Enter it')),
      stage === 'running' &&
        entered &&
        action('leave', 'Withdraw', 'Withdraw for good, and forfeit the games that you have not played?'),
      stage === 'open' &&
        organiser === name &&
        action('start', 'Start it', 'Close the entries and draw the pairings?'),
      stage !== 'finished' &&
        organiser === name &&
        action('close', 'End it now', 'End the tournament as it stands?'),
      { key: ' back', cells: ['Back to the list'], does: 'goes back, as Esc does', pick: () => this.back() },
    ];
    return rows.filter((row) => row !== false);
  }

  private pairings(): PaneContent {
    const { tournament } = this;
    return {
      title: capitalized(STAGES[tournament?.stage ?? 'open']),
      columns: ['#Rd', 'Red', 'Blue', 'Result'],
      rows: tournament?.pairings.map((pairing) => this.pairingRow(tournament, pairing)) ?? [],
      remark: tournament && `Organised by ${tournament.organiser}: ${describeSettings(tournament.billing)}.`,
    };
  }

  private pairingRow({ id, stage }: Tournament, pairing: Pairing): Row {
    const { round, players, game, forfeit } = pairing;
    const names = [players.red, players.blue];
    const row = (result: string) => ({ key: `${pairing.id}`, cells: [round, ...names, result] });
    if (game) {
      const does = game.winner === undefined ? 'watches this game' : 'replays this game';
      return {
        ...row(describeScore(pairing)),
        does,
        pick: () => this.actions.send({ type: 'watch', game: game.id }),
      };
    }
    if (forfeit || stage !== 'running' || !names.includes(this.actions.client.name))
      return { ...row(describeScore(pairing)), dimmed: true };
    const pick = (): void => this.actions.send({ type: 'meet', tournament: id, pairing: pairing.id });
    return { ...row('play it'), does: 'asks your opponent to play now', pick };
  }
}
