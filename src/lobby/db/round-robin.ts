import { type ByColor, COLORS, opposite } from '../../base/color.js';
import type { Pairing, Tournament } from '../protocol/shapes.js';
import { pointsFor } from './elo.js';

/** The circle method. Everyone meets everyone once, and is Red as often as Blue, give or take one. */
export function roundsFor<T>(entrants: readonly T[]): ByColor<T>[][] {
  // With an even number, the last entrant stays put and meets whoever would have had a bye.
  const size = entrants.length - 1 + (entrants.length % 2);
  return Array.from({ length: size }, (_, round) => {
    const seats = [round % 2 === 0 ? [round, size] : [size, round]];
    for (let gap = 1; gap < size / 2; gap++) {
      const pair = [(round + gap) % size, (round - gap + size) % size];
      seats.push(gap % 2 === 0 ? pair : pair.reverse());
    }
    return seats.flatMap((pair) => {
      const [red, blue] = pair.map((seat) => entrants[seat]);
      return red === undefined || blue === undefined ? [] : [{ red, blue }];
    });
  });
}

/** By points, then by wins. */
export function standingsOf(names: readonly string[], pairings: readonly Pairing[]): Tournament['standings'] {
  const rows = names.map((name) => {
    const row = { name, points: 0, wins: 0, losses: 0, draws: 0 };
    for (const { players, game } of pairings) {
      const color = COLORS.find((side) => players[side] === name);
      if (!color || game?.winner === undefined) continue;
      row.points += pointsFor(color, game.winner);
      if (game.winner === color) row.wins++;
      else if (game.winner === opposite(color)) row.losses++;
      else row.draws++;
    }
    return row;
  });
  return rows.sort((a, b) => b.points - a.points || b.wins - a.wins);
}
