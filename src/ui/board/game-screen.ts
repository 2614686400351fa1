import { type Color, opposite } from '../../base/color.js';
import { attempt } from '../../base/failure.js';
import { nameOf } from '../../base/name.js';
import { OK, type Result, refusals } from '../../base/result.js';
import type { Replay } from '../../game-log/replay.js';
import { forOtherColor, type Ruleset, type Setup, type View } from '../../games/game.js';
import { type Move, makeSquare, type Square } from '../../games/grid.js';
import type { Seat, SeatCommand } from '../../seats/seat.js';
import type { GuessFile } from '../../store/guesses.js';
import type { Context } from '../context.js';
import type { Span } from '../paint/canvas.js';
import type { Size } from '../paint/geometry.js';
import type { Theme } from '../paint/theme.js';
import { presenterOf } from '../presenters.js';
import { gameSituation, type Situation } from '../text/situations.js';
import type { Button } from '../widgets/buttons.js';
import { choiceItem, group, type Menu, type MenuItem, unavailableUnless } from '../widgets/menu.js';
import { BoardScreen } from './board-screen.js';
import { clockSections, isLow } from './clocks.js';
import { discardSetup } from './editor-screen.js';
import { gameItems, stoppingItems, takebackItem } from './game-menus.js';
import { GameMessages } from './game-messages.js';
import { FIRST_KEY, SECOND_KEY } from './offers.js';
import type { Section } from './panel.js';
import { Playing } from './playing.js';
import type { Activity, Presenter, SetupStage, Showing } from './presenter.js';
import { type PlayOn, REVIEW_KEY, ReplayScreen } from './replay-screen.js';
import { type BoardStatus, type ConnectionInfo, gameHeading, gameStatus } from './status.js';

const refuse = refusals({
  ready: (opponent: string) => `You are set up. Waiting for ${opponent}.`,
  begun: 'The game has begun.',
});

/** What differs between a game on a line and a game in the lobby. */
export interface Venue {
  readonly connection: ConnectionInfo;
  /**
   * A real line leads to another program, which need not be trusted. Without one, the screen shows nothing of
   * the link or of proving fair play, though the commands for them still work.
   */
  readonly realLine?: boolean;
  /** A computer player has this seat, and the person at the keyboard only watches. */
  readonly watching?: boolean;
  /** The end of the Game menu: ways to another game, and out. Ctrl-C runs the command `quit`. */
  exits(): MenuItem[];
  /** Offered when the game is over. Its id is the command of one of the exits. */
  readonly nextButton: Button;
  readonly leaveButton?: Button;
  menus(): Menu[];
  /** A set-up to start from, if one was asked for and fits. */
  plannedSetup?(ruleset: Ruleset<View>): Setup | undefined;
  /** A move to suggest. Absent where hints are not allowed. */
  suggest?(ruleset: Ruleset<View>, view: View): Promise<Move>;
  /** Where the player's guesses are kept until the game is over. */
  readonly guesses?: GuessFile | undefined;
  /** Present only where the opponent is in this program. */
  readonly takeBack?: MenuItem | undefined;
  /** Asked for once the game is over. */
  replay(): Replay | undefined;
  readonly playOn?: PlayOn;
}

/** The parts that are made anew when Red chooses another variant, or the colours change. */
interface VariantParts {
  readonly color: Color;
  readonly variant: string;
  readonly presenter: Presenter<View>;
  readonly stage: SetupStage<View>;
}

/** One game, from set-up to the reveal, for any kind of seat. */
export class GameScreen extends BoardScreen {
  private readonly messages: GameMessages;
  private readonly playing: Playing;
  private parts: VariantParts;
  /** Kept so that an arranged army is still there if Red changes the variant and changes it back. */
  private readonly partsByVariant = new Map<string, VariantParts>();
  private warnedOfTime = false;
  /** Changes whenever the game moves on. */
  private progress = '';

  constructor(
    context: Context,
    private readonly seat: Seat,
    private readonly venue: Venue,
  ) {
    super(context);
    this.messages = new GameMessages(context.audio, this.log, seat, this.realLine);
    this.playing = new Playing(this, seat, venue);
    this.parts = this.makeParts();
    seat.listen({ notice: (notice) => this.messages.showNotice(notice), change: () => this.update() });
    this.update();
  }

  get realLine(): boolean {
    return this.venue.realLine ?? false;
  }

  get presenter(): Presenter<View> {
    return this.parts.presenter;
  }

  get firstSquare(): Square | undefined {
    return this.parts.stage.firstSquare;
  }

  protected get activity(): Activity {
    return this.seat.state.view ? this.playing : this.parts.stage;
  }

  get showing(): Showing<View> {
    const { view, ruleset, color, phase, question, names } = this.seat.state;
    return {
      view: question?.view ?? view ?? ruleset.preview(color, { pieces: [] }),
      you: this.venue.watching ? undefined : this.seat.you,
      names,
      live: phase !== 'over',
    };
  }

  /** After a takeback: keeps the messages, and the view as it was on the earlier screen. */
  continueFrom(earlier: GameScreen): void {
    this.log.takeOver(earlier.log);
    this.log.add('The move is taken back.', 'accent', 'hint');
    this.pointedAt = earlier.pointedAt;
    this.flipped = earlier.flipped;
    this.wantsMoves = earlier.wantsMoves;
  }

  heading(theme: Theme): Span[] {
    return gameHeading(theme, this.seat.state, this.showing.you);
  }

  protected status(theme: Theme): BoardStatus {
    this.warnOfTime();
    const { attendance, state, link } = this.seat;
    return gameStatus(theme, this.venue.connection, {
      attendance,
      state,
      link: this.realLine ? link : undefined,
    });
  }

  protected override panelSections(theme: Theme, room: Size): Section[] {
    const { attendance, state } = this.seat;
    const clocks = state.ending ? [] : clockSections(theme, room, this.showing.view, attendance);
    return [...clocks, ...super.panelSections(theme, room)];
  }

  protected situation(): Situation {
    this.warnOfTime();
    return gameSituation(this, this.seat, this.venue, this.activity, this.playing.buttons);
  }

  protected override gameLog(): Seat['log'] {
    return this.seat.log;
  }

  protected override chat(text: string): Result {
    const result = this.seat.command({ type: 'chat', text });
    if (!result.ok) return result;
    this.log.addWords('you', `You: ${text}`, this.seat.state.color);
    this.context.messageBuffer.remember(text);
    this.context.audio.say(text);
    return OK;
  }

  menus(): Menu[] {
    const { context, seat, venue } = this;
    const { stage } = this.parts;
    const { phase, view } = seat.state;
    const send = (command: SeatCommand): void => this.warnIfRefused(seat.command(command));
    const done = {
      label: 'Done Setting Up',
      command: 'done',
      unavailable: unavailableUnless(this.editable()),
      run: () => stage.handIn((setup) => send({ type: 'ready', setup })),
    };
    const ping = {
      label: 'Send Ping',
      command: 'ping',
      unlisted: !this.realLine,
      run: () => send({ type: 'ping' }),
    };
    const repeats = context.messageBuffer.menuItems((text) => this.warnIfRefused(this.chat(text)));
    const takeback = venue.takeBack ?? takebackItem(seat, send);
    const game = [
      ...this.hintItems(),
      ...(takeback ? [takeback] : []),
      ...gameItems(context, seat, send, this.realLine),
      ...this.alwaysRevealItems(),
    ];
    const views = [
      ...this.moveItems(),
      this.flipItem(),
      ...this.viewItems(),
      ...group(context.audio.menuItems()),
    ];
    return [
      { title: 'Setup', items: [done, ...group(stage.menuItems(phase === 'play' ? view : undefined))] },
      { title: 'Dialog', items: [...(seat.abilities.ping ? [ping] : []), ...repeats, this.sayItem()] },
      { title: 'Game', items: [...game, ...group([...stoppingItems(seat, send), ...this.exitItems()])] },
      ...venue.menus(),
      { title: 'View', items: views },
      this.helpMenu(),
    ];
  }

  /** Runs `leave`, but asks first if that would lose an army that the player has arranged. */
  leaveSetup(leave: () => void): void {
    if (this.seat.state.phase === 'setup') discardSetup(this.context.tui, this.parts.stage, leave);
    else leave();
  }

  private update(): void {
    const { state } = this.seat;
    const { variant } = state.ruleset.terms;
    if (state.color !== this.parts.color) this.changeColor();
    this.partsByVariant.set(this.parts.variant, this.parts);
    this.parts = this.partsByVariant.get(variant) ?? this.makeParts();
    if (state.setup) this.parts.stage.setup = state.setup;
    if (state.ending) this.venue.guesses?.remove();
    const progress = `${state.phase} ${state.view?.plies}`;
    if (progress !== this.progress) this.clearRefusal();
    this.progress = progress;
    this.messages.showChanges(this.presenter, this.showing);
    this.revealAsChosen();
    this.context.tui.redraw();
  }

  private get revealsToPerson(): boolean {
    return this.realLine && this.seat.abilities.reveal !== undefined && !this.venue.watching;
  }

  /** Always Reveal is offered in a message: a dialog would swallow what the player is typing as the game ends. */
  private revealAsChosen(): void {
    const { choices } = this.context;
    const { ending, revealed, color } = this.seat.state;
    if (!ending || revealed[color] || !this.revealsToPerson) return;
    if (choices.get('alwaysReveal')) {
      this.seat.command({ type: 'reveal' });
    } else if (!choices.get('offeredAlwaysReveal')) {
      this.log.add(
        'Revealing proves that you played fair. Do it after every game? /always',
        'accent',
        'always',
      );
      this.warnIfRefused(attempt(() => choices.set({ offeredAlwaysReveal: true })));
    }
  }

  private alwaysRevealItems(): MenuItem[] {
    const item = choiceItem(this.context.choices, 'alwaysReveal', 'Always Reveal', 'always');
    const run = (): void => {
      this.warnIfRefused(attempt(() => item.run('')));
      const when = item.checked ? 'only when you say so' : 'after every game';
      this.log.add(`Your pieces are revealed ${when}.`, 'text', 'always');
      this.update();
    };
    return this.revealsToPerson ? [{ ...item, run, unlisted: !this.seat.state.view }] : [];
  }

  private changeColor(): void {
    const army = forOtherColor(this.seat.state.ruleset, this.parts.stage.setup);
    this.partsByVariant.clear();
    this.pointedAt = undefined;
    this.parts = this.makeParts(army);
  }

  private makeParts(army?: Setup): VariantParts {
    const { context, seat, venue } = this;
    const { ruleset, color } = seat.state;
    const presenter = presenterOf(context, ruleset.game, venue.guesses);
    const stage = presenter.stage({
      ruleset: () => seat.state.ruleset,
      color,
      initial: seat.state.setup ?? army ?? venue.plannedSetup?.(ruleset),
      finish: { id: 'done', label: 'Done', run: () => context.tui.run('done') },
      editable: () => this.editable(),
    });
    return { color, variant: ruleset.terms.variant, presenter, stage };
  }

  /** The venue's exits. Once the game is over, the review and the replay come first, and the next game has a key. */
  private exitItems(): MenuItem[] {
    const { venue, context } = this;
    const { tui } = context;
    const showReplay = (): boolean => {
      const replay = venue.replay();
      if (replay) tui.show(new ReplayScreen(context, replay, () => tui.show(this), venue.playOn));
      else this.warn('That game ended before it began.');
      return replay !== undefined;
    };
    const review = {
      label: 'Review the Game',
      command: 'review',
      run: (color: string) => showReplay() && tui.run('review', color),
    };
    const reviews = context.runReview ? [review] : [];
    const tooSoon = { unlisted: true, unavailable: 'The review opens once the game is over.' };
    if (!this.seat.state.ending)
      return [...venue.exits(), ...reviews.map((item) => ({ ...item, ...tooSoon }))];
    return [
      ...reviews.map((item) => ({ ...item, key: REVIEW_KEY })),
      { label: 'Replay the Game', command: 'replay', key: FIRST_KEY, run: showReplay },
      ...venue
        .exits()
        .map((item) => (item.command === venue.nextButton.id ? { ...item, key: SECOND_KEY } : item)),
    ];
  }

  /** Rings once a game, so that a clock which hovers near the limit does not nag. */
  private warnOfTime(): void {
    const { attendance, state } = this.seat;
    if (this.warnedOfTime || !state.mayMove || !isLow(attendance?.players[state.color].msLeft)) return;
    this.warnedOfTime = true;
    this.context.audio.bell();
  }

  private editable(): Result {
    const { phase, color } = this.seat.state;
    if (phase === 'ready') return refuse('ready', nameOf(this.seat.state, opposite(color)));
    return phase === 'setup' ? OK : refuse('begun');
  }

  private hintItems(): MenuItem[] {
    const { mayMove, view, ruleset, ending } = this.seat.state;
    const { tui } = this.context;
    const { suggest } = this.venue;
    if (!suggest) return [];
    const hint = async (asked: View): Promise<void> => {
      const { from, to } = await suggest(ruleset, asked);
      if (this.seat.state.view?.plies !== asked.plies) return;
      const taken = this.seat.command({ type: 'hint' });
      if (!taken.ok) return tui.warn(taken.reason);
      this.lookBack.goTo(Infinity);
      this.playing.select(from);
      this.pointedAt = to;
      const [source, target] = [from, to].map((square) => makeSquare(ruleset.grid, square));
      this.log.add(
        `Hint: ${source} to ${target}. ${tui.isTeletype ? '' : 'Enter plays it. '}The game counts as assisted.`,
        'text',
        'hint',
      );
      tui.redraw();
    };
    const run = (): void => void (view && hint(view).catch(() => tui.warn('There is no hint this time.')));
    const unavailable = mayMove ? undefined : 'A hint is for your turn in a game.';
    // Once the game is over, the review takes over F6 and the hint's place in the menu.
    return [
      { label: 'Hint', command: 'hint', unavailable, run, ...(ending ? { unlisted: true } : { key: 'f6' }) },
    ];
  }
}
