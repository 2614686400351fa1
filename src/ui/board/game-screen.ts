import { COLOR_NAMES, opposite } from '../../base/color.js';
import { OK, type Result, refusals } from '../../base/result.js';
import type { Ruleset, Setup, View } from '../../games/game.js';
import { type Move, makeSquare } from '../../games/grid.js';
import type { Seat, SeatCommand } from '../../seats/seat.js';
import type { Context } from '../context.js';
import type { Span } from '../paint/canvas.js';
import type { Theme } from '../paint/theme.js';
import { presenterOf } from '../presenters.js';
import type { Button } from '../widgets/buttons.js';
import { group, type Menu, type MenuItem, unavailableUnless } from '../widgets/menu.js';
import { BoardScene } from './board-scene.js';
import { discardSetup } from './editor-screen.js';
import { gameButtons, gameItems, stoppingItems } from './game-menus.js';
import { GameMessages } from './game-messages.js';
import { Playing } from './playing.js';
import type { Activity, Presenter, SetupStage, Showing } from './presenter.js';
import { type BoardStatus, type ConnectionInfo, gameHeading, gameStatus } from './status.js';

const refuse = refusals({
  ready: (opponent: string) => `You are set up. Waiting for ${opponent}.`,
  begun: 'The game has begun.',
});

/** What the flow around a game adds to its screen. */
export interface GameHost {
  readonly connection: ConnectionInfo;
  /** A computer player has this seat, and the person at the keyboard only watches. */
  readonly watching?: boolean;
  /** The end of the Game menu: ways to another game, and out. Ctrl-C runs the command `quit`. */
  exits(): MenuItem[];
  /** Offered when the game is over. Its id is the command of one of the exits. */
  readonly nextButton: Button;
  menus(): Menu[];
  /** A set-up to start from, if one was asked for and fits. */
  plannedSetup?(ruleset: Ruleset<View>): Setup | undefined;
  /** A move to suggest. Absent where hints are not allowed. */
  suggest?(ruleset: Ruleset<View>, view: View): Promise<Move>;
}

/** All that starts afresh when Red chooses another variant. */
interface VariantParts {
  readonly variant: string;
  readonly presenter: Presenter<View>;
  readonly stage: SetupStage<View>;
  readonly playing: Playing;
}

/** One game, from set-up to the reveal, for any kind of seat. */
export class GameScreen extends BoardScene {
  private readonly messages: GameMessages;
  private parts: VariantParts;
  /** Kept so that an arranged army is still there if Red changes the variant and changes it back. */
  private readonly partsByVariant = new Map<string, VariantParts>();

  constructor(
    context: Context,
    private readonly seat: Seat,
    private readonly host: GameHost,
  ) {
    super(context);
    this.messages = new GameMessages(context.audio, this.log, seat);
    this.parts = this.makeParts();
    seat.listen({ notice: (notice) => this.messages.showNotice(notice), change: () => this.update() });
    this.update();
  }

  protected get presenter(): Presenter<View> {
    return this.parts.presenter;
  }

  protected get activity(): Activity {
    return this.seat.state.view ? this.parts.playing : this.parts.stage;
  }

  protected get showing(): Showing<View> {
    const { view, ruleset, color, phase, question } = this.seat.state;
    return {
      view: question?.view ?? view ?? ruleset.preview(color, { pieces: [] }),
      you: this.host.watching ? undefined : this.seat.you,
      live: phase !== 'over',
    };
  }

  heading(theme: Theme): Span[] {
    return gameHeading(theme, this.seat.state, this.showing.you);
  }

  protected status(theme: Theme): BoardStatus {
    return gameStatus(theme, this.host.connection, this.seat);
  }

  protected override chat(text: string): Result {
    const result = this.seat.command({ type: 'chat', text });
    if (!result.ok) return result;
    this.log.add(`You: ${text}`, this.seat.state.color);
    this.context.messageBuffer.remember(text);
    this.context.audio.say(text);
    return OK;
  }

  menus(): Menu[] {
    const { context, seat, host } = this;
    const { presenter, stage } = this.parts;
    const { phase, view } = seat.state;
    const send = (command: SeatCommand): void => this.warnIfRefused(seat.command(command));
    const done = {
      label: 'Done Setting Up',
      command: 'done',
      unavailable: unavailableUnless(this.editable()),
      run: () => stage.handIn((setup) => send({ type: 'ready', setup })),
    };
    const ping = { label: 'Send Ping', command: 'ping', run: () => send({ type: 'ping' }) };
    const repeats = context.messageBuffer.menuItems((text) => this.warnIfRefused(this.chat(text)));
    const game = [...this.hintItems(), ...gameItems(context, presenter, seat, send)];
    const views = [this.moveList.menuItem(), ...this.viewItems(), ...group(context.audio.menuItems())];
    return [
      { title: 'Setup', items: [done, ...group(stage.menuItems(phase === 'play' ? view : undefined))] },
      { title: 'Dialog', items: [...(seat.abilities.ping ? [ping] : []), ...repeats] },
      { title: 'Game', items: [...game, ...group([...stoppingItems(seat, send), ...host.exits()])] },
      ...host.menus(),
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
    this.partsByVariant.set(this.parts.variant, this.parts);
    this.parts = this.partsByVariant.get(variant) ?? this.makeParts();
    if (state.setup) this.parts.stage.setup = state.setup;
    this.messages.showChanges(this.presenter, this.showing);
    this.context.tui.redraw();
  }

  private makeParts(): VariantParts {
    const { context, seat, host } = this;
    const { ruleset, color } = seat.state;
    const presenter = presenterOf(context, ruleset.game);
    const stage = presenter.stage({
      ruleset: () => seat.state.ruleset,
      color,
      initial: seat.state.setup ?? host.plannedSetup?.(ruleset),
      finish: { id: 'done', label: 'Done', run: () => context.tui.run('done') },
      editable: () => this.editable(),
    });
    const buttons = () => gameButtons(seat, host.nextButton);
    const playing = new Playing(presenter, seat, () => this.showing, buttons, stage.firstSquare);
    return { variant: ruleset.terms.variant, presenter, stage, playing };
  }

  private editable(): Result {
    const { phase, color } = this.seat.state;
    if (phase === 'ready') return refuse('ready', COLOR_NAMES[opposite(color)]);
    return phase === 'setup' ? OK : refuse('begun');
  }

  private hintItems(): MenuItem[] {
    const { mayMove, view, ruleset } = this.seat.state;
    const { tui } = this.context;
    const { suggest } = this.host;
    if (!suggest) return [];
    const hint = async (asked: View): Promise<void> => {
      const { from, to } = await suggest(ruleset, asked);
      if (this.seat.state.view?.plies !== asked.plies) return;
      this.parts.playing.select(from);
      this.pointedAt = to;
      const [source, target] = [from, to].map((square) => makeSquare(ruleset.grid, square));
      tui.inform(`Hint: ${source} to ${target}. Enter plays it.`);
    };
    const run = (): void => void (view && hint(view).catch(() => tui.warn('There is no hint this time.')));
    const unavailable = mayMove ? undefined : 'A hint is for your turn in a game.';
    return [{ label: 'Hint', command: 'hint', key: 'f6', unavailable, run }];
  }
}
