/** Everything that training decides, and the file that holds it. */
import { readFileSync } from 'node:fs';
import { Network, type Shape } from './network.js';
import type { Parameters } from './parameters.js';
import type { Pattern } from './patterns.js';

export const NETWORKS = ['beliefs', 'attack', 'defence', 'value', 'policy', 'setup'] as const;
export type NetworkName = (typeof NETWORKS)[number];

export interface Weights {
  readonly parameters: Parameters;
  readonly patterns: readonly Pattern[];
  readonly networks: Readonly<Record<NetworkName, Network>>;
}

export interface StoredWeights {
  readonly version: typeof VERSION;
  readonly parameters: Parameters;
  readonly patterns: readonly Pattern[];
  readonly networks: Readonly<
    Record<NetworkName, { readonly shape: Shape; readonly weights: readonly number[] }>
  >;
}

const VERSION = 2;
export const SHIPPED_WEIGHTS = new URL('../../../weights/stratego.json', import.meta.url);

let shipped: Weights | undefined;

export function shippedWeights(): Weights {
  shipped ??= readWeights(SHIPPED_WEIGHTS);
  return shipped;
}

export function readWeights(file: string | URL): Weights {
  return restoreWeights(JSON.parse(readFileSync(file, 'utf8')));
}

export function byNetwork<T>(make: (name: NetworkName) => T): Record<NetworkName, T> {
  return Object.fromEntries(NETWORKS.map((name) => [name, make(name)])) as Record<NetworkName, T>;
}

export function restoreWeights({ version, parameters, patterns, networks }: StoredWeights): Weights {
  if (version !== VERSION) throw new RangeError(`The weights are of version ${version}, not ${VERSION}.`);
  return {
    parameters,
    patterns,
    networks: byNetwork(
      (name) => new Network(networks[name].shape, Float64Array.from(networks[name].weights)),
    ),
  };
}

export function storeWeights({ parameters, patterns, networks }: Weights): StoredWeights {
  return {
    version: VERSION,
    parameters,
    patterns,
    networks: byNetwork((name) => ({ shape: networks[name].shape, weights: [...networks[name].weights] })),
  };
}
