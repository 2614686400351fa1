/** The outcome of something that may be refused. What stops a whole command is a `Failure` instead. */
export type Result<T = void, Code extends string = string> =
  { readonly ok: true; readonly value: T } | Problem<Code>;

export interface Problem<Code extends string = string> {
  readonly ok: false;
  /** What a program tests. */
  readonly code: Code;
  /** What a person is shown. */
  readonly reason: string;
  /** Where in a text the problem lies, counting from 1. */
  readonly line?: number;
}

export function ok<T>(value: T): Result<T, never> {
  return { ok: true, value };
}

/** Success with nothing to return. */
export const OK: Result<void, never> = ok(undefined);

/** A parser's refusal. Every fault in a text has this one code, because a program can only report it. */
export function malformed(reason: string, line?: number): Problem<'malformed'> {
  return { ok: false, code: 'malformed', reason, ...(line !== undefined && { line }) };
}

class Rejection extends Error {
  constructor(readonly problem: Problem<'malformed'>) {
    super(problem.reason);
  }
}

/** Runs a parser of many steps, any of which may `reject` the text. That spares each step passing the fault up. */
export function parsing<T>(parse: () => T): Result<T, 'malformed'> {
  try {
    return ok(parse());
  } catch (error) {
    if (error instanceof Rejection) return error.problem;
    throw error;
  }
}

/** Ends the `parsing` that is under way. */
export function reject(reason: string, line?: number): never {
  throw new Rejection(malformed(reason, line));
}

type Wording = string | ((...details: never[]) => string);
type Details<W> = W extends (...details: infer D) => string ? D : [];

/** Makes a `refuse(code, ...details)` from a table of wordings, so that the logic holds codes and no sentences. */
export function refusals<Table extends Record<string, Wording>>(table: Table) {
  return <Code extends keyof Table & string>(code: Code, ...details: Details<Table[Code]>): Problem<Code> => {
    const wording = table[code] as string | ((...details: unknown[]) => string);
    return { ok: false, code, reason: typeof wording === 'string' ? wording : wording(...details) };
  };
}
