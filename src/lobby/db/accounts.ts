import { createHash, randomBytes } from 'node:crypto';
import type { Standing } from '../protocol/shapes.js';
import type { Database } from './database.js';

const FIRST_RATING = 1500;
const TOKEN_BYTES = 32;
const TOKENS_PER_ACCOUNT = 10;
const TOKEN_LIFE_MS = 90 * 24 * 60 * 60 * 1000;
const STANDINGS_ROWS = 200;

export interface Account {
  readonly id: number;
  readonly name: string;
}

/** Players and their logins. An e-mail address is written here, and no query reads it. */
export class Accounts {
  constructor(private readonly db: Database) {}

  /** Undefined if the name is taken. */
  create(name: string, passwordHash: string, email?: string): Account | undefined {
    const { id, changes } = this.db.run(
      'INSERT OR IGNORE INTO accounts (name, password_hash, email, rating) VALUES (?, ?, ?, ?)',
      name,
      passwordHash,
      email ?? null,
      FIRST_RATING,
    );
    return changes > 0 ? { id, name } : undefined;
  }

  named(name: string): Account | undefined {
    return this.db.one('SELECT id, name FROM accounts WHERE name = ?', name);
  }

  passwordHash({ id }: Account): string {
    const sql = 'SELECT password_hash AS hash FROM accounts WHERE id = ?';
    return this.db.one<{ hash: string }>(sql, id)?.hash ?? '';
  }

  rating({ id }: Account): number {
    return this.db.one<Standing>('SELECT rating FROM accounts WHERE id = ?', id)?.rating ?? FIRST_RATING;
  }

  /** Those who have finished a game, best first. */
  standings(): Standing[] {
    return this.db.all(
      `SELECT name, rating, wins, losses, draws FROM accounts WHERE wins + losses + draws > 0
       ORDER BY rating DESC, name LIMIT ${STANDINGS_ROWS}`,
    );
  }

  /** Only a digest is kept, so a copy of the database logs nobody in. */
  issueToken({ id }: Account): string {
    const token = randomBytes(TOKEN_BYTES).toString('base64url');
    this.db.run('INSERT INTO tokens VALUES (?, ?, ?)', digestOf(token), id, Date.now());
    this.db.run(
      `DELETE FROM tokens WHERE digest IN (SELECT digest FROM tokens WHERE account = ?
       ORDER BY used_at DESC, rowid DESC LIMIT -1 OFFSET ${TOKENS_PER_ACCOUNT})`,
      id,
    );
    return token;
  }

  /** The account that a token belongs to. Each use renews the token. */
  redeem(token: string): Account | undefined {
    const [digest, now] = [digestOf(token), Date.now()];
    const renewal = 'UPDATE tokens SET used_at = ? WHERE digest = ? AND used_at > ?';
    if (this.db.run(renewal, now, digest, now - TOKEN_LIFE_MS).changes === 0) return undefined;
    return this.db.one('SELECT id, name FROM tokens JOIN accounts ON id = account WHERE digest = ?', digest);
  }

  revoke(token: string): void {
    this.db.run('DELETE FROM tokens WHERE digest = ?', digestOf(token));
  }

  revokeAll({ id }: Account): void {
    this.db.run('DELETE FROM tokens WHERE account = ?', id);
  }
}

function digestOf(token: string): string {
  return createHash('sha256').update(token).digest('hex');
}
