import { open } from 'node:fs/promises';
import { loadNow } from '../../base/load.js';

/** libsql's other interface, which runs each statement on a thread of its own. */
type AsyncDriver = new (path: string) => { exec(sql: string): Promise<void>; close(): void };

const CHECKPOINT = 'PRAGMA wal_checkpoint(PASSIVE)';
/** A move adds about one page, so the log grows to about 100 MB. */
const WRITES_PER_CHECKPOINT = 25_000;
/** Each pass copies what was written during the one before, so each is shorter. */
const BACKGROUND_PASSES = 4;

/**
 * Does the waiting for the disk that SQLite would do on the thread that relays moves. A commit only appends
 * to the log. Flushing that file makes it durable, and a checkpoint copies it into the database.
 */
export class WriteAheadLog {
  /** Loaded now, since loading it at the first checkpoint would hold up the games. */
  private readonly driver = loadNow<AsyncDriver>('libsql/promise');
  private latestFlush = Promise.resolve();
  /** The flush that has not started yet, and so still covers any new commit. */
  private nextFlush: Promise<void> | undefined;
  private writes = 0;
  private checkpointing = false;

  constructor(
    private readonly databasePath: string,
    /** Runs a statement on the connection that writes. */
    private readonly runAsWriter: (sql: string) => void,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Resolves once all commits so far are on the disk. Callers share one flush: a group commit. */
  flush(): Promise<void> {
    this.nextFlush ??= this.latestFlush.then(async () => {
      this.nextFlush = undefined;
      const file = await open(`${this.databasePath}-wal`, 'r+');
      await file.datasync().finally(() => file.close());
    });
    this.latestFlush = this.nextFlush;
    return this.nextFlush;
  }

  countWrite(): void {
    if (++this.writes >= WRITES_PER_CHECKPOINT && !this.checkpointing) this.checkpoint().catch(this.onError);
  }

  private async checkpoint(): Promise<void> {
    this.checkpointing = true;
    const background = new this.driver(this.databasePath);
    try {
      for (let pass = 0; pass < BACKGROUND_PASSES; pass++) await background.exec(CHECKPOINT);
    } finally {
      background.close();
    }
    // SQLite reuses the log only once all of it is copied, and only the writer can catch up with itself.
    this.runAsWriter(CHECKPOINT);
    this.writes = 0;
    this.checkpointing = false;
  }
}
