import { pick, type Random } from '../base/random.js';

/** The latest examples. Those of one game are much alike, so a network learns better from a mix of games. */
export class ReplayBuffer<T> {
  private readonly examples: T[] = [];
  private added = 0;

  constructor(
    private readonly capacity: number,
    private readonly random: Random,
  ) {}

  add(examples: readonly T[]): void {
    for (const example of examples) this.examples[this.added++ % this.capacity] = example;
  }

  draw(count: number): T[] {
    return Array.from({ length: count }, () => pick(this.examples, this.random)).filter(
      (each) => each !== undefined,
    );
  }
}
