export interface Shape {
  readonly inputs: number;
  readonly hidden: number;
  readonly outputs: number;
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

  constructor(
    readonly shape: Shape,
    readonly weights = new Float64Array(weightCountOf(shape)),
  ) {
    if (weights.length !== weightCountOf(shape)) throw new RangeError('The weights do not fit the network.');
    this.sums = new Float64Array(shape.hidden + shape.outputs);
  }

  /** Returns the first output. */
  run(inputs: readonly number[]): number {
    const { weights, sums } = this;
    const { hidden, outputs } = this.shape;
    if (inputs.length !== this.shape.inputs)
      throw new RangeError(`The network takes ${this.shape.inputs} inputs, not ${inputs.length}.`);
    const columns = sums.length;
    const biases = inputs.length * columns;
    for (let column = 0; column < columns; column++) sums[column] = weights[biases + column] ?? 0;
    for (let row = 0; row < inputs.length; row++)
      addScaled(sums, 0, weights, row * columns, columns, inputs[row] ?? 0);
    for (let unit = 0; unit < hidden; unit++)
      addScaled(
        sums,
        hidden,
        weights,
        biases + columns + unit * outputs,
        outputs,
        Math.max(0, sums[unit] ?? 0),
      );
    return this.output(0);
  }

  /** From the last run. */
  output(index: number): number {
    return this.sums[this.shape.hidden + index] ?? 0;
  }
}

function weightCountOf({ inputs, hidden, outputs }: Shape): number {
  return (inputs + 1) * (hidden + outputs) + hidden * outputs;
}

/** Adds `factor` times a run of `source` to a run of `target`. */
export function addScaled(
  target: Float64Array,
  targetStart: number,
  source: Float64Array,
  sourceStart: number,
  length: number,
  factor: number,
): void {
  if (factor === 0) return;
  for (let index = 0; index < length; index++)
    target[targetStart + index] =
      (target[targetStart + index] ?? 0) + factor * (source[sourceStart + index] ?? 0);
}

/** An input for a number of any size: about the number itself when small, and its logarithm when large. */
export function squash(value: number): number {
  return Math.sign(value) * Math.log1p(Math.abs(value));
}

/** Turns log odds into a chance. */
export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}
