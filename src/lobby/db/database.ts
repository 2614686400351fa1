import { closeSync, existsSync, openSync, realpathSync } from 'node:fs';
import type Sqlite from 'libsql';
import { Failure, messageOf } from '../../base/failure.js';
import { loadOptional } from '../../base/load.js';
import { PRIVATE_FILE, saving } from '../../store/files.js';
import { MIGRATIONS } from './schema.js';
import { WriteAheadLog } from './write-ahead-log.js';

/** "Stra", so that another program's database is never taken for ours. */
const APPLICATION_ID = 0x53747261;
/** How long to wait for another process, such as `serve --announce`, to finish its write. */
const BUSY_MS = 2000;
/** SQLite's own checkpoints block the writer, so they are only a backstop for those of WriteAheadLog. */
const BACKSTOP_PAGES = 200_000;
/** Holds the page that each game in progress is adding to. SQLite's usual 2 MB is too little for 500 games. */
const CACHE_KB = 16_000;

type Value = string | number | null;
type Setting = 'certificate' | 'announcement';

/** The database cannot be read or written, so nothing more may be acknowledged. */
export class StorageFailure extends Failure {}

/** The server's one file. A write survives the death of the process, and once it is flushed, a power cut. */
export class Database {
  private readonly driver = loadOptional<typeof Sqlite>('libsql', 'A lobby server');
  private readonly sqlite: Sqlite.Database;
  private readonly statements = new Map<string, Sqlite.Statement>();
  private readonly log: WriteAheadLog;
  private readonly queued: { sql: string; values: Value[] }[] = [];
  private lock: Sqlite.Database | undefined;
  /** A failure in the background, which the next use of the database throws. */
  private failure: StorageFailure | undefined;
  private closed = false;

  /** Without `upgrade`, an older file keeps its schema, and only its settings and `backUp` may be used. */
  constructor(
    readonly path: string,
    { upgrade = true } = {},
  ) {
    createPrivately(path);
    this.sqlite = this.guard(() => new this.driver(path));
    this.script(`PRAGMA busy_timeout = ${BUSY_MS}`);
    const runAsWriter = (sql: string): void => void (this.closed || this.script(sql));
    this.log = new WriteAheadLog(realpathSync(path), runAsWriter, (error) => this.failWith(error));
    const version = this.checkedVersion();
    this.script(`PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;
      PRAGMA wal_autocheckpoint = ${BACKSTOP_PAGES}; PRAGMA secure_delete = FAST; PRAGMA cache_size = -${CACHE_KB}`);
    if (upgrade && version < MIGRATIONS.length) this.migrate();
  }

  /** Keeps a second server out. The operating system releases the lock when this process ends. */
  lockForServer(): void {
    this.lock = this.takeLock('Stop it, or give this one another --db.');
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    this.writeQueued();
    return this.guard(() => this.prepared(sql).all(values) as Row[]);
  }

  one<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0];
  }

  run(sql: string, ...values: Value[]): { readonly id: number; readonly changes: number } {
    this.writeQueued();
    const { lastInsertRowid, changes } = this.guard(() => this.prepared(sql).run(values));
    this.log.countWrite();
    return { id: Number(lastInsertRowid), changes };
  }

  /** Puts a write off until `writeQueued`, or any other use of the database, so that several share a commit. */
  queue(sql: string, ...values: Value[]): void {
    this.guard(() => this.queued.push({ sql, values }));
  }

  get hasQueued(): boolean {
    return this.queued.length > 0;
  }

  /** If it fails, so does every later use, since whoever queued the writes has gone on without them. */
  writeQueued(): void {
    const writes = this.queued.splice(0);
    if (this.failure) throw this.failure;
    if (writes.length === 0) return;
    try {
      this.transaction(() => {
        for (const { sql, values } of writes) this.run(sql, ...values);
      });
    } catch (error) {
      throw this.failWith(error);
    }
  }

  /** Inside another transaction, the work becomes part of that one. */
  transaction<T>(work: () => T): T {
    this.writeQueued();
    if (this.sqlite.inTransaction) return work();
    this.script('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.script('COMMIT');
      return result;
    } finally {
      if (this.sqlite.inTransaction) this.script('ROLLBACK');
    }
  }

  /** Resolves once all that has been written is on the disk. If it fails, so does every later use. */
  flush(): Promise<void> {
    const flushed = this.log.flush().catch((error) => Promise.reject(this.failWith(error)));
    // The failure is kept, so a caller need not wait for the outcome.
    flushed.catch(() => {});
    return flushed;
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
    this.closed = true;
    try {
      if (!this.failure) this.writeQueued();
      // libsql keeps a file open while its statements live, so closing alone would leave the log unmerged.
      if (!this.failure) this.script('PRAGMA wal_checkpoint(TRUNCATE)');
    } finally {
      this.sqlite.close();
      this.lock?.close();
    }
  }

  private checkedVersion(): number {
    const number = (sql: string): number => this.one<{ n: number }>(sql)?.n ?? 0;
    const ours = number('SELECT application_id AS n FROM pragma_application_id') === APPLICATION_ID;
    if (!ours && number('SELECT count(*) AS n FROM sqlite_schema') > 0) {
      throw new Failure(`${this.path} is another program's database.`, 'Name another file with --db.');
    }
    const version = number('SELECT user_version AS n FROM pragma_user_version');
    if (version <= MIGRATIONS.length) return version;
    throw new Failure(`${this.path} has version ${version}.`, 'It needs a newer Serial Stratego.');
  }

  /** Never under a running server, whose queries would stop working. */
  private migrate(): void {
    const lock = this.takeLock('It is an older version, so stop it first, and start this one.');
    try {
      this.transaction(() => {
        for (const { sql, convert } of MIGRATIONS.slice(this.checkedVersion())) {
          this.script(sql);
          convert?.(this);
        }
        this.script(`PRAGMA user_version = ${MIGRATIONS.length}; PRAGMA application_id = ${APPLICATION_ID}`);
      });
    } finally {
      lock.close();
    }
  }

  private takeLock(advice: string): Sqlite.Database {
    const path = `${realpathSync(this.path)}.lock`;
    createPrivately(path);
    try {
      const lock = new this.driver(path);
      lock.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
      return lock;
    } catch {
      throw new Failure(`Another server is using ${this.path}.`, advice);
    }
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
    if (this.failure) throw this.failure;
    try {
      return action();
    } catch (error) {
      throw this.explain(error);
    }
  }

  private failWith(error: unknown): StorageFailure {
    this.failure ??= error instanceof StorageFailure ? error : this.explain(error);
    return this.failure;
  }

  private explain(error: unknown): StorageFailure {
    const cause = `Cannot use the database ${this.path}: ${messageOf(error)}.`;
    return new StorageFailure(cause, 'Check the file and its disk, then start the server again.');
  }
}

/** The file holds password hashes, the server's key and hidden ranks. */
function createPrivately(path: string): void {
  saving(path, () => closeSync(openSync(path, 'a', PRIVATE_FILE)));
}
