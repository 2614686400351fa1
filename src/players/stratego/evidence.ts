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
} from '../../games/stratego/cell.js';
import type { Position } from '../../games/stratego/position.js';
import { advanceOf } from '../../games/stratego/setup.js';
import { isMobile, kindOf, survivorOf } from '../../games/stratego/variant.js';
import type { Ply } from '../../games/stratego/view.js';
import { clearsObstacles, strengths } from './piece-values.js';
import type { Terrain } from './terrain.js';
import { WEIGHTS } from './weights.js';

/** How many times the same behaviour counts as evidence. More of it shows nothing new. */
const MAX_STEPS_COUNTED = 5;
const MAX_DECLINES_COUNTED = 2;
const MAX_IDLES_COUNTED = 6;
/** Unmoved pieces are checked once in this many turns. */
const IDLE_TURNS = 15;
/** From this strength, on a scale of 0 to 1, a piece is too valuable to send against a hidden one. */
const HIGH_STRENGTH = 0.75;

/** What the behaviour of hidden enemy pieces says about their ranks. */
export class Evidence {
  /** By identity and then by kind: the likelihood of the piece's behaviour, if it has that rank. */
  private readonly likelihoods = new Map<number, number[]>();
  private readonly timesCounted = new Map<string, number>();
  private readonly strength: readonly number[];
  private turns = 0;

  constructor(
    private readonly position: Position,
    private readonly terrain: Terrain,
    private readonly enemy: Side,
  ) {
    this.strength = strengths(position.variant, colorOf(enemy));
  }

  likelihood(piece: Cell, kind: number): number {
    return this.likelihoods.get(identityIn(piece))?.[kind] ?? 1;
  }

  /** Records an enemy ply. Call it before the ply is made. */
  observe(ply: Ply): void {
    if (++this.turns % IDLE_TURNS === 0) this.observeUnmoved();
    if (ply.strike) return;
    const { board } = this.position;
    for (const square of this.terrain.land) {
      if (this.isOurKnownMover(board.at(square))) this.observeDeclinedCapture(square, ply.from);
    }
    const mover = board.at(ply.from);
    if (mover & REVEALED) return;
    this.update(mover, 'walk', MAX_STEPS_COUNTED, (kind) =>
      kindOf(this.position.variant, kind).movement === 'run' ? WEIGHTS.scoutSteps : 1,
    );
    for (const square of this.terrain.beside(ply.to)) this.observeApproach(mover, board.at(square));
    this.observeNearBombs(mover, ply.to);
  }

  /** A piece that has room to advance, and never does, may be unable to move. */
  private observeUnmoved(): void {
    const { board, variant } = this.position;
    const advance = (square: Square) => advanceOf(variant, colorOf(this.enemy), square);
    const mayGo = (square: Square) =>
      this.terrain
        .beside(square)
        .some((next) => board.at(next) === EMPTY && advance(next) >= advance(square));
    for (const square of this.terrain.land) {
      const piece = board.at(square);
      if (!belongsTo(piece, this.enemy) || piece & (MOVED | REVEALED) || !mayGo(square)) continue;
      this.update(piece, 'idles', MAX_IDLES_COUNTED, (kind) =>
        isMobile(variant, kind) ? WEIGHTS.moverStaysPut : 1,
      );
    }
  }

  /** A piece that stays beside a known piece is probably too weak to take it, but not so weak that it must flee. */
  private observeDeclinedCapture(square: Square, left: Square): void {
    const { board, variant } = this.position;
    const ours = board.at(square);
    const around = this.terrain.beside(square).map((next) => board.at(next));
    const isKnownWeaker = (cell: Cell) =>
      cell & REVEALED && survivorOf(variant, kindIn(cell), kindIn(ours)) !== 'attacker';
    const covered = around.some((cell) => belongsTo(cell, this.enemy ^ 1) && !isKnownWeaker(cell));
    const declined = covered ? Math.sqrt(WEIGHTS.declinesCapture) : WEIGHTS.declinesCapture;
    for (const theirs of around) {
      if (!belongsTo(theirs, this.enemy) || theirs & REVEALED) continue;
      const stays = theirs === board.at(left) ? 1 : WEIGHTS.staysBesideStronger;
      const ratios = { attacker: declined, neither: Math.sqrt(declined), defender: stays };
      this.update(theirs, `declines ${kindIn(ours)}`, MAX_DECLINES_COUNTED, (kind) =>
        isMobile(variant, kind) ? ratios[survivorOf(variant, kind, kindIn(ours))] : 1,
      );
    }
  }

  /**
   * A piece that steps beside a known piece, ours or its own, is probably the stronger.
   * One that steps beside a hidden piece of ours is probably of low value.
   */
  private observeApproach(piece: Cell, other: Cell): void {
    const { variant } = this.position;
    const known = kindIn(other);
    if (this.isOurKnownMover(other)) {
      const ratios = {
        attacker: WEIGHTS.approachesStronger,
        neither: Math.sqrt(WEIGHTS.approachesStronger),
        defender: 1,
      };
      this.update(piece, `nears ${known}`, 1, (kind) => ratios[survivorOf(variant, known, kind)]);
    } else if (belongsTo(other, this.enemy ^ 1) && !(other & REVEALED)) {
      const ratio = (kind: number) =>
        (this.strength[kind] ?? 0) >= HIGH_STRENGTH ? WEIGHTS.strongPieceProbes : 1;
      this.update(piece, 'explores', 1, ratio);
    } else if (other & REVEALED && kindOf(variant, known).movement === 'step') {
      const ratio = (kind: number) =>
        survivorOf(variant, kind, known) === 'attacker' ? 1 : WEIGHTS.escortsStronger;
      this.update(piece, 'escorts', 1, ratio);
    }
  }

  /** A piece that enters our home, or approaches a Bomb that it knows, is more likely a Miner. */
  private observeNearBombs(piece: Cell, square: Square): void {
    const { board, variant } = this.position;
    const ratio = (kind: number) => (clearsObstacles(variant, kind) ? 1 : WEIGHTS.nonMinerNearsBombs);
    const isKnownObstacle = (cell: Cell) =>
      belongsTo(cell, this.enemy ^ 1) && cell & REVEALED && board.isStill(cell);
    if (variant.homes[colorOf(this.enemy ^ 1)].includes(square)) this.update(piece, 'intrudes', 1, ratio);
    if (this.terrain.twoStepsFrom(square).some((next) => isKnownObstacle(board.at(next)))) {
      this.update(piece, 'nears bomb', 1, ratio);
    }
  }

  private isOurKnownMover(cell: Cell): boolean {
    return belongsTo(cell, this.enemy ^ 1) && (cell & REVEALED) !== 0 && !this.position.board.isStill(cell);
  }

  private update(piece: Cell, behavior: string, times: number, ratio: (kind: number) => number): void {
    const key = `${identityIn(piece)} ${behavior}`;
    const earlier = this.timesCounted.get(key) ?? 0;
    if (earlier >= times) return;
    this.timesCounted.set(key, earlier + 1);
    const updated = this.position.variant.kinds.map((_, kind) => this.likelihood(piece, kind) * ratio(kind));
    this.likelihoods.set(identityIn(piece), updated);
  }
}
