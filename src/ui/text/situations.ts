/** What a teletype says in place of each board screen's bars and side panel. */
import { COLOR_NAMES, COLORS, type Color, opposite } from '../../base/color.js';
import { type Names, nameOf } from '../../base/name.js';
import { capitalized, describeDuration } from '../../base/text.js';
import { allSquares, makeSquare, moveName } from '../../games/grid.js';
import type { Attendance, Seat } from '../../seats/seat.js';
import { isLow, untilTick } from '../board/clocks.js';
import type { GameScreen, Venue } from '../board/game-screen.js';
import { askedOf } from '../board/offers.js';
import type { Section } from '../board/panel.js';
import type { Activity } from '../board/presenter.js';
import { describeEnding, describeStanding, describeWhereabouts, namedWithin } from '../board/status.js';
import { describePoint, type Timeline } from '../board/timeline.js';
import { describeTerms } from '../menus/terms.js';
import { PLAIN_THEME } from '../paint/theme.js';
import type { Button } from '../widgets/buttons.js';
import { COLUMNS } from './lines.js';

/** A longer prompt leaves no room to type a move on its line. */
const PROMPT_CHARS = 30;

/** A panel too low for long tables. */
export const ROOM = { width: COLUMNS, height: 0 };

export interface Situation {
  readonly prompt: string;
  /** What holds just now. Each is printed when it comes to hold, and again on request. */
  readonly notes: readonly (string | false | undefined)[];
  /** What can be typed, apart from the menus' commands. */
  readonly help: readonly string[];
  /** What an empty line stands for, if not for the board. */
  readonly emptyLine?: string;
  /** A clock is running. */
  readonly tickInMs?: number | undefined;
}

export function linesOf(sections: readonly Section[]): string[] {
  return sections.flatMap(({ title, rows }) => [
    title,
    ...rows.map((row) => row.map(({ text }) => text).join('')),
  ]);
}

export function gameSituation(
  screen: GameScreen,
  seat: Seat,
  venue: Venue,
  activity: Activity,
  buttons: Button[],
): Situation {
  const { presenter, showing } = screen;
  const { state, attendance, link } = seat;
  const { color, phase, ruleset, view, mayMove, ending, question } = state;
  const enemy = opposite(color);
  const opponent = nameOf(state, enemy);
  const arranging = phase === 'setup' && ruleset.game.hasSecrets ? [describeArranging(activity)] : [];
  const [move] = mayMove ? showing.view.moves : [];
  const moving = move
    ? [`To move, type two squares: ${moveName(ruleset.grid, move).replace('-', ' ')}.`]
    : [];
  const setUp = [
    `You are ${COLOR_NAMES[color]}: ${describeTerms(presenter, ruleset, state.clock)}.`,
    state.colorClash && `You both chose ${COLOR_NAMES[color]}. /change makes you ${COLOR_NAMES[enemy]}.`,
    ...arranging,
    phase === 'setup' && '/done starts the game; /help says more.',
  ];
  const asked = askedOf(state);
  const play = [
    ...(showing.view.plies < 2 ? moving : []),
    isLow(attendance?.players[color].msLeft) && 'Your time is running out.',
    asked && `${asked.text} /${asked.proposal} accepts, or /decline.`,
    attendance?.claimInMs === 0 && 'You may /claim the win.',
  ];
  const end = ending && [
    describeEnding(presenter, showing, ending),
    (screen.realLine || state.standing === 'disputed') && describeStanding(seat).text,
  ];
  return {
    prompt: promptOf(seat, showing.you !== undefined),
    notes: [
      venue.connection.trouble,
      state.opponentWhereabouts !== 'board' && !state.rematchOffer && describeWhereabouts(state),
      (attendance?.players[enemy].away || link?.contact === 'quiet') && `${opponent} does not answer.`,
      ...(end ?? (view ? play : setUp)),
      (ending ?? question) && `Next: ${buttons.map(({ id }) => `/${id}`).join(' ')}`,
    ],
    help: [...arranging, ...moving, 'Other lines are chat.'],
    tickInMs: untilTick(attendance),
  };
}

/** The example has two squares of the player's home zone, whatever the board and the colour. */
function describeArranging(stage: Activity): string {
  const lookAt = stage.looks(PLAIN_THEME, undefined, 0);
  const own = allSquares(stage.grid).filter((square) => lookAt(square).emphasis === 'open');
  const squares = own.slice(0, 2).map((square) => makeSquare(stage.grid, square));
  return `${squares.length === 2 ? `/swap ${squares.join(' ')} swaps two pieces, and ` : ''}/suggest sets up a new army.`;
}

function promptOf({ state, attendance }: Seat, playing: boolean): string {
  const { phase, view, mayMove } = state;
  if (phase === 'over') return 'Game over';
  if (!view) return phase === 'setup' ? 'Set up' : 'Waiting';
  return mayMove && playing ? `Your move${clocksOf(attendance)}` : toMove(view.turn, state.names, attendance);
}

function toMove(turn: Color, names: Names, attendance: Attendance | undefined): string {
  return namedWithin(PROMPT_CHARS, names, (name) => `${name(turn)} to move${clocksOf(attendance)}`);
}

/** " R 4:59 B 5:00", or nothing in a game without clocks. */
function clocksOf(attendance: Attendance | undefined): string {
  return COLORS.map((color) => {
    const msLeft = attendance?.players[color].msLeft;
    return msLeft === undefined ? '' : ` ${COLOR_NAMES[color].charAt(0)} ${describeDuration(msLeft)}`;
  }).join('');
}

export function editorSituation(stage: Activity): Situation {
  const arranging = describeArranging(stage);
  return { prompt: 'Set up', notes: [arranging, '/save keeps it, and /quit leaves.'], help: [arranging] };
}

/** `turn` is undefined before the first move and after the last. */
export function watchingSituation(
  turn: Color | undefined,
  names: Names,
  attendance: Attendance,
  trouble?: string,
): Situation {
  return {
    prompt: turn ? toMove(turn, names, attendance) : 'Watching',
    notes: [trouble, '/lobby goes back.'],
    help: ['Any other line is chat, for the lobby.'],
  };
}

/** `outcome` is given at the last ply. Of a review, only the words are printed, and not its chart. */
export function replaySituation(timeline: Timeline, outcome?: string, review?: Section[]): Situation {
  const steps = 'Enter steps on, /back steps back, /goto 20 leaps, and /quit leaves.';
  const [first, ...comments] = review ?? [];
  return {
    prompt: capitalized(describePoint(timeline)),
    notes: [steps, outcome, first?.title, review && linesOf(comments).join(' ')],
    help: [steps],
    emptyLine: '/next',
  };
}

export function lookBackSituation(timeline: Timeline): Situation {
  const steps = 'You are looking back. /back and /next step, and /last returns to the present.';
  return { prompt: capitalized(describePoint(timeline)), notes: [steps], help: [steps], emptyLine: '/last' };
}
