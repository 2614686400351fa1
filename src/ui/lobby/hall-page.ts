import type { LobbyClient } from '../../lobby/client/client.js';
import type { Challenge, GameSummary, Presence } from '../../lobby/protocol/shapes.js';
import type { Errands } from './actions.js';
import type { Page } from './page.js';
import { Pane, type Row } from './pane.js';

/** Who is here, and what is being played. */
export function hallPage(client: LobbyClient, errands: Errands): Page {
  const { lobby } = client;

  const challengeRow = (challenge: Challenge): Row => {
    const own = challenge.from.name === client.name;
    const { name, rating } = own ? challenge.to : challenge.from;
    const cells = [name, rating, own ? 'challenged' : 'CHALLENGES YOU'];
    return { key: name, cells, does: 'shows the challenge', pick: () => errands.consider(challenge) };
  };
  const playerRow = ({ name, rating, activity }: Presence): Row => {
    if (name === client.name) return { key: 'self', cells: [name, rating, 'you'] };
    const row = { key: name, cells: [name, rating, activity] };
    if (activity === 'playing')
      return { ...row, dimmed: true, does: `watches ${name}`, pick: () => errands.watch(name) };
    return { ...row, does: `challenges ${name}`, pick: () => errands.challenge(name) };
  };
  const gameRow = ({ id, players, variant, tournament }: GameSummary): Row => ({
    key: `${id}`,
    cells: [players.red.name, players.blue.name, tournament ?? variant],
    does: 'watches this game',
    pick: () => errands.send({ type: 'watch', game: id }),
  });

  const players = new Pane(() => {
    // Of two challenges between the same two players, the one to answer is the one to show.
    const challenges = [...lobby.challenges.values()].sort(
      (a, b) => Number(b.to.name === client.name) - Number(a.to.name === client.name),
    );
    const order = ({ name, activity }: Presence): number =>
      name === client.name ? 2 : Number(activity === 'playing');
    const present = [...lobby.players.values()].sort((a, b) => order(a) - order(b) || b.rating - a.rating);
    const rows = new Map<string, Row>();
    for (const row of [...challenges.map(challengeRow), ...present.map(playerRow)]) {
      if (!rows.has(row.key)) rows.set(row.key, row);
    }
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
    rows: [...lobby.games.values()].map(gameRow),
    remark: lobby.games.size === 0 ? 'Nobody is playing just now.' : undefined,
  }));
  return { title: 'Players', panes: [players, games] };
}
