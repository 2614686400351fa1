import type { Report, ReportOf } from '../protocol/reports.js';
import { type Challenge, type Fixture, nameKey, type Presence } from '../protocol/shapes.js';

/** The lobby as the server last described it. */
export class Mirror {
  /** By `nameKey`. */
  readonly players = new Map<string, Presence>();
  readonly games = new Map<number, Fixture>();
  /** Those made to this player, and the one made by this player. */
  readonly challenges = new Map<number, Challenge>();

  take(report: Report): void {
    switch (report.type) {
      case 'lobby':
        this.players.clear();
        this.games.clear();
        this.add(report);
        break;
      case 'changes':
        this.add(report);
        for (const name of report.left) this.players.delete(nameKey(name));
        for (const id of report.ended) this.games.delete(id);
        break;
      case 'challenge':
        this.challenges.set(report.challenge.id, report.challenge);
        break;
      case 'challenge-ended':
        this.challenges.delete(report.challenge);
        break;
    }
  }

  clear(): void {
    for (const map of [this.players, this.games, this.challenges]) map.clear();
  }

  private add({ players, games }: ReportOf<'lobby' | 'changes'>): void {
    for (const player of players) this.players.set(nameKey(player.name), player);
    for (const game of games) this.games.set(game.id, game);
  }
}
