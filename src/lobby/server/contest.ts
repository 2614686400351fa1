import { type Color, opposite } from '../../base/color.js';
import { Failure, orFail } from '../../base/failure.js';
import { ok, problem, type Result } from '../../base/result.js';
import { bySquare } from '../../game-log/digest.js';
import type { Ending, Placement, Referee, Ruleset, Step, View } from '../../games/game.js';
import { drawnAt } from '../../games/game.js';
import { type Games, openingIn, type StoredGame } from '../db/games.js';
import type { RequestOf } from '../protocol/requests.js';
import { type Clocks, MAX_PLIES } from '../protocol/shapes.js';
import { GameClock } from './game-clock.js';

/** One game before a referee that knows both sides. What a method accepts is on disk when it returns. */
export class Contest {
  private referee: Referee<View> | undefined;
  private readonly clock: GameClock | undefined;

  /** Goes on from wherever the stored game stands, with its clock stopped. */
  constructor(
    readonly game: StoredGame,
    private readonly ruleset: Ruleset<View>,
    private readonly store: Games,
  ) {
    this.clock = game.billing.clock && new GameClock(game.billing.clock, game.clocks);
    this.begin();
  }

  get begun(): boolean {
    return this.referee !== undefined;
  }

  get over(): boolean {
    return this.game.fixture.outcome !== undefined;
  }

  get turn(): Color | undefined {
    return this.over ? undefined : this.referee?.actor;
  }

  clocks(now: number): Clocks | undefined {
    return this.clock?.read(now);
  }

  /** Lets the clock of the side to move run, or holds it. */
  runClock(running: boolean, now: number): void {
    this.clock?.run(running ? this.turn : undefined, now);
  }

  checkClock(now: number): void {
    const late = this.clock?.fallen(now);
    if (late) this.decide({ winner: opposite(late), reason: 'time' });
  }

  setUp(color: Color, pieces: readonly Placement[]): string | undefined {
    if (this.game.setups[color]) return 'You are already done setting up.';
    const trouble = this.ruleset.checkSetup(color, { pieces });
    if (trouble !== undefined) return trouble;
    // The order in which a client lists its pieces would give their ranks away.
    this.store.addSetup(this.game, color, bySquare(pieces));
    this.begin();
    return undefined;
  }

  /** The steps that the move came to. */
  move(color: Color, { ply, from, to }: RequestOf<'move'>, now: number): Result<Step[]> {
    const { referee } = this;
    if (!referee || this.turn !== color) return problem('It is not your turn.');
    if (ply !== referee.plies) return problem('That move was meant for another position.');
    const step = referee.stepFor({ from, to });
    if (!step.ok) return step;
    const steps = this.playFrom(referee, step.value);
    this.store.addTurn(this.game, steps, this.clock?.press(color, now));
    this.judge(referee);
    return ok(steps);
  }

  decide(ending: Ending): void {
    this.finish(ending, true);
  }

  /** Ends the game with no result. */
  stop(detail: string): void {
    this.finish({ winner: null, reason: 'draw', detail }, false);
  }

  private finish(ending: Ending, counted: boolean): void {
    if (!this.over) this.store.finish(this.game, ending, counted, this.referee?.plies ?? 0);
  }

  private begin(): void {
    const { game } = this;
    const opening = openingIn(game);
    if (!opening) return;
    const referee = orFail(this.ruleset.start(opening, game.setups), `Game ${game.fixture.id}`);
    for (const step of game.steps) this.apply(referee, step);
    this.referee = referee;
    const forced = this.playFrom(referee, this.owed(referee));
    if (forced.length > 0) this.store.addTurn(game, forced, game.clocks);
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
    if (objection !== undefined) throw new Failure(`Game ${this.game.fixture.id}: ${objection}`);
  }

  private owed(referee: Referee<View>): Step | undefined {
    return this.endingOf(referee) ? undefined : referee.owed();
  }

  private judge(referee: Referee<View>): void {
    const ending = this.endingOf(referee);
    if (ending) this.decide(ending);
  }

  private endingOf({ ending, plies }: Referee<View>): Ending | undefined {
    const { maxPlies = MAX_PLIES } = this.game.billing;
    if (ending || plies < maxPlies) return ending;
    return drawnAt(maxPlies);
  }
}
