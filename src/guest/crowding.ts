/**
 * Who gives way when too many wait to be admitted: the oldest from the most crowded origin. Turning the
 * newcomer away instead would let strangers keep everybody else out.
 */
export function oldestInCrowd<T>(
  waiting: readonly T[],
  originOf: (one: T) => string | undefined,
): T | undefined {
  const counts = new Map<string | undefined, number>();
  for (const one of waiting) counts.set(originOf(one), (counts.get(originOf(one)) ?? 0) + 1);
  const most = Math.max(...counts.values());
  return waiting.find((one) => counts.get(originOf(one)) === most);
}
