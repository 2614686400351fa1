import type { Square } from '../../games/grid.js';
import {
  belongsTo,
  type Cell,
  colorOf,
  EMPTY,
  identityIn,
  kindIn,
  MOVED,
  REVEALED,
  type Side,
  sideIn,
} from '../../games/stratego/cell.js';
import type { Position } from '../../games/stratego/position.js';
import { advanceOf } from '../../games/stratego/setup.js';
import { isMobile, kindOf, survivorOf } from '../../games/stratego/variant.js';
import type { Ply } from '../../games/stratego/view.js';
import { clearsObstacles, strengths } from './piece-values.js';
import type { Terrain } from './terrain.js';
import { WEIGHTS } from './weights.js';

/** Conduct that goes on says no more than it did at first. */
const TELLING_STEPS = 5;
const TELLING_MERCIES = 2;
const TELLING_IDLES = 6;
/** How often it looks for pieces that have not stirred. */
const IDLE_TURNS = 15;
/** The strength, from 0 to 1, from which a piece is too dear to send against the unknown. */
const LEADER_STRENGTH = 0.75;

/** What the way in which hidden enemy pieces behave says about their ranks. */
export class Conduct {
  /** By identity and then by kind: how well the piece's conduct suits that rank. */
  private readonly fits = new Map<number, number[]>();
  private readonly noted = new Map<string, number>();
  private readonly strength: readonly number[];
  private turns = 0;

  constructor(
    private readonly position: Position,
    private readonly terrain: Terrain,
    private readonly enemy: Side,
  ) {
    this.strength = strengths(position.variant, colorOf(enemy));
  }

  fit(piece: Cell, kind: number): number {
    return this.fits.get(identityIn(piece))?.[kind] ?? 1;
  }

  /** Takes note of an enemy ply before it is made. */
  observe(ply: Ply): void {
    if (++this.turns % IDLE_TURNS === 0) this.noteIdlers();
    if (ply.strike) return;
    const { board } = this.position;
    for (const square of this.terrain.land) {
      if (this.isOurKnownMover(board.at(square))) this.noteMercy(square, ply.from);
    }
    const mover = board.at(ply.from);
    if (mover & REVEALED) return;
    this.note(mover, 'walk', TELLING_STEPS, (kind) =>
      kindOf(this.position.variant, kind).movement === 'run' ? WEIGHTS.walkingScout : 1,
    );
    for (const square of this.terrain.beside(ply.to)) this.noteApproach(mover, board.at(square));
    this.noteSapping(mover, ply.to);
  }

  /** A piece that is free to go forward, and never does, may be unable to. */
  private noteIdlers(): void {
    const { board, variant } = this.position;
    const advance = (square: Square) => advanceOf(variant, colorOf(this.enemy), square);
    const mayGo = (square: Square) =>
      this.terrain
        .beside(square)
        .some((next) => board.at(next) === EMPTY && advance(next) >= advance(square));
    for (const square of this.terrain.land) {
      const piece = board.at(square);
      if (!belongsTo(piece, this.enemy) || piece & (MOVED | REVEALED) || !mayGo(square)) continue;
      this.note(piece, 'idles', TELLING_IDLES, (kind) => (isMobile(variant, kind) ? WEIGHTS.idling : 1));
    }
  }

  /** A piece that could take a known piece, and does not, is probably too weak. One that it could take would flee. */
  private noteMercy(square: Square, left: Square): void {
    const { board, variant } = this.position;
    const ours = board.at(square);
    const around = this.terrain.beside(square).map((next) => board.at(next));
    const covered = around.some((cell) => belongsTo(cell, this.enemy ^ 1) && !this.isKnownWeaker(cell, ours));
    const doubt = covered ? Math.sqrt(WEIGHTS.mercy) : WEIGHTS.mercy;
    for (const theirs of around) {
      if (!belongsTo(theirs, this.enemy) || theirs & REVEALED) continue;
      const stays = theirs === board.at(left) ? 1 : WEIGHTS.standing;
      const fits = { attacker: doubt, neither: Math.sqrt(doubt), defender: stays };
      this.note(theirs, `spares ${kindIn(ours)}`, TELLING_MERCIES, (kind) =>
        isMobile(variant, kind) ? fits[survivorOf(variant, kind, kindIn(ours))] : 1,
      );
    }
  }

  /**
   * A piece that walks up to a known piece probably beats it, whether it comes as a foe or as an escort.
   * One that walks up to the unknown is probably cheap.
   */
  private noteApproach(piece: Cell, other: Cell): void {
    const { variant } = this.position;
    const known = kindIn(other);
    if (this.isOurKnownMover(other)) {
      const fits = { attacker: WEIGHTS.bluff, neither: Math.sqrt(WEIGHTS.bluff), defender: 1 };
      this.note(piece, `nears ${known}`, 1, (kind) => fits[survivorOf(variant, known, kind)]);
    } else if (belongsTo(other, this.enemy ^ 1) && !(other & REVEALED)) {
      const fit = (kind: number) => ((this.strength[kind] ?? 0) >= LEADER_STRENGTH ? WEIGHTS.boldLeader : 1);
      this.note(piece, 'explores', 1, fit);
    } else if (other & REVEALED && kindOf(variant, known).movement === 'step') {
      const fit = (kind: number) => (survivorOf(variant, kind, known) === 'attacker' ? 1 : WEIGHTS.escorting);
      this.note(piece, 'escorts', 1, fit);
    }
  }

  /** A piece that walks into our home, or up to a Bomb that it knows, may have come for the Bombs. */
  private noteSapping(piece: Cell, square: Square): void {
    const { board, variant } = this.position;
    const fit = (kind: number) => (clearsObstacles(variant, kind) ? 1 : WEIGHTS.sapping);
    const isKnownObstacle = (cell: Cell) =>
      belongsTo(cell, this.enemy ^ 1) && cell & REVEALED && board.isStill(cell);
    if (variant.homes[colorOf(this.enemy ^ 1)].includes(square)) this.note(piece, 'intrudes', 1, fit);
    if (this.terrain.twoStepsFrom(square).some((next) => isKnownObstacle(board.at(next)))) {
      this.note(piece, 'saps', 1, fit);
    }
  }

  private isOurKnownMover(cell: Cell): boolean {
    const ours = cell !== EMPTY && sideIn(cell) !== this.enemy;
    return ours && (cell & REVEALED) !== 0 && !this.position.board.isStill(cell);
  }

  private isKnownWeaker(cell: Cell, than: Cell): boolean {
    return (
      (cell & REVEALED) !== 0 && survivorOf(this.position.variant, kindIn(cell), kindIn(than)) !== 'attacker'
    );
  }

  private note(piece: Cell, deed: string, times: number, fit: (kind: number) => number): void {
    const key = `${identityIn(piece)} ${deed}`;
    const earlier = this.noted.get(key) ?? 0;
    if (earlier >= times) return;
    this.noted.set(key, earlier + 1);
    this.fits.set(
      identityIn(piece),
      this.position.variant.kinds.map((_, kind) => this.fit(piece, kind) * fit(kind)),
    );
  }
}
