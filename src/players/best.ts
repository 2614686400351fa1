/** The first of the choices with the highest score. Each is scored once. */
export function best<T>(choices: readonly T[], score: (choice: T) => number): T {
  const scores = choices.map((choice) => score(choice));
  const chosen = choices[scores.indexOf(Math.max(...scores))];
  if (chosen === undefined) throw new RangeError('There is nothing to choose from.');
  return chosen;
}
