import { COLOR_NAMES, opposite } from '../../base/color.js';
import type { View } from '../../games/game.js';
import type { MatchState } from '../../match/match.js';
import type { Audio } from '../audio/audio.js';
import type { MessageLog } from './message-log.js';
import type { Presenter, Showing } from './presenter.js';
import { describeEnding } from './wording.js';

type State = MatchState<View>;

/** Watches a match's state, and turns each change into a message or a sound. */
export class Narrator {
  private last: State;
  private terms: string | undefined;
  private warned: readonly string[] = [];

  constructor(
    private readonly audio: Audio,
    private readonly log: MessageLog,
    first: State,
    /** Fairness rests on the players' own reveals, not on a referee. */
    private readonly needsProof: boolean,
  ) {
    this.last = { ...first, ending: undefined };
    const opponent = COLOR_NAMES[opposite(first.color)];
    if (first.link.contact === 'calling')
      log.add(
        `Calling ${opponent}, who has to ${first.view ? 'be at the board' : 'join'} too.`,
        'dim',
        'calling',
      );
  }

  follow(state: State, presenter: Presenter<View>, showing: Showing<View>): void {
    const { last, log } = this;
    this.last = { ...state };
    const { view, color, ruleset, ending } = state;
    const opponent = COLOR_NAMES[opposite(color)];

    if (!last.view) this.tellTerms(state, `${ruleset.name} (${presenter.describeRules(showing.view)})`);
    if (state.link.contact !== 'calling') log.remove('calling');
    if (state.phase === 'setup' && last.phase === 'ready')
      log.add('Look the new game over, then /done again.', 'warning', 'refusal');
    if (last.opponentReady && !state.opponentReady) log.remove('ready');
    if (state.opponentReady && !last.opponentReady && !view)
      log.add(`${opponent} is done setting up.`, 'text', 'ready');
    if (view && !last.view)
      log.add(`The game begins. ${COLOR_NAMES[view.history[0]?.color ?? view.turn]} moves first.`, 'accent');
    if (view && view !== last.view) this.tellPlies(presenter, showing, last.view?.plies ?? 0);
    if (state.mayMove && !last.mayMove && showing.you) this.audio.bell();
    if (state.drawOffer && state.drawOffer !== last.drawOffer) {
      log.add(
        `${COLOR_NAMES[state.drawOffer]} offers a draw${state.drawOffer === color ? '' : ': /draw accepts it'}.`,
        'accent',
      );
    }
    if (ending && ending.reason !== last.ending?.reason) {
      log.add(describeEnding(presenter, showing, ending), 'accent');
      if (ending.winner) this.audio.play(ending.winner === color ? 'win' : 'loss');
    }
    if (ending && this.needsProof && ruleset.game.hasSecrets) this.tellProof(last, state);
  }

  private tellTerms({ color }: State, terms: string): void {
    const changed = this.terms !== undefined && terms !== this.terms;
    if (changed && color === 'blue') this.log.add(`Red chooses ${terms}.`, 'accent', 'terms');
    this.terms = terms;
  }

  private tellPlies(presenter: Presenter<View>, showing: Showing<View>, from: number): void {
    const count = Math.max(0, showing.view.plies - from);
    const plies = Array.from({ length: count }, (_, index) => presenter.describePly(showing, from + index));
    for (const { news } of plies) if (news) this.log.add(news);
    const loudest = plies.findLast(({ sound }) => sound !== 'click') ?? plies.at(-1);
    if (loudest) this.audio.play(loudest.sound);

    const warnings = presenter.warnings(showing.view);
    for (const { text, topic } of warnings)
      if (!this.warned.includes(text)) this.log.add(text, 'warning', topic);
    this.warned = warnings.map(({ text }) => text);
  }

  private tellProof(last: State, state: State): void {
    const { color, revealed, verified, lacks } = state;
    const enemy = opposite(color);
    const opponent = COLOR_NAMES[enemy];
    if (revealed[color] && !last.revealed[color])
      this.log.add(`${COLOR_NAMES[color]}'s pieces are revealed.`);
    if (last.ending && revealed[enemy] === last.revealed[enemy] && verified === last.verified) return;
    const doubt = revealed[enemy] ? `${opponent}'s pieces prove nothing.` : `${opponent} has not revealed.`;
    if (verified) this.log.add(`Verified: ${opponent} played fair.`, 'good', 'proof');
    else this.log.add(`Not verified: ${lacks.proof ?? doubt}`, 'dim', 'proof');
  }
}
