import { Accounts } from './accounts.js';
import type { Database } from './database.js';
import { Games } from './games.js';
import { Notices } from './notices.js';
import { Tournaments } from './tournaments.js';

/** All that a server keeps. */
export interface Archive {
  readonly accounts: Accounts;
  readonly games: Games;
  readonly notices: Notices;
  readonly tournaments: Tournaments;
}

export function archiveIn(db: Database): Archive {
  return {
    accounts: new Accounts(db),
    games: new Games(db),
    notices: new Notices(db),
    tournaments: new Tournaments(db),
  };
}
