/** Checks the bound on wrong acceptance in docs/protocol.md, with CRCs short enough to fail. */
import { runTrial, TRIALS } from '../test/link/short-crc.js';
import { table } from './figures.js';

const FRAMES = { 8: 10_000, 16: 100_000 };

export function benchChecksum(): string[] {
  const rows = ([8, 16] as const).flatMap((bits) =>
    Object.entries(TRIALS).map(([name, trial]) => {
      const { frames, wrongChecks, bound, predicted, wrong } = runTrial(trial, bits, FRAMES[bits]);
      const counts = [frames, wrongChecks, bound, predicted, wrong];
      return [name, `${bits} bits`, ...counts.map((count) => Math.round(count).toLocaleString('en'))];
    }),
  );
  return table([
    ['Frames', 'CRC', 'Heard', 'Wrong candidates', 'Bound', 'Predicted', 'Accepted wrongly'],
    ...rows,
  ]);
}
