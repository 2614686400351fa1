import { COLOR_NAMES, type Color } from '../../base/color.js';
import { capitalized, describeDuration, listed } from '../../base/text.js';
import type { Replay } from '../../game-log/replay.js';
import type { Ending, View } from '../../games/game.js';
import { movesIn } from '../../games/move-count.js';
import { FollowedGame } from '../client/followed-game.js';
import type { ReportOf } from '../protocol/reports.js';
import type { GameSummary, Outcome } from '../protocol/shapes.js';
import { describeNewRating, describeResult, describeSettings, describeSides } from '../wording.js';
import { board, boardKey, describePieceCounts } from './board.js';
import { card, type Html, html, playerLink, playerName, sideName, timestamp, type WebPage } from './html.js';
import { earlierMoves, lastMove, stepper } from './moves.js';

const LIVE_REFRESH_SECONDS = 2;

export interface GameQuery {
  readonly ply: number | undefined;
  readonly paused: boolean;
  /** Only the part that goes in the frame is wanted. */
  readonly framed: boolean;
}

/**
 * Built only from what a watcher is sent, so it cannot show a hidden rank.
 *
 * A reload loses the keyboard's focus. So a live game reloads in a frame, and all of its links lie outside.
 */
export function gamePage(report: ReportOf<'game'>, asked: GameQuery, tournamentId?: number): WebPage {
  const { id, outcome, players, tournament } = report.fixture;
  const title = describeSides(report.fixture);
  const following = !outcome && !asked.paused;
  const tournamentLink =
    tournamentId !== undefined && html`<a href="/tournaments/${tournamentId}">${tournament}</a>`;
  const position = positionOf(report, asked.ply, tournamentLink);
  if (asked.framed) {
    return { title, body: position, refreshSeconds: following ? LIVE_REFRESH_SECONDS : undefined };
  }
  if (outcome) return { title, body: html`<h1 class="one-line">${title}</h1>${position}` };
  // A screen reader may still be disturbed by the reloading, so the reader can stop it.
  const pauser = html`<a href="/games/${id}${following && '?paused'}">${following ? 'Pause' : 'Follow'}</a>`;
  // A text browser has no frames, and shows what is between the tags.
  const frame = html`<iframe src="/games/${id}?framed" title="The game, as it is played">${position}</iframe>`;
  const body = html`<div class="live"><h1>${playerLink(players.red)} v ${playerLink(players.blue)}</h1>
<nav aria-label="This game">${tournamentLink}${pauser}</nav></div>
${following ? frame : position}`;
  return { title, body };
}

/** The board, and the cards beside it. They have no links until the game is over. */
function positionOf(report: ReportOf<'game'>, ply: number | undefined, tournamentLink: Html | false): Html {
  const { fixture, billing } = report;
  const { id, outcome } = fixture;
  const game = new FollowedGame(report);
  const { ruleset } = game;
  const latest = game.view('red');
  const replay = outcome && game.replay('');
  const view = replay && ply !== undefined ? replay.viewAt(ply) : latest;
  const side = (color: Color): Html => {
    const player = fixture.players[color];
    const ms = game.msLeft(color);
    const clock = ms !== undefined && html`<span class="clock">${describeDuration(ms)}</span>`;
    const elo = describeNewRating(fixture, color) ?? player.rating;
    const name = sideName(color, (outcome ? playerLink : playerName)(player));
    return html`<div class="side"><span>${name}</span><span class="dim">${elo}</span>${clock}</div>`;
  };
  const download = html`<p><a href="/games/${id}.game">Download the record</a>, for <code>stratego replay</code>.</p>`;
  return html`<div class="columns">
<div id="board">
${view ? board(ruleset, view) : card('Board', html`<p>There is none until both sides have set up.</p>`)}
${view && outcome && stepper(view.plies, outcome.plies)}
${view && html`<p class="dim">${outcome && `Move ${movesIn(view.plies)} of ${movesIn(outcome.plies)}. `}${describePieceCounts(ruleset, view)}</p>`}
${view && lastMove(ruleset, view)}
</div>
<div>
${card(
  outcome ? 'Result' : 'Live',
  html`${side('blue')}${side('red')}${outcome ? verdict(fixture, outcome, replay) : progress(report, latest)}
<p class="dim">${outcome && tournamentLink && html`${tournamentLink}: `}${describeSettings(billing)}</p>
${replay && download}`,
)}
${view && card('Key', boardKey(ruleset, view))}
${view && view.plies > 1 && card('Earlier moves', earlierMoves(ruleset, view))}
</div>
</div>`;
}

/** The text of a finished game's record, as Red would have kept it. Undefined for any other game. */
export function gameRecord(report: ReportOf<'game'>): string | undefined {
  const { id, players, outcome } = report.fixture;
  const names = { player: players.red.name, opponent: players.blue.name };
  const lines = new FollowedGame(report).record(`lobby ${id} ${outcome?.endedAt}`, 'red', names);
  return lines && `${lines.join('\n')}\n`;
}

function verdict(game: GameSummary, { ending, endedAt }: Outcome, replay: Replay<View> | undefined): Html {
  const cause = ending.detail ?? (replay && causeOf(ending, replay));
  const result = ending.winner ? describeResult(game) : capitalized(describeResult(game));
  return html`<p class="verdict">${result}${cause && `: ${cause}`}.</p><p class="dim">${timestamp(endedAt)}</p>`;
}

function causeOf({ reason }: Ending, { game, lastPly, viewAt }: Replay<View>): string | undefined {
  if (reason === 'no-moves') return 'the loser could not move';
  const last = reason === 'flag' && viewAt(lastPly).history[lastPly - 1];
  // Each variant has its own name for the Flag.
  return last ? `the ${game.describeSquare(viewAt(lastPly - 1), last.to).piece?.name} was taken` : undefined;
}

function progress({ fixture: { players }, status }: ReportOf<'game'>, view: View | undefined): Html {
  const notes = [
    ...status.away.map((color) => `${players[color].name} is disconnected.`),
    status.watchers.length > 0 && `Watching: ${listed(status.watchers)}.`,
  ];
  return html`<p class="verdict">${view ? `${COLOR_NAMES[view.turn]} to move.` : 'Setting up.'}</p>
${notes.map((note) => note && html`<p class="dim">${note}</p>`)}`;
}
