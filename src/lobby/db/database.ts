import { closeSync, existsSync, openSync, realpathSync } from 'node:fs';
import type Sqlite from 'libsql';
import { Failure, messageOf } from '../../base/failure.js';
import { loadOptional } from '../../base/load.js';
import { PRIVATE_FILE, saving } from '../../store/files.js';

/** "Stra", so that another program's database is never taken for ours. */
const APPLICATION_ID = 0x53747261;
/** How long to wait for another process, such as `serve --announce`, to finish its write. */
const BUSY_MS = 2000;

type Value = string | number | null;
type Setting = 'certificate' | 'announcement';

/** The database cannot be read or written, so nothing more may be acknowledged. */
export class StorageFailure extends Failure {}

/** The server's one file. A write that has returned survives the death of the process. */
export class Database {
  private readonly driver = loadOptional<typeof Sqlite>('libsql', 'A lobby server');
  private readonly sqlite: Sqlite.Database;
  private readonly statements = new Map<string, Sqlite.Statement>();
  private lock: Sqlite.Database | undefined;

  constructor(readonly path: string) {
    createPrivately(path);
    this.sqlite = this.guard(() => new this.driver(path));
    this.script(`PRAGMA busy_timeout = ${BUSY_MS}`);
    this.migrate();
    this.script('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON');
  }

  /** Keeps a second server out. The operating system releases the lock when this process ends. */
  lockForServer(): void {
    const path = `${realpathSync(this.path)}.lock`;
    createPrivately(path);
    try {
      this.lock = new this.driver(path);
      this.lock.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
    } catch {
      throw new Failure(`Another server is using ${this.path}.`, 'Stop it, or give this one another --db.');
    }
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.guard(() => this.prepared(sql).all(values) as Row[]);
  }

  one<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0];
  }

  run(sql: string, ...values: Value[]): { readonly id: number; readonly changes: number } {
    const { lastInsertRowid, changes } = this.guard(() => this.prepared(sql).run(values));
    return { id: Number(lastInsertRowid), changes };
  }

  transaction<T>(work: () => T): T {
    this.script('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.script('COMMIT');
      return result;
    } finally {
      if (this.sqlite.inTransaction) this.script('ROLLBACK');
    }
  }

  setting(name: Setting): string | undefined {
    return this.one<{ value: string }>('SELECT value FROM settings WHERE name = ?', name)?.value;
  }

  set(name: Setting, value: string): void {
    this.run('REPLACE INTO settings VALUES (?, ?)', name, value);
  }

  /** A consistent copy, even while a server is writing. */
  backUp(path: string): void {
    if (existsSync(path)) throw new Failure(`${path} exists already.`, 'Name a new file for the backup.');
    createPrivately(path);
    this.run('VACUUM INTO ?', path);
  }

  close(): void {
    try {
      // libsql keeps a file open while its statements live, so closing alone would leave the log unmerged.
      this.script('PRAGMA wal_checkpoint(TRUNCATE)');
    } finally {
      this.sqlite.close();
      this.lock?.close();
    }
  }

  private migrate(): void {
    const number = (sql: string): number => this.one<{ n: number }>(sql)?.n ?? 0;
    const ours = number('SELECT application_id AS n FROM pragma_application_id') === APPLICATION_ID;
    if (!ours && number('SELECT count(*) AS n FROM sqlite_schema') > 0) {
      throw new Failure(`${this.path} is another program's database.`, 'Name another file with --db.');
    }
    this.transaction(() => {
      const version = number('SELECT user_version AS n FROM pragma_user_version');
      if (version > MIGRATIONS.length) {
        throw new Failure(`${this.path} has version ${version}.`, 'It needs a newer Serial Stratego.');
      }
      for (const migration of MIGRATIONS.slice(version)) this.script(migration);
      this.script(`PRAGMA user_version = ${MIGRATIONS.length}; PRAGMA application_id = ${APPLICATION_ID}`);
    });
  }

  private script(sql: string): void {
    this.guard(() => this.sqlite.exec(sql));
  }

  private prepared(sql: string): Sqlite.Statement {
    const statement = this.statements.get(sql) ?? this.sqlite.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }

  private guard<T>(action: () => T): T {
    try {
      return action();
    } catch (error) {
      const cause = `Cannot use the database ${this.path}: ${messageOf(error)}.`;
      throw new StorageFailure(cause, 'Check the file and its disk, then start the server again.');
    }
  }
}

/** The file holds password hashes, the server's key and hidden ranks. */
function createPrivately(path: string): void {
  saving(path, () => closeSync(openSync(path, 'a', PRIVATE_FILE)));
}

/** The schema, one step for each release that changed it. A step that has shipped is never edited. */
const MIGRATIONS: readonly string[] = [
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
