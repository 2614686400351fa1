import { opposite } from '../../base/color.js';
import { allSquares, codeOf, type Square } from '../../games/grid.js';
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
  withKind,
} from '../../games/stratego/cell.js';
import { Position } from '../../games/stratego/position.js';
import type { Piece, Ply, StrategoView } from '../../games/stratego/view.js';
import { Conduct } from './evidence.js';
import { type Priors, priorsOf } from './priors.js';
import { Terrain } from './terrain.js';

/** The position before the first ply of the view's history, as the viewer knew it then. */
export function rewind(view: StrategoView): Position {
  const pieces: (Piece | undefined)[] = [...view.pieces];
  const plies = view.history.slice(0, view.plies);
  for (const { from, to, color, strike } of plies.toReversed()) {
    const unseen = (owner: typeof color, kind: number): Piece =>
      owner === view.color
        ? { color: owner, moved: false, kind, revealed: false }
        : { color: owner, moved: false };
    pieces[from] = strike ? unseen(color, strike.attacker) : pieces[to];
    pieces[to] = strike && unseen(opposite(color), strike.defender);
  }
  const position = new Position(view.variant, view.rules, sideOf(plies[0]?.color ?? view.turn));
  for (const square of allSquares(view.variant)) {
    const piece = pieces[square];
    if (!piece) continue;
    const known = 'kind' in piece && (piece.revealed || piece.color === view.color);
    const cell = makeCell(piece.color, known ? piece.kind : UNKNOWN, square);
    position.board.set(square, known && piece.revealed ? cell | REVEALED : cell);
  }
  return position;
}

/**
 * All that one seat can gather from the game so far. It is a function of the view, so a player can take
 * over any game; keeping it from move to move only saves time.
 */
export class Dossier {
  /** Hidden enemy pieces are UNKNOWN in it. A piece's identity is its first square. */
  readonly position: Position;
  readonly terrain: Terrain;
  readonly side: Side;
  readonly priors: Priors;
  readonly conduct: Conduct;
  /** By identity: each enemy piece as it was last seen, alive or not. */
  readonly enemies = new Map<number, Cell>();
  /** Since the last strike: how often each of our pieces has left a square, and closed in on an enemy. */
  private readonly visits = new Map<number, number>();
  private readonly chases = new Map<number, Map<number, number>>();
  private readonly followed: Ply[] = [];

  /** Brings `earlier` up to date if the view goes on from it, and otherwise starts afresh. */
  static of(view: StrategoView, earlier?: Dossier): Dossier {
    return earlier?.leadsTo(view) && earlier.follow(view).agreesWith(view) ? earlier : new Dossier(view);
  }

  private constructor(view: StrategoView) {
    this.position = rewind(view);
    this.terrain = new Terrain(view.variant);
    this.side = sideOf(view.color);
    this.priors = priorsOf(view.variant, opposite(view.color));
    this.conduct = new Conduct(this.position, this.terrain, this.side ^ 1);
    for (const square of this.terrain.land) this.file(square);
    this.follow(view);
  }

  squaresOf(side: Side): Square[] {
    return this.terrain.land.filter((square) => belongsTo(this.position.board.at(square), side));
  }

  visitsTo(piece: Cell, square: Square): number {
    return this.visits.get(codeOf(identityIn(piece), square)) ?? 0;
  }

  /** By the identity of the enemy. Undefined for a piece that has chased none. */
  chasesBy(piece: Cell): ReadonlyMap<number, number> | undefined {
    return this.chases.get(identityIn(piece));
  }

  private leadsTo({ color, variant, rules, plies, history }: StrategoView): boolean {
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
      const cell = this.position.board.at(square);
      if (!piece) return cell === EMPTY;
      return belongsTo(cell, sideOf(piece.color)) && (!('kind' in piece) || piece.kind === kindIn(cell));
    });
  }

  private follow({ history, plies }: StrategoView): this {
    for (const ply of history.slice(this.followed.length, plies)) {
      if (sideOf(ply.color) === this.side) this.noteOwn(ply);
      else this.conduct.observe(ply);
      if (ply.strike) {
        this.reveal(ply.from, ply.strike.attacker);
        this.reveal(ply.to, ply.strike.defender);
        this.visits.clear();
        this.chases.clear();
      }
      this.position.make(codeOf(ply.from, ply.to));
      this.file(ply.to);
      this.followed.push(ply);
    }
    return this;
  }

  private noteOwn({ from, to }: Ply): void {
    const { board } = this.position;
    const piece = board.at(from);
    this.visits.set(codeOf(identityIn(piece), from), this.visitsTo(piece, from) + 1);
    for (const next of this.terrain.beside(to)) {
      if (!belongsTo(board.at(next), this.side ^ 1)) continue;
      const chases = this.chases.get(identityIn(piece)) ?? new Map<number, number>();
      const quarry = identityIn(board.at(next));
      this.chases.set(identityIn(piece), chases.set(quarry, (chases.get(quarry) ?? 0) + 1));
    }
  }

  private reveal(square: Square, kind: number): void {
    const { board } = this.position;
    board.set(square, withKind(board.at(square), kind) | REVEALED);
    this.file(square);
  }

  private file(square: Square): void {
    const cell = this.position.board.at(square);
    if (belongsTo(cell, this.side ^ 1)) this.enemies.set(identityIn(cell), cell);
  }
}
