import { OK, type Result } from '../../base/result.js';
import { refuse } from '../protocol/refusals.js';
import { FIRST_RATING, type LobbyNotice, MAIN_GAME, type Person } from '../protocol/shapes.js';
import type { Account } from './accounts.js';
import type { Database } from './database.js';

const HOUR_MS = 60 * 60 * 1000;
/** A notice stays up this long after its time, since the player may still be there. */
const LINGER_MS = 3 * HOUR_MS;
const MAX_DAYS_AHEAD = 366;
const NOTICES_PER_ACCOUNT = 3;
const NOTICE_ROWS = 200;

/** The "I can play at..." notices. */
export class Notices {
  constructor(private readonly db: Database) {}

  /** Soonest first, without those of players whom the reader ignores. */
  current(reader?: Account): LobbyNotice[] {
    const rows = this.db.all<Omit<LobbyNotice, 'by'> & Person>(
      `SELECT n.id, at, text, name, coalesce(rating, ${FIRST_RATING}) AS rating
       FROM notices n JOIN accounts a ON a.id = n.account LEFT JOIN ratings r ON r.account = a.id AND game = ?
       WHERE at > ? AND a.id NOT IN (SELECT ignored FROM ignores WHERE account = ?)
       ORDER BY at, n.id LIMIT ${NOTICE_ROWS}`,
      MAIN_GAME,
      Date.now() - LINGER_MS,
      reader?.id ?? null,
    );
    return rows.map(({ id, at, text, name, rating }) => ({ id, at, text, by: { name, rating } }));
  }

  post({ id }: Account, at: number, text: string): Result {
    const now = Date.now();
    if (at < now - HOUR_MS) return refuse('time-passed');
    if (at > now + MAX_DAYS_AHEAD * 24 * HOUR_MS) return refuse('time-too-far');
    this.db.run('DELETE FROM notices WHERE at <= ?', now - LINGER_MS);
    if (this.db.all('SELECT id FROM notices WHERE account = ?', id).length >= NOTICES_PER_ACCOUNT) {
      return refuse('too-many-notices', NOTICES_PER_ACCOUNT);
    }
    this.db.run('INSERT INTO notices (account, at, text) VALUES (?, ?, ?)', id, at, text);
    return OK;
  }

  remove({ id }: Account, notice: number): Result {
    const { changes } = this.db.run('DELETE FROM notices WHERE id = ? AND account = ?', notice, id);
    return changes > 0 ? OK : refuse('not-your-notice');
  }

  removeAll({ id }: Account): void {
    this.db.run('DELETE FROM notices WHERE account = ?', id);
  }
}
