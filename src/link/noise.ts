import { GROUP_BYTES } from './codec/base29.js';
import { lineChars, MAX_PAYLOAD_BYTES } from './codec/packet.js';

/** What an observation still weighs one frame later: half after about 35 frames. */
const DECAY = 0.98;
/** The line is noisy until its damaged frames weigh less than this. */
const NOISY_WEIGHT = 0.5;
/** Below this a packet is nearly all overhead, and hardly more likely to survive. */
export const MIN_PAYLOAD_BYTES = 2 * GROUP_BYTES;

/** How often the characters that we hear are damaged. Ours probably fare the same. */
export class Noise {
  /** The payload size that gets the most bytes through for each character sent. */
  bestPayload = MAX_PAYLOAD_BYTES;
  private damagedFrames = 0;
  private chars = 0;

  get present(): boolean {
    return this.damagedFrames >= NOISY_WEIGHT;
  }

  hear(chars: number, damaged: boolean): void {
    this.damagedFrames = this.damagedFrames * DECAY + (damaged ? 1 : 0);
    // On average the first damage comes halfway, and the rest of the frame tells nothing.
    this.chars = this.chars * DECAY + (damaged ? chars / 2 : chars);
    this.bestPayload = this.present ? bestPayload(1 - this.damagedFrames / this.chars) : MAX_PAYLOAD_BYTES;
  }
}

function bestPayload(charSurvival: number): number {
  let size = MIN_PAYLOAD_BYTES;
  while (size < MAX_PAYLOAD_BYTES && goodput(size + GROUP_BYTES, charSurvival) > goodput(size, charSurvival))
    size += GROUP_BYTES;
  return size;
}

function goodput(size: number, charSurvival: number): number {
  return (size * charSurvival ** lineChars(size)) / lineChars(size);
}
