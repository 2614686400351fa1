import { COLORS, type Color, opposite } from '../../base/color.js';
import { codeOf, type Square } from '../../games/grid.js';
import type { Board } from '../../games/stratego/board.js';
import {
  belongsTo,
  type Cell,
  EMPTY,
  identityIn,
  kindIn,
  MOVED,
  makeCell,
  REVEALED,
  type Side,
  sideIn,
  sideOf,
  UNKNOWN,
} from '../../games/stratego/cell.js';
import { unseenArmy } from '../../games/stratego/claims.js';
import { Position } from '../../games/stratego/position.js';
import type { Piece, Ply, StrategoView } from '../../games/stratego/view.js';
import { Evidence } from './evidence.js';
import { rolesOf } from './roles.js';
import { Terrain } from './terrain.js';

/** By enemy identity: how often a piece of ours has stepped beside it. */
export type Chases = ReadonlyMap<number, number>;

/**
 * Everything that one side knows from the game so far. It is a function of the view, so a player can
 * take over any game; keeping it from move to move only saves time.
 */
export class InformationSet {
  /** Hidden enemy pieces are UNKNOWN in it. A piece's identity is its first square. */
  readonly position: Position;
  readonly board: Board;
  readonly terrain: Terrain;
  readonly side: Side;
  /** By kind. */
  readonly roles: readonly number[];
  readonly evidence: Evidence;
  /** Where the pieces stand now. */
  ours: readonly Square[] = [];
  theirs: readonly Square[] = [];
  /** Since the last strike: how often each of our pieces has left a square, and closed in on an enemy. */
  private readonly visits = new Map<number, number>();
  private readonly chases = new Map<number, Map<number, number>>();
  readonly followed: Ply[] = [];

  /** By side and then by kind. */
  private readonly unseen: readonly number[][];
  private history: readonly Ply[] = [];

  static of(view: StrategoView): InformationSet {
    return new InformationSet(view).follow(view);
  }

  /** As things stood before the view's first ply. */
  constructor(view: StrategoView) {
    this.position = initialPosition(view);
    this.board = this.position.board;
    this.terrain = Terrain.of(view.variant);
    this.side = sideOf(view.color);
    this.roles = rolesOf(view.variant);
    this.evidence = new Evidence(this.board, this.terrain, this.roles);
    this.unseen = COLORS.map((color) =>
      unseenArmy(view.variant, color, lostAtStart(view, color), this.position.piecesOf(sideOf(color))),
    );
  }

  /** By kind: how many of a side's living pieces the other side has not seen. */
  unseenOf(side: Side): readonly number[] {
    return this.unseen[side] ?? [];
  }

  squaresOf(side: Side): readonly Square[] {
    return side === this.side ? this.ours : this.theirs;
  }

  piecesOf(side: Side): Cell[] {
    return this.squaresOf(side).map((square) => this.board.at(square));
  }

  visitsTo(piece: Cell, square: Square): number {
    return this.visits.get(codeOf(identityIn(piece), square)) ?? 0;
  }

  chasesBy(piece: Cell): Chases | undefined {
    return this.chases.get(identityIn(piece));
  }

  isPrefixOf({ color, variant, rules, plies, history }: StrategoView): boolean {
    const { position, followed } = this;
    if (sideOf(color) !== this.side || plies < followed.length) return false;
    // A referee only ever adds to the history that it has handed out.
    if (history === this.history) return true;
    return (
      variant.name === position.variant.name &&
      JSON.stringify(rules) === JSON.stringify(position.rules) &&
      followed.every(({ from, to }, index) => history[index]?.from === from && history[index].to === to)
    );
  }

  agreesWith({ pieces }: StrategoView): boolean {
    return this.terrain.land.every((square) => {
      const piece = pieces[square];
      const cell = this.board.at(square);
      if (!piece) return cell === EMPTY;
      return belongsTo(cell, sideOf(piece.color)) && (!('kind' in piece) || piece.kind === kindIn(cell));
    });
  }

  /** Catches up with a view of which it is a prefix. `onShown` hears of each piece in a strike, just before it. */
  follow(
    { history, plies, turn, pieces }: StrategoView,
    onShown?: (piece: Cell, kind: number) => void,
  ): this {
    const { board } = this;
    this.history = history;
    for (const ply of history.slice(this.followed.length, plies)) {
      this.giveTurnTo(ply.color);
      if (sideOf(ply.color) === this.side) this.recordOwnMove(ply);
      if (ply.strike && onShown) {
        this.findPieces();
        onShown(board.at(ply.from), ply.strike.attacker);
        onShown(board.at(ply.to), ply.strike.defender);
      }
      this.evidence.observe(ply);
      if (ply.strike) {
        this.reveal(ply.from, ply.strike.attacker);
        this.reveal(ply.to, ply.strike.defender);
        this.visits.clear();
        this.chases.clear();
      }
      this.position.make(codeOf(ply.from, ply.to));
      this.followed.push(ply);
    }
    this.giveTurnTo(turn);
    this.findPieces();
    // A move that was taken back is not in the history, but it showed that its piece can move.
    for (const square of this.terrain.land)
      if (pieces[square]?.moved && !(board.at(square) & MOVED)) board.set(square, board.at(square) | MOVED);
    return this;
  }

  private findPieces(): void {
    const { board, terrain, side } = this;
    this.ours = terrain.land.filter((square) => belongsTo(board.at(square), side));
    this.theirs = terrain.land.filter((square) => belongsTo(board.at(square), side ^ 1));
  }

  private reveal(square: Square, kind: number): void {
    const piece = this.board.at(square);
    const unseen = this.unseen[sideIn(piece)];
    if (unseen && !(piece & REVEALED)) unseen[kind] = (unseen[kind] ?? 0) - 1;
    this.board.reveal(square, kind);
  }

  /** In other programs' records, a side may have lost a turn on time. */
  private giveTurnTo(color: Color): void {
    if (this.position.side !== sideOf(color)) this.position.pass();
  }

  private recordOwnMove({ from, to }: Ply): void {
    const { board } = this;
    const piece = board.at(from);
    this.visits.set(codeOf(identityIn(piece), from), this.visitsTo(piece, from) + 1);
    for (const next of this.terrain.beside(to)) {
      if (!belongsTo(board.at(next), this.side ^ 1)) continue;
      const chases = this.chases.get(identityIn(piece)) ?? new Map<number, number>();
      const chased = identityIn(board.at(next));
      this.chases.set(identityIn(piece), chases.set(chased, (chases.get(chased) ?? 0) + 1));
    }
  }
}

/** The position before the first ply of the view's history, as the viewer knew it then. */
function initialPosition(view: StrategoView): Position {
  const pieces: (Piece | undefined)[] = [...view.pieces];
  const plies = view.history.slice(0, view.plies);
  for (const { from, to, color, strike } of plies.toReversed()) {
    const unseen = (owner: Color, kind: number): Piece => ({
      color: owner,
      moved: false,
      kind,
      revealed: false,
    });
    pieces[from] = strike ? unseen(color, strike.attacker) : pieces[to];
    pieces[to] = strike && unseen(opposite(color), strike.defender);
  }
  const position = new Position(view.variant, view.rules, sideOf(plies[0]?.color ?? view.turn));
  for (const [square, piece] of pieces.entries()) {
    if (!piece) continue;
    const known = 'kind' in piece && (piece.revealed || piece.color === view.color);
    const cell = makeCell(piece.color, known ? piece.kind : UNKNOWN, square);
    position.board.set(square, known && piece.revealed ? cell | REVEALED : cell);
  }
  return position;
}

/** By kind: what a side had lost before the first ply of the view's history. */
function lostAtStart({ lost, history, plies }: StrategoView, color: Color): number[] {
  const fallen = history.slice(0, plies).flatMap(({ color: striker, strike }) => {
    const part = striker === color ? 'attacker' : 'defender';
    return strike && strike.survivor !== part ? [strike[part]] : [];
  });
  return lost[color].map((count, kind) => count - fallen.filter((each) => each === kind).length);
}
