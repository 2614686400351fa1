/** The lobby's two live boards: a game of one's own, and other people's. */

import { COLOR_NAMES, type Color, opposite } from '../../base/color.js';
import type { Names } from '../../base/name.js';
import type { Result } from '../../base/result.js';
import { describeDuration } from '../../base/text.js';
import { digestOf } from '../../game-log/digest.js';
import type { View } from '../../games/game.js';
import type { Square } from '../../games/grid.js';
import { moveNumber } from '../../games/move-count.js';
import type { LobbyClient } from '../../lobby/client/client.js';
import type { LobbySeat, Spectator } from '../../lobby/client/lobby-seat.js';
import { describePerson, describeSettings, describeSides } from '../../lobby/wording.js';
import { GuessFile } from '../../store/guesses.js';
import { clockSections } from '../board/clocks.js';
import { GameScreen } from '../board/game-screen.js';
import { describeTakeback } from '../board/offers.js';
import { type Section, withButtons } from '../board/panel.js';
import type { Cue } from '../board/presenter.js';
import {
  type BoardStatus,
  type ConnectionInfo,
  colorBadge,
  describeEnding,
  gameStatus,
} from '../board/status.js';
import { ViewingScreen } from '../board/viewing-screen.js';
import type { Context } from '../context.js';
import { LOOK_BACK_KEYS } from '../menus/help.js';
import type { Span } from '../paint/canvas.js';
import type { Size } from '../paint/geometry.js';
import type { Theme } from '../paint/theme.js';
import { type Situation, watchingSituation } from '../text/situations.js';
import { Question } from '../widgets/dialogs.js';
import { group, type Menu } from '../widgets/menu.js';
import { ignoreItem } from './account-menu.js';
import type { LobbyActions } from './actions.js';

const BACK = { id: 'lobby', label: 'Back to the Lobby' };

export function connectionInfo(client: LobbyClient): ConnectionInfo {
  return {
    get trouble() {
      return client.status.type === 'online' ? undefined : `Calling again. ${client.status.reason}`;
    },
  };
}

/** The usual game screen, with the lobby's ways out. */
export function lobbyGameScreen(context: Context, seat: LobbySeat, actions: LobbyActions): GameScreen {
  const { fixture, billing } = seat.game.latest;
  const opponent = fixture.players[opposite(seat.you)];
  const question = `Leave? The game waits for your next login, but your clock runs, and ${opponent.name} may soon take the win.`;
  const quit = () =>
    seat.state.ending ? actions.quit() : context.tui.open(new Question(question, actions.quit));
  const screen = new GameScreen(context, seat, {
    connection: connectionInfo(actions.client),
    exits: () => {
      const unavailable = seat.state.ending ? undefined : 'Finish the game first, or /stop or /concede it.';
      const back = { label: BACK.label, command: BACK.id, unavailable, run: actions.toLobby };
      const rematch = { ...actions.rematchItem(), ...(unavailable && { unavailable }) };
      return group([
        ignoreItem(actions, opponent.name),
        rematch,
        back,
        { label: 'Quit', command: 'quit', run: quit },
      ]);
    },
    nextButton: { id: 'rematch', label: 'Rematch' },
    leaveButton: BACK,
    guesses:
      context.folders &&
      new GuessFile(context.folders, `lobby-${fixture.id}-${digestOf(describeSides(fixture), 4)}`),
    replay: () => seat.game.replay(`Your game against ${opponent.name}`),
    menus: () => (seat.state.ending ? [{ title: 'Play', items: actions.answerItems() }] : []),
  });
  const terms = describeSettings(billing);
  screen.log.add(`You are ${COLOR_NAMES[seat.you]} against ${describePerson(opponent)}: ${terms}.`, 'accent');
  const { setupMs } = seat.game.latest.status;
  if (setupMs !== undefined)
    screen.log.add(`Set up within ${describeDuration(setupMs)}, or the game is void.`, 'text', 'setup-time');
  seat.listen({ change: () => seat.state.view && screen.log.remove('setup-time') });
  return screen;
}

const WATCHING_KEYS = [
  '{A square    the arrows, or point at it|}',
  LOOK_BACK_KEYS,
  'Chat        just type, then Enter; it goes to the lobby',
  'Leave       Esc',
];

/** Other people's game, as it is played. What is typed here goes to the lobby, never to the players. */
export class WatchScreen extends ViewingScreen {
  protected readonly names: Names;
  private pliesShown: number;

  constructor(
    context: Context,
    private readonly spectator: Spectator,
    private readonly actions: LobbyActions,
  ) {
    super(context, spectator.game.ruleset, 'red');
    const { latest } = spectator.game;
    const { red, blue } = latest.fixture.players;
    this.names = { red: red.name, blue: blue.name };
    this.pliesShown = this.showing.view.plies;
    this.log.add(
      `Red is ${describePerson(red)}, Blue ${describePerson(blue)}: ${describeSettings(latest.billing)}.`,
      'accent',
    );
    spectator.listen({
      notice: (notice) => 'text' in notice && this.log.add(notice.text),
      change: () => this.showChanges(),
    });
  }

  protected override gameLog(): Spectator['log'] {
    return this.spectator.log;
  }

  protected override chat(text: string): Result {
    return this.actions.client.send({ type: 'say', text });
  }

  heading(theme: Theme): Span[] {
    const { latest, referee } = this.spectator.game;
    const plain = (text: string): Span => ({ text: ` ${text} `, style: theme.bar });
    if (latest.fixture.outcome || !referee) return [plain(latest.fixture.outcome ? 'over' : 'setting up')];
    return [
      plain(`watching, move ${moveNumber(referee.plies)}`),
      colorBadge(theme, referee.actor),
      plain('to move'),
    ];
  }

  protected status(theme: Theme): BoardStatus {
    return gameStatus(theme, connectionInfo(this.actions.client), this.spectator);
  }

  protected situation(): Situation {
    const { game, attendance } = this.spectator;
    const turn = game.ending ? undefined : game.referee?.actor;
    return watchingSituation(turn, this.names, attendance, connectionInfo(this.actions.client).trouble);
  }

  sections(theme: Theme, room: Size): Section[] {
    const clocks = clockSections(theme, room, this.showing.view, this.spectator.attendance);
    return withButtons([...clocks, ...this.presenter.sections(this.showing, theme, room)], [BACK]);
  }

  cue(cursor: Square | undefined): Cue {
    const here = this.spectator.game.referee ? this.describe(cursor) : 'They are setting up.';
    return { text: this.verdict ?? `Esc goes back. ${here}`, live: false };
  }

  handleKey(key: string): boolean {
    if (key === 'escape') this.actions.toLobby();
    return key === 'escape';
  }

  menus(): Menu[] {
    const { actions } = this;
    const leaving = [
      { label: BACK.label, command: BACK.id, run: actions.toLobby },
      { label: 'Quit', command: 'quit', run: actions.quit },
    ];

    return [
      { title: 'Lobby', items: [...leaving, ...group(actions.answerItems())] },
      ...this.viewAndHelpMenus(WATCHING_KEYS, ...this.moveItems()),
    ];
  }

  protected viewFrom(color: Color): View {
    const { game } = this.spectator;
    return game.view(color) ?? game.ruleset.preview(color, { pieces: [] });
  }

  private get verdict(): string | undefined {
    const { ending } = this.spectator.game;
    return ending && describeEnding(this.presenter, this.showing, ending);
  }

  private showChanges(): void {
    const { showing, verdict } = this;
    const takeback = describeTakeback(this.pliesShown, showing.view.plies);
    if (takeback) this.log.add(takeback, 'accent');
    this.pliesShown = Math.min(this.pliesShown, showing.view.plies);
    for (; this.pliesShown < showing.view.plies; this.pliesShown++) {
      const { news } = this.presenter.describePly(showing, this.pliesShown);
      if (news) this.log.add(news);
    }
    if (verdict) this.log.add(verdict, 'accent', 'verdict');
  }
}
