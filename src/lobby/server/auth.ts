import { ok, problem, type Result } from '../../base/result.js';
import type { Account, Accounts } from '../db/accounts.js';
import type { RequestOf } from '../protocol/requests.js';
import { nameKey } from '../protocol/shapes.js';
import type { Login } from './client-session.js';
import type { Limits } from './limits.js';
import { hashPassword, matchesHash } from './passwords.js';
import { Allowance } from './rate-limiter.js';

/** Chat from a player of one of these names would pass for something else. */
const RESERVED_NAMES = ['server', 'you'];
const TOO_MANY = problem('Too many attempts. Wait a minute, then try again.');
const BUSY = problem('The server is busy. Try again in a moment.');

/** Checks who is asking to come in. */
export class Door {
  private readonly logins: Allowance<string>;
  private readonly registrations: Allowance<string>;
  private readonly guesses: Allowance<string>;
  private waiting = 0;

  constructor(
    private readonly accounts: Accounts,
    private readonly limits: Limits,
  ) {
    this.logins = new Allowance(limits.loginRate);
    this.registrations = new Allowance(limits.registerRate);
    this.guesses = new Allowance(limits.wrongPasswordRate);
  }

  async check(request: RequestOf<'register' | 'login' | 'resume'>, origin?: string): Promise<Result<Login>> {
    if (request.type === 'resume') {
      const account = this.accounts.redeem(request.token);
      return account ? this.admit(account, request.token) : problem('Your saved login is no longer valid.');
    }
    if (!this.logins.take(origin)) return TOO_MANY;
    if (this.waiting >= this.limits.waitingPasswords) return BUSY;
    this.waiting++;
    try {
      return await (request.type === 'login' ? this.logIn(request, origin) : this.register(request, origin));
    } finally {
      this.waiting--;
    }
  }

  private async register(request: RequestOf<'register'>, origin?: string): Promise<Result<Login>> {
    const { name, password, email } = request;
    const taken = problem(`The name ${name} is taken.`);
    if (RESERVED_NAMES.includes(nameKey(name)) || this.accounts.named(name)) return taken;
    if (!this.registrations.take(origin))
      return problem('Too many new players from your address. Try later.');
    const account = this.accounts.create(name, await hashPassword(password, this.limits.scryptCost), email);
    return account ? this.admit(account) : taken;
  }

  private async logIn({ name, password }: RequestOf<'login'>, origin?: string): Promise<Result<Login>> {
    // Names are on show in the lobby, so this gives nothing away.
    const account = this.accounts.named(name);
    if (!account) return problem(`There is no player called ${name}.`);
    // Paid in advance, so that guesses made side by side all count.
    const guesser = `${account.id} ${origin}`;
    if (!this.guesses.take(guesser)) return TOO_MANY;
    if (!(await matchesHash(password, this.accounts.passwordHash(account)))) {
      return problem('The password is wrong.');
    }
    this.guesses.charge(guesser, -1);
    return this.admit(account);
  }

  private admit(account: Account, token = this.accounts.issueToken(account)): Result<Login> {
    return ok({ ...account, token, rating: this.accounts.rating(account) });
  }
}
