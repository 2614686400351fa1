import { capitalized, counted } from '../../base/text.js';
import type { Store } from '../db/store.js';
import { MAIN_GAME, type Tournament } from '../protocol/shapes.js';
import type { PresenceList } from '../server/presence.js';
import { describeScore, describeSettings } from '../wording.js';
import { card, gamesTable, html, playerLink, sideName, table, timestamp, type WebPage } from './html.js';

const HOME_REFRESH_SECONDS = 30;
const RECENT_GAMES = 10;

export function homePage({ ratings, games, notices, tournaments }: Store, presence: PresenceList): WebPage {
  const { liveGames, users } = presence;
  const standings = ratings
    .standings()
    .map(({ name, rating, wins, losses, draws }, index) => [
      index + 1,
      playerLink(name),
      rating,
      wins,
      losses,
      draws,
    ]);
  const tournamentRows = tournaments
    .list()
    .map(({ id, name, stage, entrants }) => [
      html`<a href="/tournaments/${id}">${name}</a>`,
      stage,
      entrants,
    ]);
  const noticeRows = notices.current().map(({ by, at, text }) => [playerLink(by.name), timestamp(at), text]);
  const body = html`<h1>Lobby</h1>
<p class="dim">${counted(users.length, 'player')} online, ${counted(liveGames.length, 'game')} in progress.</p>
<div class="columns">
<div>
${card('Games in progress', gamesTable(liveGames, 'Nobody is playing just now.'))}
${card('Finished games', gamesTable(games.history().games.slice(0, RECENT_GAMES), 'None yet.'))}
${card('Looking for a game', table(['Player', 'When', 'Note'], noticeRows, 'No notices are up.'))}
</div>
<div>
${card('Standings', table(['#', 'Player', '#Elo', '#Won', '#Lost', '#Drawn'], standings, 'Nobody has finished a game yet.'))}
${card('Tournaments', table(['Name', 'Stage', '#Players'], tournamentRows, 'None yet.'))}
</div>
</div>`;
  return { title: 'Lobby', body, refreshSeconds: HOME_REFRESH_SECONDS };
}

export function gamesPage(
  { accounts, ratings, games }: Store,
  name?: string,
  before?: number,
): WebPage | undefined {
  const player = name === undefined ? undefined : accounts.named(name);
  if (name !== undefined && !player) return undefined;
  const page = games.history(player, before);
  const title = player ? `Games of ${player.name}` : 'All games';
  const older = new URLSearchParams({
    ...(player && { player: player.name }),
    before: `${page.games.at(-1)?.id}`,
  });
  const body = html`<h1>${title}</h1>
${player && html`<p class="dim">Elo ${ratings.in(MAIN_GAME, player.id)}</p>`}
${card('Finished games', gamesTable(page.games, 'None yet.'))}
${page.more && html`<p><a href="/games?${older.toString()}">Older games</a></p>`}`;
  return { title, body };
}

export function tournamentPage({
  name,
  organiser,
  stage,
  billing,
  standings,
  pairings,
}: Tournament): WebPage {
  const ranks = standings.map(({ name, points, wins, losses, draws }) => [
    playerLink(name),
    points,
    wins,
    losses,
    draws,
  ]);
  const games = pairings.map((pairing) => [
    pairing.round,
    sideName('red', pairing.players.red),
    sideName('blue', pairing.players.blue),
    pairing.game
      ? html`<a href="/games/${pairing.game.id}">${describeScore(pairing)}</a>`
      : describeScore(pairing),
  ]);
  const body = html`<h1>${name}</h1>
<p class="dim">${capitalized(stage)}. Organised by ${organiser}: ${describeSettings(billing)}.</p>
<div class="columns">
<div>${card('Pairings', table(['#Round', 'Red', 'Blue', 'Result'], games, 'They are drawn when it starts.'))}</div>
<div>${card('Standings', table(['Player', '#Points', '#Won', '#Lost', '#Drawn'], ranks, 'Nobody has entered.'))}</div>
</div>`;
  return { title: name, body };
}
