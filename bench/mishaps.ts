/** Many short games, each with its own mix of kills, lost lines, outages, crossed messages and lies. */
import { playWithMishaps } from '../test/support/mishaps.js';

const GAMES = Number(process.env.MISHAP_GAMES ?? 100_000);

export function benchMishaps(): string[] {
  const standings = new Map<string, number>();
  const failures: string[] = [];
  for (let seed = 1; seed <= GAMES; seed++) {
    const { faults, story, standing = 'left waiting for a liar' } = playWithMishaps(seed);
    standings.set(standing, (standings.get(standing) ?? 0) + 1);
    if (faults.length > 0) failures.push(`Seed ${seed}: ${faults.join(', ')}, after: ${story.join('; ')}`);
  }
  if (failures.length > 0) process.exitCode = 1;
  const counts = [...standings].map(([standing, count]) => `${count} ${standing}`).join(', ');
  return [`${GAMES} games: ${failures.length} with a fault. ${counts}.`, ...failures];
}
