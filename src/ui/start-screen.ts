import type { ByColor } from '../base/color.js';
import { Failure } from '../base/failure.js';
import { malformed, ok, type Result } from '../base/result.js';
import type { Replay } from '../game-log/replay.js';
import { GAMES } from '../games/catalog.js';
import type { View } from '../games/game.js';
import { LOOPBACK, parseAddress } from '../lines/address.js';
import type { LineChoice } from '../lines/open.js';
import { listPorts, type PortEntry } from '../lines/ports.js';
import { describeSettings } from '../lines/serial-settings.js';
import { HUMAN } from '../players/player.js';
import { practiceOpponentOf } from '../store/practice.js';
import { listGames, type SavedGame } from '../store/saved-games.js';
import { readScoreboard } from '../store/scoreboard.js';
import { EditorScreen } from './board/editor-screen.js';
import { helpMenu } from './board/menus.js';
import { ReplayScreen } from './board/replay-screen.js';
import type { Context } from './context.js';
import { describeNextGame, type GameChoice, nextGameMenu } from './next-game.js';
import { type PlayersHost, PlayersMenu } from './players-menu.js';
import { presenterOf } from './presenters.js';
import { chooseSavedGame, describeSavedGame, describeScoreboard, resumeItem } from './saved-games.js';
import { editMacrosItem, lineSettingsItem } from './settings-forms.js';
import { StartScene } from './start-scene.js';
import { Chooser, type ChooserRow, Pager, promptFor } from './widgets/dialogs.js';
import { group, type Menu } from './widgets/menu.js';

const DEFAULT_OPPONENT = 'recruit';

interface TypedLine {
  readonly label: string;
  readonly note: string;
  readonly hint: string;
  parse(text: string): Result<LineChoice>;
}

/** The lines that cannot be listed, and so have to be typed. */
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

export interface StartHost extends PlayersHost {
  /** The computer player that plays our side, if the command line names one. */
  readonly player: string | undefined;
  /** Opens the line, and goes on to `game` if there is one. Throws a Failure if the line cannot be opened. */
  open(line: LineChoice, game: GameChoice | undefined, player: string | undefined): Promise<void>;
  loadReplay(path: string): Replay<View>;
  /** Resolves when the player leaves the lobby. */
  visitLobby(): Promise<void>;
  quit(): void;
}

/** What the start screen offers. No line is opened until the player picks it. */
export class StartScreen {
  private readonly scene: StartScene;
  private readonly players: PlayersMenu;
  private ports: readonly PortEntry[] = [];
  private latest: SavedGame | undefined;
  /** The game to go to once a line is open. */
  private chosenGame: GameChoice | undefined;
  private opening = false;

  constructor(
    private readonly context: Context,
    private readonly host: StartHost,
  ) {
    this.scene = new StartScene(context.tui, {
      rows: () => this.rows(),
      menus: () => this.menus(),
    });
    const sides = { red: host.player ?? HUMAN, blue: DEFAULT_OPPONENT };
    this.players = new PlayersMenu(context, host, (chosen) => this.practise(chosen), sides);
  }

  async show(game: GameChoice | undefined): Promise<void> {
    const { tui, folders, settings } = this.context;
    this.ports = await listPorts();
    this.latest = listGames(folders).find((game) => !game.finished);
    this.chosenGame = game;
    // As on the Amiga, the unit counts the ports from 0.
    this.scene.list.index = this.ports[settings.prefs.unit] ? settings.prefs.unit + 1 : 0;
    tui.show(this.scene);
    if (game?.path) this.askForLine();
  }

  private rows(): ChooserRow[] {
    const { context, latest } = this;
    const { next } = this.host;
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
        note: next.ruleset.game.title,
        pick: () => tui.open(new Chooser('Game', () => games, GAMES.indexOf(next.ruleset.game))),
      },
      { label: 'Board and rules...', note: describeNextGame(context, next), pick: () => tui.openMenu(1) },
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
    const { context, host } = this;
    const { tui, folders } = context;
    const { next } = host;
    const back = (): void => tui.show(this.scene);
    const edit = (): void => tui.show(new EditorScreen(context, next.ruleset, 'red', undefined, back));
    const replay = ({ path }: SavedGame): void =>
      tui.show(new ReplayScreen(context, host.loadReplay(path), back));
    const items = [
      resumeItem(context, (game) => this.resume(game)),
      {
        label: 'Replay a Game...',
        command: '',
        run: () => chooseSavedGame(context, 'Replay', listGames(folders), replay),
      },
      {
        label: 'Scoreboard',
        command: '',
        run: () => tui.open(new Pager('Scoreboard', describeScoreboard(readScoreboard(folders)))),
      },
      {
        label: 'Edit Set-ups',
        command: '',
        unavailable: next.ruleset.setupFormat ? undefined : 'This game has no set-ups.',
        run: edit,
      },
      ...group([lineSettingsItem(context), editMacrosItem(context)]),
      ...group([{ label: 'Quit', command: 'quit', run: host.quit }]),
    ];
    const view = () => next.ruleset.preview('red', { pieces: [] });
    return [
      { title: 'Start', items },
      nextGameMenu(context, next),
      helpMenu(tui, presenterOf(context, next.ruleset.game), view),
    ];
  }

  private async visitLobby(): Promise<void> {
    await this.host.visitLobby();
    this.context.tui.show(this.scene);
  }

  private practise({ red, blue }: ByColor<string>): void {
    const color = red !== HUMAN && blue === HUMAN ? 'blue' : 'red';
    const [own, opponent] = color === 'red' ? [red, blue] : [blue, red];
    this.chosenGame = { color };
    void this.open({ type: 'practice', opponent }, own);
  }

  private resume(game: SavedGame): void {
    this.chosenGame = game;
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
    const read = (text: string) => (text.trim() ? parse(text.trim()) : malformed(hint));
    this.context.tui.open(promptFor({ title, hint }, read, (choice) => void this.open(choice)));
  }

  private async open(choice: LineChoice, player = this.host.player): Promise<void> {
    if (this.opening) return;
    this.opening = true;
    try {
      await this.host.open(choice, this.chosenGame, player === HUMAN ? undefined : player);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      this.context.tui.warn(error.explanation);
      this.opening = false;
    }
  }
}

function tcp(type: 'connect' | 'listen', text: string, host?: string): Result<LineChoice> {
  const address = parseAddress(text, host);
  return address.ok ? ok({ type, address: address.value }) : address;
}
