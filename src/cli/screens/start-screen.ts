import type { ByColor } from '../../base/color.js';
import { Failure } from '../../base/failure.js';
import { ok, problem, type Result } from '../../base/result.js';
import { capitalized } from '../../base/text.js';
import { GAMES } from '../../games/catalog.js';
import { parseAddress } from '../../lines/address.js';
import { listPorts, type PortEntry } from '../../lines/ports.js';
import { describeSettings } from '../../lines/serial-settings.js';
import type { SavedGame } from '../../store/records.js';
import { readScoreboard } from '../../store/scoreboard.js';
import { EditorScreen } from '../../ui/board/editor-screen.js';
import { helpMenu } from '../../ui/board/help-menu.js';
import { ReplayScreen } from '../../ui/board/replay-screen.js';
import type { Context } from '../../ui/context.js';
import { presenterOf } from '../../ui/presenters.js';
import { editMacrosItem, lineSettingsItem } from '../../ui/settings-forms.js';
import { StartScene } from '../../ui/start-scene.js';
import { Chooser, type ChooserRow } from '../../ui/widgets/chooser.js';
import { group, type Menu } from '../../ui/widgets/menu.js';
import { Pager } from '../../ui/widgets/pager.js';
import { Prompt } from '../../ui/widgets/prompt.js';
import { describeSavedGame, describeScoreboard, savedGames } from '../commands/games.js';
import { loadReplay } from '../commands/replay.js';
import { LOOPBACK } from '../options/play.js';
import { HUMAN } from '../wiring/hire.js';
import { type LineChoice, type OpenedLine, openLine } from '../wiring/line-choice.js';
import type { Plan, Sitting } from '../wiring/plan.js';
import { practiceRecordOf } from '../wiring/practice.js';
import { chooseSavedGame, describePlan, planMenu, resumeItem } from './menus.js';
import { PlayersMenu } from './players-menu.js';

const DEFAULT_OPPONENT = 'recruit';

interface TypedLine {
  readonly label: string;
  readonly note: string;
  readonly hint: string;
  parse(text: string): Result<LineChoice>;
}

function tcp(type: 'connect' | 'listen', text: string, host?: string): Result<LineChoice> {
  const address = parseAddress(text, host);
  return address.ok ? ok({ type, address: address.value }) : address;
}

const TYPED_LINES: readonly TypedLine[] = [
  {
    label: 'Another port...',
    note: 'one that is not listed',
    hint: 'Its path, such as /dev/ttyUSB0 or COM3.',
    parse: (path) => ok({ type: 'serial', path }),
  },
  {
    label: 'Connect over TCP...',
    note: 'to a friend, ser2net, a Wi-Fi modem, an emulator',
    hint: 'The host and the port, such as example.org:2323.',
    parse: (text) => tcp('connect', text),
  },
  {
    label: 'Listen on TCP...',
    note: 'and let the other player connect',
    hint: 'A port, such as 2323. Only this machine can call it, unless you give a host too: 0.0.0.0:2323.',
    parse: (text) => tcp('listen', text, LOOPBACK),
  },
  {
    label: 'Run a program...',
    note: 'such as ssh, talk or irc',
    hint: 'The command, such as: ssh example.org',
    parse: (command) => ok({ type: 'exec', command }),
  },
];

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
    this.scene = new StartScene(context.shell, { choices: () => this.choices(), menus: () => this.menus() });
    this.players = new PlayersMenu(context, plan, (lineup) => this.practise(lineup), DEFAULT_OPPONENT);
  }

  async show(sitting: Sitting | undefined): Promise<void> {
    const { shell, folders, settings } = this.context;
    this.ports = await listPorts();
    this.latest = savedGames(folders).find((game) => !game.finished);
    this.sitting = sitting;
    this.plan.player = this.plan.options.player;
    // As on the Amiga, the unit counts the ports from 0.
    this.scene.list.index = this.ports[settings.prefs.unit] ? settings.prefs.unit + 1 : 0;
    shell.show(this.scene);
    if (sitting?.path) this.askForLine();
  }

  private choices(): ChooserRow[] {
    const { context, latest, plan } = this;
    const { shell } = context;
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
      pick: () => shell.run(name),
    }));
    const others = [
      ...(resume ? [resume] : []),
      {
        label: 'Game...',
        note: plan.ruleset.game.title,
        pick: () => shell.open(new Chooser('Game', () => games)),
      },
      { label: 'Board and rules...', note: describePlan(context, plan), pick: () => shell.openMenu(1) },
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

  private menus(): Menu[] {
    const { context, plan } = this;
    const { shell, folders } = context;
    const back = (): void => shell.show(this.scene);
    const edit = (): void =>
      shell.show(new EditorScreen(context, plan.ruleset, 'red', undefined, back).scene);
    const replay = ({ path }: SavedGame): void =>
      shell.show(new ReplayScreen(context, loadReplay(path, {}, folders), back).scene);
    const items = [
      resumeItem(context, (game) => this.resume(game)),
      {
        label: 'Replay a Game...',
        command: '',
        run: () => chooseSavedGame(context, 'Replay', savedGames(folders), replay),
      },
      {
        label: 'Scoreboard',
        command: '',
        run: () => shell.open(new Pager('Scoreboard', describeScoreboard(readScoreboard(folders)))),
      },
      {
        label: 'Edit Set-ups',
        command: '',
        unavailable: plan.ruleset.setupFormat ? undefined : 'This game has no set-ups.',
        run: edit,
      },
      ...group([lineSettingsItem(context), editMacrosItem(context)]),
      ...group([{ label: 'Quit', command: 'quit', run: this.exits.quit }]),
    ];
    const view = () => plan.ruleset.preview('red', { pieces: [] });
    return [
      { title: 'Start', items },
      planMenu(context, plan),
      helpMenu(shell, presenterOf(context, plan.ruleset.game), view),
    ];
  }

  private async visitLobby(): Promise<void> {
    await (await import('../commands/lobby.js')).visitLobby(this.context, undefined);
    this.context.shell.show(this.scene);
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
    const practice = practiceRecordOf(game.path, this.context.folders);
    if (practice) void this.open({ type: 'practice', opponent: practice.opponent });
    else this.askForLine();
  }

  private askForLine(): void {
    this.scene.list.index = 1;
    this.context.shell.inform('Now choose the line to your opponent, and the game goes on.');
  }

  private ask({ label, hint, parse }: TypedLine): void {
    const submit = (text: string): string | undefined => {
      const choice = text.trim() ? parse(text.trim()) : problem(hint);
      if (choice.ok) void this.open(choice.value);
      return choice.ok ? undefined : capitalized(choice.reason);
    };
    this.context.shell.open(new Prompt({ title: label.replace('...', ''), hint, submit }));
  }

  private async open(choice: LineChoice): Promise<void> {
    if (this.opening) return;
    this.opening = true;
    try {
      this.exits.begin(await openLine(choice, this.plan.settings.prefs), this.sitting);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      this.context.shell.warn(error.explanation);
      this.opening = false;
    }
  }
}
