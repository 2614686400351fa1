/** The body of a frame as the Amiga program writes it: CRC-16, message and padding, five bits a character. */
import crc16 from 'crc/calculators/crc16';
import type { Color } from '../../base/color.js';
import { ALPHABET_SIZE, FIRST_CHAR } from './frame.js';

const CRC_BYTES = 2;
const CHAR_BITS = 5;
const BLOCK_BYTES = 5;
const BLOCK_CHARS = 8;

/** The message must hold no zero byte: the receiver takes those for padding. */
export function makeBody1994(message: Uint8Array, color: Color): string {
  const bytes = Buffer.alloc(Math.ceil((CRC_BYTES + message.length) / BLOCK_BYTES) * BLOCK_BYTES);
  bytes.writeUInt16LE(checksum(message));
  bytes.set(message, CRC_BYTES);
  let body = '';
  for (let at = 0; at < bytes.length; at += BLOCK_BYTES) {
    const block = bytes.readUIntBE(at, BLOCK_BYTES);
    for (let index = BLOCK_CHARS - 1; index >= 0; index--) {
      const value = Math.floor(block / 2 ** (index * CHAR_BITS)) % ALPHABET_SIZE;
      body += String.fromCharCode(FIRST_CHAR[color] + value);
    }
  }
  return body;
}

/** The message in a body from the scanner, or undefined if it is damaged. */
export function parseBody1994(body: string, color: Color): Uint8Array | undefined {
  if (body.length === 0 || body.length % BLOCK_CHARS !== 0) return undefined;
  const bytes = Buffer.alloc((body.length / BLOCK_CHARS) * BLOCK_BYTES);
  for (let at = 0; at < body.length; at += BLOCK_CHARS) {
    let block = 0;
    for (let index = at; index < at + BLOCK_CHARS; index++) {
      block = block * ALPHABET_SIZE + body.charCodeAt(index) - FIRST_CHAR[color];
    }
    bytes.writeUIntBE(block, (at / BLOCK_CHARS) * BLOCK_BYTES, BLOCK_BYTES);
  }
  const message = bytes.subarray(CRC_BYTES).filter((byte) => byte !== 0);
  return checksum(message) === bytes.readUInt16LE() ? message : undefined;
}

/** CRC-16/UMTS, last byte first. The library's CRC-16 is the same polynomial with every bit mirrored. */
function checksum(message: Uint8Array): number {
  return mirrored(crc16(message.toReversed().map((byte) => mirrored(byte, 8))), 16);
}

function mirrored(value: number, bits: number): number {
  let result = 0;
  for (let bit = 0; bit < bits; bit++) result = (result << 1) | ((value >> bit) & 1);
  return result;
}
