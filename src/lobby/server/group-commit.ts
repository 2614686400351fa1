import type { Database } from '../db/database.js';

/**
 * Writes the moves of one turn of the event loop in one transaction, so that the busier the server is, the less
 * each move costs. All output waits for that write, in order, so nobody hears of a move that a crash would lose.
 */
export class GroupCommit {
  private readonly waiting: (() => void)[] = [];

  constructor(
    private readonly db: Database,
    /** Runs work, and deals with what it throws. */
    private readonly guard: (work: () => void) => void,
  ) {}

  /** Runs at once if nothing is waiting to be written. */
  afterWrite(output: () => void): void {
    if (!this.db.hasQueued && this.waiting.length === 0) output();
    else if (this.waiting.push(output) === 1) setImmediate(() => this.guard(() => this.commit()));
  }

  /** If the write fails, the output is dropped. */
  commit(): void {
    const outputs = this.waiting.splice(0);
    this.db.writeQueued();
    for (const output of outputs) output();
  }
}
