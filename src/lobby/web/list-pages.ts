import { COLORS } from '../../base/color.js';
import { capitalized, counted } from '../../base/text.js';
import { GAMES } from '../../games/catalog.js';
import type { Account } from '../db/accounts.js';
import type { Ratings } from '../db/ratings.js';
import type { Store } from '../db/store.js';
import { MAIN_GAME, MAX_NAME_CHARS, Name, type Tournament } from '../protocol/shapes.js';
import type { PresenceList } from '../server/presence.js';
import { describeScore, describeSettings } from '../wording.js';
import {
  COMPUTER_MARK,
  card,
  gamesTable,
  type Html,
  html,
  playerLink,
  sideName,
  table,
  timestamp,
  type WebPage,
} from './html.js';

const RECENT_GAMES = 10;
/** How many rows of the standings the front page shows. */
const LEADERS = 10;
const FOUND_PLAYERS = 50;

export function homePage(
  { ratings, games, notices, tournaments }: Store,
  { liveGames, users }: PresenceList,
  howToJoin: Html,
): WebPage {
  const tournamentRows = tournaments
    .list()
    .map(({ id, name, stage, entrants }) => [
      html`<a href="/tournaments/${id}">${name}</a>`,
      stage,
      entrants,
    ]);
  const noticeRows = notices.current().map(({ by, at, text }) => [playerLink(by), timestamp(at), text]);
  const body = html`<h1>Lobby</h1>
<p class="dim">${counted(users.length, 'player')} online, ${counted(liveGames.length, 'game')} in progress.</p>
<div class="columns">
<div>
${card('How to join', howToJoin)}
${card('Games in progress', gamesTable(liveGames, 'Nobody is playing just now.'))}
${card('Finished games', gamesTable(games.history().games.slice(0, RECENT_GAMES), 'None yet.'))}
${card('Looking for a game', table(['Player', 'When', 'Note'], noticeRows, 'No notices are up.'))}
</div>
<div>
${searchCard('')}
${standingsCards(ratings, LEADERS)}
${card('Tournaments', table(['Name', 'Stage', '#Players'], tournamentRows, 'None yet.'))}
</div>
</div>`;
  return { title: 'Lobby', body };
}

function searchCard(name: string, results?: Html): Html {
  const form = html`<form action="/players" role="search">
<input name="name" value="${name}" aria-label="Name" placeholder="A name, or its start" maxlength="${MAX_NAME_CHARS}" autocapitalize="none">
<button>Find</button>
</form>`;
  return card('Find a player', html`${form}${results}`);
}

/** One card for the main game, and one for each other game that somebody has played. */
function standingsCards(ratings: Ratings, most?: number): Html[] {
  return GAMES.flatMap(({ name, title }) => {
    const players = ratings.standings(name);
    if (players.length === 0 && name !== MAIN_GAME) return [];
    const rows = players
      .slice(0, most)
      .map((each, index) => [index + 1, playerLink(each), each.rating, each.wins, each.losses, each.draws]);
    const list = table(
      ['#No.', 'Player', '#Elo', '#Won', '#Lost', '#Drawn'],
      rows,
      'Nobody has finished a game yet.',
    );
    const more = rows.length < players.length && html`<p><a href="/players">Full standings</a></p>`;
    return card(`${title} standings`, html`${list}${more}`);
  });
}

export function playersPage({ accounts, ratings }: Store, typed: string): WebPage {
  const start = typed.trim();
  const found = Name.safeParse(start).success ? accounts.startingWith(start, FOUND_PLAYERS + 1) : [];
  const rows = found
    .slice(0, FOUND_PLAYERS)
    .map((player) => [
      playerLink({ ...player, computer: accounts.is('computer', player) || undefined }),
      ratingsOf(player, ratings),
    ]);
  const results = html`${table(['Player', 'Elo'], rows, `No name starts with "${start}".`)}
${rows.length < found.length && html`<p class="dim">There are more. Type more of the name.</p>`}`;
  const cards = start ? searchCard(start, results) : [searchCard(''), standingsCards(ratings)];
  return { title: 'Players', body: html`<h1>Players</h1>${cards}` };
}

/** "Stratego 1516, Backstab 1484". */
function ratingsOf({ id }: Account, ratings: Ratings): string {
  const held = ratings.of(id);
  const each = GAMES.flatMap(({ name, title }) => (name in held ? `${title} ${held[name]}` : []));
  return each.join(', ') || 'none yet';
}

export function gamesPage(
  { accounts, ratings, games }: Store,
  { liveGames }: PresenceList,
  player: Account | undefined,
  before?: number,
): WebPage {
  const live = liveGames.filter(({ players }) =>
    COLORS.some((color) => players[color].name === player?.name),
  );
  const page = games.history(player, before);
  const title = player ? `Games of ${player.name}` : 'All games';
  const older = new URLSearchParams({
    ...(player && { player: player.name }),
    before: `${page.games.at(-1)?.id}`,
  });
  const body = html`<h1>${title}${player && accounts.is('computer', player) && COMPUTER_MARK}</h1>
${player && html`<p class="dim">Elo: ${ratingsOf(player, ratings)}</p>`}
${live.length > 0 && card('Playing now', gamesTable(live, ''))}
${card('Finished games', gamesTable(page.games, 'None yet.'))}
${page.more && html`<p><a href="/games?${older.toString()}">Older games</a></p>`}`;
  return { title, body };
}

export function tournamentPage(tournament: Tournament): WebPage {
  const { name, organiser, stage, billing, standings, pairings } = tournament;
  const ranks = standings.map(({ name, points, wins, losses, draws, withdrawn }) => [
    html`${playerLink({ name })}${withdrawn ? ' (withdrawn)' : ''}`,
    points,
    wins,
    losses,
    draws,
  ]);
  const games = pairings.map((pairing) => [
    pairing.round,
    sideName('red', playerLink({ name: pairing.players.red })),
    sideName('blue', playerLink({ name: pairing.players.blue })),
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
