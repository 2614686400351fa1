/** Repair with a CRC so short that wrong acceptances can be counted. The frames keep their real length and shape. */
import crc8 from 'crc/calculators/crc8';
import crc16 from 'crc/calculators/crc16ccitt';
import { pick, seededRandom } from '../../src/base/random.js';
import { makeBase29, parseBase29 } from '../../src/link/codec/base29.js';
import { DEFAULT_MARKERS, makeFrame } from '../../src/link/codec/frame.js';
import { hasPlausibleAck } from '../../src/link/codec/packet.js';
import { Scanner } from '../../src/link/codec/scanner.js';
import { MAX_CHECKS, Repairer } from '../../src/link/repair.js';
import { seededEntropy } from '../support/simulation.js';
import { Path } from '../support/simulation-path.js';

const CRCS = { 8: crc8, 16: crc16 };
/** An acknowledgement, a defence, a move, the shortest fragment and the longest. */
const PACKET_BYTES = [6, 7, 9, 12, 33];
const COUNTS = { acked: 60, sent: 63 };
const COPIES = 3;

/** The worst foreign frame has a header that fits our session, so that nothing but the CRC can refuse it. */
export const TRIALS = {
  '10% of bytes damaged': { damage: 0.1, foreign: false },
  "Another game's, intact": { damage: 0, foreign: true },
  "Another game's, 10% damaged": { damage: 0.1, foreign: true },
};

/** `wrongChecks` counts the candidates that were checked and were not what had been sent to us. */
export function runTrial({ damage, foreign }, bits: 8 | 16, frames: number) {
  const [random, entropy] = [seededRandom(bits), seededEntropy(-bits)];
  const [path, scanner, repairer] = [new Path(random), new Scanner(DEFAULT_MARKERS), new Repairer('red')];
  const size = bits / 8;
  const checksum = (bytes: Buffer) => CRCS[bits](bytes.subarray(0, -size));
  const tally = { frames: 0, wrongChecks: 0, mostChecks: 0, wrong: 0 };
  while (tally.frames < frames) {
    const sent = Buffer.from(entropy(pick(PACKET_BYTES, random))).fill(COUNTS.sent, 1, 2);
    if (!foreign) sent.writeUIntBE(checksum(sent), sent.length - size, size);
    const line = makeFrame(makeBase29(sent, 'red'), 'red', DEFAULT_MARKERS);
    // An intact frame gets the same guesses each time, so its copies would be no new trials.
    const arrivals = Array.from({ length: damage > 0 ? COPIES : 1 }, () => path.carry(line, 0, { damage }));
    for (const { color, bodies, text } of arrivals.flat().flatMap(({ bytes }) => scanner.scan(bytes))) {
      let checks = 0;
      const isRight = (bytes: Buffer) => !foreign && bytes.equals(sent);
      const check = (bytes?: Buffer) => {
        if (!bytes || bytes.length < PACKET_BYTES[0]) return undefined;
        checks++;
        if (!isRight(bytes)) tally.wrongChecks++;
        return checksum(bytes) === bytes.readUIntBE(bytes.length - size, size) ? bytes : undefined;
      };
      const intact = color === 'red' && check(parseBase29(bodies[0] ?? '', 'red'));
      if (color !== 'red' || (intact && isRight(intact))) continue;
      const judge = { check, plausible: (bytes: Buffer) => hasPlausibleAck(bytes, COUNTS) };
      repairer.hearPacket();
      const accepted = intact || repairer.repair(text, MAX_CHECKS - checks, judge);
      tally.frames++;
      tally.mostChecks = Math.max(tally.mostChecks, checks);
      if (accepted && !isRight(accepted)) tally.wrong++;
    }
  }
  return {
    ...tally,
    predicted: tally.wrongChecks / 2 ** bits,
    bound: (tally.frames * MAX_CHECKS) / 2 ** bits,
  };
}
