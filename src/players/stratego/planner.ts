/** Long-range planning, beyond the depth of the search: which piece should head where. */
import type { Move, Square } from '../../games/grid.js';
import { NOWHERE } from '../../games/stratego/board.js';
import { type Cell, identityIn, kindIn, MOVED, REVEALED } from '../../games/stratego/cell.js';
import type { Evaluation } from './evaluation.js';
import type { Chases, InformationSet } from './information-set.js';
import { type Matchup, type Matchups, nearness } from './matchups.js';
import { zeros } from './network.js';
import type { Parameters } from './parameters.js';
import { upsets } from './piece-values.js';
import { PotentialField } from './potential-field.js';
import { SPY } from './roles.js';

/** Passing a square that one of our own pieces must first leave counts as this many steps. */
const GIVE_WAY_STEPS = 3;
/** How many steps of its path a piece reserves. */
const RESERVED_STEPS = 4;
/** The least value of a target, so that pieces with nothing to gain still drift towards the enemy. */
const MIN_TARGET_VALUE = 0.05;

export class Planner {
  private readonly info: InformationSet;
  private readonly parameters: Parameters;
  /** By square: the factor by which a gain shrinks in passing it, or 0 if our pieces cannot. */
  private readonly decays: number[];
  /** By square: the field of our piece there. */
  private readonly fields: (PotentialField | undefined)[];
  /** By square: which piece of ours has reserved it, and what it gains if the square is kept free. */
  private readonly reserved: ({ readonly owner: Square; readonly points: number } | undefined)[];

  constructor(
    private readonly evaluation: Evaluation,
    private readonly matchups: Matchups,
  ) {
    const { info, parameters } = evaluation;
    const { terrain, board } = info;
    this.info = info;
    this.parameters = parameters;
    this.fields = new Array(terrain.size);
    this.reserved = new Array(terrain.size);
    this.decays = zeros(terrain.size).fill(parameters.distanceDecay);
    const blocked = parameters.distanceDecay ** GIVE_WAY_STEPS;
    for (const square of info.theirs) this.decays[square] = 0;
    for (const square of info.ours) this.decays[square] = board.isStill(board.at(square)) ? 0 : blocked;
    const shared = new Map<Matchup, PotentialField>();
    for (const { square, matchup } of matchups.friends) {
      const chases = info.chasesBy(board.at(square));
      const field = (chases ? undefined : shared.get(matchup)) ?? this.buildField(matchup, chases);
      if (!chases) shared.set(matchup, field);
      this.fields[square] = field;
      this.reservePath(square, field);
    }
  }

  /** The points that our piece on a square can expect to gain, from there or from another square. */
  potentialOf(piece: Square, square = piece): number {
    return this.fields[piece]?.at(square) ?? 0;
  }

  /** The points that a move onto an empty square adds to our expected gain. */
  progress({ from, to }: Move): number {
    const { info, evaluation, parameters } = this;
    const piece = info.board.at(from);
    const runs = !info.board.adjacent(from, to);
    const runCost = runs ? (evaluation.modelOf(piece).secrecyValues[kindIn(piece)] ?? 0) : 0;
    const firstMoveCost = piece & (MOVED | REVEALED) ? 0 : parameters.firstMoveCost;
    const visits = info.visitsTo(piece, to);
    const repetitionCost = parameters.repetitionCost * visits * Math.sqrt(visits);
    const advance = this.potentialOf(from, to) - this.potentialOf(from);
    const clearing = this.reservedGain(from, from) - this.reservedGain(from, to);
    return (
      parameters.planWeight * (advance + clearing) +
      this.safetyGained(from, to) -
      runCost -
      firstMoveCost -
      repetitionCost
    );
  }

  /** What another piece gains if the one on `mover` keeps off the square. */
  private reservedGain(mover: Square, square: Square): number {
    const claim = this.reserved[square];
    return claim && claim.owner !== mover ? claim.points : 0;
  }

  /** A piece risks some points by standing near enemies that may beat it. */
  private safetyGained(from: Square, to: Square): number {
    const { terrain } = this.info;
    const { enemies } = this.matchups;
    const { proximityRisk, hiddenProximityRisk } = this.parameters;
    const threats = this.matchups.friendOn(from)?.matchup.threats ?? [];
    let before = 0;
    let after = 0;
    for (let index = 0; index < threats.length; index++) {
      const enemy = enemies[index];
      if (!enemy) continue;
      const gain = (threats[index]?.gain ?? 0) * (enemy.model.hidden ? hiddenProximityRisk : proximityRisk);
      before = Math.max(before, gain * nearness(terrain.distance(enemy.square, from)));
      after = Math.max(after, gain * nearness(terrain.distance(enemy.square, to)));
    }
    return before - after;
  }

  private buildField({ piece, attacks, threats }: Matchup, chases: Chases | undefined): PotentialField {
    const { evaluation, info, parameters } = this;
    const { terrain, board } = info;
    const field = new PotentialField(board, this.decays);
    const victor = evaluation.victorOf(piece);
    const catchChance = parameters.catchChance * (piece & REVEALED ? 1 : parameters.hiddenChaserBonus);
    this.matchups.enemies.forEach(({ square, cell, model }, index) => {
      const { gain = 0, win = 0 } = attacks[index] ?? {};
      let points = 0;
      if (this.mustStrikeFirst(piece, cell)) {
        for (const next of terrain.twoStepsFrom(square)) field.raise(next, parameters.spyWaitShare * gain);
      } else {
        const recapture = gain > 0 ? evaluation.recaptureGain(info.side ^ 1, victor, square) : 0;
        points = Math.max(MIN_TARGET_VALUE * win, gain - win * recapture);
        if ((cell & MOVED || !model.hidden) && model.mobility > 0) points *= catchChance;
        if (chases) points *= parameters.escapeDecay ** (chases.get(identityIn(cell)) ?? 0);
      }
      const danger = parameters.dangerWeight * (threats[index]?.gain ?? 0);
      for (const next of terrain.beside(square)) {
        field.endanger(next, danger);
        field.raise(next, points);
      }
    });
    field.spread();
    return field;
  }

  /** As the Spy must with a known Marshal. */
  private mustStrikeFirst(piece: Cell, enemy: Cell): boolean {
    const { roles, position } = this.info;
    const isKnown = (enemy & REVEALED) !== 0;
    return roles[kindIn(piece)] === SPY && isKnown && upsets(position.variant, kindIn(piece), kindIn(enemy));
  }

  private reservePath(owner: Square, field: PotentialField): void {
    let points = field.at(owner) * (1 - this.parameters.distanceDecay);
    let square = field.stepFrom(owner);
    for (let step = 0; step < RESERVED_STEPS && square !== NOWHERE; step++) {
      if (points > (this.reserved[square]?.points ?? 0)) this.reserved[square] = { owner, points };
      square = field.stepFrom(square);
      points *= this.parameters.distanceDecay;
    }
  }
}
