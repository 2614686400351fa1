import { type Color, opposite } from '../../base/color.js';
import { codeOf, type Square } from '../../games/grid.js';
import type { Board } from '../../games/stratego/board.js';
import {
  belongsTo,
  type Cell,
  EMPTY,
  identityIn,
  kindIn,
  makeCell,
  REVEALED,
  type Side,
  sideOf,
  UNKNOWN,
} from '../../games/stratego/cell.js';
import { Position } from '../../games/stratego/position.js';
import type { Piece, Ply, StrategoView } from '../../games/stratego/view.js';
import { Evidence } from './evidence.js';
import { type Priors, priorsOf } from './priors.js';
import { Terrain } from './terrain.js';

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
  readonly priors: Priors;
  readonly evidence: Evidence;
  /** By identity: each enemy piece as it was last seen, alive or not. */
  readonly enemies = new Map<number, Cell>();
  /** Since the last strike: how often each of our pieces has left a square, and closed in on an enemy. */
  private readonly visits = new Map<number, number>();
  private readonly chases = new Map<number, Map<number, number>>();
  private readonly followed: Ply[] = [];

  /** Updates `earlier` if the view continues its game, and otherwise builds a new one. */
  static of(view: StrategoView, earlier?: InformationSet): InformationSet {
    return earlier?.isPrefixOf(view) && earlier.follow(view).agreesWith(view)
      ? earlier
      : new InformationSet(view);
  }

  private constructor(view: StrategoView) {
    this.position = initialPosition(view);
    this.board = this.position.board;
    this.terrain = new Terrain(view.variant);
    this.side = sideOf(view.color);
    this.priors = priorsOf(view.variant, opposite(view.color));
    this.evidence = new Evidence(this.position, this.terrain, this.side ^ 1);
    for (const square of this.terrain.land) this.recordEnemy(square);
    this.follow(view);
  }

  visitsTo(piece: Cell, square: Square): number {
    return this.visits.get(codeOf(identityIn(piece), square)) ?? 0;
  }

  /** By enemy identity: how often this piece has stepped beside it. Undefined if it never has. */
  chasesBy(piece: Cell): ReadonlyMap<number, number> | undefined {
    return this.chases.get(identityIn(piece));
  }

  private isPrefixOf({ color, variant, rules, plies, history }: StrategoView): boolean {
    const { position, followed } = this;
    return (
      sideOf(color) === this.side &&
      variant.name === position.variant.name &&
      JSON.stringify(rules) === JSON.stringify(position.rules) &&
      plies >= followed.length &&
      followed.every(({ from, to }, index) => history[index]?.from === from && history[index].to === to)
    );
  }

  private agreesWith({ pieces }: StrategoView): boolean {
    return this.terrain.land.every((square) => {
      const piece = pieces[square];
      const cell = this.board.at(square);
      if (!piece) return cell === EMPTY;
      return belongsTo(cell, sideOf(piece.color)) && (!('kind' in piece) || piece.kind === kindIn(cell));
    });
  }

  private follow({ history, plies }: StrategoView): this {
    for (const ply of history.slice(this.followed.length, plies)) {
      if (sideOf(ply.color) === this.side) this.recordOwnMove(ply);
      else this.evidence.observe(ply);
      if (ply.strike) {
        this.board.reveal(ply.from, ply.strike.attacker);
        this.board.reveal(ply.to, ply.strike.defender);
        this.recordEnemy(ply.from);
        this.recordEnemy(ply.to);
        this.visits.clear();
        this.chases.clear();
      }
      this.position.make(codeOf(ply.from, ply.to));
      this.recordEnemy(ply.to);
      this.followed.push(ply);
    }
    return this;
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

  private recordEnemy(square: Square): void {
    const cell = this.board.at(square);
    if (belongsTo(cell, this.side ^ 1)) this.enemies.set(identityIn(cell), cell);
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
