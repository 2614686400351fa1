import type { LobbyNotice, Person } from '../protocol/shapes.js';
import type { Account } from './accounts.js';
import type { Database } from './database.js';

const HOUR_MS = 60 * 60 * 1000;
/** "From eight o'clock" is still news at nine. */
const LINGER_MS = 3 * HOUR_MS;
const MAX_DAYS_AHEAD = 366;
const NOTICES_PER_ACCOUNT = 3;
const NOTICE_ROWS = 200;

/** The board of "I can play at..." notices. A method that changes it returns why it will not. */
export class Notices {
  constructor(private readonly db: Database) {}

  /** Soonest first. */
  current(): LobbyNotice[] {
    const rows = this.db.all<Omit<LobbyNotice, 'by'> & Person>(
      `SELECT n.id, at, text, name, rating FROM notices n JOIN accounts a ON a.id = account
       WHERE at > ? ORDER BY at, n.id LIMIT ${NOTICE_ROWS}`,
      Date.now() - LINGER_MS,
    );
    return rows.map(({ id, at, text, name, rating }) => ({ id, at, text, by: { name, rating } }));
  }

  post({ id }: Account, at: number, text: string): string | undefined {
    const now = Date.now();
    if (at < now - HOUR_MS) return 'That time has passed.';
    if (at > now + MAX_DAYS_AHEAD * 24 * HOUR_MS) return 'That is more than a year away.';
    this.db.run('DELETE FROM notices WHERE at <= ?', now - LINGER_MS);
    if (this.db.all('SELECT id FROM notices WHERE account = ?', id).length >= NOTICES_PER_ACCOUNT) {
      return `You have ${NOTICES_PER_ACCOUNT} notices up. Take one down first.`;
    }
    this.db.run('INSERT INTO notices (account, at, text) VALUES (?, ?, ?)', id, at, text);
    return undefined;
  }

  remove({ id }: Account, notice: number): string | undefined {
    const { changes } = this.db.run('DELETE FROM notices WHERE id = ? AND account = ?', notice, id);
    return changes > 0 ? undefined : 'That is no notice of yours.';
  }
}
