import { ok, type Problem, type Result } from './result.js';

/** An error that the user can fix: the cause, then what to do. Shown without a stack trace. */
export class Failure extends Error {
  constructor(
    cause: string,
    readonly advice?: string,
  ) {
    super(cause);
  }

  /** The cause and the advice in one line. */
  get explanation(): string {
    return this.advice ? `${this.message} ${this.advice}` : this.message;
  }
}

/** A Failure in how the command was called, such as options that make no sense together. */
export class UsageFailure extends Failure {}

/** The value parsed from a file, or a Failure that reads `file, line N: reason`. */
export function orFail<T>(result: Result<T>, file: string): T {
  if (result.ok) return result.value;
  throw new Failure(describeInFile(result, file));
}

export function describeInFile({ line, reason }: Problem, file: string): string {
  return `${file}${line === undefined ? '' : `, line ${line}`}: ${reason}`;
}

/** The value parsed from an option. */
export function orUsageFailure<T>(result: Result<T>): T {
  if (result.ok) return result.value;
  throw new UsageFailure(result.reason);
}

/** The reverse of `orFail`. Any other error is a bug, and passes through. */
export function attempt<T>(action: () => T): Result<T> {
  try {
    return ok(action());
  } catch (error) {
    if (error instanceof Failure) return { ok: false, code: 'failure', reason: error.explanation };
    throw error;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
