import { COLORS, type Color } from '../../base/color.js';
import { orFail } from '../../base/failure.js';
import { Clock, type ClockReading } from '../../game-log/clock.js';
import type { Offer, Players } from '../../game-log/entry.js';
import { makeFinishedRecord } from '../../game-log/finished-record.js';
import { GameLog } from '../../game-log/game-log.js';
import { buildReplay, type Replay } from '../../game-log/replay.js';
import { rulesetOf } from '../../games/catalog.js';
import type { Ending, Referee, Ruleset, View } from '../../games/game.js';
import type { Report, ReportOf } from '../protocol/reports.js';
import type { GameStatus } from '../protocol/shapes.js';

const SOURCE = "The server's game";

/**
 * The client's copy of a game on the server. Its log knows only the set-ups that the server has disclosed:
 * a player's own, none for a watcher, both at the end. Throws a Failure if the server breaks the rules.
 */
export class FollowedGame {
  readonly ruleset: Ruleset<View>;
  log: GameLog;
  private clock: Clock | undefined;
  private statusAt = 0;

  constructor(
    /** The last `game` report, with its status kept current. Later steps are only in `log`. */
    public latest: ReportOf<'game'>,
  ) {
    this.ruleset = orFail(rulesetOf(latest.billing), SOURCE);
    this.log = this.logOf(latest);
    this.setStatus(latest.status);
  }

  /** Present once play has begun. */
  get referee(): Referee<View> | undefined {
    return this.log.referee;
  }

  /** Returns whether the report was about this game. */
  apply(report: Report): boolean {
    const live = !this.latest.fixture.outcome;
    if (report.type === 'game' && report.fixture.id === this.latest.fixture.id) {
      this.latest = report;
      this.log = this.logOf(report);
      this.setStatus(report.status);
    } else if (report.type === 'steps' && live) {
      orFail(this.log.playAll(report.steps), SOURCE);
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

  get offer(): Omit<Offer, 'at'> | undefined {
    const { offer, takeback } = this.latest.status;
    return takeback ? { ...takeback, proposal: 'takeback' } : offer;
  }

  /** With that colour at the bottom. The same object until the board changes. */
  view(color: Color): View | undefined {
    return this.log.view(color);
  }

  msLeft(color: Color): number | undefined {
    return this.clock?.read(performance.now())[color];
  }

  /** What is left on the clock that runs, if one does. */
  get runningMs(): number | undefined {
    return this.clock?.running && this.msLeft(this.clock.running);
  }

  /** While one player is away: how long until the other may take the win. */
  get graceMs(): number | undefined {
    return this.countdown(this.latest.status.graceMs);
  }

  /** Before a game with clocks begins: how long is left for setting up. */
  get setupMs(): number | undefined {
    return this.countdown(this.latest.status.setupMs);
  }

  /** Undefined if play never began. */
  replay(title: string): Replay | undefined {
    const { log, ending, latest } = this;
    const players = COLORS.map((color) => latest.fixture.players[color].name);
    return log.referee && buildReplay(log, { title, players, color: latest.seat ?? 'red', ending });
  }

  /** The lines of that colour's record. Undefined until the game is over and both set-ups are disclosed. */
  record(source: string, color: Color, players: Players): string[] | undefined {
    const { fixture, billing, setups, steps } = this.latest;
    const { red, blue } = setups;
    if (!fixture.outcome || !red || !blue) return undefined;
    const { ending, plies } = fixture.outcome;
    const game = { source, ruleset: this.ruleset, maxPlies: billing.maxPlies, steps, plies, ending };
    return makeFinishedRecord({ ...game, armies: { red, blue } }, color, players);
  }

  private countdown(ms: number | undefined): number | undefined {
    return ms === undefined ? undefined : Math.max(0, this.statusAt + ms - performance.now());
  }

  private logOf({ squares, setups, steps }: ReportOf<'game'>): GameLog {
    const log = new GameLog(this.ruleset, setups);
    if (squares) orFail(log.start({ squares }), SOURCE);
    orFail(log.playAll(steps), SOURCE);
    return log;
  }

  private setStatus(status: GameStatus): void {
    this.latest = { ...this.latest, status };
    this.statusAt = performance.now();
    this.setClocks(status.clocks);
  }

  private setClocks(clocks: ClockReading | undefined): void {
    this.clock = clocks && new Clock(clocks, performance.now());
  }
}
