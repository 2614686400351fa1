import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import { ok, type Result } from '../../base/result.js';
import type { Account, Accounts } from '../db/accounts.js';
import { type Limits, RateLimiter } from '../limits.js';
import { refuse } from '../protocol/refusals.js';
import type { Credentials, RequestOf } from '../protocol/requests.js';
import { nameKey } from '../protocol/shapes.js';
import type { Login } from './client-session.js';

/** Chat from a player of one of these names could be mistaken for the program's own lines. */
const RESERVED_NAMES = ['server', 'you'];

const BLOCKS = 8;
const PASSES = 5;
const SALT_BYTES = 16;
const KEY_BYTES = 32;

/** Checks passwords and tokens, and registers new players. */
export class Authenticator {
  private readonly logins: RateLimiter<string>;
  private readonly registrations: RateLimiter<string>;
  private readonly guesses: RateLimiter<string>;
  private waiting = 0;

  constructor(
    private readonly accounts: Accounts,
    private readonly limits: Limits,
  ) {
    this.logins = new RateLimiter(limits.loginRate);
    this.registrations = new RateLimiter(limits.registerRate);
    this.guesses = new RateLimiter(limits.wrongPasswordRate);
  }

  async check(request: Credentials, origin?: string): Promise<Result<Login>> {
    if (request.type === 'resume') {
      const account = this.accounts.redeem(request.token);
      return account ? this.loginOf(account, request.token) : refuse('bad-token');
    }
    if (!this.logins.take(origin)) return refuse('too-many-logins');
    if (this.waiting >= this.limits.waitingPasswords) return refuse('busy');
    this.waiting++;
    try {
      return await (request.type === 'login' ? this.logIn(request, origin) : this.register(request, origin));
    } finally {
      this.waiting--;
    }
  }

  private async register(request: RequestOf<'register'>, origin?: string): Promise<Result<Login>> {
    const { name, password, email } = request;
    const taken = refuse('name-taken', name);
    if (RESERVED_NAMES.includes(nameKey(name)) || this.accounts.named(name)) return taken;
    if (!this.registrations.take(origin)) return refuse('too-many-registrations');
    const account = this.accounts.create(name, await hashPassword(password, this.limits.scryptCost), email);
    return account ? this.loginOf(account) : taken;
  }

  private async logIn({ name, password }: RequestOf<'login'>, origin?: string): Promise<Result<Login>> {
    // Names are public in the lobby, so this reveals nothing.
    const account = this.accounts.named(name);
    if (!account) return refuse('no-such-player', name);
    // Counted before the check and refunded on success, so that concurrent guesses all count.
    const guesser = `${account.id} ${origin}`;
    if (!this.guesses.take(guesser)) return refuse('too-many-logins');
    if (!(await matchesHash(password, this.accounts.passwordHash(account)))) {
      return refuse('wrong-password');
    }
    this.guesses.charge(guesser, -1);
    return this.loginOf(account);
  }

  private loginOf(account: Account, token = this.accounts.issueToken(account)): Result<Login> {
    return ok({ ...account, token, rating: this.accounts.rating(account) });
  }
}

/** `scrypt$N$r$p$salt$key`: a hash names its own cost, so the cost can rise without locking anyone out. */
async function hashPassword(password: string, cost: number): Promise<string> {
  const settings = [cost, BLOCKS, PASSES].map(String);
  const salt = randomBytes(SALT_BYTES).toString('base64');
  const key = await derive(password, salt, settings);
  return ['scrypt', ...settings, salt, key.toString('base64')].join('$');
}

async function matchesHash(password: string, hash: string): Promise<boolean> {
  const [, ...fields] = hash.split('$');
  const [salt, key] = fields.splice(-2);
  if (!salt || !key) return false;
  return timingSafeEqual(await derive(password, salt, fields), Buffer.from(key, 'base64'));
}

/** Node runs scrypt on its thread pool, so a login delays no game. */
function derive(password: string, salt: string, settings: readonly string[]): Promise<Buffer> {
  const [N, r, p] = settings.map(Number);
  return new Promise((resolve, reject) => {
    // Keyboards differ in whether an accent is a character of its own.
    scrypt(password.normalize('NFKC'), salt, KEY_BYTES, { N, r, p }, (error, key) =>
      error ? reject(error) : resolve(key),
    );
  });
}
