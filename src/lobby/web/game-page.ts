import { COLOR_NAMES, type Color } from '../../base/color.js';
import { clamp } from '../../base/numbers.js';
import { capitalized, counted, listed } from '../../base/text.js';
import type { Reason, View } from '../../games/game.js';
import { FollowedGame } from '../client/followed-game.js';
import type { ReportOf } from '../protocol/reports.js';
import {
  describeDuration,
  describeNewRating,
  describeResult,
  describeSettings,
  describeSides,
} from '../wording.js';
import { board, latestMoves } from './board.js';
import { type Html, html } from './html.js';
import { card, moment, sideName, type WebPage } from './parts.js';

const LIVE_REFRESH_SECONDS = 2;
const LEAP_PLIES = 20;
const CAUSES: Partial<Record<Reason, string>> = {
  flag: 'the Flag was taken',
  'no-moves': 'the loser could not move',
};

/** Drawn from what a watcher is told, and from nothing else, so it cannot show a hidden rank. */
export function gamePage(told: ReportOf<'game'>, askedPly: number | undefined): WebPage {
  const { fixture, billing } = told;
  const { outcome } = fixture;
  const game = new FollowedGame(told);
  const latest = game.view('red');
  const view = outcome && askedPly !== undefined ? game.viewAt(askedPly) : latest;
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
${card(outcome ? 'Result' : 'Live', html`${side('blue')}${side('red')}${situation(told, latest)}`)}
${view && card('Moves', html`${outcome && stepper(view.plies, outcome.plies)}${latestMoves(game.ruleset, view)}`)}
</div>
</div>`;
  return { title, body, refreshSeconds: outcome ? undefined : LIVE_REFRESH_SECONDS };
}

function situation({ fixture, status }: ReportOf<'game'>, view: View | undefined): Html {
  const { outcome, players } = fixture;
  if (outcome) {
    const { detail, reason, winner } = outcome.ending;
    const cause = detail ?? CAUSES[reason];
    const verdict = winner ? describeResult(fixture) : capitalized(describeResult(fixture));
    return html`<p class="verdict">${verdict}${cause && `: ${cause}`}.</p><p class="dim">${moment(outcome.endedAt)}</p>`;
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
  const leaps = {
    First: 0,
    [`-${LEAP_PLIES}`]: ply - LEAP_PLIES,
    Back: ply - 1,
    Next: ply + 1,
    [`+${LEAP_PLIES}`]: ply + LEAP_PLIES,
    Last: last,
  };
  return html`<nav class="steps">${Object.entries(leaps).map(([label, wanted]) => step(label, wanted))}</nav>
<p class="dim">After ${ply} of ${counted(last, 'ply')}.</p>`;
}
