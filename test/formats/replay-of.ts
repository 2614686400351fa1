import { orFail } from '../../src/base/failure.js';
import { parseForeignRecord } from '../../src/formats/record.js';
import { SHIPPED_ONLY } from '../games/shipped.js';

export function parsed(text, overrides = {}) {
  return parseForeignRecord(text, overrides, SHIPPED_ONLY);
}

export function replayOf(text, overrides = {}) {
  return orFail(parsed(text, overrides), 'the record');
}
