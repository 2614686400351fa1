/** Runs jobs one at a time. When too many wait, the oldest is dropped: late sound is worse than none. */
export class Backlog<T> {
  private readonly waiting: T[] = [];
  private working: Promise<void> | undefined;

  constructor(
    private readonly limit: number,
    private readonly work: (job: T) => Promise<void>,
  ) {}

  get busy(): boolean {
    return this.working !== undefined;
  }

  add(job: T): void {
    if (this.waiting.push(job) > this.limit) this.waiting.shift();
    this.working ??= this.workOff();
  }

  clear(): void {
    this.waiting.length = 0;
  }

  async finished(): Promise<void> {
    await this.working;
  }

  private async workOff(): Promise<void> {
    for (let job = this.waiting.shift(); job !== undefined; job = this.waiting.shift()) {
      // Sound is an extra. Whatever goes wrong with it, the game goes on.
      await this.work(job).catch(() => {});
    }
    this.working = undefined;
  }
}
