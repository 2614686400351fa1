import { closeSync, existsSync, openSync, realpathSync } from 'node:fs';
import Sqlite from 'libsql';
import { Failure, messageOf } from '../../base/failure.js';
import { PRIVATE_FILE, saving } from '../../store/files.js';
import { MIGRATIONS } from './migrations.js';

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
  private readonly sqlite: Sqlite.Database;
  private readonly statements = new Map<string, Sqlite.Statement>();
  private lock: Sqlite.Database | undefined;

  constructor(readonly path: string) {
    createPrivately(path);
    this.sqlite = this.guard(() => new Sqlite(path));
    this.script(`PRAGMA busy_timeout = ${BUSY_MS}`);
    this.migrate();
    this.script('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON');
  }

  /** Keeps a second server out. The lock is the system's, so it goes when this process does. */
  claim(): void {
    const path = `${realpathSync(this.path)}.lock`;
    createPrivately(path);
    try {
      this.lock = new Sqlite(path);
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
