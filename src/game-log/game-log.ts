/**
 * One game: it applies steps, plays those that leave no choice, and decides the result. It may know both
 * armies (a server, fastplay), one (a player) or neither (a spectator), and checks as much as that allows.
 */

import type { ByColor, Color } from '../base/color.js';
import { OK, type Result, refusals } from '../base/result.js';
import { asClause, counted } from '../base/text.js';
import type { Ending, Opening, Placement, Referee, Ruleset, Step, View } from '../games/game.js';
import type { Move } from '../games/grid.js';
import { digestOf } from './digest.js';

export type Armies = Partial<ByColor<readonly Placement[]>>;

/** Stands for a turn that was lost on time, which only other programs' records have. No message can carry it. */
export const LOST_TURN: Step = -1;

const POSITION_BYTES = 8;

const refuse = refusals({
  'not-begun': 'The game has not begun.',
  'game-over': 'The game is over.',
  'begun-twice': 'The starting squares were named twice.',
  'illegal-step': (why: string) => why,
  'false-army': (ply: number, why: string) => `At ply ${ply}, ${asClause(why)}.`,
});

export class GameLog<V extends View = View> {
  readonly steps: Step[] = [];
  /** For each side, the number of steps up to and including its latest. */
  readonly steppedAt: Record<Color, number> = { red: 0, blue: 0 };
  /** Both are set by `start`. */
  opening: Opening | undefined;
  referee: Referee<V> | undefined;
  private cache: Partial<Record<Color, V>> & { position?: string } = {};

  constructor(
    readonly ruleset: Ruleset<V>,
    /** The set-ups that are known. */
    public armies: Armies,
    /** The game is drawn at this many plies. */
    readonly maxPlies = Infinity,
  ) {}

  get plies(): number {
    return this.referee?.plies ?? 0;
  }

  /** The ending that the steps alone have reached. */
  get playedOut(): Ending | undefined {
    const { referee, maxPlies } = this;
    if (!referee || referee.ending || referee.plies < maxPlies) return referee?.ending;
    return { winner: null, reason: 'draw', detail: `the limit of ${counted(maxPlies, 'ply')} was reached` };
  }

  /** All that this log knows, with that colour at the bottom. The same object until the board changes. */
  view(color: Color): V | undefined {
    this.cache[color] ??= this.referee?.view(color, true);
    return this.cache[color];
  }

  /** A digest of the public state, which is equal for both players. */
  get position(): string {
    this.cache.position ??= digestOf(this.referee?.summary() ?? '', POSITION_BYTES);
    return this.cache.position;
  }

  start(opening: Opening): Result<Referee<V>> {
    if (this.opening) return refuse('begun-twice');
    const referee = this.ruleset.start(opening, this.armies);
    if (!referee.ok) return referee;
    this.opening = opening;
    this.referee = referee.value;
    this.cache = {};
    return referee;
  }

  /** A step that is refused changes nothing. */
  play(step: Step): Result {
    const { referee } = this;
    if (!referee) return refuse('not-begun');
    if (this.playedOut) return refuse('game-over');
    const { actor } = referee;
    const fault = step === LOST_TURN ? referee.skipTurn?.() : referee.apply(step);
    if (typeof fault === 'string') return refuse('illegal-step', fault);
    this.steppedAt[actor] = this.steps.push(step);
    this.cache = {};
    return OK;
  }

  playAll(steps: Iterable<Step>): Result {
    for (const step of steps) {
      const played = this.play(step);
      if (!played.ok) return played;
    }
    return OK;
  }

  /** Plays the steps that leave no choice, such as a defence: both sides', or only those of `side`. */
  playOwed(side?: Color): Step[] {
    const first = this.steps.length;
    while (!side || this.referee?.actor === side) {
      const step = this.referee?.owed();
      if (step === undefined || !this.play(step).ok) break;
    }
    return this.steps.slice(first);
  }

  /** Plays a move of the side to act. Its army must be known. */
  move(move: Move): Result<Step> {
    const step = this.referee?.stepFor(move) ?? refuse('not-begun');
    if (!step.ok) return step;
    const played = this.play(step.value);
    return played.ok ? step : played;
  }

  /** Learns a side's army, if every step so far agrees with it. This is what catches a lie about a rank. */
  reveal(color: Color, pieces: readonly Placement[]): Result {
    if (!this.opening) return refuse('not-begun');
    const audit = new GameLog(this.ruleset, { ...this.armies, [color]: pieces });
    const started = audit.start(this.opening);
    if (!started.ok) return started;
    const played = audit.playAll(this.steps);
    if (!played.ok) return refuse('false-army', audit.plies + 1, played.reason);
    this.armies = audit.armies;
    this.referee = audit.referee;
    this.cache = {};
    return OK;
  }

  /** A new log of this game after its first `count` steps. It may be given fewer of the armies. */
  rewound(count: number, armies = this.armies): GameLog<V> {
    const log = new GameLog(this.ruleset, armies, this.maxPlies);
    if (this.opening) log.start(this.opening);
    log.playAll(this.steps.slice(0, count));
    return log;
  }
}
