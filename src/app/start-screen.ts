import type { ByColor } from '../base/color.js';
import { Failure } from '../base/failure.js';
import { problem } from '../base/result.js';
import { describeSavedGame } from '../cli/wording.js';
import { GAMES } from '../games/catalog.js';
import { type LineChoice, type OpenedLine, openLine } from '../lines/open.js';
import { listPorts, type PortEntry } from '../lines/ports.js';
import { describeSettings } from '../lines/serial-settings.js';
import { practiceOpponentOf } from '../store/practice.js';
import type { SavedGame } from '../store/saved-games.js';
import { listGames } from '../store/saved-games.js';
import type { Context } from '../ui/context.js';
import { StartScene } from '../ui/start-scene.js';
import { Chooser, type ChooserRow, promptFor } from '../ui/widgets/dialogs.js';
import { HUMAN } from './hire.js';
import { describePlan } from './menus.js';
import type { Plan, Sitting } from './plan.js';
import { PlayersMenu } from './players-menu.js';
import { startMenus } from './start-menus.js';
import type { TypedLine } from './typed-lines.js';
import { TYPED_LINES } from './typed-lines.js';

const DEFAULT_OPPONENT = 'recruit';

export interface StartExits {
  begin(line: OpenedLine, sitting: Sitting | undefined): unknown;
  quit(): void;
}

/** What the start screen offers. No line is opened until the player picks it. */
export class StartScreen {
  private readonly scene: StartScene;
  private readonly players: PlayersMenu;
  private ports: readonly PortEntry[] = [];
  private latest: SavedGame | undefined;
  /** The game to go to once a line is open. */
  private sitting: Sitting | undefined;
  private opening = false;

  constructor(
    private readonly context: Context,
    private readonly plan: Plan,
    private readonly exits: StartExits,
  ) {
    const actions = {
      back: () => context.tui.show(this.scene),
      resume: (game: SavedGame) => this.resume(game),
      quit: exits.quit,
    };
    this.scene = new StartScene(context.tui, {
      rows: () => this.rows(),
      menus: () => startMenus(context, plan, actions),
    });
    this.players = new PlayersMenu(context, plan, (sides) => this.practise(sides), DEFAULT_OPPONENT);
  }

  async show(sitting: Sitting | undefined): Promise<void> {
    const { tui, folders, settings } = this.context;
    this.ports = await listPorts();
    this.latest = listGames(folders).find((game) => !game.finished);
    this.sitting = sitting;
    this.plan.player = this.plan.options.player;
    // As on the Amiga, the unit counts the ports from 0.
    this.scene.list.index = this.ports[settings.prefs.unit] ? settings.prefs.unit + 1 : 0;
    tui.show(this.scene);
    if (sitting?.path) this.askForLine();
  }

  private rows(): ChooserRow[] {
    const { context, latest, plan } = this;
    const { tui } = context;
    const speed = describeSettings(context.settings.prefs);
    const practice: ChooserRow = {
      heading: 'Choose a line',
      label: 'Practice line',
      note: 'play the computer; needs no hardware',
      pick: () => void this.open({ type: 'practice', opponent: DEFAULT_OPPONENT }),
    };
    const ports = this.ports.map(({ path, description }) => ({
      label: path,
      note: [speed, description].filter(Boolean).join(', '),
      pick: () => void this.open({ type: 'serial', path }),
    }));
    const typed = TYPED_LINES.map((line) => ({
      label: line.label,
      note: line.note,
      pick: () => this.ask(line),
    }));
    const lobby = {
      label: 'Lobby server...',
      note: 'find an opponent, or watch a game',
      pick: () => void this.visitLobby(),
    };
    const resume = latest && {
      label: 'Resume your game',
      note: describeSavedGame(latest).slice(0, -1).join(', '),
      pick: () => this.resume(latest),
    };
    const games = GAMES.map(({ name, title, description }) => ({
      label: title,
      note: description,
      pick: () => tui.run(name),
    }));
    const others = [
      ...(resume ? [resume] : []),
      {
        label: 'Game...',
        note: plan.ruleset.game.title,
        pick: () => tui.open(new Chooser('Game', () => games, GAMES.indexOf(plan.ruleset.game))),
      },
      { label: 'Board and rules...', note: describePlan(context, plan), pick: () => tui.openMenu(1) },
      {
        label: 'Players...',
        note: 'pick a computer player, watch two, or run fastplay',
        pick: () => this.players.open(),
      },
    ];
    return [
      practice,
      ...ports,
      ...typed,
      lobby,
      ...others.map((row, index) => (index ? row : { ...row, heading: 'Game' })),
    ];
  }

  private async visitLobby(): Promise<void> {
    await (await import('./lobby/open.js')).visitLobby(this.context, undefined);
    this.context.tui.show(this.scene);
  }

  private practise({ red, blue }: ByColor<string>): void {
    const color = red !== HUMAN && blue === HUMAN ? 'blue' : 'red';
    const [own, opponent] = color === 'red' ? [red, blue] : [blue, red];
    this.plan.player = own === HUMAN ? undefined : own;
    this.sitting = { color };
    void this.open({ type: 'practice', opponent });
  }

  private resume(game: SavedGame): void {
    this.sitting = game;
    const opponent = practiceOpponentOf(game.path, this.context.folders);
    if (opponent !== undefined) void this.open({ type: 'practice', opponent });
    else this.askForLine();
  }

  private askForLine(): void {
    this.scene.list.index = 1;
    this.context.tui.inform('Now choose the line to your opponent, and the game goes on.');
  }

  private ask({ label, hint, parse }: TypedLine): void {
    const title = label.replace('...', '');
    const read = (text: string) => (text.trim() ? parse(text.trim()) : problem(hint));
    this.context.tui.open(promptFor({ title, hint }, read, (choice) => void this.open(choice)));
  }

  private async open(choice: LineChoice): Promise<void> {
    if (this.opening) return;
    this.opening = true;
    try {
      this.exits.begin(await openLine(choice, this.plan.settings.prefs), this.sitting);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      this.context.tui.warn(error.explanation);
      this.opening = false;
    }
  }
}
