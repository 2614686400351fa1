import { type ByColor, byColor, type Color, opposite } from '../../base/color.js';
import { Failure, orFail } from '../../base/failure.js';
import { malformed, OK, ok, type Result } from '../../base/result.js';
import { bySquare } from '../../game-log/digest.js';
import type { Ending, Placement, Referee, Ruleset, Step, View } from '../../games/game.js';
import { drawnAt } from '../../games/game.js';
import { type Games, openingIn, type StoredGame } from '../db/games.js';
import { refuse } from '../protocol/refusals.js';
import type { RequestOf } from '../protocol/requests.js';
import { type Clocks, MAX_PLIES, type TimeControl } from '../protocol/shapes.js';

/** One game, with a referee that knows both armies. What a method accepts is on disk when it returns. */
export class RefereedGame {
  private referee: Referee<View> | undefined;
  private readonly clock: GameClock | undefined;

  /** Resumes the stored game, with its clock stopped. */
  constructor(
    readonly stored: StoredGame,
    private readonly ruleset: Ruleset<View>,
    private readonly games: Games,
  ) {
    this.clock = stored.billing.clock && new GameClock(stored.billing.clock, stored.clocks);
    this.begin();
  }

  get begun(): boolean {
    return this.referee !== undefined;
  }

  get over(): boolean {
    return this.stored.fixture.outcome !== undefined;
  }

  get turn(): Color | undefined {
    return this.over ? undefined : this.referee?.actor;
  }

  clocks(now: number): Clocks | undefined {
    return this.clock?.read(now);
  }

  /** Starts or stops the clock of the side to move. */
  runClock(running: boolean, now: number): void {
    this.clock?.run(running ? this.turn : undefined, now);
  }

  checkClock(now: number): void {
    const late = this.clock?.expired(now);
    if (late) this.decide({ winner: opposite(late), reason: 'time' });
  }

  setUp(color: Color, pieces: readonly Placement[]): Result {
    if (this.stored.setups[color]) return refuse('already-set-up');
    const trouble = this.ruleset.checkSetup(color, { pieces });
    if (trouble !== undefined) return malformed(trouble);
    // The order in which a client lists its pieces would give their ranks away.
    this.games.addSetup(this.stored, color, bySquare(pieces));
    this.begin();
    return OK;
  }

  /** Returns the move's step, and those that it forced. */
  move(color: Color, { ply, from, to }: RequestOf<'move'>, now: number): Result<Step[]> {
    const { referee } = this;
    if (!referee || this.turn !== color) return refuse('not-your-turn');
    if (ply !== referee.plies) return refuse('wrong-ply');
    const step = referee.stepFor({ from, to });
    if (!step.ok) return step;
    const steps = this.playFrom(referee, step.value);
    this.games.addTurn(this.stored, steps, this.clock?.press(color, now));
    this.judge(referee);
    return ok(steps);
  }

  decide(ending: Ending): void {
    if (!this.over) this.games.finish(this.stored, ending, true, this.referee?.plies ?? 0);
  }

  /** Ends the game with no result. */
  stop(detail: string): void {
    if (!this.over) this.games.stop(this.stored, detail, this.referee?.plies ?? 0);
  }

  private begin(): void {
    const game = this.stored;
    const opening = openingIn(game);
    if (!opening) return;
    const referee = orFail(this.ruleset.start(opening, game.setups), `Game ${game.fixture.id}`);
    for (const step of game.steps) this.apply(referee, step);
    this.referee = referee;
    const forced = this.playFrom(referee, this.owed(referee));
    if (forced.length > 0) this.games.addTurn(game, forced, game.clocks);
    this.judge(referee);
  }

  /** Plays a step, and then those that leave neither side a choice, such as the answer to a strike. */
  private playFrom(referee: Referee<View>, first: Step | undefined): Step[] {
    const steps: Step[] = [];
    for (let step = first; step !== undefined; step = this.owed(referee)) {
      this.apply(referee, step);
      steps.push(step);
    }
    return steps;
  }

  private apply(referee: Referee<View>, step: Step): void {
    const objection = referee.apply(step);
    if (objection !== undefined) throw new Failure(`Game ${this.stored.fixture.id}: ${objection}`);
  }

  private owed(referee: Referee<View>): Step | undefined {
    return this.endingOf(referee) ? undefined : referee.owed();
  }

  private judge(referee: Referee<View>): void {
    const ending = this.endingOf(referee);
    if (ending) this.decide(ending);
  }

  private endingOf({ ending, plies }: Referee<View>): Ending | undefined {
    const { maxPlies = MAX_PLIES } = this.stored.billing;
    if (ending || plies < maxPlies) return ending;
    return drawnAt(maxPlies);
  }
}

/** A chess clock with an increment for each move. */
export class GameClock {
  private readonly left: Record<Color, number>;
  private running: Color | undefined;
  private since = 0;

  constructor(
    private readonly control: TimeControl,
    left: ByColor<number> = byColor(() => 1000 * control.baseSeconds),
  ) {
    this.left = { ...left };
  }

  read(now: number): Clocks {
    const spent = (color: Color): number => (color === this.running ? now - this.since : 0);
    const left = byColor((color) => Math.max(0, Math.ceil(this.left[color] - spent(color))));
    return { ...left, running: this.running };
  }

  /** The side whose time is up. */
  expired(now: number): Color | undefined {
    return this.running && now - this.since >= this.left[this.running] ? this.running : undefined;
  }

  /** Runs that side's clock, or neither. */
  run(color: Color | undefined, now: number): void {
    if (this.running) this.left[this.running] = this.read(now)[this.running];
    this.running = color;
    this.since = now;
  }

  /** Stops the clock after a move, and returns what each side has left. */
  press(color: Color, now: number): ByColor<number> {
    this.run(undefined, now);
    this.left[color] += 1000 * this.control.incrementSeconds;
    return { ...this.left };
  }
}
