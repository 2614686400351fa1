import { COLOR_NAMES, opposite } from '../../base/color.js';
import { chatFrom, nameOf } from '../../base/name.js';
import { describeDuration } from '../../base/text.js';
import type { View } from '../../games/game.js';
import type { Notice } from '../../match/match.js';
import type { Seat, SeatState } from '../../seats/seat.js';
import type { Audio } from '../audio/audio.js';
import { describeTerms } from '../menus/terms.js';
import type { MessageLog } from './feeds.js';
import { describeOwnOffer, describeTakeback } from './offers.js';
import type { Presenter, Showing, Warning } from './presenter.js';
import { describeEnding, ENDING_CHARS } from './status.js';

/** Turns a seat's notices, and each change in its state, into messages and sounds. */
export class GameMessages {
  private last: SeatState;
  private terms: string | undefined;
  private warned: readonly Warning[] = [];
  private opponentAway = false;
  private ownOffer: string | undefined;
  /** The last board whose strikes are among the messages. */
  private toldOf: View | undefined;

  constructor(
    private readonly audio: Audio,
    private readonly log: MessageLog,
    private readonly seat: Seat,
    private readonly realLine: boolean,
  ) {
    const { state, link } = seat;
    // An ending that was there from the start is announced too.
    this.last = { ...state, ending: undefined };
    const needed = state.view ? 'be at the board' : 'join';
    if (realLine && link?.contact === 'calling')
      log.add(`Calling ${this.opponentName}, who has to ${needed} too.`, 'dim', 'calling');
  }

  showNotice(notice: Notice): void {
    const { state } = this.seat;
    if (notice.type === 'chat') {
      const sender = opposite(state.color);
      this.log.addWords('opponent', chatFrom(state, sender, notice.text), sender);
      this.audio.say(notice.text);
      this.audio.bell();
    } else if (notice.type === 'said') {
      this.log.addWords('you', `You: ${notice.text}`, state.color);
    } else if ('text' in notice && (this.realLine || notice.topic !== 'linked')) {
      this.log.add(notice.text, notice.type === 'info' ? 'text' : 'warning', notice.topic);
    }
  }

  showChanges(presenter: Presenter<View>, showing: Showing<View>): void {
    const { last, log } = this;
    const { state, link } = this.seat;
    this.last = { ...state };
    const { view, color, ruleset, ending } = state;
    const opponent = this.opponentName;

    if (!last.view) this.showTerms(state, describeTerms(presenter, ruleset, state.clock));
    if (last.colorClash && !state.colorClash) log.remove('clash');
    log.undelivered = state.undelivered ?? 0;
    if (link?.contact !== 'calling' || color !== last.color) log.remove('calling');
    if (state.phase === 'setup' && last.phase === 'ready')
      log.add('Look the new game over, then /done again.', 'warning', 'refusal');
    if (view || !state.opponentReady) log.remove('ready');
    if (state.opponentReady && !last.opponentReady && !view)
      log.add(
        `${opponent} is ${ruleset.setupFormat ? 'done setting up' : 'ready to play'}.`,
        'text',
        'ready',
      );
    if (view && !last.view)
      log.add(`The game begins. ${COLOR_NAMES[view.history[0]?.color ?? view.turn]} moves first.`, 'accent');
    const takeback = view && last.view && describeTakeback(last.view.plies, view.plies);
    if (takeback) log.add(takeback, 'accent');
    if (view && view !== this.toldOf) this.showPlies(presenter, showing, view !== last.view);
    if (state.mayMove && !last.mayMove && showing.you) this.audio.bell();
    this.showOwnOffer(describeOwnOffer(state));
    if (ending && (ending.reason !== last.ending?.reason || ending.winner !== last.ending.winner)) {
      // The side panel shows only the start of a long ending, such as an accusation.
      const text = describeEnding(presenter, showing, ending);
      if (text.length > ENDING_CHARS) log.add(text, 'accent');
      if (ending.winner) this.audio.play(ending.winner === color ? 'win' : 'loss');
    }
    if (ending) this.showWarnings([]);
    this.showGrace();
    if (state.rematchOffer !== last.rematchOffer) this.showRematch(state);
    if (this.realLine && this.seat.abilities.proof && state.revealed[color] && !last.revealed[color])
      log.add('Your pieces are revealed.');
  }

  private get opponentName(): string {
    const { state } = this.seat;
    return nameOf(state, opposite(state.color));
  }

  /** The opponent's offer is not among the messages, since the side panel asks about it. */
  private showOwnOffer(text: string | undefined): void {
    if (text === undefined) this.log.remove('offer');
    else if (text !== this.ownOffer) this.log.add(text, 'accent', 'offer');
    this.ownOffer = text;
  }

  private showGrace(): void {
    const claimInMs = this.seat.attendance?.claimInMs;
    if (claimInMs === undefined) this.log.remove('grace');
    else if (!this.opponentAway) {
      const claim = `After ${describeDuration(claimInMs)} you may take the win instead: /claim.`;
      this.log.add(`Wait as long as you like. ${claim}`, 'warning', 'grace');
    }
    this.opponentAway = claimInMs !== undefined;
  }

  private showRematch({ rematchOffer, color }: SeatState): void {
    const { log, opponentName } = this;
    if (!rematchOffer) {
      log.remove('rematch');
    } else if (rematchOffer === color) {
      log.add('You offer a rematch, with the colours swapped.', 'accent', 'rematch');
    } else {
      log.add(`${opponentName} asks for a rematch: /again accepts.`, 'accent', 'rematch');
      this.audio.bell();
    }
  }

  private showTerms({ color }: SeatState, terms: string): void {
    const changed = this.terms !== undefined && terms !== this.terms;
    if (changed && color === 'blue')
      this.log.add(`${this.opponentName} chooses ${terms}.`, 'accent', 'terms');
    this.terms = terms;
  }

  /** A game that is resumed has its earlier strikes told again, but not `aloud`. */
  private showPlies(presenter: Presenter<View>, showing: Showing<View>, aloud: boolean): void {
    const from = this.toldOf?.plies ?? 0;
    this.toldOf = showing.view;
    const count = Math.max(0, showing.view.plies - from);
    const plies = Array.from({ length: count }, (_, index) => presenter.describePly(showing, from + index));
    for (const { news, brief } of plies) if (news) this.log.addNews(news, brief);
    const loudest = plies.findLast(({ sound }) => sound !== 'click') ?? plies.at(-1);
    if (loudest && aloud) this.audio.play(loudest.sound);

    this.log.remove('hint');
    this.showWarnings(presenter.warnings(showing));
  }

  private showWarnings(warnings: readonly Warning[]): void {
    const { warned, log } = this;
    const isIn = (list: readonly Warning[], { text }: Warning): boolean =>
      list.some((other) => other.text === text);
    for (const old of warned) if (!isIn(warnings, old)) log.remove(old.topic);
    for (const warning of warnings)
      if (!isIn(warned, warning)) log.add(warning.text, 'warning', warning.topic);
    this.warned = warnings;
  }
}
