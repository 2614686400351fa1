import { total } from '../../base/numbers.js';
import type { Square } from '../../games/grid.js';
import { type Cell, identityIn, MOVED, RAN, REVEALED, type Side } from '../../games/stratego/cell.js';
import type { PieceKind } from '../../games/stratego/variant.js';
import type { InformationSet } from './information-set.js';
import { type Network, zeros } from './network.js';
import { FLAG } from './roles.js';
import { SetupOdds } from './setup-odds.js';
import { Trust } from './trust.js';
import type { Weights } from './weights.js';

/** Scaling stops when every kind is this close to its count, or after this many rounds. */
const TOLERANCE = 0.05;
const MAX_ROUNDS = 20;
/** What counting can tell hidden pieces apart by, the one that rules out most ranks first. */
const MARKS = [MOVED | RAN, MOVED, 0];

/** Lists by kind. */
export interface Guess {
  /** From the place where the piece started and from its behaviour. */
  readonly learnt: number[];
  /** Those, mixed with the counted chances as far as they are not trusted. */
  readonly chances: number[];
}

/**
 * The chance of each rank for each hidden piece of one side. It uses only what both players have seen,
 * so for our own side it tells what our pieces look like.
 */
export class Beliefs {
  /** By identity. */
  private guesses: (Guess | undefined)[] = [];
  private readonly behaviours: ({ inputs: readonly number[]; odds: readonly number[] } | undefined)[] = [];
  /** By the index in MARKS, and then by kind. */
  private counted: readonly (readonly number[])[] = [];
  private readonly goalKinds: readonly number[];
  private readonly setup: SetupOdds | undefined;
  /** A stranger may set up as others do, and yet move in a way of its own. */
  private readonly trusts = { moved: new Trust(), unmoved: new Trust() };

  /** Without weights, it only counts the pieces that are left. */
  constructor(
    private readonly info: InformationSet,
    private readonly side: Side,
    private readonly weights: Weights | undefined,
  ) {
    this.goalKinds = [...info.roles.keys()].filter((kind) => info.roles[kind] === FLAG);
    this.setup = weights && new SetupOdds(info, side, weights.patterns);
  }

  /** Undefined unless the piece is hidden and alive. */
  guessAt(identity: number): Guess | undefined {
    return this.guesses[identity];
  }

  /** By kind: the chances for any hidden piece that has moved, run or stayed as this one has. */
  countedFor(piece: Cell): readonly number[] {
    return this.counted[markOf(piece)] ?? [];
  }

  /** The chance that the goal is on a square. A goal never moves, so its identity is its square. */
  goalChanceOn(square: Square): number {
    const chances = this.guesses[square]?.chances;
    return chances ? this.goalKinds.reduce((sum, kind) => sum + (chances[kind] ?? 0), 0) : 0;
  }

  update(): void {
    const hidden = this.info.piecesOf(this.side).filter((piece) => !(piece & REVEALED));
    const numbers = MARKS.map((_, mark) => hidden.filter((piece) => markOf(piece) === mark).length);
    const counts = this.count(numbers);
    const rows = hidden.map((piece) => this.countedFor(piece).slice());
    if (this.weights && this.setup) {
      this.setup.update(numbers[markOf(0)] ?? 0);
      for (const [index, row] of rows.entries()) {
        const identity = identityIn(hidden[index] ?? 0);
        const odds = this.oddsByBehaviour(identity, this.weights.networks.beliefs);
        for (let kind = 0; kind < row.length; kind++) row[kind] = (row[kind] ?? 0) * (odds[kind] ?? 0);
        this.setup.weigh(row, identity);
      }
      normalize(rows, counts);
    }
    this.guesses = new Array<Guess | undefined>(this.info.terrain.size);
    for (const [index, learnt] of rows.entries()) {
      const piece = hidden[index] ?? 0;
      const { share } = this.trustIn(piece);
      const chances = this.countedFor(piece).slice();
      for (let kind = 0; kind < chances.length; kind++)
        chances[kind] = share * (learnt[kind] ?? 0) + (1 - share) * (chances[kind] ?? 0);
      this.guesses[identityIn(piece)] = { learnt, chances };
    }
  }

  /** Call it before a strike shows the piece to be of that kind. */
  observe(piece: Cell, kind: number): void {
    if (!this.weights || piece & (REVEALED | RAN)) return;
    this.update();
    const learnt = this.guessAt(identityIn(piece))?.learnt[kind] ?? 0;
    this.trustIn(piece).observe(learnt, this.countedFor(piece)[kind] ?? 0);
  }

  private trustIn(piece: Cell): Trust {
    return piece & MOVED ? this.trusts.moved : this.trusts.unmoved;
  }

  /**
   * Shares the unseen ranks out among so many pieces of each mark. Returns how many of each kind they hold,
   * which is fewer than are unseen if the game began from a saved board.
   */
  private count(numbers: readonly number[]): number[] {
    const { kinds } = this.info.position.variant;
    const unseen = this.info.unseenOf(this.side);
    const shared = zeros(kinds.length);
    this.counted = MARKS.map((mark, index) => {
      const row = zeros(kinds.length);
      for (const [kind, each] of kinds.entries())
        if (couldBe(mark, each)) row[kind] = Math.max(0, (unseen[kind] ?? 0) - (shared[kind] ?? 0));
      const sum = total(row) || 1;
      for (let kind = 0; kind < row.length; kind++) {
        row[kind] = (row[kind] ?? 0) / sum;
        shared[kind] = (shared[kind] ?? 0) + (numbers[index] ?? 0) * (row[kind] ?? 0);
      }
      return row;
    });
    return shared;
  }

  private oddsByBehaviour(identity: number, network: Network): readonly number[] {
    const { evidence, roles } = this.info;
    const inputs = evidence.inputsOf(identity);
    const cached = this.behaviours[identity];
    if (cached?.inputs === inputs) return cached.odds;
    network.run(inputs);
    const odds = zeros(roles.length);
    for (let kind = 0; kind < odds.length; kind++) odds[kind] = Math.exp(network.output(roles[kind] ?? 0));
    this.behaviours[identity] = { inputs, odds };
    return odds;
  }
}

function markOf(piece: Cell): number {
  if (piece & RAN) return 0;
  return piece & MOVED ? 1 : 2;
}

function couldBe(mark: Cell, { movement }: PieceKind): boolean {
  return mark & RAN ? movement === 'run' : !(mark & MOVED && movement === 'still');
}

/** Scales columns and rows in turn, until each kind adds up to its count and each piece to one (Sinkhorn). */
function normalize(rows: readonly number[][], counts: readonly number[]): void {
  const scales = zeros(counts.length).fill(1);
  const sums = zeros(counts.length);
  for (let round = 0, error = Infinity; round < MAX_ROUNDS && error > TOLERANCE; round++) {
    sums.fill(Number.EPSILON);
    for (const row of rows) {
      let sum = 0;
      for (let kind = 0; kind < row.length; kind++) sum += (row[kind] ?? 0) * (scales[kind] ?? 0);
      const share = 1 / (sum || 1);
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
