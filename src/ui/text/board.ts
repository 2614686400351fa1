import { COLOR_NAMES } from '../../base/color.js';
import type { View } from '../../games/game.js';
import { allSquares } from '../../games/grid.js';
import { moveNumber } from '../../games/move-count.js';
import type { MessageLog } from '../board/feeds.js';
import type { Activity, Presenter, Showing } from '../board/presenter.js';
import type { Orientation } from '../input/pointer.js';
import { PLAIN_THEME } from '../paint/theme.js';
import { gridParts, LEGEND } from './grid.js';
import { linesOf, ROOM, type Situation } from './situations.js';
import { RECAP_MESSAGES, type Reader, type TextView } from './view.js';

/** After a longer leap, the board says more than a line for each ply would. */
const MAX_TOLD_PLIES = 10;

/** What a screen with a board shows at the moment. */
export interface BoardScene extends Situation {
  readonly presenter: Presenter<View>;
  readonly showing: Showing<View>;
  readonly activity: Activity;
  readonly orientation: Orientation;
  readonly log: MessageLog;
}

/** Any screen with a board, on a teletype: the board once, and then a line for each ply. */
export class BoardText implements TextView {
  /** The board as the player last learnt of it. */
  private known: { activity: Activity; plies: number; parts: string[][] } | undefined;
  private notes: readonly string[] = [];
  private explained = false;
  private tick: NodeJS.Timeout | undefined;

  constructor(
    private readonly reader: Reader,
    private readonly scene: () => BoardScene,
    private readonly submit: (line: string) => void,
  ) {}

  page(): string[] {
    const scene = this.scene();
    const messages = this.reader.unread(scene.log.all).slice(-RECAP_MESSAGES);
    this.notes = [];
    return [...messages, ...this.board(scene)];
  }

  news(): string[] {
    const scene = this.scene();
    const { activity, showing } = scene;
    const { known } = this;
    const { plies } = showing.view;
    const messages = this.reader.unread(scene.log.all);
    const leap = plies - (known?.plies ?? 0);
    let lines: string[];
    if (known?.activity !== activity || leap < 0 || leap > MAX_TOLD_PLIES) {
      lines = [...messages, ...this.board(scene)];
    } else {
      const { parts } = this.learn(scene);
      const told = leap > 0 ? describePlies(scene, known.plies) : changedRows(known.parts, parts);
      lines = [...told, ...messages.filter((message) => !told.includes(message))];
    }

    const notes = scene.notes.filter((note) => typeof note === 'string').filter(Boolean);
    const fresh = notes.filter((note) => !this.notes.includes(note) && !lines.includes(note));
    this.notes = notes;
    clearTimeout(this.tick);
    if (scene.tickInMs) this.tick = setTimeout(() => this.reader.tui.redraw(), scene.tickInMs).unref();
    return [...lines, ...fresh];
  }

  prompt(): string {
    return this.scene().prompt;
  }

  enter(typed: string): void {
    const { reader } = this;
    const scene = this.scene();
    const line = typed.trim() || (scene.emptyLine ?? '/board');
    const command = line.toLowerCase();
    if (command === '/board') reader.say(this.page());
    else if (command === '/moves')
      reader.say(describePlies(scene, scene.showing.view.plies - 2 * MAX_TOLD_PLIES));
    else this.submit(line);
  }

  help(): string[] {
    const scene = this.scene();
    return [
      ...scene.help,
      '/board prints the board, and /moves the latest moves.',
      ...(hasHostiles(scene) ? LEGEND : []),
    ];
  }

  /** The whole board, with the losses and the ply that led to it. */
  private board(scene: BoardScene): string[] {
    const { presenter, showing } = scene;
    const explains = !this.explained && hasHostiles(scene);
    this.explained ||= explains;
    const sections = presenter.sections(showing, PLAIN_THEME, ROOM);
    return [
      ...this.learn(scene).parts.flat(),
      ...(explains ? LEGEND : []),
      ...linesOf(showing.view.plies > 0 ? sections.slice(-1) : []),
      ...describePlies(scene, showing.view.plies - 1),
    ];
  }

  private learn({ activity, orientation, showing }: BoardScene): NonNullable<typeof this.known> {
    const parts = gridParts(orientation, activity.looks(PLAIN_THEME, undefined, 0));
    this.known = { activity, plies: showing.view.plies, parts };
    return this.known;
  }
}

/** "12. Blue e7xe6 4>9", for each ply from this one on, and what it did in words. */
function describePlies({ presenter, showing }: BoardScene, from: number): string[] {
  const { history, plies } = showing.view;
  return [...history.entries()].slice(Math.max(0, from), plies).flatMap(([ply, { color }]) => {
    const { notation, news } = presenter.describePly(showing, ply);
    return [`${moveNumber(ply)}. ${COLOR_NAMES[color]} ${notation}`, ...(news ? [news] : [])];
  });
}

/** The rows that a swap, a guess or a reveal has changed, under their column letters. */
function changedRows(before: readonly string[][], after: readonly string[][]): string[] {
  return after.flatMap(([letters = '', ...rows], part) => {
    const changed = rows.filter((row, index) => row !== before[part]?.[index + 1]);
    return changed.length > 0 ? [letters, ...changed] : [];
  });
}

function hasHostiles({ activity }: BoardScene): boolean {
  const lookAt = activity.looks(PLAIN_THEME, undefined, 0);
  return allSquares(activity.grid).some((square) => lookAt(square).tile?.hostile);
}
