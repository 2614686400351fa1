/** What passes before the screens: the invitation, and finding out the kind of terminal. All of it is plain ASCII. */
import { setTimeout as sleep } from 'node:timers/promises';
import { type GuestKind, TERMINAL_KINDS, type TerminalKind } from '../base/terminal-kinds.js';
import { kindNamed } from '../ui/paint/theme.js';
import type { Caller } from './caller.js';
import { GUEST_LIMITS } from './limits.js';

export const NOT_ENCRYPTED = 'This line is not encrypted.';

/** Asks for the device attributes, and then for the cursor's position, which BBS terminals report too. */
const QUERY = '\x1b[c\x1b[6n';
const QUERY_MS = 1500;
const MAX_TYPED_CHARS = 80;

const CHOICES: Readonly<Record<TerminalKind, string>> = {
  xterm: 'a modern one, such as xterm',
  vt100: 'VT100 or VT102',
  ansi: 'ANSI, as for a BBS',
  text: 'plain text, or not sure',
};

/** Whether the caller types the invitation. One who runs out of tries is hung up on. */
export async function askInvitation(caller: Caller, isRight: (typed: string) => boolean): Promise<boolean> {
  caller.say('');
  caller.say('Serial Stratego');
  caller.say(NOT_ENCRYPTED);
  for (let tries = 0; tries < GUEST_LIMITS.invitationTries && !caller.isGone; ) {
    const typed = await askLine(caller, 'Your invitation?');
    if (typed === '') continue;
    if (isRight(typed)) return !caller.isGone;
    await sleep(GUEST_LIMITS.wrongTryMs);
    if (++tries < GUEST_LIMITS.invitationTries && !caller.isGone) caller.say('That is not it.');
  }
  await caller.hangUp('That is not the invitation. Ask your host for it.');
  return false;
}

/** Undefined if the caller leaves first. */
export async function findKind(caller: Caller, asked?: GuestKind): Promise<TerminalKind | undefined> {
  let kind =
    TERMINAL_KINDS.find((each) => each === asked) ?? kindNamed((await caller.wire.terminalName?.()) ?? '');
  // A terminal on a cable may have been switched on since the last round, so each begins with the query.
  while (!kind && !caller.isGone) kind = (await query(caller)) ?? (await askKind(caller));
  return caller.isGone ? undefined : kind;
}

async function query(caller: Caller): Promise<TerminalKind | undefined> {
  await new Promise((sent) => (caller.isGone ? sent(0) : caller.output.write(QUERY, sent)));
  let reply = '';
  const take = (char: string): boolean => {
    reply = (reply + char).slice(-MAX_TYPED_CHARS);
    return /\[\d+;\d+R$/.test(reply);
  };
  const reportsCursor = await read(caller, take, QUERY_MS);
  const attributes = /\[\?(\d[\d;]*)c/.exec(reply)?.[1]?.split(';');
  // Attribute 22 is colour, which nearly all that claim it have in xterm's way.
  if (attributes) return attributes.includes('22', 1) ? 'xterm' : 'vt100';
  return reportsCursor ? 'ansi' : undefined;
}

async function askKind(caller: Caller): Promise<TerminalKind | undefined> {
  if (caller.isGone) return undefined;
  caller.say('');
  caller.say('Which terminal do you have?');
  for (const [index, kind] of TERMINAL_KINDS.entries()) caller.say(`${index + 1} ${CHOICES[kind]}`);
  const typed = (await askLine(caller, 'Its number, then Enter?')).toLowerCase();
  return TERMINAL_KINDS.find((kind, index) => typed === kind || typed === `${index + 1}`) ?? kindNamed(typed);
}

async function askLine(caller: Caller, question: string): Promise<string> {
  let typed = '';
  caller.output.write(`${question}\r\n> `);
  await read(caller, (char) => {
    const [isEnter, isErase] = ['\r\n'.includes(char), '\b\x7f'.includes(char)];
    if (char === '\x03' || char === '\x04') void caller.hangUp('Goodbye.');
    else if (isEnter) caller.say('');
    else if (isErase && typed) {
      typed = typed.slice(0, -1);
      caller.output.write('\b \b');
    } else if (!isErase && char >= ' ' && typed.length < MAX_TYPED_CHARS) {
      typed += char;
      caller.output.write(char);
    }
    return isEnter;
  });
  return typed.trim();
}

/**
 * Gives `take` one character at a time until it returns true, and leaves the rest of the input unread.
 * Resolves to false if the time runs out, or the caller leaves.
 */
function read(caller: Caller, take: (char: string) => boolean, limitMs?: number): Promise<boolean> {
  const { input } = caller;
  return new Promise((resolve) => {
    const finish = (isTaken: boolean): void => {
      clearTimeout(timer);
      stopWatching();
      input.off('readable', readOn);
      resolve(isTaken);
    };
    const readOn = (): void => {
      for (let byte: Buffer | null = input.read(1); byte && !caller.isGone; byte = input.read(1)) {
        // The eighth bit may be parity.
        if (!take(String.fromCharCode(byte.readUInt8() & 0x7f))) continue;
        finish(true);
        return;
      }
    };
    const timer = limitMs === undefined ? undefined : setTimeout(finish, limitMs, false);
    const stopWatching = caller.onEnd(() => finish(false));
    input.on('readable', readOn);
    if (caller.isGone) finish(false);
    else readOn();
  });
}
