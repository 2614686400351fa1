import { type ByColor, byColor, COLOR_NAMES, type Color, opposite } from '../../base/color.js';
import { orFail } from '../../base/failure.js';
import { malformed, OK, ok, type Result } from '../../base/result.js';
import { bySquare } from '../../game-log/digest.js';
import { GameLog } from '../../game-log/game-log.js';
import type { Ending, Placement, Ruleset, Step, View } from '../../games/game.js';
import { type Games, openingIn, type StoredGame } from '../db/games.js';
import { refuse } from '../protocol/refusals.js';
import type { RequestOf } from '../protocol/requests.js';
import { type Clocks, MAX_PLIES, type TimeControl } from '../protocol/shapes.js';

/** One game, with a referee that knows both armies. What a method accepts is stored before anyone is told. */
export class RefereedGame {
  private readonly log: GameLog;
  private readonly clock: GameClock | undefined;

  /** Resumes the stored game, with its clock stopped. */
  constructor(
    readonly stored: StoredGame,
    private readonly ruleset: Ruleset<View>,
    private readonly games: Games,
  ) {
    this.clock = stored.billing.clock && new GameClock(stored.billing.clock, stored.clocks);
    this.log = new GameLog(ruleset, {}, stored.billing.maxPlies ?? MAX_PLIES);
    this.begin();
  }

  get begun(): boolean {
    return this.log.referee !== undefined;
  }

  get over(): boolean {
    return this.stored.fixture.outcome !== undefined;
  }

  get turn(): Color | undefined {
    return this.over ? undefined : this.log.referee?.actor;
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
    const fault = this.ruleset.checkSetup(color, { pieces });
    if (fault !== undefined) return malformed(fault);
    // The order in which a client lists its pieces would give their ranks away.
    this.games.addSetup(this.stored, color, bySquare(pieces));
    this.begin();
    return OK;
  }

  /** Returns the move's step, and those that it forced. */
  move(color: Color, { ply, from, to }: RequestOf<'move'>, now: number): Result<Step[]> {
    const { log } = this;
    if (this.turn !== color) return refuse('not-your-turn');
    if (ply !== log.plies) return refuse('wrong-ply');
    const step = log.move({ from, to });
    if (!step.ok) return step;
    const steps = [step.value, ...log.playOwed()];
    this.games.addTurn(this.stored, steps, this.clock?.press(color, now));
    if (log.playedOut) this.decide(log.playedOut);
    return ok(steps);
  }

  /** However it ends, a game in which a side never moved is void. */
  decide(ending: Ending): void {
    const { log } = this;
    if (this.over) return;
    if (log.plies > 1) {
      this.games.finish(this.stored, ending, true, log.plies);
    } else {
      const first = log.plies === 1 ? log.view('red')?.history[0] : undefined;
      const idle = first ? `${COLOR_NAMES[opposite(first.color)]} never moved` : 'nobody moved';
      this.stop(`${idle}, so it is void`);
    }
  }

  /** Ends the game with no result. */
  stop(detail: string): void {
    if (!this.over) this.games.stop(this.stored, detail, this.log.plies);
  }

  private begin(): void {
    const { stored, log } = this;
    const opening = openingIn(stored);
    if (!opening) return;
    const source = `Game ${stored.fixture.id}`;
    log.armies = stored.setups;
    orFail(log.start(opening), source);
    orFail(log.playAll(stored.steps), source);
    const owed = log.playOwed();
    if (owed.length > 0) this.games.addTurn(stored, owed, stored.clocks);
    if (log.playedOut) this.decide(log.playedOut);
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
