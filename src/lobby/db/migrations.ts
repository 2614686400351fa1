/** The schema, one step for each release that changed it. A step that has shipped is never edited. */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

  CREATE TABLE accounts (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    password_hash TEXT NOT NULL,
    email TEXT,
    rating INTEGER NOT NULL,
    wins INTEGER NOT NULL DEFAULT 0,
    losses INTEGER NOT NULL DEFAULT 0,
    draws INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX accounts_by_rating ON accounts (rating DESC, name) WHERE wins + losses + draws > 0;

  CREATE TABLE tokens (
    digest TEXT PRIMARY KEY,
    account INTEGER NOT NULL REFERENCES accounts,
    used_at INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX tokens_by_account ON tokens (account);

  CREATE TABLE notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    account INTEGER NOT NULL REFERENCES accounts,
    at INTEGER NOT NULL,
    text TEXT NOT NULL
  ) STRICT;
  CREATE INDEX notices_by_time ON notices (at);

  CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    organiser INTEGER NOT NULL REFERENCES accounts,
    billing TEXT NOT NULL,
    stage TEXT NOT NULL
  ) STRICT;

  CREATE TABLE entrants (
    tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    account INTEGER NOT NULL REFERENCES accounts,
    UNIQUE (tournament, account)
  ) STRICT;

  CREATE TABLE pairings (
    id INTEGER PRIMARY KEY,
    tournament INTEGER NOT NULL REFERENCES tournaments,
    round INTEGER NOT NULL,
    red INTEGER NOT NULL REFERENCES accounts,
    blue INTEGER NOT NULL REFERENCES accounts
  ) STRICT;
  CREATE INDEX pairings_by_tournament ON pairings (tournament);

  CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    red INTEGER NOT NULL REFERENCES accounts,
    blue INTEGER NOT NULL REFERENCES accounts,
    red_rating INTEGER NOT NULL,
    blue_rating INTEGER NOT NULL,
    billing TEXT NOT NULL,
    pairing INTEGER REFERENCES pairings,
    outcome TEXT
  ) STRICT;
  CREATE INDEX games_by_red ON games (red);
  CREATE INDEX games_by_blue ON games (blue);
  CREATE UNIQUE INDEX games_by_pairing ON games (pairing) WHERE outcome IS NULL OR outcome ->> 'counted';

  CREATE TABLE setups (
    game INTEGER NOT NULL REFERENCES games,
    color TEXT NOT NULL,
    pieces TEXT NOT NULL,
    PRIMARY KEY (game, color)
  ) STRICT;

  CREATE TABLE turns (
    game INTEGER NOT NULL REFERENCES games,
    first_step INTEGER NOT NULL,
    steps TEXT NOT NULL,
    clocks TEXT,
    PRIMARY KEY (game, first_step)
  ) STRICT, WITHOUT ROWID;
  `,
];
