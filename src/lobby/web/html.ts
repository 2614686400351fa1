/** Escaped HTML, and the parts that several pages share. */
import { COLOR_NAMES, type Color } from '../../base/color.js';
import type { GameSummary, Person } from '../protocol/shapes.js';
import { describeResult } from '../wording.js';
import { STYLE_PATH } from './style.js';

/** Markup that is safe as it stands. Nothing else gets into a page unescaped. */
export class Html {
  constructor(readonly markup: string) {}
}

type Content = Html | string | number | false | undefined | readonly Content[];

export function html(strings: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(strings.map((text, index) => text + render(values[index])).join(''));
}

function render(content: Content): string {
  if (content === undefined || content === false) return '';
  if (content instanceof Html) return content.markup;
  if (typeof content === 'object') return content.map(render).join('');
  return String(content).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

export interface WebPage {
  readonly title: string;
  readonly body: Html;
  /** For a page that keeps itself up to date, which it does without a script. */
  readonly refreshSeconds?: number | undefined;
}

/** A page in a frame has no header, and its links lead out of the frame. */
export function layout({ title, body }: WebPage, framed: boolean): Html {
  const tiles = (word: string, color: Color): Html[] =>
    [...word].map((letter) => html`<b class="${color}">${letter}</b>`);
  const header = html`<header>
<a class="logo" href="/" aria-label="Serial Stratego"><span>${tiles('SERIAL', 'red')}</span> <span>${tiles('STRATEGO', 'blue')}</span></a>
<nav aria-label="Site"><a href="/">Lobby</a> <a href="/games">All games</a> <a href="/players">Players</a></nav>
</header>`;
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} - Serial Stratego</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="${STYLE_PATH}">
${framed && html`<base target="_top">`}
</head>
<body${framed && html` class="framed"`}>
${framed ? body : html`${header}<main>${body}</main>`}
</body>
</html>
`;
}

type Cell = Html | string | number;

/**
 * A heading that starts with "#" is over a column of numbers. A table with none of those is all words, and on a
 * phone each of its rows takes two lines.
 */
export function table(
  headings: readonly string[],
  rows: readonly (readonly Cell[])[],
  ifEmpty: string,
): Html {
  if (rows.length === 0) return html`<p class="dim">${ifEmpty}</p>`;
  const kind = (column: number): Html | false => !!headings[column]?.startsWith('#') && html` class="number"`;
  const head = headings.map(
    (text, column) => html`<th scope="col"${kind(column)}>${text.replace(/^#/, '')}</th>`,
  );
  const body = rows.map(
    (row) => html`<tr>${row.map((cell, column) => html`<td${kind(column)}>${cell}</td>`)}</tr>\n`,
  );
  const wordy = !headings.some((text) => text.startsWith('#'));
  return html`<table class="list${wordy && ' wordy'}"><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table>`;
}

export function card(title: string, content: Html): Html {
  return html`<section class="card"><h2>${title}</h2>${content}</section>`;
}

export const COMPUTER_MARK = html` <small class="dim">computer</small>`;

type Named = Pick<Person, 'name' | 'computer'>;

export function playerName({ name, computer }: Named): Html {
  return html`<b class="player">${name}</b>${computer && COMPUTER_MARK}`;
}

export function playerLink({ name, computer }: Named): Html {
  return html`<a class="player" href="/games?player=${encodeURIComponent(name)}">${name}</a>${computer && COMPUTER_MARK}`;
}

export function sideName(color: Color, player: Html): Html {
  return html`<span class="pip ${color}" title="${COLOR_NAMES[color]}"></span>${player}`;
}

export function gamesTable(games: readonly GameSummary[], ifEmpty: string): Html {
  const rows = games.map((game) => [
    sideName('red', playerLink(game.players.red)),
    sideName('blue', playerLink(game.players.blue)),
    [game.variant, game.tournament, !game.rated && 'unrated'].filter(Boolean).join(', '),
    html`<a href="/games/${game.id}">${game.outcome ? describeResult(game) : 'Watch'}</a>${
      game.outcome && html`<br><small class="dim">${timestamp(game.outcome.endedAt)}</small>`
    }`,
  ]);
  return table(['Red', 'Blue', 'Game', games[0]?.outcome ? 'Result' : 'Live'], rows, ifEmpty);
}

export function timestamp(time: number): Html {
  const iso = new Date(time).toISOString();
  return html`<time datetime="${iso}">${iso.slice(0, 10)} ${iso.slice(11, 16)} UTC</time>`;
}
