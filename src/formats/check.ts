import { COLOR_NAMES, COLORS, type Color, opposite } from '../base/color.js';
import { ok, type Result } from '../base/result.js';
import { printable } from '../base/text.js';
import type { Ending } from '../games/game.js';
import { openingOf } from '../games/game.js';
import type { Replay } from '../games/replay.js';
import { startReferee, stratego } from '../games/stratego/game.js';
import type { StrategoReferee } from '../games/stratego/referee.js';
import type { Rules } from '../games/stratego/rules.js';
import { kindOf, type Variant } from '../games/stratego/variant.js';
import type { StrategoView } from '../games/stratego/view.js';
import type { StatedOutcome, StatedPly, Transcript } from './transcript.js';

const MAX_TITLE_CHARS = 72;
const VERBS = { attacker: 'takes', defender: 'loses to', neither: 'falls with' } as const;

/** Plays a transcript on our rules, and holds each outcome that it states against our own. */
export function checkTranscript(transcript: Transcript, rules: Rules): Result<Replay<StrategoView>> {
  const { variant, armies, plies, ending: stated } = transcript;
  const started = startReferee(variant, rules, openingOf(armies), armies);
  if (!started.ok) return started;
  const referee = started.value;
  let frame = referee.view('red', true);
  const frames = [frame];
  const title = [...printable(transcript.title)].slice(0, MAX_TITLE_CHARS).join('');
  const replay = { title, game: stratego, grid: variant, frames, plies: plies.length };

  for (const [index, ply] of plies.entries()) {
    const reason = play(referee, frame, ply);
    if (reason) {
      const forfeited = ply.outcome === 'refused' && index === plies.length - 1;
      return ok({ ...replay, illegal: { ply: index + 1, reason }, ending: forfeited ? stated : undefined });
    }
    frame = referee.view('red', true);
    frames.push(frame);
  }
  const ending = referee.ending ?? endingOffTheBoard(referee, stated, frame);
  const agreed = !stated || stated.winner === ending?.winner;
  const reason = `The record says that ${describeEnding(stated)}, but by the rules ${describeEnding(ending)}.`;
  return ok({ ...replay, illegal: agreed ? undefined : { ply: Math.max(1, plies.length), reason }, ending });
}

/** Plays one ply, or says what is wrong with it. */
function play(
  referee: StrategoReferee,
  before: StrategoView,
  { move, color, outcome }: StatedPly,
): string | undefined {
  if (!move) return 'The move leaves the board.';
  const { actor } = referee;
  if (color && color !== actor) return `It is ${COLOR_NAMES[actor]}'s turn.`;
  const turnWasLost = !color && before.pieces[move.from]?.color === opposite(actor);
  if (turnWasLost && referee.owed() === undefined) referee.skipTurn();
  const step = referee.stepFor(move);
  if (!step.ok) return step.reason;
  referee.apply(step.value);
  const defence = referee.striking && referee.owed();
  if (defence !== undefined) referee.apply(defence);
  if (!outcome) return undefined;

  const { variant, history, plies } = referee.view(actor);
  const ours = referee.ending?.reason === 'flag' ? 'flag' : (history[plies - 1]?.strike ?? 'quiet');
  const [theirText, ourText] = [describeOutcome(variant, outcome), describeOutcome(variant, ours)];
  return theirText === ourText
    ? undefined
    : `The record says that ${theirText}, but by the rules ${ourText}.`;
}

/** How a game ends that no flag and no quiet draw has ended: as stated, if the board bears that out. */
function endingOffTheBoard(
  referee: StrategoReferee,
  stated: Ending | undefined,
  last: StrategoView,
): Ending | undefined {
  const { actor } = referee;
  const ours: Ending | undefined =
    referee.owed() === undefined ? undefined : { winner: opposite(actor), reason: 'no-moves' };
  if (!stated || stated.reason === 'flag') return stated ? undefined : ours;
  if (stated.reason !== 'no-moves') return stated.winner === ours?.winner ? ours : stated;
  // The other referee may see at once that the waiting side is stuck too, and may forbid a repeated move.
  const isStuck = (color: Color) => {
    if (referee.actor !== color) referee.skipTurn();
    const previous = last.history.findLast((ply) => ply.color === color);
    return referee.view(color).moves.every(({ from, to }) => from === previous?.to && to === previous.from);
  };
  return COLORS.filter((color) => color !== stated.winner).every(isStuck) ? stated : ours;
}

function describeOutcome(variant: Variant, outcome: StatedOutcome): string {
  if (outcome === 'quiet') return 'nothing is struck';
  if (outcome === 'flag') return 'the flag is taken';
  if (outcome === 'refused') return 'the move is illegal';
  const { attacker, defender, survivor } = outcome;
  return `the ${kindOf(variant, attacker).name} ${VERBS[survivor]} the ${kindOf(variant, defender).name}`;
}

function describeEnding(ending: Ending | undefined): string {
  if (!ending) return 'the game goes on';
  return ending.winner ? `${COLOR_NAMES[ending.winner]} wins` : 'the game is drawn';
}
