import { COLOR_NAMES, type Color, opposite } from '../../base/color.js';
import { orFail } from '../../base/failure.js';
import { malformed, OK, ok, type Result } from '../../base/result.js';
import { Clock, type ClockReading, fullTime, nextIncrementMs } from '../../game-log/clock.js';
import { bySquare } from '../../game-log/digest.js';
import type { Decision, Offer, Proposal } from '../../game-log/entry.js';
import { GameLog } from '../../game-log/game-log.js';
import type { Placement, Ruleset, Step, View } from '../../games/game.js';
import { type Games, openingIn, type StoredGame } from '../db/games.js';
import { refuse } from '../protocol/refusals.js';
import type { RequestOf } from '../protocol/requests.js';
import { MAX_PLIES } from '../protocol/shapes.js';

/** One game, with a referee that knows both armies. What a method accepts is stored before anyone is told. */
export class RefereedGame {
  private readonly log: GameLog;
  private clock: Clock | undefined;

  /** Resumes the stored game, with its clock stopped. */
  constructor(
    readonly stored: StoredGame,
    private readonly ruleset: Ruleset<View>,
    private readonly games: Games,
  ) {
    this.clock = stored.billing.clock && new Clock(stored.clocks ?? fullTime(stored.billing.clock));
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

  /** At most one stands, since a second would accept or decline the first. */
  get offer(): Offer | undefined {
    return this.over ? undefined : this.log.offers.open('red');
  }

  clocks(now: number): ClockReading | undefined {
    return this.clock?.read(now);
  }

  /** Starts or stops the clock of the side to move. */
  runClock(running: boolean, now: number): void {
    this.clock = this.clock?.run(running ? this.turn : undefined, now);
  }

  checkClock(now: number): void {
    const { clock } = this;
    if (clock?.running && now >= clock.deadline) this.decide({ type: 'timeout', color: clock.running });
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
    const offer = log.offers.by(color);
    const incrementMs = nextIncrementMs(this.stored.billing.clock, log);
    const step = log.move({ from, to });
    if (!step.ok) return step;
    const steps = [step.value, ...log.playOwed()];
    // A step by the opponent declines an offer. The server made these forced ones, so the offer is renewed.
    if (offer && offer.proposal !== 'takeback') log.decide({ ...offer, type: 'offer', at: log.steps.length });
    this.clock = this.clock?.press(color, incrementMs, now);
    this.games.addTurn(this.stored, steps, this.clocks(now));
    this.storeEnding();
    return ok(steps);
  }

  /** Makes an offer, or accepts the same one from the other side. */
  propose(color: Color, proposal: Proposal): Result {
    const decision = this.log.proposing(color, proposal);
    return decision.ok ? this.decide(decision.value) : decision;
  }

  /** Asks for a takeback, or accepts the same one from the other side. Returns its step once both have asked. */
  takeBack(by: Color, { at, plies }: RequestOf<'takeback'>, now: number): Result<Step[]> {
    const { log } = this;
    if (at !== log.steps.length) return refuse('late-takeback');
    // A move that is taken back does not count towards the limit on plies, but it is stored all the same.
    if (at >= MAX_PLIES) return refuse('long-game');
    const decision = log.offering({ by, proposal: 'takeback', at, plies });
    const decided = decision.ok ? log.decide(decision.value) : decision;
    if (!decided.ok) return decided;
    const steps = log.playOwed();
    if (steps.length > 0) {
      this.runClock(false, now);
      this.games.addTurn(this.stored, steps, this.clocks(now));
    }
    return ok(steps);
  }

  decline(color: Color): Result {
    const decision = this.log.declining(color);
    return decision.ok ? this.decide(decision.value) : decision;
  }

  /** `detail` explains the ending, if this decision brings one. */
  decide(decision: Decision, detail?: string): Result {
    const decided = this.log.decide(decision);
    this.storeEnding(detail);
    return decided;
  }

  /** Ends the game with no result. */
  stop(detail: string): void {
    if (!this.over) this.games.stop(this.stored, detail, this.log.plies);
  }

  /** However it ends, a game in which a side never moved is void. */
  private storeEnding(detail?: string): void {
    const { log } = this;
    const { ending } = log;
    if (this.over || !ending) return;
    if (ending.stopped) {
      this.stop(ending.detail ?? '');
    } else if (log.plies > 1) {
      this.games.finish(this.stored, detail ? { ...ending, detail } : ending, true, log.plies);
    } else {
      const first = log.plies === 1 ? log.view('red')?.history[0] : undefined;
      const idle = first ? `${COLOR_NAMES[opposite(first.color)]} never moved` : 'nobody moved';
      this.stop(`${idle}, so it is void`);
    }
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
    this.storeEnding();
  }
}
