/** The pages that each show one list from the server. */

import type { LobbyClient } from '../../lobby/client/client.js';
import type { ReportOf } from '../../lobby/protocol/reports.js';
import type { GameSummary, LobbyNotice, Standing } from '../../lobby/protocol/shapes.js';
import { makeDay, makeMoment } from '../../lobby/times.js';
import { describeResult } from '../../lobby/wording.js';
import type { Tui } from '../tui.js';
import { Question } from '../widgets/dialogs.js';
import type { Errands } from './actions.js';
import type { Page } from './page.js';
import { Pane, type Row } from './pane.js';

export function standingsPage(client: LobbyClient, showGamesOf: (name: string) => void): Page {
  let players: readonly Standing[] | undefined;
  const row = ({ name, rating, wins, losses, draws }: Standing, index: number): Row => ({
    key: name,
    cells: [index + 1, name, rating, wins, losses, draws],
    does: `lists the games of ${name}`,
    pick: () => showGamesOf(name),
  });
  const pane = new Pane(() => ({
    title: 'Standings',
    columns: ['#', 'Name', '#Elo', '#Won', '#Lost', '#Drawn'],
    rows: players?.map(row) ?? [],
    remark: players?.length === 0 ? 'Nobody has finished a game yet.' : undefined,
  }));
  return {
    title: 'Standings',
    topic: 'standings',
    panes: [pane],
    refresh: () => client.send({ type: 'standings' }),
    take: (report) => {
      if (report.type === 'standings') players = report.players;
    },
  };
}

export function historyPage(client: LobbyClient, errands: Errands): Page & { narrow(player: string): void } {
  let filter: { readonly player?: string; readonly before?: number } = {};
  let list: ReportOf<'history'> | undefined;
  const refresh = (): void => void client.send({ type: 'history', ...filter });
  const narrow = (next: typeof filter): void => {
    filter = next;
    list = undefined;
    refresh();
  };
  const row = (fixture: GameSummary): Row => {
    const { id, players, variant, outcome } = fixture;
    const day = makeDay(new Date(outcome?.endedAt ?? 0));
    return {
      key: `${id}`,
      cells: [id, day, players.red.name, players.blue.name, variant, describeResult(fixture)],
      does: 'replays this game',
      pick: () => errands.send({ type: 'watch', game: id }),
    };
  };
  const narrowed = (): boolean => Object.keys(filter).length > 0;
  const pane = new Pane(() => {
    const { games = [], more } = list ?? {};
    const pick = (): void => narrow({ ...filter, before: games.at(-1)?.id });
    const older = { key: 'older', cells: ['Older games...'], does: 'goes further back', pick };
    return {
      title: `Finished games${filter.player ? ` of ${filter.player}` : ''}${narrowed() ? ' (Esc shows all)' : ''}`,
      columns: ['#Game', 'Ended', 'Red', 'Blue', 'Variant', 'Result'],
      rows: [...games.map(row), ...(more ? [older] : [])],
      remark: list?.games.length === 0 ? 'There are none yet.' : undefined,
    };
  });
  return {
    title: 'History',
    topic: 'history',
    panes: [pane],
    refresh,
    narrow: (player) => narrow({ player }),
    back: () => narrowed() && narrow({}) === undefined,
    take: (report) => {
      if (report.type === 'history') list = report;
    },
  };
}

export function noticesPage(tui: Tui, client: LobbyClient, errands: Errands): Page {
  let notices: readonly LobbyNotice[] = [];
  const row = ({ id, by, at, text }: LobbyNotice): Row => {
    const shown = { key: `${id}`, cells: [makeMoment(at), by.name, by.rating, text] };
    if (by.name !== client.name)
      return { ...shown, does: `challenges ${by.name}`, pick: () => errands.challenge(by.name) };
    const remove = (): void => errands.send({ type: 'unpost', notice: id });
    return {
      ...shown,
      does: 'takes it down',
      pick: () => tui.open(new Question('Take this notice down?', remove)),
    };
  };
  const post = {
    key: 'new',
    cells: ['Put up a notice...'],
    does: 'says when you can play',
    pick: () => errands.post(''),
  };
  const pane = new Pane(() => ({
    title: 'I can play at...',
    columns: ['When, in your zone', 'Name', '#Elo', 'Note'],
    rows: [...notices.map(row), post],
  }));
  return {
    title: 'Notices',
    topic: 'notices',
    panes: [pane],
    refresh: () => client.send({ type: 'notices' }),
    take: (report) => {
      if (report.type === 'notices') notices = report.notices;
    },
  };
}
