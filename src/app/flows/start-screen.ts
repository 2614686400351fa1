import { attempt, Failure } from '../../base/failure.js';
import { malformed, OK, ok, type Result } from '../../base/result.js';
import { capitalized } from '../../base/text.js';
import { HUMAN } from '../../game-log/entry.js';
import { GAMES } from '../../games/catalog.js';
import { type LineChoice, parseTcpLine } from '../../lines/open.js';
import { listPorts, type PortEntry } from '../../lines/ports.js';
import { describeSettings } from '../../lines/serial-settings.js';
import { isGuestGame } from '../../store/guests.js';
import type { PhoneEntry } from '../../store/phone-book.js';
import { practiceOpponentOf } from '../../store/records.js';
import { lineKindOf, listGames, type SavedGame } from '../../store/saved-games.js';
import { EditorScreen } from '../../ui/board/editor-screen.js';
import { ReplayScreen } from '../../ui/board/replay-screen.js';
import type { OwnContext } from '../../ui/context.js';
import { helpMenu } from '../../ui/menus/help.js';
import { editMacrosItem, lineSettingsItem } from '../../ui/menus/settings-forms.js';
import { presenterOf } from '../../ui/presenters.js';
import { Chooser, type ChooserRow, Prompt } from '../../ui/widgets/dialogs.js';
import { group, type Menu } from '../../ui/widgets/menu.js';
import { TitleScreen } from '../../ui/widgets/title-screen.js';
import { loadReplay } from '../load-replay.js';
import type { GameChoice, Place } from '../plan.js';
import type { Flow } from './flow.js';
import { chooseDoor } from './invite.js';
import { nameItem } from './name.js';
import { describeNextGame, nextGameMenu } from './next-game.js';
import { phoneBookRows } from './phone-book.js';
import { DEFAULT_LEVEL, PlayersMenu } from './players-menu.js';
import { resumeItem, showMyGames, showScoreboard, summaryOf } from './saved-games.js';

interface TypedLine {
  readonly label: string;
  readonly note: string;
  readonly hint: string;
  parse(text: string): Result<LineChoice>;
}

/** The lines that cannot be listed, and so have to be typed. */
const TYPED_LINES: Readonly<Record<string, TypedLine>> = {
  serial: {
    label: 'Another port...',
    note: 'one that is not listed',
    hint: 'Its path, such as /dev/ttyUSB0 or COM3.',
    parse: (path) => ok({ type: 'serial', path }),
  },
  connect: {
    label: 'Connect over TCP...',
    note: 'to a friend, ser2net, a Wi-Fi modem, an emulator',
    hint: 'The host and the port, such as example.org:2323.',
    parse: (text) => parseTcpLine('connect', text),
  },
  listen: {
    label: 'Listen on TCP...',
    note: 'and let the other player connect',
    hint: 'A port, such as 2323. Only this machine can call it, unless you give a host too: 0.0.0.0:2323.',
    parse: (text) => parseTcpLine('listen', text),
  },
  exec: {
    label: 'Run a program...',
    note: 'such as ssh, talk or irc',
    hint: 'The command, such as: ssh example.org',
    parse: (command) => ok({ type: 'exec', command }),
  },
};

/** These rows do not open a line to another person, so a saved game against one cannot use them. */
const NOT_LINES = ['computer', 'practice', 'lobby', 'guest'];

interface StartRow extends ChooserRow {
  /** Stored when the row is used, to find it next time: "lobby", "connect example.org:2323". */
  readonly id?: string;
}

/** What the start screen offers. No line is opened until the player picks it. */
export class StartScreen extends TitleScreen {
  private readonly context: OwnContext;
  private readonly players: PlayersMenu;
  private ports: readonly PortEntry[] = [];
  private phoneBook: readonly StartRow[] = [];
  private latest: SavedGame | undefined;
  /** The game to go to once a line is open. */
  private chosenGame: GameChoice | undefined;
  private opening = false;

  constructor(private readonly flow: Flow) {
    super(flow.context.tui);
    this.context = flow.context;
    this.players = new PlayersMenu(flow.context, flow.plan, (color, own, opponent) => {
      void this.open({ type: 'practice', opponent }, 'computer', { color }, own);
    });
  }

  async show(game: GameChoice | undefined): Promise<void> {
    const { tui, folders } = this.context;
    this.ports = await listPorts();
    this.phoneBook = phoneBookRows(this.context, (entry, id) => void this.open(entry, id));
    // A game that has ended is worth resuming only to let an opponent on a real line hear its end.
    this.latest = listGames(folders).find(
      (game) => !game.finished && (!game.ending || lineKindOf(game, folders) === 'real'),
    );
    this.chosenGame = game;
    this.preselect([this.lastEntry, this.preferredPort]);
    tui.show(this);
    if (game?.path) this.askForLine(game.path);
  }

  private get lastEntry(): string {
    return this.context.choices.get('lastEntry');
  }

  /** As on the Amiga, the unit counts the ports from 0. Unit 0 is the default, and so shows no preference. */
  private get preferredPort(): string | undefined {
    const { unit } = this.context.settings.prefs;
    const port = unit > 0 ? this.ports[unit] : undefined;
    return port && `serial ${port.path}`;
  }

  /** Puts the cursor on the first of these entries that is listed, or else at the top. */
  private preselect(ids: readonly (string | undefined)[]): void {
    const rows = this.rows();
    const places = ids.map((id) => (id ? rows.findIndex((row) => row.id === id) : -1));
    this.list.index = places.find((index) => index >= 0) ?? 0;
  }

  protected rows(): StartRow[] {
    const { context, latest, players } = this;
    const { plan } = this.flow;
    const { tui } = context;
    const computer = {
      id: 'computer',
      label: 'Play the computer',
      note: 'at any of seven levels',
      pick: () => players.chooseOpponent(this.chosenGame?.color),
    };
    const resume = latest && {
      label: 'Resume your game',
      note: summaryOf(latest).note,
      pick: () => this.resume(latest),
    };
    const mine = {
      label: 'My games',
      note: 'replays, reviews and the scoreboard',
      pick: () => tui.run('games'),
    };
    const games = GAMES.map(({ name, title, description }) => ({
      label: title,
      note: description,
      pick: () => tui.run(name),
    }));
    const settings = [
      {
        label: 'Game...',
        note: plan.ruleset.game.title,
        pick: () => tui.open(new Chooser('Game', () => games, GAMES.indexOf(plan.ruleset.game))),
      },
      { label: 'Board and rules...', note: describeNextGame(context, plan), pick: () => tui.openMenu(1) },
      {
        label: 'Players...',
        note: 'watch two computer players, or compare them',
        pick: () => players.open(),
      },
    ];
    return [
      computer,
      ...(resume ? [resume] : []),
      mine,
      ...headed('Phone book', this.phoneBook),
      ...headed('Choose a line to another player', this.lineRows()),
      ...headed('Game', settings),
    ];
  }

  private lineRows(): StartRow[] {
    const speed = describeSettings(this.context.settings.prefs);
    const ports = this.ports.map(({ path, description }) => ({
      id: `serial ${path}`,
      label: path,
      note: [speed, description].filter(Boolean).join(', '),
      pick: () => void this.open({ type: 'serial', path }, `serial ${path}`),
    }));
    const typed = Object.entries(TYPED_LINES).flatMap(([kind, line]) => [
      ...(ports.some(({ id }) => id === this.lastEntry) ? [] : this.lastTyped(kind, line)),
      { id: kind, label: line.label, note: line.note, pick: () => this.ask(kind, line) },
    ]);
    const lobby = {
      id: 'lobby',
      label: 'Lobby server...',
      note: 'find an opponent, or watch a game',
      pick: () => void this.visitLobby(),
    };
    const practice = {
      id: 'practice',
      label: 'Practice line',
      note: 'try dialling, on a pretend modem',
      pick: () => void this.open({ type: 'practice', opponent: DEFAULT_LEVEL }, 'practice'),
    };
    const guest = {
      id: 'guest',
      label: 'Invite a Guest...',
      note: 'who needs only ssh, or any terminal',
      pick: () => this.invite(),
    };
    return [guest, ...ports, ...typed, lobby, practice];
  }

  /** The row "As last time", if the line that was used last is a typed one of this kind. */
  private lastTyped(kind: string, { label, parse }: TypedLine): StartRow[] {
    const id = this.lastEntry;
    const text = id.slice(kind.length + 1);
    const choice = id.startsWith(`${kind} `) ? parse(text) : undefined;
    if (!choice?.ok) return [];
    const pick = (): void => void this.open(choice.value, id);
    return [{ id, label: 'As last time', note: `${label.replace('...', '')}: ${text}`, pick }];
  }

  menus(): Menu[] {
    const { context, plan, playOn, quit } = this.flow;
    const { tui, folders } = context;
    const back = (): void => tui.show(this);
    const edit = (): void => tui.show(new EditorScreen(context, plan.ruleset, 'red', undefined, back));
    const replay = ({ path }: SavedGame): void =>
      tui.show(new ReplayScreen(context, loadReplay(path, {}, folders), back, playOn));
    const resume = (game: SavedGame): void => this.resume(game);
    const items = [
      resumeItem(context, resume),
      { label: 'My Games...', command: 'games', run: () => showMyGames(context, { resume, replay }) },
      { label: 'Scoreboard', command: 'scores', run: () => showScoreboard(context) },
      {
        label: 'Edit Set-ups',
        command: 'edit',
        unavailable: plan.ruleset.setupFormat ? undefined : 'This game has no set-ups.',
        run: edit,
      },
      ...group([nameItem(tui, plan), lineSettingsItem(context), editMacrosItem(context)]),
      ...group([{ label: 'Quit', command: 'quit', run: quit }]),
    ];
    const view = () => plan.ruleset.preview('red', { pieces: [] });
    return [
      { title: 'Start', items },
      nextGameMenu(context, plan),
      helpMenu(tui, presenterOf(context, plan.ruleset.game), view),
    ];
  }

  private async visitLobby(): Promise<void> {
    const { tui, choices } = this.context;
    // The player may enter the lobby even if the config folder cannot be written.
    attempt(() => choices.set({ lastEntry: 'lobby' }));
    await (await import('../lobby/visit.js')).visitLobby(this.context, undefined);
    tui.show(this);
  }

  private resume(game: SavedGame): void {
    const opponent = practiceOpponentOf(game.path, this.context.folders);
    if (opponent !== undefined) {
      void this.open({ type: 'practice', opponent }, 'computer', game);
    } else {
      this.chosenGame = game;
      this.askForLine(game.path);
    }
  }

  private invite(): void {
    chooseDoor(this.context.tui, this.ports, (door) => void this.open({ type: 'guest', door }, 'guest'));
  }

  private askForLine(path: string): void {
    if (isGuestGame(path, this.context.folders)) {
      this.invite();
      return;
    }
    const last = NOT_LINES.includes(this.lastEntry) ? undefined : this.lastEntry;
    this.preselect([last, this.preferredPort, 'serial']);
    this.context.tui.inform('Now choose the line to your opponent, and the game goes on.');
  }

  private ask(kind: string, { label, hint, parse }: TypedLine): void {
    const submit = (typed: string): Result => {
      const text = typed.trim();
      const choice = text ? parse(text) : malformed(hint);
      if (!choice.ok) return { ...choice, reason: capitalized(choice.reason) };
      void this.open(choice.value, `${kind} ${text}`);
      return OK;
    };
    this.context.tui.open(new Prompt({ title: label.replace('...', ''), hint, submit }));
  }

  /** `entry` is remembered only if the line opens. */
  private async open(
    choice: Place | PhoneEntry,
    entry: string,
    game = this.chosenGame,
    player = this.flow.plan.options.player,
  ): Promise<void> {
    if (this.opening) return;
    this.opening = true;
    try {
      await this.flow.open(choice, game, player === HUMAN ? undefined : player);
      this.context.choices.set({ lastEntry: entry });
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      this.context.tui.warn(error.explanation);
      this.opening = false;
    }
  }
}

function headed(heading: string, rows: readonly StartRow[]): StartRow[] {
  return rows.map((row, index) => (index === 0 ? { ...row, heading } : row));
}
