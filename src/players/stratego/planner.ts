/** The long view, which the search cannot reach: which piece should head where. */
import type { Move, Square } from '../../games/grid.js';
import {
  belongsTo,
  type Cell,
  EMPTY,
  identityIn,
  kindIn,
  MOVED,
  RAN,
  REVEALED,
} from '../../games/stratego/cell.js';
import type { Appraisal } from './evaluation.js';
import type { Dossier } from './information-set.js';
import { assassinates } from './piece-values.js';
import type { Profile } from './strike-odds.js';
import { WEIGHTS } from './weights.js';

/** Asking a piece of our own to step aside costs as much time as this many steps. */
const BLOCKED_STEPS = 3;
/** How far ahead a piece asks others to keep out of its way. */
const LANE_STEPS = 4;
/** What is left of the hope of catching a piece each time that it gets away. */
const HOPE_AFTER_ESCAPE = 0.5;
/** What is left of the dread of an enemy that is one step further away. */
const DREAD_FADING = 0.75;
/** So that pieces with nothing to gain still drift towards the enemy. */
const FAINT_HOPE = 0.05;

/** For one piece and each square: the points that it can expect from there, and the step towards them. */
interface Field {
  readonly prospects: Float64Array;
  readonly onward: Int16Array;
}

export class Campaign {
  private readonly enemies: readonly Square[];
  private readonly fields = new Map<Square, Field>();
  /** By square: what it is worth to another piece of ours that the square is free. */
  private readonly lanes = new Map<Square, { readonly owner: Square; readonly points: number }>();

  constructor(
    private readonly dossier: Dossier,
    private readonly appraisal: Appraisal,
  ) {
    const { terrain, position, side } = dossier;
    const { board } = position;
    this.enemies = dossier
      .squaresOf(side ^ 1)
      .filter((square) => terrain.beside(square).some((next) => !belongsTo(board.at(next), side ^ 1)));
    const shared = new Map<Profile, Field>();
    for (const square of dossier.squaresOf(side)) {
      const piece = board.at(square);
      if (board.isStill(piece)) continue;
      const profile = appraisal.profile(piece | MOVED);
      const chased = dossier.chasesBy(piece) !== undefined;
      const field = (chased ? undefined : shared.get(profile)) ?? this.survey(piece | MOVED);
      if (!chased) shared.set(profile, field);
      this.fields.set(square, field);
      this.claimLane(square, field);
    }
  }

  /** The points that a move onto an empty square adds to our prospects. */
  progress({ from, to }: Move): number {
    const { dossier, appraisal } = this;
    const { board } = dossier.position;
    const piece = board.at(from);
    const prospects = this.fields.get(from)?.prospects;
    const lane = (square: Square) => {
      const claim = this.lanes.get(square);
      return claim && claim.owner !== from ? claim.points : 0;
    };
    const ran = board.adjacent(from, to) ? 0 : (appraisal.profile(piece).stakes[0]?.secret ?? 0);
    const betrayed = piece & (MOVED | REVEALED) ? 0 : WEIGHTS.firstMove;
    const stale = WEIGHTS.repetition * dossier.visitsTo(piece, to) ** 1.5;
    const safety = this.dread(piece, from) - this.dread(piece | MOVED, to);
    return (
      safety +
      (prospects?.[to] ?? 0) -
      (prospects?.[from] ?? 0) +
      lane(from) -
      lane(to) -
      ran -
      betrayed -
      stale
    );
  }

  /** The points that a piece risks by standing near the known enemies that beat it. */
  private dread(piece: Cell, square: Square): number {
    const { appraisal, dossier } = this;
    let points = 0;
    for (const enemy of this.enemies) {
      const cell = dossier.position.board.at(enemy);
      if (!(cell & REVEALED)) continue;
      const { gain } = appraisal.clash(appraisal.profile(cell), appraisal.profile(piece));
      points = Math.max(points, gain * DREAD_FADING ** (dossier.terrain.distance(enemy, square) - 1));
    }
    return WEIGHTS.dread * points;
  }

  /** Spreads the gain of every strike outwards, fading with each step and paying for each danger. */
  private survey(piece: Cell): Field {
    const { terrain, position, side } = this.dossier;
    const { board } = position;
    const dangers = this.dangersTo(piece);
    const prospects = new Float64Array(terrain.size);
    const onward = new Int16Array(terrain.size).fill(-1);
    const queue: Square[] = [];
    const offer = (square: Square, points: number, next: Square) => {
      const cell = board.at(square);
      if (points <= (prospects[square] ?? 0)) return;
      if (cell !== EMPTY && (!belongsTo(cell, side) || board.isStill(cell))) return;
      prospects[square] = points;
      onward[square] = next;
      queue.push(square);
    };
    const prizes = this.enemies.map((square) => ({ square, points: this.prize(piece, square) }));
    const blocked = WEIGHTS.patience ** BLOCKED_STEPS;
    let spread = 0;
    for (const { square: target, points } of prizes.sort((a, b) => b.points - a.points)) {
      for (const next of terrain.beside(target)) offer(next, points, target);
      const victim = board.at(target);
      if (victim & REVEALED && assassinates(position.variant, kindIn(piece), kindIn(victim))) {
        const { gain } = this.appraisal.clash(this.appraisal.profile(piece), this.appraisal.profile(victim));
        for (const next of terrain.twoStepsFrom(target)) offer(next, WEIGHTS.lurking * gain, -1);
      }
      for (; spread < queue.length; spread++) {
        const square = queue[spread] ?? 0;
        const fading = board.at(square) === EMPTY ? WEIGHTS.patience : blocked;
        const left = fading * ((prospects[square] ?? 0) - (dangers[square] ?? 0));
        for (const next of terrain.beside(square)) offer(next, left, square);
      }
    }
    return { prospects, onward };
  }

  private dangersTo(piece: Cell): Float64Array {
    const { appraisal, dossier } = this;
    const ours = appraisal.profile(piece);
    const dangers = new Float64Array(dossier.terrain.size);
    for (const square of this.enemies) {
      const { gain } = appraisal.clash(appraisal.profile(dossier.position.board.at(square)), ours);
      for (const next of dossier.terrain.beside(square)) dangers[next] = Math.max(dangers[next] ?? 0, gain);
    }
    return dangers;
  }

  /** What standing beside that enemy promises, once its escape and its neighbours' revenge are allowed for. */
  private prize(piece: Cell, square: Square): number {
    const { appraisal, dossier } = this;
    const { board } = dossier.position;
    const enemy = board.at(square);
    const theirs = appraisal.profile(enemy);
    if (enemy & REVEALED && assassinates(dossier.position.variant, kindIn(piece), kindIn(enemy))) return 0;
    const { gain, success } = appraisal.clash(appraisal.profile(piece), theirs);
    const victor = appraisal.profile((piece | REVEALED) & ~RAN);
    let revenge = 0;
    for (const next of dossier.terrain.beside(square)) {
      if (!belongsTo(board.at(next), dossier.side ^ 1)) continue;
      revenge = Math.max(revenge, appraisal.clash(appraisal.profile(board.at(next)), victor).gain);
    }
    const escapes = dossier.chasesBy(piece)?.get(identityIn(enemy)) ?? 0;
    const catching =
      enemy & MOVED || !theirs.hidden
        ? (WEIGHTS.catching * (piece & REVEALED ? 1 : WEIGHTS.ambush)) ** theirs.mobility
        : 1;
    return Math.max(FAINT_HOPE * success, gain - success * revenge) * catching * HOPE_AFTER_ESCAPE ** escapes;
  }

  private claimLane(owner: Square, { prospects, onward }: Field): void {
    let points = (prospects[owner] ?? 0) * (1 - WEIGHTS.patience);
    let square = onward[owner] ?? -1;
    for (let step = 0; step < LANE_STEPS && square >= 0; step++) {
      if (points > (this.lanes.get(square)?.points ?? 0)) this.lanes.set(square, { owner, points });
      square = onward[square] ?? -1;
      points *= WEIGHTS.patience;
    }
  }
}
