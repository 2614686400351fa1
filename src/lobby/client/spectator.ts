import { Listeners } from '../../base/listeners.js';
import type { Notice } from '../../match/match.js';
import type { SeatListener } from '../../seats/seat.js';
import type { Report, ReportOf } from '../protocol/reports.js';
import type { LobbyClient } from './client.js';
import { FollowedGame } from './followed-game.js';

/** Keeps up with one game, through any break in the connection, and says who comes and goes. */
export class Spectator {
  readonly game: FollowedGame;
  private readonly listeners = new Listeners<SeatListener>();
  readonly close: () => void;

  constructor(
    readonly client: LobbyClient,
    first: ReportOf<'game'>,
  ) {
    this.game = new FollowedGame(first);
    this.close = client.listen({ report: (report) => this.receive(report), status: () => this.changed() });
  }

  listen(listener: SeatListener): () => void {
    return this.listeners.add(listener);
  }

  protected receive(report: Report): void {
    const before = this.game.latest;
    const { fixture } = before;
    // Back from a break, and not at this table: a watcher must ask again, and a player has missed the end.
    if (report.type === 'lobby' && !fixture.outcome) this.client.send({ type: 'watch', game: fixture.id });
    if (!this.game.apply(report)) return;
    for (const text of comingsAndGoings(before, this.game.latest)) this.notify({ type: 'info', text });
    this.changed();
  }

  protected notify(notice: Notice): void {
    this.listeners.tell((listener) => listener.notice?.(notice));
  }

  protected changed(): void {
    this.listeners.tell((listener) => listener.change?.());
  }
}

function comingsAndGoings({ status: before }: ReportOf<'game'>, told: ReportOf<'game'>): string[] {
  const { status, fixture } = told;
  if (fixture.outcome || status === before) return [];
  const added = <T>(now: T[], then: T[]): T[] => now.filter((each) => !then.includes(each));
  return [
    ...added(status.away, before.away).map((color) => `${fixture.players[color].name} is disconnected.`),
    ...added(before.away, status.away).map((color) => `${fixture.players[color].name} is back.`),
    ...added(status.watchers, before.watchers).map((name) => `${name} is watching.`),
    ...added(before.watchers, status.watchers).map((name) => `${name} stopped watching.`),
  ];
}
