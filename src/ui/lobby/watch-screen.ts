import type { Color } from '../../base/color.js';
import type { View } from '../../games/game.js';
import type { Square } from '../../games/grid.js';
import type { Spectator } from '../../lobby/client/spectator.js';
import { describePerson, describeSettings } from '../../lobby/wording.js';
import type { Cue } from '../board/activity.js';
import { colorBadge, moveNumber } from '../board/match-status.js';
import { type Feed, type Section, withButtons } from '../board/panel.js';
import { ViewingScreen } from '../board/viewing-screen.js';
import { describeEnding } from '../board/wording.js';
import type { Context } from '../context.js';
import type { Span } from '../paint/canvas.js';
import type { Size } from '../paint/geometry.js';
import type { Theme } from '../paint/theme.js';
import { group, type Menu } from '../widgets/menu.js';
import type { Status } from '../widgets/status-bar.js';
import { tableStatus } from './status.js';
import type { Exits } from './table-screen.js';

const KEYS = [
  'A square    the arrows, or point at it',
  'Chat        just type, then Enter; it goes to the lobby',
  'Leave       Esc',
];

/** Other people's game, as it is played. What is typed here goes to the lobby, never to the players. */
export class WatchScreen extends ViewingScreen {
  private narrated: number;

  constructor(
    context: Context,
    private readonly spectator: Spectator,
    private readonly exits: Exits,
  ) {
    super(context, spectator.game.ruleset, 'red');
    const { latest } = spectator.game;
    this.narrated = this.showing.view.plies;
    const { red, blue } = latest.fixture.players;
    this.log.add(
      `Red is ${describePerson(red)}, Blue ${describePerson(blue)}: ${describeSettings(latest.billing)}.`,
      'accent',
    );
    spectator.listen({
      notice: (notice) => 'text' in notice && this.log.add(notice.text),
      change: () => this.narrate(),
    });
  }

  feed(): Feed | undefined {
    return this.moveList.wanted ? this.moveList : undefined;
  }

  chat(text: string): string | undefined {
    const sent = this.spectator.client.send({ type: 'say', text });
    return sent.ok ? undefined : sent.reason;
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

  status(theme: Theme): Status {
    return tableStatus(theme, this.spectator);
  }

  sections(theme: Theme, room: Size): Section[] {
    return withButtons(this.presenter.sections(this.showing, theme, room), [
      { id: 'lobby', label: 'Back to the Lobby' },
    ]);
  }

  cue(cursor: Square): Cue {
    const here = this.spectator.game.referee ? this.describe(cursor) : 'They are setting up';
    return {
      text: this.verdict ?? `Esc goes back. ${here}.`,
      live: false,
    };
  }

  press(key: string): boolean {
    if (key === 'escape') this.exits.toLobby();
    return key === 'escape';
  }

  menus(): Menu[] {
    const { exits } = this;
    const ways = [
      { label: 'Back to the Lobby', command: 'lobby', run: exits.toLobby },
      { label: 'Quit', command: 'quit', run: exits.quit },
    ];

    return [
      { title: 'Lobby', items: [...ways, ...group(exits.answerItems())] },
      ...this.lastMenus(KEYS, this.moveList.menuItem()),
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

  private narrate(): void {
    const { showing, verdict } = this;
    for (; this.narrated < showing.view.plies; this.narrated++) {
      const { news } = this.presenter.describePly(showing, this.narrated);
      if (news) this.log.add(news);
    }
    if (verdict) this.log.add(verdict, 'accent', 'verdict');
  }
}
