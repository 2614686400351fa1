/** The first thing sent: a 1994 frame that starts with `P`, which the Amiga program ignores. */
import { createHash } from 'node:crypto';
import type { Color } from '../../base/color.js';
import type { Entropy } from '../../base/random.js';
import { isSafe } from './base29.js';
import { makeBody1994, parseBody1994 } from './frame-1994.js';

const PROTOCOL_VERSION = 1;

/**
 * `new` pairs with anyone, `resume` only within its game, and `busy` is in a game and wants no answer.
 * One character of the body comes from the letter's low five bits alone, so the letters are chosen to make it safe.
 */
const INTENT_LETTERS = { new: 'N', resume: 'R', busy: 'G' } as const;
export type GreetingIntent = keyof typeof INTENT_LETTERS;
const INTENTS = Object.keys(INTENT_LETTERS) as GreetingIntent[];

/** Stands in for a game's name, which a side that takes either colour does not have yet. */
const ANY_COLOR = 'any';

const NONCE_AT = 3;
const TABLE_AT = 7;
const GAME_AT = 10;
const TAG_BYTES = 3;
const GREETING_BYTES = 13;

export interface Identity {
  readonly color: Color;
  readonly anyColor?: boolean | undefined;
  readonly table: string;
  /** Empty until a game has a name. */
  readonly game: string;
}

export interface Greeting {
  readonly type: 'greeting';
  readonly intent: GreetingIntent;
  readonly nonce: number;
  takesAnyColor(): boolean;
  isAtTable(table: string): boolean;
  knowsGame(game: string): boolean;
}

export interface OtherVersion {
  readonly type: 'other-version';
  readonly version: number;
}

/** Where two players at this table meet while each is bound to a different game. */
export function meetingTable(table: string): string {
  return `${table}/meeting`;
}

/** A greeting's body, with a nonce chosen so that it holds only safe characters. */
export function makeGreeting(
  who: Identity,
  intent: GreetingIntent,
  entropy: Entropy,
): { nonce: number; body: string } {
  // An odd stride visits every nonce, and changes all four bytes at each step.
  const stride = 0x9e3779b9;
  for (let nonce = Buffer.from(entropy(4)).readUInt32BE(); ; nonce = (nonce + stride) >>> 0) {
    const message = Buffer.alloc(GREETING_BYTES);
    message.write(`P${PROTOCOL_VERSION}${INTENT_LETTERS[intent]}`);
    message.writeUInt32BE(nonce, NONCE_AT);
    message.set(tag(nonce, who.table), TABLE_AT);
    message.set(tag(nonce, who.game || (who.anyColor ? ANY_COLOR : '')), GAME_AT);
    const body = makeBody1994(message, who.color);
    if (!message.includes(0) && isSafe(body, who.color)) return { nonce, body };
  }
}

/** `other` for any other 1994 message, such as `PING`. Undefined if the body is no 1994 message. */
export function parseGreeting(
  body: string,
  from: Color,
): Greeting | OtherVersion | { type: 'other' } | undefined {
  const message = parseBody1994(body, from);
  if (!message) return undefined;
  const bytes = Buffer.from(message);
  const [, digit, letter] = /^P(\d)(.?)/.exec(bytes.toString('latin1')) ?? [];
  if (digit === undefined) return { type: 'other' };
  if (Number(digit) !== PROTOCOL_VERSION) return { type: 'other-version', version: Number(digit) };
  const intent = INTENTS.find((name) => INTENT_LETTERS[name] === letter);
  if (intent === undefined || bytes.length !== GREETING_BYTES) return { type: 'other' };
  const nonce = bytes.readUInt32BE(NONCE_AT);
  const tagged = (at: number) => (name: string) =>
    tag(nonce, name).equals(bytes.subarray(at, at + TAG_BYTES));
  const knowsGame = tagged(GAME_AT);
  const takesAnyColor = () => knowsGame(ANY_COLOR);
  return { type: 'greeting', intent, nonce, takesAnyColor, isAtTable: tagged(TABLE_AT), knowsGame };
}

/** The nonce is mixed in, so two names whose tags collide in one greeting differ in the next. */
function tag(nonce: number, name: string): Buffer {
  const salt = Buffer.alloc(4);
  salt.writeUInt32BE(nonce);
  return createHash('sha256').update(salt).update(name).digest().subarray(0, TAG_BYTES);
}
