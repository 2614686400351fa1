import { COLORS, type Color } from '../base/color.js';
import { orFail } from '../base/failure.js';
import type { Ending, Game, View } from '../games/game.js';
import type { Grid } from '../games/grid.js';
import type { GameLog } from './game-log.js';

/** Going back means playing again from the start, so this many earlier boards are kept when it happens. */
const CACHED_PLIES = 500;

/** Whose hidden ranks are shown: one side's, nobody's, or all that are known. */
export type Viewer = Color | 'nobody' | 'all';

interface Description {
  /** Who played, or where the record comes from. */
  readonly title: string;
  /** Red's name and Blue's, where the record has them. */
  readonly players?: readonly string[] | undefined;
  /** The colour at the bottom, unless one side's view is asked for. */
  readonly color: Color;
  readonly ending: Ending | undefined;
  /** The game may yet be resumed against a person, so a computer's advice on it would be cheating. */
  readonly unfinishedAgainstPerson?: boolean;
  /** How many plies the record holds, legal or not. */
  readonly plies?: number;
  /** The first ply, counting from 1, that breaks the rules or whose stated outcome is not ours. */
  readonly illegal?: { readonly ply: number; readonly reason: string } | undefined;
}

/** A game from any source, checked against the rules and ready to step through. */
export interface Replay<V extends View = View> extends Description {
  readonly game: Game<V>;
  readonly grid: Grid;
  /** The game as far as it is legal. */
  readonly log: GameLog<V>;
  readonly plies: number;
  /** The last ply that can be shown. */
  readonly lastPly: number;
  /** The board as it stood when the next move was chosen: after any pass or claim that followed the ply. */
  viewAt(ply: number, viewer?: Viewer): V;
}

/** Boards are worked out on demand, so that a long game costs little memory. */
export function buildReplay<V extends View>(log: GameLog<V>, description: Description): Replay<V> {
  const { title, plies = log.plies, illegal } = description;
  const { game, grid } = log.ruleset;
  let cursor: { viewer: Viewer; position: GameLog<V>; views: Map<number, V> } | undefined;

  const viewAt = (ply: number, viewer: Viewer = 'all'): V => {
    if (cursor?.viewer !== viewer) cursor = undefined;
    const cached = cursor?.views.get(ply);
    if (cached) return cached;

    const color = COLORS.find((side) => side === viewer) ?? description.color;
    const shown = COLORS.filter((side) => viewer === side || viewer === 'all');
    const armies = Object.fromEntries(shown.map((side) => [side, log.armies[side]]));
    const backwards = cursor !== undefined && ply < cursor.position.plies;
    // Let the old position go first, so that a long game is never held three times.
    if (backwards) cursor = undefined;
    const position = cursor?.position ?? log.rewound(0, armies);
    const playTo = (target: number): V => {
      orFail(position.playAll(log.steps.slice(position.steps.length, log.stepsBefore(target))), title);
      return position.view(color) ?? log.ruleset.preview(color, { pieces: armies[color] ?? [] });
    };
    const views = new Map<number, V>();
    for (let earlier = Math.max(0, ply - CACHED_PLIES); backwards && earlier < ply; earlier++)
      views.set(earlier, playTo(earlier));
    const view = playTo(ply);
    cursor = { viewer, position, views: views.set(ply, view) };
    return view;
  };

  return { ...description, game, grid, log, plies, illegal, lastPly: log.plies, viewAt };
}
