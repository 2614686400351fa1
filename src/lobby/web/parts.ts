/** What several pages have in common. */
import { COLOR_NAMES, type Color } from '../../base/color.js';
import type { GameSummary } from '../protocol/shapes.js';
import { describeResult } from '../wording.js';
import { type Html, html } from './html.js';

export interface WebPage {
  readonly title: string;
  readonly body: Html;
  /** For a page that keeps itself up to date, which it does without a script. */
  readonly refreshSeconds?: number | undefined;
}

export function frame({ title, body, refreshSeconds }: WebPage): Html {
  const tiles = (word: string, color: Color): Html[] =>
    [...word].map((letter) => html`<b class="${color}">${letter}</b>`);
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${refreshSeconds !== undefined && html`<meta http-equiv="refresh" content="${refreshSeconds}">`}
<title>${title} - Serial Stratego</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/style.css">
</head>
<body>
<header>
<a class="logo" href="/" aria-label="Serial Stratego"><span>${tiles('SERIAL', 'red')}</span> <span>${tiles('STRATEGO', 'blue')}</span></a>
<nav><a href="/">Lobby</a> <a href="/games">All games</a></nav>
</header>
<main>${body}</main>
</body>
</html>
`;
}

type Cell = Html | string | number;

/** A heading that starts with "#" is over a column of numbers. */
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
  return html`<div class="scroll"><table class="list"><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

export function card(title: string, content: Html): Html {
  return html`<section class="card"><h2>${title}</h2>${content}</section>`;
}

export function playerLink(name: string): Html {
  return html`<a class="player" href="/games?player=${encodeURIComponent(name)}">${name}</a>`;
}

export function sideName(color: Color, name: string): Html {
  return html`<span class="pip ${color}" title="${COLOR_NAMES[color]}"></span>${playerLink(name)}`;
}

export function gamesTable(fixtures: readonly GameSummary[], ifEmpty: string): Html {
  const rows = fixtures.map((fixture) => [
    sideName('red', fixture.players.red.name),
    sideName('blue', fixture.players.blue.name),
    [fixture.variant, fixture.tournament, !fixture.rated && 'unrated'].filter(Boolean).join(', '),
    html`<a href="/games/${fixture.id}">${fixture.outcome ? describeResult(fixture) : 'Watch'}</a>`,
  ]);
  return table(['Red', 'Blue', 'Game', fixtures[0]?.outcome ? 'Result' : 'Live'], rows, ifEmpty);
}

export function moment(time: number): Html {
  const iso = new Date(time).toISOString();
  return html`<time datetime="${iso}">${iso.slice(0, 10)} ${iso.slice(11, 16)} UTC</time>`;
}
