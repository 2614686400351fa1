import { COLOR_NAMES, type Color } from '../../base/color.js';
import { clamp } from '../../base/numbers.js';
import { capitalized, counted, describeDuration, listed } from '../../base/text.js';
import type { Reason, Ruleset, View } from '../../games/game.js';
import { columnName, makeSquare } from '../../games/grid.js';
import { FollowedGame } from '../client/followed-game.js';
import type { ReportOf } from '../protocol/reports.js';
import { describeNewRating, describeResult, describeSettings, describeSides } from '../wording.js';
import { card, type Html, html, sideName, timestamp, type WebPage } from './html.js';

const LIVE_REFRESH_SECONDS = 2;
const JUMP_PLIES = 20;
const LISTED_MOVES = 10;
const CAUSES: Partial<Record<Reason, string>> = {
  flag: 'the Flag was taken',
  'no-moves': 'the loser could not move',
};

/** Built only from what a watcher is sent, so it cannot show a hidden rank. */
export function gamePage(report: ReportOf<'game'>, askedPly: number | undefined): WebPage {
  const { fixture, billing } = report;
  const { outcome } = fixture;
  const game = new FollowedGame(report);
  const latest = game.view('red');
  const view = outcome && askedPly !== undefined ? game.replay('')?.viewAt(askedPly) : latest;
  const side = (color: Color): Html => {
    const { name, rating } = fixture.players[color];
    const ms = game.msLeft(color);
    const clock = ms !== undefined && html`<span class="clock">${describeDuration(ms)}</span>`;
    const elo = describeNewRating(fixture, color) ?? rating;
    return html`<div class="side"><span>${sideName(color, name)}</span><span class="dim">${elo}</span>${clock}</div>`;
  };
  const title = describeSides(fixture);
  const body = html`<h1>${title}</h1>
<p class="dim">${fixture.tournament && `${fixture.tournament}: `}${describeSettings(billing)}</p>
<div class="columns">
<div>${view ? board(game.ruleset, view) : card('Board', html`<p>There is none until both sides have set up.</p>`)}</div>
<div>
${card(outcome ? 'Result' : 'Live', html`${side('blue')}${side('red')}${statusText(report, latest)}`)}
${view && card('Moves', html`${outcome && stepper(view.plies, outcome.plies)}${latestMoves(game.ruleset, view)}`)}
</div>
</div>`;
  return { title, body, refreshSeconds: outcome ? undefined : LIVE_REFRESH_SECONDS };
}

function statusText({ fixture, status }: ReportOf<'game'>, view: View | undefined): Html {
  const { outcome, players } = fixture;
  if (outcome) {
    const { detail, reason, winner } = outcome.ending;
    const cause = detail ?? CAUSES[reason];
    const verdict = winner ? describeResult(fixture) : capitalized(describeResult(fixture));
    return html`<p class="verdict">${verdict}${cause && `: ${cause}`}.</p><p class="dim">${timestamp(outcome.endedAt)}</p>`;
  }
  const notes = [
    ...status.away.map((color) => `${players[color].name} is disconnected.`),
    status.watchers.length > 0 && `Watching: ${listed(status.watchers)}.`,
  ];
  return html`<p class="verdict">${view ? `${COLOR_NAMES[view.turn]} to move.` : 'Setting up.'}</p>
${notes.map((note) => note && html`<p class="dim">${note}</p>`)}`;
}

function stepper(ply: number, last: number): Html {
  const step = (label: string, wanted: number): Html => {
    const target = clamp(wanted, 0, last);
    return target === ply ? html`<span>${label}</span>` : html`<a href="?ply=${target}">${label}</a>`;
  };
  const targets = {
    First: 0,
    [`-${JUMP_PLIES}`]: ply - JUMP_PLIES,
    Back: ply - 1,
    Next: ply + 1,
    [`+${JUMP_PLIES}`]: ply + JUMP_PLIES,
    Last: last,
  };
  return html`<nav class="steps">${Object.entries(targets).map(([label, wanted]) => step(label, wanted))}</nav>
<p class="dim">After ${ply} of ${counted(last, 'ply')}.</p>`;
}

/** A table with Red at the bottom, and the last move marked. */
function board({ game, grid }: Ruleset<View>, view: View): Html {
  const last = view.history[view.plies - 1];
  const columns = Array.from({ length: grid.width }, (_, column) => column);
  const rows = Array.from({ length: grid.height }, (_, index) => grid.height - 1 - index);

  const cell = (column: number, row: number): Html => {
    const square = row * grid.width + column;
    const { ground, piece } = game.describeSquare(view, square);
    const shade = (column + row) % 2 === 0 ? 'dark' : 'light';
    const look = square === last?.from || square === last?.to ? 'last' : (ground ?? shade);
    const title = piece && `${makeSquare(grid, square)}: ${COLOR_NAMES[piece.color]}'s ${piece.name}`;
    const tile =
      piece && html`<b class="piece ${piece.color} ${piece.shape}" title="${title}">${piece.symbol}</b>`;
    return html`<td class="${look}"><div>${tile}</div></td>`;
  };
  return html`<div class="stage"><table class="board" aria-label="The board">
${rows.map((row) => html`<tr><th scope="row">${row + 1}</th>${columns.map((column) => cell(column, row))}</tr>\n`)}
<tr><th></th>${columns.map((column) => html`<th scope="col">${columnName(column)}</th>`)}</tr>
</table></div>`;
}

function latestMoves({ game, grid }: Ruleset<View>, view: View): Html {
  if (view.plies === 0) return html`<p class="dim">None so far.</p>`;
  const first = Math.max(0, view.plies - LISTED_MOVES);
  const items = view.history.slice(first, view.plies).map(({ color, from, to }, index) => {
    const move = html`<code>${makeSquare(grid, from)}-${makeSquare(grid, to)}</code>`;
    return html`<li><span class="pip ${color}"></span>${move} ${game.describePly(view, first + index)}</li>`;
  });
  return html`<ol class="moves" start="${first + 1}">${items}</ol>`;
}
