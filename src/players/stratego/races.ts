/** The races for the goals: every raid on ours, and on each square where theirs is likely to be. */
import { clamp } from '../../base/numbers.js';
import type { Move, Square } from '../../games/grid.js';
import { DEFENDER_SURVIVES } from '../../games/stratego/board.js';
import { belongsTo, EMPTY, identityIn, MOVED, type Side } from '../../games/stratego/cell.js';
import { MAX_KINDS } from '../../games/stratego/variant.js';
import type { Evaluation } from './evaluation.js';
import { type Network, squash, zeros } from './network.js';
import { PotentialField } from './potential-field.js';
import { BLOCKED_STEPS, Door, Raid } from './raid.js';
import { BOMB, MINER, SCOUT } from './roles.js';
import type { PieceModel } from './strike-odds.js';
import type { Weights } from './weights.js';

/** A square is raided from this chance that the enemy's goal is on it. */
const LIKELY_GOAL = 0.12;
/** A raider that has further to go, or is less likely to get through the door, is ignored. */
const MAX_STEPS = 13;
const LEAST_ENTRY_CHANCE = 0.04;
/** A piece that is sure to be a Bomb counts as this many steps more than one that moves. */
const BOMB_STEPS = 12;
/** By the rule: the log odds of a raid by a piece that is at the door, with a guard as near. */
const RAID_LOG_ODDS = -1.5;
/** A raid that is worth fewer points than this makes no difference to a move. */
const LEAST_POINTS = 0.05;
/**
 * The search would take a piece first and the goal afterwards. So a strike at the goal also counts the whole
 * army, times this power of the chance that the goal is there, which leaves a doubtful strike as it is.
 */
const SURE_GOAL_POWER = 8;

export class Races {
  readonly raids: Raid[] = [];
  private readonly decays: number[];

  /** Without networks there are no raids. */
  constructor(
    private readonly evaluation: Evaluation,
    networks: Weights['networks'] | undefined,
  ) {
    const { info, beliefs, enemyBeliefs } = evaluation;
    this.decays = zeros(info.terrain.size).fill(1 / 2);
    if (!networks) return;
    for (const square of [...info.ours, ...info.theirs]) {
      const { mobility } = this.modelOn(square);
      this.decays[square] = mobility > 0 ? 2 ** -(1 + BLOCKED_STEPS + BOMB_STEPS * (1 - mobility)) : 0;
    }
    for (const goal of evaluation.ourGoals)
      this.addRace(goal, info.side, enemyBeliefs.goalChanceOn(goal), networks.defence);
    for (const goal of info.theirs) {
      const chance = info.board.at(goal) & MOVED ? 0 : beliefs.goalChanceOn(goal);
      if (chance >= LIKELY_GOAL) this.addRace(goal, info.side ^ 1, chance, networks.attack);
    }
  }

  /** The chances of our raids together, or of the enemy's. */
  chanceOf(ours: boolean): number {
    return this.raids.reduce((sum, raid) => (raid.ours === ours ? sum + raid.chance : sum), 0);
  }

  /** The points by which a move helps our raids, or hinders the enemy's. */
  scoreOf(move: Move, ours: boolean): number {
    const { info, material, parameters, beliefs } = this.evaluation;
    const { board } = info;
    const stake = ours
      ? parameters.attackShare * material.theirs.goal
      : -parameters.defenceShare * material.ours.goal;
    const target = board.at(move.to);
    const win = target === EMPTY ? 1 : this.evaluation.strikeOdds(board.at(move.from), target).win;
    const goalChance = target === EMPTY ? 0 : beliefs.goalChanceOn(identityIn(target));
    const endsGame = ours ? 0 : goalChance;
    let change = 0;
    for (const raid of this.raids) {
      if (raid.ours !== ours || raid.chance * Math.abs(stake) < LEAST_POINTS) continue;
      // The search gives a strike at the goal its worth.
      if (raid.door.goal === move.to) continue;
      const arrived = win > endsGame ? (win - endsGame) * raid.chanceAfter(move, true) : 0;
      change += arrived + (win < 1 ? (1 - win) * raid.chanceAfter(move, false) : 0) - raid.chance;
    }
    return stake * change + (ours ? material.theirs.points * goalChance ** SURE_GOAL_POWER : 0);
  }

  /** `suspicion` is the chance that the raiders give to the goal being there. */
  private addRace(goal: Square, owner: Side, suspicion: number, network: Network): void {
    const { info, material, parameters } = this.evaluation;
    const { board, terrain, roles } = info;
    const ours = owner !== info.side;
    const raiders = info
      .squaresOf(owner ^ 1)
      .filter((square) => board.at(square) & MOVED && terrain.distance(square, goal) <= MAX_STEPS);
    if (raiders.length === 0) return;
    const movers = info.squaresOf(owner).filter((square) => this.modelOn(square).mobility >= 0.5);
    const last = info.followed.at(-1);
    for (const square of terrain.beside(goal)) {
      const door = this.doorOn(square, goal);
      const wall = belongsTo(board.at(square), owner) ? this.chanceOfRole(this.modelOn(square), BOMB) : 0;
      const near = movers
        .map((each) => ({ square: each, steps: door.stepsFrom(each) }))
        .sort((a, b) => a.steps - b.steps);
      for (const raider of raiders) {
        const model = this.modelOn(raider);
        const miner = this.chanceOfRole(model, MINER);
        const enters = 1 - wall * (1 - miner);
        if (enters < LEAST_ENTRY_CHANCE || door.stepsFrom(raider) > MAX_STEPS) continue;
        const kinds =
          wall > 0.5 && miner > 0 ? model.kinds.filter((kind) => roles[kind] === MINER) : model.kinds;
        const guards = near.filter((guard) => this.stops(this.modelOn(guard.square), kinds, model.chances));
        const comes = !ours && last?.to === raider;
        const inputs = zeros(0);
        inputs.push(
          Math.log(enters) / 2,
          wall,
          Math.log(suspicion + 0.01) / 2 + 0.5,
          Number(model.hidden),
          this.chanceOfRole(model, SCOUT),
          guards.length / (movers.length || 1),
          squash(movers.length) - 2,
          squash(this.evaluation.armyOf(owner ^ 1).movers) - 2,
          squash(info.squaresOf(owner).length - movers.length) - 1.5,
          clamp(material.logOdds / 3, -1.5, 1.5),
          squash(
            raiders.filter((other) => terrain.distance(other, square) <= door.distanceFrom(raider) + 1)
              .length - 1,
          ),
          comes ? Math.sign(door.distanceFrom(last.from) - door.distanceFrom(raider)) : 0,
          Math.min(1, info.position.quietPlies / 60),
        );
        const base = RAID_LOG_ODDS + Math.log(enters * (ours ? suspicion : 1));
        this.raids.push(
          new Raid(network, door, raider, ours, guards, { base, inputs }, parameters.guardWeight),
        );
      }
    }
  }

  private doorOn(square: Square, goal: Square): Door {
    const { board, terrain } = this.evaluation.info;
    const decays = this.decays.slice();
    decays[square] = 1 / 2;
    decays[goal] = 0;
    const field = new PotentialField(board, decays);
    field.raise(square, 1);
    field.spread();
    return new Door(goal, square, field, terrain);
  }

  /** Whether the guard is likelier than not to remove a raider that is of one of those kinds. */
  private stops(guard: PieceModel, kinds: readonly number[], chances: readonly number[]): boolean {
    const { survivors } = this.evaluation.info.board.lookups;
    let balance = 0;
    for (const striker of guard.kinds) {
      for (const kind of kinds) {
        const fails = survivors[striker * MAX_KINDS + kind] === DEFENDER_SURVIVES;
        balance += (fails ? -1 : 1) * (guard.chances[striker] ?? 0) * (chances[kind] ?? 0);
      }
    }
    return balance >= 0;
  }

  private chanceOfRole({ chances }: PieceModel, role: number): number {
    return chances[this.evaluation.info.roles.indexOf(role)] ?? 0;
  }

  private modelOn(square: Square): PieceModel {
    return this.evaluation.modelOf(this.evaluation.info.board.at(square));
  }
}
