import { COLOR_NAMES, COLORS, type Color, opposite } from '../../base/color.js';
import { nameOf } from '../../base/name.js';
import { counted, inColumns } from '../../base/text.js';
import { distance, GRID, MAX_JUMPS, neighbors } from '../../games/backstab/position.js';
import { type BackstabPly, type BackstabView, countOf, positionOf } from '../../games/backstab/view.js';
import { type Move, makeSquare, moveName, type Square } from '../../games/grid.js';
import type { Section } from '../board/panel.js';
import type {
  HelpPages,
  PlyFacts,
  Presenter,
  SetupOptions,
  Showing,
  SquareFacts,
} from '../board/presenter.js';
import { emphasisOf, type Focus, type Look, type Tile, type Warning } from '../board/presenter.js';
import { ReadyCheck } from '../board/ready-check.js';
import { whose } from '../board/status.js';
import type { Context } from '../context.js';
import type { Size } from '../paint/geometry.js';
import type { Theme } from '../paint/theme.js';

const SYMBOLS = { red: 'X', blue: 'O' } as const;
/** A flip shows the old colour, then its edge, then the new colour's edge, each for this long. */
const FLIP_FRAME_MS = 80;
const FLIP_FRAMES = 3;
const JUMP_WARNING = 20;

const RULES = [
  '# Backstab',
  'End the game with more pieces than your opponent. Red, X, moves first.',
  '',
  'Clone: a piece copies itself onto an empty square next to it, in any of the eight directions.',
  'Jump: a piece moves two squares in any direction, over anything.',
  "Either way, all of your opponent's pieces next to where it lands flip, and become yours.",
  '',
  'A player with no move passes; nobody else may. The game ends when neither can move, when a side has no ' +
    `pieces, or after ${MAX_JUMPS} jumps in a row.`,
];

type Shown = Showing<BackstabView>;

export class BackstabPresenter implements Presenter<BackstabView> {
  readonly turnsForBlue = false;
  readonly captureName = 'Flip';
  /** The latest ply drawn, and when it was first drawn. */
  private drawn: { readonly plies: number; readonly at: number } | undefined;

  constructor(private readonly context: Context) {}

  isCapture({ flipped }: BackstabPly): boolean {
    return flipped.length > 0;
  }

  stage(options: SetupOptions<BackstabView>): ReadyCheck<BackstabView> {
    return new ReadyCheck(this, options);
  }

  looks({ view }: Shown, { glyphs, frugal }: Theme, focus: Focus<BackstabView>): (square: Square) => Look {
    const frame = frugal ? FLIP_FRAMES : this.flipFrame(view);
    const { selected, targets, aimedAt } = focus;
    const last = view.history[view.plies - 1];
    const flipsAt = (to: Square): Square[] =>
      neighbors(to).filter((square) => view.squares[square] === opposite(view.turn));
    const threatened = aimedAt === undefined ? [] : flipsAt(aimedAt);
    const wasFlipped = (square: Square): boolean => last?.flipped.includes(square) ?? false;

    const tileOf = (owner: Color, square: Square): Tile => {
      const flipped = wasFlipped(square);
      const color = flipped && frame < 2 ? opposite(owner) : owner;
      return {
        color,
        hostile: false,
        symbol: SYMBOLS[color],
        before: threatened.includes(square) ? glyphs.strike : square === last?.to ? '+' : '',
        after: flipped ? '*' : '',
        caption: '',
        edgeOn: flipped && frame > 0 && frame < FLIP_FRAMES,
      };
    };
    const targetMark = (square: Square): string => {
      const reach = selected !== undefined && distance(selected, square) === 1 ? glyphs.target : glyphs.leap;
      return `${reach}${flipsAt(square).length || ''}`;
    };
    return (square) => {
      const content = view.squares[square];
      const flip = threatened.includes(square) ? 'target' : wasFlipped(square) ? 'recent' : undefined;
      return {
        barrier: content === 'barrier' ? 'wall' : undefined,
        tile: content === 'red' || content === 'blue' ? tileOf(content, square) : undefined,
        note: targets?.has(square) ? { text: targetMark(square) } : undefined,
        emphasis: emphasisOf({ ...focus, marked: last }, square) ?? flip,
      };
    };
  }

  sections({ view }: Shown, theme: Theme, room: Size): Section[] {
    const rows = COLORS.map((color) => {
      const count = countOf(view, color);
      const label = `${SYMBOLS[color]} ${COLOR_NAMES[color].padEnd(4)} ${String(count).padStart(2)} `;
      const bar = Math.ceil(((room.width - label.length) * count) / view.squares.length);
      return [{ text: label + theme.glyphs.bar.repeat(bar), style: theme.ink[color] }];
    });
    return [{ title: `Backstab: ${view.board}`, rows }];
  }

  describeSquare({ view, you }: Shown, square: Square): SquareFacts {
    const content = view.squares[square] ?? 'empty';
    if (content === 'empty') return { content: 'nothing' };
    if (content === 'barrier') return { content: 'a barrier' };
    return { content: `${whose(content, { you })} piece`, mover: content };
  }

  describeMove({ view }: Shown, move: Move): string {
    const flips = positionOf(view).flipsAt(move.to);
    return `${isClone(move) ? 'Clone' : 'Jump'} to ${makeSquare(GRID, move.to)}${flips ? `, and flip ${flips}` : ''}.`;
  }

  describePly({ view, you, names }: Shown, index: number): PlyFacts {
    const ply = view.history[index];
    if (!ply) throw new RangeError(`There is no ply ${index}.`);
    const other = opposite(ply.color);
    const next = index + 1 < view.plies ? view.history[index + 1]?.color : view.turn;
    const who = other === you ? 'You' : nameOf({ names }, other);
    const news = next === other ? undefined : `${who} had no move, and passed.`;
    return { notation: notate(ply), news, sound: ply.flipped.length > 0 ? 'flip' : 'click' };
  }

  describeLoss(_: BackstabView, owner: string): string {
    return `${owner} pieces are fewer`;
  }

  describeRules(): string {
    return 'Backstab';
  }

  warnings({ view: { jumps } }: Shown): Warning[] {
    const left = MAX_JUMPS - jumps;
    const text = `The game ends after ${counted(left, 'more jump')}, unless someone clones.`;
    return left > 0 && left <= JUMP_WARNING ? [{ topic: 'jumps', text }] : [];
  }

  help(_: BackstabView, { glyphs }: Theme): HelpPages {
    const marks = inColumns([
      ['+', 'the last move', '*', 'flipped by the last move'],
      [glyphs.target, 'clone here', `${glyphs.leap}2`, 'jump here, and flip two'],
      [glyphs.strike, 'flips if you move to the cursor'],
    ]);
    return { keys: ['{F6          a hint|}'], marks, rules: RULES };
  }

  /** The current frame of the flip animation. Requests redraws until it ends. */
  private flipFrame({ plies }: BackstabView): number {
    const now = performance.now();
    if (plies !== this.drawn?.plies)
      this.drawn = { plies, at: plies > (this.drawn?.plies ?? plies) ? now : -Infinity };
    const frame = Math.floor((now - this.drawn.at) / FLIP_FRAME_MS);
    if (frame < FLIP_FRAMES) setTimeout(() => this.context.tui.redraw(), FLIP_FRAME_MS / 2);
    return frame;
  }
}

function isClone({ from, to }: Move): boolean {
  return distance(from, to) === 1;
}

function notate(ply: BackstabPly): string {
  return moveName(GRID, ply) + (ply.flipped.length > 0 ? ` +${ply.flipped.length}` : '');
}
