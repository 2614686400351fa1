/** What both players have seen of each hidden piece, as the inputs of the belief network. */
import type { Square } from '../../games/grid.js';
import type { Board } from '../../games/stratego/board.js';
import {
  belongsTo,
  type Cell,
  EMPTY,
  identityIn,
  kindIn,
  MOVED,
  RAN,
  REVEALED,
  type Side,
  sideIn,
  sideOf,
} from '../../games/stratego/cell.js';
import type { Ply } from '../../games/stratego/view.js';
import { squash, zeros } from './network.js';
import { BOMB, ROLES, SCOUT } from './roles.js';
import type { Terrain } from './terrain.js';

/** A piece's look is what the enemy can see: its role if that is known, or else one of these. */
const HIDDEN_MOVED = ROLES;
export const HIDDEN_UNMOVED = ROLES + 1;
const LOOKS = ROLES + 2;

/** What a piece can do about another. Each is counted apart for every look of the other. */
const STEPS_BESIDE = 0;
const STEPS_AWAY = LOOKS;
const COMES_CLOSER = 2 * LOOKS;
const BACKS_OFF = 3 * LOOKS;
const HEADS_FOR = 4 * LOOKS;
const STAYS_BESIDE = 5 * LOOKS;
const STAYS_BESIDE_GUARDED = 6 * LOOKS;
const JOINS_FRIEND = 7 * LOOKS;
const STEPS_NEAR = 8 * LOOKS;
const STAYS_NEAR = 9 * LOOKS;
const STARTED_BESIDE = 10 * LOOKS;
/** What it can do alone. */
const STEPS = 11 * LOOKS;
const STEPS_FORWARD = STEPS + 1;
const STEPS_IN_ENEMY_HALF = STEPS + 2;
const IDLES_WITH_ROOM = STEPS + 3;
const IDLES_AFTER_MOVING = STEPS + 4;
const TURNS_BEFORE_MOVING = STEPS + 5;
const STEPS_STRAIGHT_ON = STEPS + 6;
const STEPS_IN_ENEMY_CAMP = STEPS + 7;
const STEPS_FORWARD_LATE = STEPS + 8;
const COUNTS = STEPS + 9;
export const EVIDENCE_INPUTS = COUNTS + 8;

/** A piece reacts to any enemy within the first distance, and may head for a known one within the second. */
const NEAR_STEPS = 3;
const FAR_STEPS = 9;
/** Standing still is counted once in this many turns. */
const IDLE_TURNS = 12;
/** After this many strikes a game is well along, and Miners set out. */
const LATE_STRIKES = 30;

/** What is known of one piece, alive or not. */
interface Dossier {
  readonly side: Side;
  look: number;
  readonly counts: number[];
  /** The counts as the network takes them. */
  readonly squashed: number[];
  /** The difference of the squares of its last step. */
  heading: number;
  /** A new array replaces one that is out of date, so callers can cache by it. */
  inputs: readonly number[] | undefined;
}

export class Evidence {
  /** By identity. */
  private readonly dossiers: readonly (Dossier | undefined)[];
  private plies = 0;
  private strikes = 0;

  constructor(
    private readonly board: Board,
    private readonly terrain: Terrain,
    private readonly roles: readonly number[],
  ) {
    this.dossiers = Array.from({ length: terrain.size }, (_, square) => {
      const piece = board.at(square);
      if (piece === EMPTY) return undefined;
      const [counts, squashed] = [zeros(COUNTS), zeros(COUNTS)];
      return {
        side: sideIn(piece),
        look: this.lookIn(piece),
        counts,
        squashed,
        heading: 0,
        inputs: undefined,
      };
    });
  }

  inputsOf(identity: number): readonly number[] {
    const dossier = this.dossiers[identity];
    if (!dossier) throw new RangeError(`No piece started on square ${identity}.`);
    dossier.inputs ??= this.describe(identity, dossier);
    return dossier.inputs;
  }

  /** Undefined if no piece started on that square. */
  lookOf(identity: number): number | undefined {
    return this.dossiers[identity]?.look;
  }

  /** Whether a piece has taken a step, and is still hidden. */
  hasMoved(identity: number): boolean {
    return this.lookOf(identity) === HIDDEN_MOVED;
  }

  /** Call it before the ply is made. */
  observe({ color, from, to, strike }: Ply): void {
    const { board, roles } = this;
    const mover = board.at(from);
    if (++this.plies % (2 * IDLE_TURNS) === 0) this.observeIdling();
    if (strike) {
      this.strikes++;
      this.setLook(mover, roles[strike.attacker] ?? 0);
      this.setLook(board.at(to), roles[strike.defender] ?? 0);
      return;
    }
    this.observeStaying(sideOf(color), from);
    if (this.lookIn(mover) >= ROLES) this.observeStep(mover, from, to);
    this.setLook(mover, this.lookIn(mover | (board.adjacent(from, to) ? MOVED : RAN)));
  }

  private lookIn(cell: Cell): number {
    if (cell & REVEALED) return this.roles[kindIn(cell)] ?? 0;
    if (cell & RAN) return SCOUT;
    return cell & MOVED ? HIDDEN_MOVED : HIDDEN_UNMOVED;
  }

  private setLook(piece: Cell, look: number): void {
    const { terrain, dossiers } = this;
    const start = identityIn(piece);
    const dossier = dossiers[start];
    if (!dossier || dossier.look === look) return;
    dossier.look = look;
    for (const near of [start, ...terrain.beside(start), ...terrain.twoStepsFrom(start)]) {
      const other = dossiers[near];
      if (other) other.inputs = undefined;
    }
  }

  private count(piece: Cell, behavior: number, times = 1): void {
    const dossier = this.dossiers[identityIn(piece)];
    if (!dossier) return;
    const count = (dossier.counts[behavior] ?? 0) + times;
    dossier.counts[behavior] = count;
    dossier.squashed[behavior] = squash(2 * count) / 2;
    dossier.inputs = undefined;
  }

  private observeIdling(): void {
    const { board, terrain } = this;
    for (const square of terrain.land) {
      const piece = board.at(square);
      if (piece === EMPTY || piece & REVEALED) continue;
      const isRoom = (next: Square) =>
        board.at(next) === EMPTY &&
        terrain.advance(sideIn(piece), next) >= terrain.advance(sideIn(piece), square);
      if (piece & MOVED) this.count(piece, IDLES_AFTER_MOVING);
      else if (terrain.beside(square).some(isRoom)) this.count(piece, IDLES_WITH_ROOM);
    }
  }

  /** The hidden pieces that neither struck nor left an enemy beside them, or a known one two steps away. */
  private observeStaying(side: Side, moved: Square): void {
    const { board, terrain } = this;
    for (const square of terrain.land) {
      const piece = board.at(square);
      if (!belongsTo(piece, side) || piece & REVEALED || square === moved) continue;
      for (const near of terrain.twoStepsFrom(square)) {
        const other = board.at(near);
        if (other & REVEALED && sideIn(other) !== side) this.count(piece, STAYS_NEAR + this.lookIn(other));
      }
      for (const next of terrain.beside(square)) {
        if (!belongsTo(board.at(next), side ^ 1)) continue;
        const behavior = board.touches(next, side ^ 1) ? STAYS_BESIDE_GUARDED : STAYS_BESIDE;
        this.count(piece, behavior + this.lookIn(board.at(next)));
      }
    }
  }

  private observeStep(mover: Cell, from: Square, to: Square): void {
    const { board, terrain } = this;
    const side = sideIn(mover);
    if (!(mover & MOVED)) this.count(mover, TURNS_BEFORE_MOVING, this.plies / (2 * IDLE_TURNS));
    const dossier = this.dossiers[identityIn(mover)];
    if (dossier?.heading === to - from) this.count(mover, STEPS_STRAIGHT_ON);
    if (dossier) dossier.heading = to - from;
    this.count(mover, STEPS);
    const forward = Math.sign(terrain.advance(side, to) - terrain.advance(side, from));
    this.count(mover, STEPS_FORWARD, forward);
    if (this.strikes > LATE_STRIKES) this.count(mover, STEPS_FORWARD_LATE, forward);
    if (terrain.advance(side, to) > 0.7) this.count(mover, STEPS_IN_ENEMY_CAMP);
    if (terrain.advance(side, to) > 0.5) this.count(mover, STEPS_IN_ENEMY_HALF);
    for (const square of terrain.land) {
      const other = board.at(square);
      if (other === EMPTY || square === from) continue;
      const look = this.lookIn(other);
      const before = terrain.distance(from, square);
      const after = terrain.distance(to, square);
      if (sideIn(other) === side) {
        if (after === 1) this.count(mover, JOINS_FRIEND + look);
      } else if (after === 1) this.count(mover, STEPS_BESIDE + look);
      else if (before === 1) this.count(mover, STEPS_AWAY + look);
      else if (after === 2) this.count(mover, STEPS_NEAR + look);
      else if (Math.min(before, after) <= NEAR_STEPS)
        this.count(mover, (after < before ? COMES_CLOSER : BACKS_OFF) + look);
      else if (look < ROLES && after <= FAR_STEPS)
        this.count(mover, HEADS_FOR + look, Math.sign(before - after));
    }
  }

  private describe(start: Square, { side, look, squashed }: Dossier): number[] {
    const { terrain } = this;
    const inputs = squashed.slice();
    for (const next of terrain.beside(start)) {
      const other = this.lookOf(next);
      if (other !== undefined) inputs[STARTED_BESIDE + other] = (inputs[STARTED_BESIDE + other] ?? 0) + 0.5;
    }
    const isBomb = (square: Square) => this.lookOf(square) === BOMB;
    const isUnmoved = (square: Square) => this.lookOf(square) === HIDDEN_UNMOVED;
    const mayBeWalledIn = (square: Square) =>
      isUnmoved(square) && terrain.beside(square).every((next) => isBomb(next) || isUnmoved(next));
    const besideWalledIn = terrain.beside(start).filter(mayBeWalledIn);
    inputs.push(
      Number(look === HIDDEN_UNMOVED),
      2 * terrain.advance(side, start),
      Number(terrain.advance(side, start) === 0),
      Number(mayBeWalledIn(start)),
      besideWalledIn.length / 2,
      besideWalledIn.filter((square) => terrain.advance(side, square) === 0).length,
      terrain.twoStepsFrom(start).filter(isBomb).length / 2,
      terrain.twoStepsFrom(start).filter(isUnmoved).length / 4,
    );
    return inputs;
  }
}
