/** What a parser or a check returns: a value, or the reason that there is none. */
export type Result<T> = { readonly ok: true; readonly value: T } | Problem;

export interface Problem {
  readonly ok: false;
  /** Fit to show a player. */
  readonly reason: string;
  /** Where in a text the problem lies, counting from 1. */
  readonly line?: number;
}

export function ok<T>(value: T): Result<T> {
  return { ok: true, value };
}

export function problem(reason: string, line?: number): Problem {
  return line === undefined ? { ok: false, reason } : { ok: false, reason, line };
}
