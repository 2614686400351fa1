import type { Square } from '../../games/grid.js';
import {
  type Cell,
  colorOf,
  identityIn,
  MOVED,
  RAN,
  REVEALED,
  type Side,
} from '../../games/stratego/cell.js';
import type { PieceKind } from '../../games/stratego/variant.js';
import type { InformationSet } from './information-set.js';
import type { Network } from './network.js';
import { type Priors, priorsOf } from './priors.js';
import { FLAG } from './roles.js';

/** How far the places where people put each piece are trusted, from 0 to 1. */
const PRIOR_TRUST = 0.85;
/** Scaling stops when every kind is this close to its count, or after this many rounds. */
const TOLERANCE = 0.05;
const MAX_ROUNDS = 20;

/**
 * The chance of each rank for each hidden piece of one side. It uses only what both players have seen,
 * so for our own side it tells what our pieces look like.
 */
export class Beliefs {
  /** By identity and then by kind. */
  readonly chances = new Map<number, number[]>();
  private readonly likelihoods = new Map<number, { inputs: readonly number[]; byKind: number[] }>();
  private readonly priors: Priors;

  /** Without a network, only the piece counts are used: where a piece started and how it behaved are ignored. */
  constructor(
    private readonly info: InformationSet,
    private readonly side: Side,
    private readonly network: Network | undefined,
  ) {
    this.priors = priorsOf(info.position.variant, colorOf(side));
  }

  /** `unseen` is by kind: how many of the side's pieces are alive and hidden. */
  update(unseen: readonly number[]): void {
    this.chances.clear();
    for (const piece of this.info.piecesOf(this.side)) {
      if (!(piece & REVEALED)) this.chances.set(identityIn(piece), this.likelihoodsOf(piece).slice());
    }
    normalize([...this.chances.values()], unseen);
  }

  /** The chance that the goal is on a square. A goal never moves, so its identity is its square. */
  goalChanceOn(square: Square): number {
    const { roles } = this.info;
    return (
      this.chances
        .get(square)
        ?.reduce((sum, chance, kind) => (roles[kind] === FLAG ? sum + chance : sum), 0) ?? 0
    );
  }

  private likelihoodsOf(piece: Cell): number[] {
    const { info, network } = this;
    const { kinds } = info.position.variant;
    if (!network) return kinds.map((each) => Number(couldBe(piece, each)));
    const identity = identityIn(piece);
    const inputs = info.evidence.inputsOf(identity);
    const cached = this.likelihoods.get(identity);
    if (cached?.inputs === inputs) return cached.byKind;
    network.run(inputs);
    const byKind = kinds.map((each, kind) => {
      const prior = 1 + PRIOR_TRUST * ((this.priors.get(identity)?.[kind] ?? 1) - 1);
      return couldBe(piece, each) ? prior * Math.exp(network.output(info.roles[kind] ?? 0)) : 0;
    });
    this.likelihoods.set(identity, { inputs, byKind });
    return byKind;
  }
}

export function couldBe(cell: Cell, { movement }: PieceKind): boolean {
  return cell & RAN ? movement === 'run' : !(cell & MOVED && movement === 'still');
}

/** Scales columns and rows in turn, until each kind adds up to its count and each piece to one (Sinkhorn). */
function normalize(rows: number[][], counts: readonly number[]): void {
  const scales = counts.map((count) => Math.max(0, count));
  const sums = counts.map(() => 0);
  for (let round = 0, error = Infinity; round < MAX_ROUNDS && error > TOLERANCE; round++) {
    sums.fill(Number.EPSILON);
    for (const row of rows) {
      let sum = Number.EPSILON;
      for (let kind = 0; kind < row.length; kind++) sum += (row[kind] ?? 0) * (scales[kind] ?? 0);
      const share = 1 / sum;
      for (let kind = 0; kind < row.length; kind++) {
        const chance = (row[kind] ?? 0) * (scales[kind] ?? 0) * share;
        row[kind] = chance;
        sums[kind] = (sums[kind] ?? 0) + chance;
      }
    }
    error = 0;
    for (let kind = 0; kind < counts.length; kind++) {
      error = Math.max(error, Math.abs((counts[kind] ?? 0) - (sums[kind] ?? 0)));
      scales[kind] = (counts[kind] ?? 0) / (sums[kind] ?? 1);
    }
  }
}
