/** The messages of the modern dialect, and their bytes. See docs/messages.md. */
import { COLORS, type Color } from '../../base/color.js';
import { COMMITMENT_BYTES } from '../../game-log/digest.js';
import { ID_BYTES, SALT_BYTES } from '../../game-log/entry.js';
import { HISTORY_DIGEST_BYTES } from '../../game-log/seat-log.js';
import { type TimeControl, timeControlOf } from '../../game-log/time-control.js';
import { FIRST_SHORT_STEP, SHORT_STEPS, STEP_LIMIT, type Step } from '../../games/game.js';
import type { Square } from '../../games/grid.js';
import { type Presence, SERIAL_BYTES } from '../conversation.js';
import type { Occupancy } from '../wording.js';

export const VARIANT_DIGEST_BYTES = 8;
export const SEAT_DIGEST_BYTES = 4;
const STEP_BYTES = 3;
/** The first bytes from which the short steps and the others start. */
const SHORT_STEP_TYPE = 0x40;
const STEP_TYPE = 0x80;
const COUNT_BYTES = 3;
const FLAG_BYTES = 2;
/** A clock is sent in tenths of a second. */
const CLOCK_UNIT_MS = 100;
const MAX_COUNT = 256 ** COUNT_BYTES - 1;
/** Room for every board whose squares have names. */
const MAX_BITMAP_BYTES = 512;

/** A message starts with its index in this list, so only append. */
const TYPES = [
  'holdings',
  'terms',
  'want',
  'variant',
  'unready',
  'ready',
  'commit',
  'squares',
  'offer',
  'concede',
  'accept',
  'accuse',
  'reveal',
  'chat-part',
  'chat',
  'ping',
  'pong',
  'check',
  'checked',
  'presence',
  'numbered-chat',
  'clock',
  'timeout',
  'decline',
  'games',
  'name',
  'takeback',
] as const;

/** The values of the first byte of `presence`, which also carries an offer of a rematch. */
const PLACES = ['board', 'terminal', 'rematch', 'gone'] as const;

export const REQUIRED_CAPABILITIES = ['conversation', 'clocks'] as const;
/** The bits in `presence`, from bit 0. */
export const CAPABILITIES = [...REQUIRED_CAPABILITIES, 'takebacks'] as const;
type Capability = (typeof CAPABILITIES)[number];

/** How far a side's game has got. */
export interface Progress {
  readonly steps: number;
  readonly history: string;
}

export interface SavedBoard {
  readonly turn: Color;
  readonly board: Occupancy;
}

export type Message =
  /** `msLeft` is the sender's clock, in a game that has clocks. */
  | { readonly type: 'step'; readonly step: Step; readonly msLeft?: number | undefined }
  | ({ readonly type: 'presence'; readonly capabilities: readonly Capability[] } & Presence)
  | { readonly type: 'clock'; readonly clock: TimeControl | undefined }
  | { readonly type: 'numbered-chat'; readonly serial: number; readonly bytes: Uint8Array }
  | ({ readonly type: 'holdings'; readonly facts: number } & Progress)
  | {
      readonly type: 'terms';
      readonly id: string;
      readonly variant: string;
      readonly switches: number;
      readonly game: string;
    }
  | { readonly type: 'want' | 'unready' }
  | { readonly type: 'concede' | 'accept' | 'timeout' }
  | { readonly type: 'variant'; readonly text: string }
  | { readonly type: 'accuse'; readonly text: string }
  | { readonly type: 'name'; readonly text: string }
  | { readonly type: 'ready'; readonly saved: SavedBoard | undefined }
  | { readonly type: 'games'; readonly seats: readonly string[] }
  | { readonly type: 'commit'; readonly digest: string }
  | { readonly type: 'squares'; readonly squares: readonly Square[] }
  | { readonly type: 'offer' | 'decline'; readonly at: number }
  | { readonly type: 'takeback'; readonly at: number; readonly plies: number }
  | { readonly type: 'reveal'; readonly salt: string; readonly kinds: readonly number[] }
  | { readonly type: 'chat-part' | 'chat'; readonly bytes: Uint8Array }
  | { readonly type: 'ping' | 'pong'; readonly serial: number }
  | ({ readonly type: 'check' | 'checked'; readonly board: Occupancy } & Progress);

export type MessageOf<T extends Message['type']> = Message & { readonly type: T };
export type Send = (message: Message) => void;

export function makeMessage(message: Message): Uint8Array {
  if (message.type === 'step') return Buffer.concat([makeStep(message.step), ...makeTime(message.msLeft)]);
  return Buffer.concat([Uint8Array.of(TYPES.indexOf(message.type)), ...makeFields(message)]);
}

function makeStep(step: Step): Uint8Array {
  const short = step - FIRST_SHORT_STEP;
  if (short >= 0 && short < SHORT_STEPS) return integer(SHORT_STEP_TYPE + short, 1);
  return integer(STEP_LIMIT + step, STEP_BYTES);
}

function makeTime(msLeft: number | undefined): Uint8Array[] {
  if (msLeft === undefined) return [];
  return [integer(Math.min(MAX_COUNT, Math.ceil(msLeft / CLOCK_UNIT_MS)), COUNT_BYTES)];
}

function makeFields(message: Exclude<Message, { type: 'step' }>): Uint8Array[] {
  switch (message.type) {
    case 'holdings':
      return [...makeProgress(message), integer(message.facts, FLAG_BYTES)];
    case 'terms':
      return [
        hex(message.id),
        hex(message.variant),
        integer(message.switches, FLAG_BYTES),
        Buffer.from(message.game),
      ];
    case 'want':
    case 'unready':
    case 'concede':
    case 'accept':
    case 'timeout':
      return [];
    case 'presence': {
      const bits = CAPABILITIES.flatMap((name, bit) => (message.capabilities.includes(name) ? [bit] : []));
      const place = PLACES.indexOf(message.offersRematch ? 'rematch' : message.whereabouts);
      return [integer(place, 1), makeBitmap(bits)];
    }
    case 'numbered-chat':
      return [integer(message.serial, SERIAL_BYTES), message.bytes];
    case 'clock': {
      const { baseSeconds = 0, incrementSeconds = 0 } = message.clock ?? {};
      return [integer(baseSeconds, COUNT_BYTES), integer(incrementSeconds, COUNT_BYTES)];
    }
    case 'variant':
    case 'accuse':
    case 'name':
      return [Buffer.from(message.text)];
    case 'ready':
      return message.saved
        ? [integer(COLORS.indexOf(message.saved.turn), 1), ...makeBoard(message.saved.board)]
        : [];
    case 'commit':
      return [hex(message.digest)];
    case 'games':
      return message.seats.map(hex);
    case 'squares':
      return [makeBitmap(message.squares)];
    case 'offer':
    case 'decline':
      return [integer(message.at, COUNT_BYTES)];
    case 'takeback':
      return [integer(message.at, COUNT_BYTES), integer(message.plies, 1)];
    case 'reveal':
      return [hex(message.salt), Uint8Array.from(message.kinds)];
    case 'chat-part':
    case 'chat':
      return [message.bytes];
    case 'ping':
    case 'pong':
      return [integer(message.serial, 1)];
    case 'check':
    case 'checked':
      return [...makeProgress(message), ...makeBoard(message.board)];
  }
}

/** Undefined for a message that is too short, or of a type that a later version has added. */
export function parseMessage(payload: Uint8Array): Message | undefined {
  const fields = new Fields(payload);
  const message = parseFields(fields);
  return fields.whole ? message : undefined;
}

function parseFields(fields: Fields): Message | undefined {
  const first = fields.integer(1);
  if (first >= SHORT_STEP_TYPE) return parseStep(first, fields);
  const type = TYPES[first];
  if (type === undefined) return undefined;
  switch (type) {
    case 'holdings':
      return { type, ...fields.progress(), facts: fields.integer(FLAG_BYTES) };
    case 'terms':
      return {
        type,
        id: fields.hex(ID_BYTES),
        variant: fields.hex(VARIANT_DIGEST_BYTES),
        switches: fields.integer(FLAG_BYTES),
        game: fields.take().toString(),
      };
    case 'want':
    case 'unready':
    case 'concede':
    case 'accept':
    case 'timeout':
      return { type };
    case 'presence': {
      const place = PLACES[fields.integer(1)] ?? 'board';
      const capabilities = parseBitmap(fields.take()).flatMap((bit) => CAPABILITIES[bit] ?? []);
      if (place === 'rematch') return { type, whereabouts: 'board', offersRematch: true, capabilities };
      return { type, whereabouts: place, capabilities };
    }
    case 'numbered-chat':
      return { type, serial: fields.integer(SERIAL_BYTES), bytes: fields.take() };
    case 'clock': {
      const clock = timeControlOf(fields.integer(COUNT_BYTES), fields.integer(COUNT_BYTES));
      return { type, clock: clock.ok ? clock.value : undefined };
    }
    case 'variant':
    case 'accuse':
    case 'name':
      return { type, text: fields.take().toString() };
    case 'ready':
      if (fields.left === 0) return { type, saved: undefined };
      return { type, saved: { turn: fields.integer(1) === 0 ? 'red' : 'blue', board: fields.board() } };
    case 'commit':
      return { type, digest: fields.hex(COMMITMENT_BYTES) };
    case 'games': {
      const length = Math.floor(fields.left / SEAT_DIGEST_BYTES);
      return { type, seats: Array.from({ length }, () => fields.hex(SEAT_DIGEST_BYTES)) };
    }
    case 'squares':
      return { type, squares: parseBitmap(fields.take()) };
    case 'offer':
    case 'decline':
      return { type, at: fields.integer(COUNT_BYTES) };
    case 'takeback':
      return { type, at: fields.integer(COUNT_BYTES), plies: fields.integer(1) };
    case 'reveal':
      return { type, salt: fields.hex(SALT_BYTES), kinds: [...fields.take()] };
    case 'chat-part':
    case 'chat':
      return { type, bytes: fields.take() };
    case 'ping':
    case 'pong':
      return { type, serial: fields.integer(1) };
    case 'check':
    case 'checked':
      return { type, ...fields.progress(), board: fields.board() };
  }
}

function parseStep(first: number, fields: Fields): Message {
  const step =
    first >= STEP_TYPE
      ? first * 0x10000 + fields.integer(STEP_BYTES - 1) - STEP_LIMIT
      : FIRST_SHORT_STEP + first - SHORT_STEP_TYPE;
  if (fields.left < COUNT_BYTES) return { type: 'step', step };
  return { type: 'step', step, msLeft: CLOCK_UNIT_MS * fields.integer(COUNT_BYTES) };
}

/** Reads a payload from left to right. Past its end it reads zeros, and is no longer `whole`. */
class Fields {
  whole = true;
  private offset = 0;

  constructor(private readonly payload: Uint8Array) {}

  get left(): number {
    return this.payload.length - this.offset;
  }

  take(length = this.left): Buffer {
    this.whole &&= length <= this.left;
    if (!this.whole) return Buffer.alloc(length);
    this.offset += length;
    return Buffer.from(this.payload.subarray(this.offset - length, this.offset));
  }

  integer(length: number): number {
    return this.take(length).readUIntBE(0, length);
  }

  hex(length: number): string {
    return this.take(length).toString('hex');
  }

  progress(): Progress {
    return { steps: this.integer(COUNT_BYTES), history: this.hex(HISTORY_DIGEST_BYTES) };
  }

  board(): Occupancy {
    return { red: parseBitmap(this.take(this.left >> 1)), blue: parseBitmap(this.take()) };
  }
}

function integer(value: number, length: number): Uint8Array {
  const bytes = Buffer.alloc(length);
  bytes.writeUIntBE(value, 0, length);
  return bytes;
}

function hex(digits: string): Uint8Array {
  return Buffer.from(digits, 'hex');
}

function makeProgress({ steps, history }: Progress): Uint8Array[] {
  return [integer(steps, COUNT_BYTES), hex(history)];
}

function makeBoard({ red, blue }: Occupancy): Uint8Array[] {
  const last = Math.max(0, ...red, ...blue);
  return [makeBitmap(red, last), makeBitmap(blue, last)];
}

function makeBitmap(squares: readonly Square[], last = Math.max(0, ...squares)): Uint8Array {
  const bitmap = new Uint8Array((last >> 3) + 1);
  for (const square of squares) bitmap[square >> 3] = (bitmap[square >> 3] ?? 0) | (1 << (square & 7));
  return bitmap;
}

function parseBitmap(bitmap: Uint8Array): Square[] {
  const all = Array.from({ length: 8 * Math.min(bitmap.length, MAX_BITMAP_BYTES) }, (_, square) => square);
  return all.filter((square) => (bitmap[square >> 3] ?? 0) & (1 << (square & 7)));
}
