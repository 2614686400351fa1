/** A source of numbers in [0, 1). Code that needs chance is handed one, so that a seed repeats a run. */
export type Random = () => number;

/** Unguessable bytes, for salts and session numbers. Never derived from `--seed`. */
export type Entropy = (length: number) => Uint8Array;

/** A Weyl sequence through MurmurHash3's finaliser: small, fast, and well mixed even for neighbouring seeds. */
export function seededRandom(seed: number): Random {
  let state = scramble(seed | 0);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return (scramble(state) >>> 0) / 2 ** 32;
  };
}

/** Chance that repeats only if the user has given a seed. */
export function randomFrom(seed: number | undefined): Random {
  return seed === undefined ? Math.random : seededRandom(seed);
}

/** Every bit of the word changes about half of the result's. */
export function scramble(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

export function pick<T>(items: readonly T[], random: Random): T | undefined {
  return items[Math.floor(random() * items.length)];
}

export function shuffled<T>(items: readonly T[], random: Random): T[] {
  return items
    .map((item) => ({ item, order: random() }))
    .sort((a, b) => a.order - b.order)
    .map(({ item }) => item);
}
