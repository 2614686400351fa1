/** Where the two limits cross, `lowest` wins. */
export function clamp(value: number, lowest: number, highest: number): number {
  return Math.max(lowest, Math.min(highest, value));
}

export function total(counts: readonly number[]): number {
  return counts.reduce((sum, count) => sum + count, 0);
}

/** Never negative, unlike `%`. */
export function modulo(value: number, modulus: number): number {
  return ((value % modulus) + modulus) % modulus;
}

/** The first of the choices with the highest score. Each is scored once. */
export function maxBy<T>(choices: readonly T[], score: (choice: T) => number): T {
  const scores = choices.map((choice) => score(choice));
  const chosen = choices[scores.indexOf(Math.max(...scores))];
  if (chosen === undefined) throw new RangeError('There is nothing to choose from.');
  return chosen;
}
