import type { Color } from '../../base/color.js';
import { Failure, orFail } from '../../base/failure.js';
import { rulesetOf } from '../../games/catalog.js';
import type { Ending, Referee, Ruleset, Step, View } from '../../games/game.js';
import type { Replay } from '../../games/replay.js';
import type { Report, ReportOf } from '../protocol/reports.js';
import type { Clocks, GameStatus } from '../protocol/shapes.js';

const SOURCE = "The server's game";

/**
 * A game seen from one chair, by a referee that knows only the set-ups that the server has disclosed:
 * a player's own, none for a watcher, both at the end. Throws a Failure if the server breaks the rules.
 */
export class FollowedGame {
  readonly ruleset: Ruleset<View>;
  /** From the moment that play begins. */
  referee: Referee<View> | undefined;
  private clocks: Clocks | undefined;
  private clocksAt = 0;
  private graceEndsAt: number | undefined;
  private views: Partial<Record<Color, View>> = {};

  constructor(
    /** Kept up to date, but for its steps. */
    public latest: ReportOf<'game'>,
  ) {
    this.ruleset = orFail(rulesetOf(latest.billing), SOURCE);
    this.apply(latest);
  }

  /** Returns whether the report was about this game. */
  apply(report: Report): boolean {
    const live = !this.latest.fixture.outcome;
    if (report.type === 'game' && report.fixture.id === this.latest.fixture.id) {
      this.latest = report;
      this.referee = this.newReferee();
      this.play(report.steps);
      this.setStatus(report.status);
    } else if (report.type === 'steps' && live) {
      this.play(report.steps);
      this.setClocks(report.clocks);
    } else if (report.type === 'status' && live) {
      this.setStatus(report.status);
    } else {
      return false;
    }
    return true;
  }

  get ending(): Ending | undefined {
    const { outcome } = this.latest.fixture;
    return outcome && (outcome.counted ? outcome.ending : { ...outcome.ending, stopped: true });
  }

  /** With that colour at the bottom. The same object until the board changes. */
  view(color: Color): View | undefined {
    this.views[color] ??= this.referee?.view(color, true);
    return this.views[color];
  }

  msLeft(color: Color): number | undefined {
    const spent = this.clocks?.running === color ? performance.now() - this.clocksAt : 0;
    return this.clocks && Math.max(0, this.clocks[color] - spent);
  }

  /** While one player is away: how long until the other may take the win. */
  get graceMs(): number | undefined {
    return this.graceEndsAt === undefined ? undefined : Math.max(0, this.graceEndsAt - performance.now());
  }

  /** An earlier board of a game that is over. */
  viewAt(ply: number): View | undefined {
    const referee = this.newReferee();
    for (const step of this.latest.steps) if (referee && referee.plies < ply) referee.apply(step);
    return referee?.view('red', true);
  }

  /** For a game that is over. Undefined if play never began. */
  replay(title: string): Replay<View> | undefined {
    const { seat = 'red', steps } = this.latest;
    const referee = this.newReferee();
    if (!referee) return undefined;
    const frames = [referee.view(seat, true)];
    for (const step of steps) {
      referee.apply(step);
      if (referee.plies === frames.length) frames.push(referee.view(seat, true));
    }
    const { game, grid } = this.ruleset;
    return { game, grid, title, frames, plies: referee.plies, illegal: undefined, ending: this.ending };
  }

  private newReferee(): Referee<View> | undefined {
    const { squares, setups } = this.latest;
    return squares && orFail(this.ruleset.start({ squares }, setups), SOURCE);
  }

  private play(steps: readonly Step[]): void {
    this.views = {};
    for (const step of steps) {
      const objection = this.referee ? this.referee.apply(step) : 'The game has not begun.';
      if (objection !== undefined) throw new Failure(`${SOURCE}: ${objection}`);
    }
  }

  private setStatus(status: GameStatus): void {
    this.latest = { ...this.latest, status };
    this.graceEndsAt = status.graceMs === undefined ? undefined : performance.now() + status.graceMs;
    this.setClocks(status.clocks);
  }

  private setClocks(clocks: Clocks | undefined): void {
    this.clocks = clocks;
    this.clocksAt = performance.now();
  }
}
