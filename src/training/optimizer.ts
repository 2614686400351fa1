import type { Random } from '../base/random.js';
import { Network, type Shape } from '../players/stratego/network.js';

/** Adam's usual constants. */
const MEAN_DECAY = 0.9;
const SQUARE_DECAY = 0.999;
const EPSILON = 1e-8;
const WEIGHT_DECAY = 0.02;

/** Only the weights into the hidden units start at random, so the outputs start at 0. */
export function untrainedNetwork(shape: Shape, random: Random): Network {
  const network = new Network(shape);
  const columns = shape.hidden + shape.outputs;
  for (let index = 0; index < shape.inputs * columns; index++) {
    if (index % columns < shape.hidden)
      network.weights[index] = ((2 * random() - 1) * 2.5) / Math.sqrt(shape.inputs);
  }
  return network;
}

/** Adds up the gradient of a loss by backpropagation, and steps down it (AdamW). */
export class Optimizer {
  readonly gradient: Float64Array;
  private readonly means: Float64Array;
  private readonly squares: Float64Array;
  /** The columns whose sums reach an output, and the slope of the loss at each. */
  private readonly active: Int32Array;
  private readonly slopes: Float64Array;
  private steps = 0;

  constructor(readonly network: Network) {
    this.gradient = new Float64Array(network.weights.length);
    this.means = this.gradient.slice();
    this.squares = this.gradient.slice();
    this.active = new Int32Array(network.sums.length);
    this.slopes = new Float64Array(network.sums.length);
  }

  /** `errors` are the slopes of the loss at the outputs. The network's last run must have been on `inputs`. */
  add(inputs: readonly number[], errors: readonly number[]): void {
    const { gradient, active, slopes } = this;
    const { shape, weights, sums } = this.network;
    const { hidden, outputs } = shape;
    const columns = hidden + outputs;
    let count = 0;
    for (let unit = 0; unit < hidden; unit++) {
      const activation = sums[unit] ?? 0;
      if (activation <= 0) continue;
      const row = (inputs.length + 1) * columns + unit * outputs;
      let slope = 0;
      for (let output = 0; output < outputs; output++) {
        gradient[row + output] = (gradient[row + output] ?? 0) + activation * (errors[output] ?? 0);
        slope += (errors[output] ?? 0) * (weights[row + output] ?? 0);
      }
      active[count] = unit;
      slopes[count++] = slope;
    }
    for (let output = 0; output < outputs; output++) {
      active[count] = hidden + output;
      slopes[count++] = errors[output] ?? 0;
    }
    // The row after the last input holds the biases, whose input is 1.
    for (let row = 0; row <= inputs.length; row++) {
      const input = row < inputs.length ? (inputs[row] ?? 0) : 1;
      for (let each = 0; input !== 0 && each < count; each++) {
        const index = row * columns + (active[each] ?? 0);
        gradient[index] = (gradient[index] ?? 0) + input * (slopes[each] ?? 0);
      }
    }
  }

  step(rate: number): void {
    const { gradient, means, squares } = this;
    const { weights } = this.network;
    this.steps++;
    const correction = Math.sqrt(1 - SQUARE_DECAY ** this.steps) / (1 - MEAN_DECAY ** this.steps);
    for (let index = 0; index < gradient.length; index++) {
      const slope = gradient[index] ?? 0;
      const mean = MEAN_DECAY * (means[index] ?? 0) + (1 - MEAN_DECAY) * slope;
      const square = SQUARE_DECAY * (squares[index] ?? 0) + (1 - SQUARE_DECAY) * slope ** 2;
      const weight = weights[index] ?? 0;
      means[index] = mean;
      squares[index] = square;
      weights[index] =
        weight - rate * ((correction * mean) / (Math.sqrt(square) + EPSILON) + WEIGHT_DECAY * weight);
    }
    gradient.fill(0);
  }
}
