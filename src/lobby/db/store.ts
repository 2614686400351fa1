import { Accounts } from './accounts.js';
import type { Database } from './database.js';
import { Games } from './games.js';
import { Notices } from './notices.js';
import { Tournaments } from './tournaments.js';

/** The queries on each part of the database. */
export interface Store {
  readonly accounts: Accounts;
  readonly games: Games;
  readonly notices: Notices;
  readonly tournaments: Tournaments;
}

export function openStore(db: Database): Store {
  return {
    accounts: new Accounts(db),
    games: new Games(db),
    notices: new Notices(db),
    tournaments: new Tournaments(db),
  };
}
