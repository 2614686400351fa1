import { Accounts } from './accounts.js';
import type { Database } from './database.js';
import { Games } from './games.js';
import { Notices } from './notices.js';
import { Tournaments } from './tournaments.js';

/** The queries on each part of the database. */
export class Store {
  readonly accounts: Accounts;
  readonly games: Games;
  readonly notices: Notices;
  readonly tournaments: Tournaments;

  constructor(db: Database) {
    this.accounts = new Accounts(db);
    this.games = new Games(db);
    this.notices = new Notices(db);
    this.tournaments = new Tournaments(db);
  }
}
