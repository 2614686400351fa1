import { counted } from '../../base/text.js';
import { COLOR_NAMES, opposite } from '../../games/color.js';
import { QUIET_DRAW_PLIES } from '../../games/stratego/rules.js';
import { kindOf } from '../../games/stratego/variant.js';
import type { Ply, StrategoView } from '../../games/stratego/view.js';
import type { MatchState } from '../../match/match.js';
import type { MessageLog } from '../board/message-log.js';
import type { Context } from '../context.js';
import { describeEnding, describeRules, describeStrike, Ranks } from './wording.js';

/** A quiet draw is counted down from this many plies before it. */
const DRAW_WARNING_PLIES = 40;

type State = MatchState<StrategoView>;

/** Watches a match's state, and turns each change into a message or a sound. */
export class Narrator {
  private last: State;

  constructor(
    private readonly context: Context,
    private readonly log: MessageLog,
    first: State,
  ) {
    this.last = { ...first };
    if (first.ending) this.tellEnding(first);
  }

  follow(state: State): void {
    const { last } = this;
    this.last = { ...state };
    const opponent = COLOR_NAMES[opposite(state.color)];
    const { view } = state;

    if (state.color === 'blue' && !view) this.tellTerms(last, state);
    if (state.opponentReady && !last.opponentReady && !view) this.log.add(`${opponent} is done setting up.`);
    if (view && !last.view) this.log.add(`The game begins. ${COLOR_NAMES[view.turn]} moves first.`, 'accent');
    if (view && view !== last.view) this.tellPlies(view, last.view);
    if (state.mayMove && !last.mayMove) this.context.announcer.bell();
    if (state.drawOffer && state.drawOffer !== last.drawOffer) {
      const mine = state.drawOffer === state.color;
      this.log.add(mine ? 'You offer a draw.' : `${opponent} offers a draw: /draw accepts it.`, 'accent');
    }
    if (state.ending && state.ending.reason !== last.ending?.reason) {
      this.tellEnding(state);
      const { winner } = state.ending;
      if (winner) this.context.announcer.play(winner === state.color ? 'win' : 'loss');
    }
    if (state.revealed[state.color] && !last.revealed[state.color]) this.log.add('You reveal your pieces.');
    if (state.ending) this.tellProof(last, state);
  }

  private tellTerms(last: State, { ruleset, color }: State): void {
    if (ruleset === last.ruleset) return;
    const describe = ({ name, preview }: State['ruleset']): string =>
      `${name} with ${describeRules(preview(color, { pieces: [] }).rules)}`;
    const terms = describe(ruleset);
    if (terms !== describe(last.ruleset)) this.log.add(`Red chooses ${terms}.`, 'accent', 'terms');
  }

  private tellPlies(view: StrategoView, before: StrategoView | undefined): void {
    const ranks = new Ranks(view.variant, this.context.choices.get('modernRanks'));
    const plies = view.history.slice(before?.plies ?? 0, view.plies);
    for (const ply of plies) {
      const strike = describeStrike(ranks, ply, view.color);
      if (strike) this.log.add(strike);
    }
    const loudest = plies.findLast((ply) => ply.strike) ?? plies.at(-1);
    if (loudest) this.context.announcer.play(soundOf(view, loudest));

    for (const color of view.hopeless.filter((side) => !before?.hopeless.includes(side))) {
      this.log.add(`${color === view.color ? 'You' : COLOR_NAMES[color]} can no longer win.`, 'accent');
    }
    const left = QUIET_DRAW_PLIES - view.quietPlies;
    if (view.rules['quiet-draw'] && left <= DRAW_WARNING_PLIES && left > 0) {
      this.log.add(
        `Quiet Draw in ${counted(Math.ceil(left / 2), 'move')}, unless someone strikes.`,
        'warning',
        'draw',
      );
    }
  }

  private tellEnding({ ending, ruleset, color }: State): void {
    const { variant } = ruleset.preview(color, { pieces: [] });
    if (ending) this.log.add(describeEnding(variant, ending, color), 'accent');
  }

  private tellProof(last: State, state: State): void {
    const enemy = opposite(state.color);
    const opponent = COLOR_NAMES[enemy];
    const shown = state.revealed[enemy];
    if (last.ending && shown === last.revealed[enemy] && state.verified === last.verified) return;
    if (state.verified) {
      this.log.add(`Verified: ${opponent}'s pieces prove that the game was fair.`, 'good', 'proof');
    } else {
      const why = shown ? `${opponent}'s pieces prove nothing.` : `${opponent} has not revealed.`;
      this.log.add(`Not verified: ${state.lacks.proof ?? why}`, 'dim', 'proof');
    }
  }
}

function soundOf({ variant }: StrategoView, { strike }: Ply): 'click' | 'strike' | 'bomb' {
  if (!strike) return 'click';
  const { movement, goal } = kindOf(variant, strike.defender);
  return movement === 'still' && !goal && strike.survivor !== 'attacker' ? 'bomb' : 'strike';
}
