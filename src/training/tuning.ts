/** Tunes the parameters by simultaneous perturbation (SPSA): the two sides of a game shift them in opposite ways. */
import type { Random } from '../base/random.js';
import { sigmoid } from '../players/stratego/network.js';
import { type Parameters, STARTING_PARAMETERS } from '../players/stratego/parameters.js';

type Name = keyof Parameters;

/** Shifts in these are scaled, so that they change play about as much as those in the others. */
const SCALES: Partial<Parameters> = { valueFalloff: 0.4, distanceDecay: 0.7, discount: 1.5 };

export function mapParameters(value: (name: Name) => number): Parameters {
  const names = Object.keys(STARTING_PARAMETERS) as Name[];
  return Object.fromEntries(names.map((name) => [name, value(name)])) as Parameters;
}

/** 1 or -1 for each parameter. */
export function randomDirection(random: Random): Parameters {
  return mapParameters(() => (random() < 0.5 ? 1 : -1));
}

/** Shifts the logarithm of each parameter, or its log odds if it is a share, which must stay below 1. */
export function shifted(parameters: Parameters, direction: Parameters, distance: number): Parameters {
  return mapParameters((name) => {
    const value = parameters[name];
    const shift = distance * direction[name] * (SCALES[name] ?? 1);
    return STARTING_PARAMETERS[name] < 1
      ? sigmoid(Math.log(value / (1 - value)) + shift)
      : value * Math.exp(shift);
  });
}
