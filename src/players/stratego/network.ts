export interface Shape {
  readonly inputs: number;
  readonly hidden: number;
  readonly outputs: number;
}

/** Log odds from a plain rule, to which a network's output for `inputs` is added. */
export interface Estimate {
  readonly base: number;
  readonly inputs: readonly number[];
}

/**
 * A neural network with one hidden layer of rectified units. The inputs also reach the outputs directly,
 * so with no hidden units it is a linear model.
 *
 * `weights` has a row for each input and one for the biases, each with a column for every hidden unit
 * and output. Then it has a row for each hidden unit, with a column for every output.
 */
export class Network {
  /** From the last run: the hidden units before they are rectified, then the outputs. */
  readonly sums: Float64Array;
  /** The rows that `addRows` is to add: where each starts in `weights`, and its factor. */
  private readonly starts: Int32Array;
  private readonly factors: Float64Array;

  constructor(
    readonly shape: Shape,
    readonly weights = new Float64Array(weightCountOf(shape)),
  ) {
    if (weights.length !== weightCountOf(shape)) throw new RangeError('The weights do not fit the network.');
    this.sums = new Float64Array(shape.hidden + shape.outputs);
    this.starts = new Int32Array(shape.inputs + shape.hidden + 1);
    this.factors = new Float64Array(this.starts.length);
  }

  /** Returns the first output. */
  run(inputs: readonly number[]): number {
    const { sums, starts, factors } = this;
    const { hidden, outputs } = this.shape;
    if (inputs.length !== this.shape.inputs)
      throw new RangeError(`The network takes ${this.shape.inputs} inputs, not ${inputs.length}.`);
    const columns = sums.length;
    let count = 0;
    for (let row = 0; row <= inputs.length; row++) {
      const input = row < inputs.length ? (inputs[row] ?? 0) : 1;
      starts[count] = row * columns;
      factors[count] = input;
      count += Number(input !== 0);
    }
    sums.fill(0);
    this.addRows(count, 0);
    count = 0;
    for (let unit = 0; unit < hidden; unit++) {
      starts[count] = (inputs.length + 1) * columns + unit * outputs - hidden;
      factors[count] = sums[unit] ?? 0;
      count += Number((sums[unit] ?? 0) > 0);
    }
    this.addRows(count, hidden);
    return this.output(0);
  }

  /** From the last run. */
  output(index: number): number {
    return this.sums[this.shape.hidden + index] ?? 0;
  }

  logOddsOf({ base, inputs }: Estimate): number {
    return base + this.run(inputs);
  }

  /** Much of a move's time goes here. Eight sums at once stay in the processor's registers, which halves it. */
  private addRows(count: number, firstColumn: number): void {
    const { weights, sums, starts, factors } = this;
    let column = firstColumn;
    for (; column + 8 <= sums.length; column += 8) {
      let a = 0;
      let b = 0;
      let c = 0;
      let d = 0;
      let e = 0;
      let f = 0;
      let g = 0;
      let h = 0;
      for (let row = 0; row < count; row++) {
        const at = (starts[row] ?? 0) + column;
        const factor = factors[row] ?? 0;
        a += factor * (weights[at] ?? 0);
        b += factor * (weights[at + 1] ?? 0);
        c += factor * (weights[at + 2] ?? 0);
        d += factor * (weights[at + 3] ?? 0);
        e += factor * (weights[at + 4] ?? 0);
        f += factor * (weights[at + 5] ?? 0);
        g += factor * (weights[at + 6] ?? 0);
        h += factor * (weights[at + 7] ?? 0);
      }
      sums[column] = (sums[column] ?? 0) + a;
      sums[column + 1] = (sums[column + 1] ?? 0) + b;
      sums[column + 2] = (sums[column + 2] ?? 0) + c;
      sums[column + 3] = (sums[column + 3] ?? 0) + d;
      sums[column + 4] = (sums[column + 4] ?? 0) + e;
      sums[column + 5] = (sums[column + 5] ?? 0) + f;
      sums[column + 6] = (sums[column + 6] ?? 0) + g;
      sums[column + 7] = (sums[column + 7] ?? 0) + h;
    }
    for (; column < sums.length; column++) {
      let sum = sums[column] ?? 0;
      for (let row = 0; row < count; row++)
        sum += (factors[row] ?? 0) * (weights[(starts[row] ?? 0) + column] ?? 0);
      sums[column] = sum;
    }
  }
}

function weightCountOf({ inputs, hidden, outputs }: Shape): number {
  return (inputs + 1) * (hidden + outputs) + hidden * outputs;
}

const FRACTIONS = Array.from({ length: 1024 }, () => 0.5).fill(0);

/**
 * Up to 1,024 of them. V8 stores a list that has only held whole numbers in another form, and a loop that
 * meets both forms is slow. These have the form for fractions, and are far cheaper to make than a typed array.
 */
export function zeros(length: number): number[] {
  return FRACTIONS.slice(0, length);
}

/** An input for a number of any size: about the number itself when small, and its logarithm when large. */
export function squash(value: number): number {
  return value < 0 ? -Math.log(1 - value) : Math.log(1 + value);
}

/** Turns log odds into a chance. */
export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}
