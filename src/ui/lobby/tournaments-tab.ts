import { capitalized } from '../../base/text.js';
import type { Report } from '../../lobby/protocol/reports.js';
import type { RequestOf } from '../../lobby/protocol/requests.js';
import type { Pairing, Tournament, TournamentSummary } from '../../lobby/protocol/shapes.js';
import { describeScore, describeSettings } from '../../lobby/wording.js';
import type { LobbyActions } from './actions.js';
import { Pane, type PaneContent, type Row } from './pane.js';
import type { Tab } from './tabs.js';

const STAGES = { open: 'open for entries', running: 'running', finished: 'finished' };

/** The list of tournaments, and the standings and pairings of the one that is picked. */
export class TournamentsTab implements Tab {
  readonly title = 'Tournaments';
  readonly query = { type: 'tournaments' } as const;
  private headings: readonly TournamentSummary[] = [];
  private chosen: number | undefined;
  private tournament: Tournament | undefined;
  private readonly overview = [new Pane(() => this.list())];
  private readonly details = [new Pane(() => this.standings()), new Pane(() => this.pairings())];

  constructor(private readonly actions: LobbyActions) {
    actions.client.listen({ report: (report) => this.receive(report) });
  }

  get panes(): readonly Pane[] {
    return this.tournament ? this.details : this.overview;
  }

  private receive(report: Report): void {
    if (report.type === 'tournament' && report.tournament.id === this.chosen)
      this.tournament = report.tournament;
    if (report.type !== 'tournaments') return;
    this.headings = report.tournaments;
    this.choose(this.headings.find(({ id }) => id === this.chosen)?.id);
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

  private list(): PaneContent {
    const rows = this.headings.map(({ id, name, organiser, entrants, stage }) => ({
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
    const rows = tournament?.standings.map(({ name, points, wins, losses, draws }) => ({
      key: name,
      cells: [name, points, `${wins}-${losses}-${draws}`],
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
    const entered = standings.some((row) => row.name === name);
    const rows = [
      stage === 'open' && (entered ? action('leave', 'Withdraw') : action('join', 'Enter it')),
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
    const { round, players, game } = pairing;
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
    if (stage !== 'running' || !names.includes(this.actions.client.name))
      return { ...row('-'), dimmed: true };
    const pick = (): void => this.actions.send({ type: 'meet', tournament: id, pairing: pairing.id });
    return { ...row('play it'), does: 'asks your opponent to play now', pick };
  }
}
