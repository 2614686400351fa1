import { orFail } from '../../src/base/failure.js';
import { parseForeignRecord } from '../../src/formats/record.js';
import { SHIPPED_ONLY } from '../games/shipped.js';

export function parsed(text, overrides = {}) {
  return parseForeignRecord(text, overrides, SHIPPED_ONLY);
}

export function replayOf(text, overrides = {}) {
  return withFrames(orFail(parsed(text, overrides), 'the record'));
}

/** A replay as plain data, with the board after every ply. */
export function withFrames({ viewAt, lastPly, color: _, log: __, ...replay }) {
  return { ...replay, frames: Array.from({ length: lastPly + 1 }, (_, ply) => viewAt(ply)) };
}
