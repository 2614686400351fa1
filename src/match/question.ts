/** Long enough for a round trip through IRC or at 300 baud, with a resend or two. */
const ANSWER_WAIT_MS = 15_000;

/** A question that the player has put to the opponent, and is told about if no answer comes. */
export class Question {
  private askedAt: number | undefined;

  get deadline(): number {
    return this.askedAt === undefined ? Infinity : this.askedAt + ANSWER_WAIT_MS;
  }

  get open(): boolean {
    return this.askedAt !== undefined;
  }

  ask(now: number): void {
    this.askedAt = now;
  }

  /** Closes the question. Returns how long the answer took, or undefined if nothing was asked. */
  answer(now: number): number | undefined {
    const { askedAt } = this;
    this.askedAt = undefined;
    return askedAt === undefined ? undefined : Math.round(now - askedAt);
  }

  /** True once, when the wait has run out. */
  expires(now: number): boolean {
    return now >= this.deadline && this.answer(now) !== undefined;
  }
}
