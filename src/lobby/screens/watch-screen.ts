import { type Color, opposite } from '../../base/color.js';
import type { View } from '../../games/game.js';
import { type Grid, makeSquare, type Square } from '../../games/grid.js';
import type { Activity, Cue } from '../../ui/board/activity.js';
import { type BoardContent, BoardScene } from '../../ui/board/board-scene.js';
import { helpMenu } from '../../ui/board/help-menu.js';
import type { Look } from '../../ui/board/look.js';
import { colorBadge, moveNumber } from '../../ui/board/match-status.js';
import { MessageLog } from '../../ui/board/message-log.js';
import { MoveList } from '../../ui/board/move-list.js';
import { type Feed, type Section, withButtons } from '../../ui/board/panel.js';
import type { Presenter, Showing } from '../../ui/board/presenter.js';
import { describeEnding } from '../../ui/board/wording.js';
import type { Context } from '../../ui/context.js';
import type { Span } from '../../ui/paint/canvas.js';
import type { Size } from '../../ui/paint/geometry.js';
import type { Theme } from '../../ui/paint/theme.js';
import { presenterOf } from '../../ui/presenters.js';
import { group, type Menu } from '../../ui/widgets/menu.js';
import type { Status } from '../../ui/widgets/status-bar.js';
import type { Onlooker } from '../client/onlooker.js';
import { describeBilling, describePerson } from '../wording.js';
import { tableStatus } from './status.js';
import type { Exits } from './table-screen.js';

/** Other people's game, as it is played. What is typed here goes to the lobby, never to the players. */
export class WatchScreen implements BoardContent, Activity {
  readonly log = new MessageLog();
  readonly scene: BoardScene;
  private readonly presenter: Presenter<View>;
  private readonly moveList: MoveList;
  private side: Color = 'red';
  private listingMoves = false;
  private narrated: number;

  constructor(
    private readonly context: Context,
    private readonly onlooker: Onlooker,
    private readonly exits: Exits,
  ) {
    const { ruleset, told } = onlooker.game;
    this.scene = new BoardScene(context.shell, this);
    this.presenter = presenterOf(context, ruleset.game);
    this.moveList = new MoveList(this.presenter, () => this.showing);
    this.narrated = this.showing.view.plies;
    const { red, blue } = told.fixture.players;
    this.log.add(
      `Red is ${describePerson(red)}, Blue ${describePerson(blue)}: ${describeBilling(told.billing)}.`,
      'accent',
    );
    onlooker.listen({
      notice: (notice) => 'text' in notice && this.log.add(notice.text),
      change: () => this.narrate(),
    });
  }

  get grid(): Grid {
    return this.onlooker.game.ruleset.grid;
  }

  get turned(): boolean {
    return this.presenter.turnsForBlue && this.side === 'blue';
  }

  activity(): Activity {
    return this;
  }

  feed(): Feed | undefined {
    return this.listingMoves ? this.moveList : undefined;
  }

  chat(text: string): string | undefined {
    return this.onlooker.client.send({ type: 'say', text });
  }

  heading(theme: Theme): Span[] {
    const { told, referee } = this.onlooker.game;
    const plain = (text: string): Span => ({ text: ` ${text} `, style: theme.bar });
    if (told.fixture.outcome || !referee) return [plain(told.fixture.outcome ? 'over' : 'setting up')];
    return [
      plain(`watching, move ${moveNumber(referee.plies)}`),
      colorBadge(theme, referee.actor),
      plain('to move'),
    ];
  }

  status(theme: Theme): Status {
    return tableStatus(theme, this.onlooker);
  }

  looks(theme: Theme): (square: Square) => Look {
    const { showing } = this;
    return this.presenter.looks(showing, theme, { marked: showing.view.history[showing.view.plies - 1] });
  }

  sections(theme: Theme, room: Size): Section[] {
    return withButtons(this.presenter.sections(this.showing, theme, room), [
      { id: 'lobby', label: 'Back to the Lobby' },
    ]);
  }

  cue(cursor: Square): Cue {
    const { content } = this.presenter.describeSquare(this.showing, cursor);
    const here = this.onlooker.game.referee
      ? `${makeSquare(this.grid, cursor)}, ${content}`
      : 'They are setting up';
    return {
      text: this.verdict ?? `Esc goes back. ${here}.`,
      live: false,
    };
  }

  intend(): undefined {
    // The pointer only asks what a piece is.
  }

  press(key: string): boolean {
    if (key === 'escape') this.exits.toLobby();
    return key === 'escape';
  }

  menus(): Menu[] {
    const { presenter, exits } = this;
    const turn = (): void => {
      this.side = opposite(this.side);
    };
    const toggleMoves = (): void => {
      this.listingMoves = !this.listingMoves;
    };
    const ways = [
      { label: 'Back to the Lobby', command: 'lobby', run: exits.toLobby },
      { label: 'Quit', command: 'quit', run: exits.quit },
    ];
    const views = [
      { label: 'Change Sides', command: 'turn', run: turn },
      { label: 'Move List', command: 'moves', key: 'f3', checked: this.listingMoves, run: toggleMoves },
      ...(presenter.viewItems?.(
        () => this.showing,
        () => this.scene.cursor,
      ) ?? []),
    ];
    return [
      { title: 'Lobby', items: [...ways, ...group(exits.answerItems())] },
      { title: 'View', items: views },
      helpMenu(this.context.shell, presenter, () => this.showing.view),
    ];
  }

  private get showing(): Showing<View> {
    const { game } = this.onlooker;
    const view = game.view(this.side) ?? game.ruleset.preview(this.side, { pieces: [] });
    return { view, you: undefined, live: false };
  }

  private get verdict(): string | undefined {
    const { ending } = this.onlooker.game;
    return ending && describeEnding(this.presenter, this.showing, ending);
  }

  private narrate(): void {
    const { showing, verdict } = this;
    for (; this.narrated < showing.view.plies; this.narrated++) {
      const { news } = this.presenter.describePly(showing, this.narrated);
      if (news) this.log.add(news);
    }
    if (verdict) this.log.add(verdict, 'accent', 'verdict');
  }
}
