/**
 * The two packets that end in a CRC-32. The CRC also covers what both sides know and neither sends,
 * so a packet from another session, another game or much earlier fails like a damaged one.
 */

import crc32 from 'crc/calculators/crc32';
import type { Color } from '../../base/color.js';
import { modulo } from '../../base/numbers.js';
import { bytesIn, symbolsFor } from './base29.js';
import { FRAMING_CHARS, MAX_LINE_CHARS } from './frame.js';

const HEADER_BYTES = 2;
const NONCE_BYTES = 4;
const CRC_BYTES = 4;
const OFFSET_RANGE = 256;
const ACK_RANGE = 128;

export const MAX_PAYLOAD_BYTES = bytesIn(MAX_LINE_CHARS - FRAMING_CHARS) - HEADER_BYTES - CRC_BYTES;

/** The length of the line that carries so many bytes of a message. */
export function lineChars(payloadBytes: number): number {
  return FRAMING_CHARS + symbolsFor(HEADER_BYTES + payloadBytes + CRC_BYTES);
}

/** A session is named by one nonce from each side. */
export type Nonces = Readonly<Record<Color, number>>;

/** Tells a sender that its packets arrive damaged, which it cannot hear for itself. */
export const DAMAGE_HEARD = 1;

export interface Packet {
  /** How many bytes of the sender's stream come before this payload. With no payload: 0, or `DAMAGE_HEARD`. */
  readonly offset: number;
  /** How many bytes of the other stream have arrived without a gap. */
  readonly ack: number;
  /** The payload ends a message. With no payload: please answer. */
  readonly last: boolean;
  readonly payload: Uint8Array;
}

export function makePacket({ offset, ack, last, payload }: Packet, from: Color, nonces: Nonces): Uint8Array {
  const header = [offset % OFFSET_RANGE, (last ? ACK_RANGE : 0) + (ack % ACK_RANGE)];
  return withCrc(Buffer.from([...header, ...payload]), context(from, [nonces.red, nonces.blue, offset, ack]));
}

/** `received` and `sent` are the reader's own counts, which supply the high bits that the packet leaves out. */
export function parsePacket(
  bytes: Buffer,
  from: Color,
  nonces: Nonces,
  { received, sent }: { received: number; sent: number },
): Packet | undefined {
  if (bytes.length < HEADER_BYTES + CRC_BYTES) return undefined;
  const payload = bytes.subarray(HEADER_BYTES, -CRC_BYTES);
  const furthest = payload.length > 0 ? received + OFFSET_RANGE / 2 - 1 : OFFSET_RANGE - 1;
  const offset = unwrapped(bytes.readUInt8(0), OFFSET_RANGE, furthest);
  const ack = unwrapped(bytes.readUInt8(1), ACK_RANGE, sent);
  if (offset < 0 || ack < 0) return undefined;
  if (!hasCrc(bytes, context(from, [nonces.red, nonces.blue, offset, ack]))) return undefined;
  return { offset, ack, last: bytes.readUInt8(1) >= ACK_RANGE, payload };
}

/** Whether the packet that starts with these bytes acknowledges only what a live peer can: no less than before. */
export function hasPlausibleAck(bytes: Buffer, { acked, sent }: { acked: number; sent: number }): boolean {
  return bytes.length >= HEADER_BYTES && unwrapped(bytes.readUInt8(1), ACK_RANGE, sent) >= acked;
}

/** What a hello answers: one greeting, at one table, about one game or none. */
interface HelloContext {
  readonly nonce: number;
  readonly table: string;
  readonly game: string;
}

export function makeHello(nonce: number, from: Color, to: HelloContext): Uint8Array {
  const bytes = Buffer.alloc(NONCE_BYTES);
  bytes.writeUInt32BE(nonce);
  return withCrc(bytes, helloContext(from, to));
}

/** The sender's nonce. */
export function parseHello(bytes: Buffer, from: Color, to: HelloContext): number | undefined {
  const valid = bytes.length === NONCE_BYTES + CRC_BYTES && hasCrc(bytes, helloContext(from, to));
  return valid ? bytes.readUInt32BE() : undefined;
}

function helloContext(from: Color, { nonce, table, game }: HelloContext): Buffer {
  return Buffer.concat([Buffer.from('H'), context(from, [nonce]), Buffer.from(`${table}\0${game}\0`)]);
}

function context(from: Color, numbers: readonly number[]): Buffer {
  const bytes = Buffer.alloc(1 + 4 * numbers.length, from === 'red' ? 'R' : 'B');
  for (const [index, number] of numbers.entries()) bytes.writeUInt32BE(number >>> 0, 1 + 4 * index);
  return bytes;
}

function checksum(content: Uint8Array, unsent: Uint8Array): number {
  return crc32(Buffer.concat([unsent, content])) >>> 0;
}

function withCrc(content: Uint8Array, unsent: Uint8Array): Buffer {
  const bytes = Buffer.concat([content], content.length + CRC_BYTES);
  bytes.writeUInt32LE(checksum(content, unsent), content.length);
  return bytes;
}

function hasCrc(bytes: Buffer, unsent: Uint8Array): boolean {
  return checksum(bytes.subarray(0, -CRC_BYTES), unsent) === bytes.readUInt32LE(bytes.length - CRC_BYTES);
}

/** The largest number up to `most` that equals `short` modulo `range`. */
function unwrapped(short: number, range: number, most: number): number {
  return most - modulo(most - short, range);
}
