import { nameKey } from '../../base/name.js';
import { OK, ok, type Result } from '../../base/result.js';
import { type Account, REMOVED_NAME } from '../db/accounts.js';
import type { Store } from '../db/store.js';
import { type Limits, RateLimiter } from '../limits.js';
import { refuse } from '../protocol/refusals.js';
import type { Credentials, RequestOf } from '../protocol/requests.js';
import type { Login, User } from './client-session.js';
import type { LogEvent } from './event-log.js';
import { hashPassword, matchesHash } from './passwords.js';

/** Chat from a player of one of these names could be mistaken for the program's own lines. */
const RESERVED_NAMES = ['server', 'you'];

/** Checks passwords and tokens, and registers new players. */
export class Authenticator {
  private readonly logins: RateLimiter<string>;
  private readonly registrations: RateLimiter<string>;
  private readonly guesses: RateLimiter<string>;
  private waiting = 0;

  constructor(
    private readonly store: Store,
    private readonly limits: Limits,
    private readonly logEvent: (event: LogEvent) => void,
  ) {
    this.logins = new RateLimiter(limits.loginRate);
    this.registrations = new RateLimiter(limits.registerRate);
    this.guesses = new RateLimiter(limits.wrongPasswordRate);
  }

  async check(request: Credentials, origin?: string): Promise<Result<Login>> {
    if (request.type === 'register') return this.limited(origin, () => this.register(request, origin));
    if (request.type === 'login') return this.limited(origin, () => this.logIn(request, origin));
    const account = this.store.accounts.redeem(request.token);
    return account ? this.admit(account, request.token) : refuse('bad-token');
  }

  /** Checks the password of a user who is already logged in, before an act that cannot be undone. */
  confirm({ login, origin }: User, password: string): Promise<Result> {
    return this.limited(origin, () => this.verify(login, password, origin));
  }

  changePassword(user: User, { password, newPassword }: RequestOf<'password'>): Promise<Result> {
    const { login, origin } = user;
    return this.limited(origin, async () => {
      const hash = await hashPassword(newPassword, this.limits.scryptCost);
      const verified = await this.verify(login, password, origin);
      if (!verified.ok) return verified;
      this.store.accounts.setPasswordHash(login, hash, login.token);
      this.logEvent({ event: 'password', name: login.name, from: origin });
      user.send({ type: 'password-changed' });
      return OK;
    });
  }

  /** Applies the limits on hashing to work that hashes a password. */
  private async limited<T>(origin: string | undefined, work: () => Promise<Result<T>>): Promise<Result<T>> {
    if (!this.logins.take(origin)) return refuse('too-many-logins');
    if (this.waiting >= this.limits.waitingPasswords) return refuse('busy');
    this.waiting++;
    try {
      return await work();
    } finally {
      this.waiting--;
    }
  }

  private async register(request: RequestOf<'register'>, origin?: string): Promise<Result<Login>> {
    const { accounts } = this.store;
    const { name, password, email } = request;
    const taken = refuse('name-taken', name);
    if (RESERVED_NAMES.includes(nameKey(name)) || REMOVED_NAME.test(name) || accounts.named(name))
      return taken;
    if (!this.registrations.take(origin)) return refuse('too-many-registrations');
    const account = accounts.create(name, await hashPassword(password, this.limits.scryptCost), email);
    return account ? this.admit(account) : taken;
  }

  private async logIn({ name, password }: RequestOf<'login'>, origin?: string): Promise<Result<Login>> {
    // Names are public in the lobby, so this reveals nothing.
    const account = this.store.accounts.named(name);
    if (!account) return refuse('no-such-player', name);
    const verified = await this.verify(account, password, origin);
    return verified.ok ? this.admit(account) : verified;
  }

  private async verify(account: Account, password: string, origin?: string): Promise<Result> {
    const { accounts } = this.store;
    // Counted before the check and refunded on success, so that concurrent guesses all count.
    const guesser = `${account.id} ${origin}`;
    if (!this.guesses.take(guesser)) return refuse('too-many-logins');
    const hash = accounts.passwordHash(account);
    // The owner may have reset the password during the check.
    const right = (await matchesHash(password, hash)) && hash === accounts.passwordHash(account);
    if (!right) return refuse('wrong-password');
    this.guesses.charge(guesser, -1);
    return OK;
  }

  private admit(account: Account, token?: string): Result<Login> {
    const { accounts, ratings } = this.store;
    if (accounts.is('banned', account)) return refuse('banned');
    return ok({
      ...account,
      token: token ?? accounts.issueToken(account),
      ratings: ratings.of(account.id),
      ignored: new Set(accounts.ignoredBy(account).map(({ id }) => id)),
    });
  }
}
