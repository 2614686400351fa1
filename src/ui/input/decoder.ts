// biome-ignore-all lint/suspicious/noControlCharactersInRegex: this file exists to read them.
import { StringDecoder } from 'node:string_decoder';
import { Codec } from '../../base/charset.js';
import type { TerminalKind } from '../../base/terminal-kinds.js';
import type { Input, MouseInput } from './event.js';

/** A lone Esc looks like the start of a sequence until this much time has passed. */
const ESCAPE_WAIT_MS = 50;
/** What is plainly a sequence may be cut in two by a slow ssh. */
const SEQUENCE_WAIT_MS = 500;
/** A paste may arrive in pieces over a slow ssh, but a lost end marker must not block all later keys. */
const PASTE_WAIT_MS = 1000;
/** Added to each wait for a far terminal, whose bytes a network or a modem may hold apart. */
const FAR_WAIT_MS = 200;
/** So is the time that its line takes for three bytes. */
const WAIT_BITS = 30;
export const MAX_PASTE_CHARS = 65_536;
const WHEEL_ROWS = 3;

const PASTE_START = '\x1b[200~';
const PASTE_END = '\x1b[201~';

const SGR_MOUSE = /^\x1b\[<(\d+);(-?\d+);(-?\d+)([Mm])/;
const X10_MOUSE = /^\x1b\[M(.)(.)(.)/s;
const UNFINISHED_X10_MOUSE = /\x1b\[M.{0,2}$/s;
const X10_MOUSE_BYTES = 6;
/** The numeric keypad in application mode. Each key's letter lies 64 above its character, but for X, which is `=`. */
const KEYPAD = /^\x1bO([j-yMX])/;
/** F1 to F5 on the Linux console. */
const CONSOLE_KEY = /^\x1b\[\[([A-E])/;
const UNFINISHED = /^\x1b(?:O|\[\[|\[M.{0,2}|\[[ -?]*)?$/s;
const SEQUENCE = /^\x1b(?:\[([ -?]*)|O)([@-~])/;
/** Of a longer unfinished sequence only this much is kept, which is enough to know it for no key. */
const MAX_SEQUENCE_CHARS = 64;
/** A terminal's answers: its attributes, status, cursor position, window and line settings. */
const REPORT = /^\x1b\[[ -?]+[cnRtxy]/;

const CONTROLS: Readonly<Record<string, string>> = {
  '\r': 'enter',
  '\n': 'enter',
  '\t': 'tab',
  '\b': 'backspace',
  '\x7f': 'backspace',
  '\x1b': 'escape',
};

/** By a sequence's final letter, or by its number when it ends in a tilde. */
const SEQUENCES: Readonly<Record<string, string>> = {
  ...{ A: 'up', B: 'down', C: 'right', D: 'left', H: 'home', F: 'end', Z: 'shift-tab' },
  ...{ 1: 'home', 3: 'delete', 4: 'end', 5: 'pageup', 6: 'pagedown', 7: 'home', 8: 'end' },
  ...{ P: 'f1', Q: 'f2', R: 'f3', S: 'f4', 11: 'f1', 12: 'f2', 13: 'f3', 14: 'f4' },
  ...{ 15: 'f5', 17: 'f6', 18: 'f7', 19: 'f8', 20: 'f9', 21: 'f10' },
};
/** Terminal programs for BBSes do not agree on these, and other terminals mean other things by some. */
const BBS_SEQUENCES: Readonly<Record<string, string>> = {
  ...SEQUENCES,
  ...{ K: 'end', Y: 'end', V: 'pageup', I: 'pageup', U: 'pagedown', G: 'pagedown' },
};
const MODIFIERS: Readonly<Record<string, string>> = { 1: '', 2: 'shift-', 5: 'ctrl-' };
const BUTTONS = ['left', 'middle', 'right', 'none'] as const;

type Decoded = readonly [input: Input | undefined, length: number];

/** The terminal that the bytes come from. */
interface Keyboard {
  readonly kind: TerminalKind;
  readonly local: boolean;
  readonly baud?: number | undefined;
}

/** Turns the bytes from a terminal into inputs, however they are cut into chunks. */
export class InputDecoder {
  private readonly decodeByte: (byte: number) => string;
  private readonly slackMs: number;
  private pending = '';
  /** The end of `pending`, kept apart so that a long paste is not searched for each byte. */
  private recent = '';
  private pasted: string | undefined;
  /** An LF or a NUL that comes next is part of the same Enter. */
  private afterReturn = false;

  constructor(private readonly keyboard: Keyboard = { kind: 'xterm', local: true }) {
    const { kind, local, baud = Infinity } = keyboard;
    this.decodeByte = byteDecoder(kind);
    this.slackMs = local && kind === 'xterm' ? 0 : FAR_WAIT_MS + (1000 * WAIT_BITS) / baud;
  }

  /** How long to wait for more bytes before calling `flush`, or undefined if no bytes are pending. */
  get timeoutMs(): number | undefined {
    if (this.pasted !== undefined) return PASTE_WAIT_MS + this.slackMs;
    // At this machine a later LF is Ctrl-J, which the terminal screen must pass on.
    if (!this.pending && !(this.afterReturn && this.keyboard.local)) return undefined;
    return (this.pending.length > 1 ? SEQUENCE_WAIT_MS : ESCAPE_WAIT_MS) + this.slackMs;
  }

  push(bytes: Uint8Array): Input[] {
    for (const byte of bytes) {
      // The numbers in an X10 mouse report are single bytes, and not UTF-8.
      const isNumber = UNFINISHED_X10_MOUSE.test(this.recent);
      const text = isNumber ? String.fromCharCode(byte) : this.decodeByte(byte);
      this.pending += text;
      this.recent = (this.recent + text).slice(-X10_MOUSE_BYTES);
    }
    return this.drain(false);
  }

  /** Decodes the pending bytes as they are, without waiting for the rest of a sequence. */
  flush(): Input[] {
    if (this.pasted !== undefined) this.pending += PASTE_END;
    this.recent = '';
    this.afterReturn = false;
    return this.drain(true);
  }

  private drain(final: boolean): Input[] {
    const inputs: Input[] = [];
    while (this.pending) {
      const decoded = this.pasted === undefined ? this.next(final) : this.nextInPaste(this.pasted);
      if (!decoded) break;
      const [input, length] = decoded;
      if (input) inputs.push(input);
      this.afterReturn = this.pending.slice(0, length) === '\r';
      this.pending = this.pending.slice(length);
    }
    return inputs;
  }

  private next(final: boolean): Decoded | undefined {
    if (this.afterReturn && /^[\n\0]/.test(this.pending)) return [undefined, 1];
    if (!this.pending.startsWith('\x1b')) return decodeCharacter(this.pending);
    if (this.pending.startsWith(PASTE_START)) {
      this.pasted = '';
      return [undefined, PASTE_START.length];
    }
    if (UNFINISHED.test(this.pending)) {
      this.pending = this.pending.slice(0, MAX_SEQUENCE_CHARS);
      if (!final) return undefined;
      // The player may have typed Esc and one more key, but not half a report.
      return this.pending.length > 2 ? [undefined, this.pending.length] : decodeCharacter(this.pending);
    }
    const [report] = REPORT.exec(this.pending) ?? [];
    if (report) return [undefined, report.length];
    return (
      decodeMouse(this.pending) ??
      decodeKeypad(this.pending) ??
      decodeKey(this.pending, this.keyboard.kind === 'ansi' ? BBS_SEQUENCES : SEQUENCES) ??
      decodeCharacter(this.pending)
    );
  }

  private nextInPaste(pasted: string): Decoded | undefined {
    const end = this.pending.indexOf(PASTE_END);
    // The tail may be the first part of the end marker.
    const length = end < 0 ? this.pending.length - PASTE_END.length : end;
    if (end < 0 && length <= 0) return undefined;
    const text = (pasted + this.pending.slice(0, length)).slice(0, MAX_PASTE_CHARS);
    this.pasted = end < 0 ? text : undefined;
    return end < 0 ? [undefined, length] : [{ type: 'paste', text }, end + PASTE_END.length];
  }
}

function byteDecoder(kind: TerminalKind): (byte: number) => string {
  // A VT100's eighth bit is parity.
  if (kind === 'vt100') return (byte) => String.fromCharCode(byte & 0x7f);
  const [cp437, utf8] = [new Codec('cp437'), new StringDecoder('utf8')];
  return (byte) => (kind === 'ansi' ? cp437.decode(Uint8Array.of(byte)) : utf8.write(Uint8Array.of(byte)));
}

function decodeCharacter(text: string): Decoded {
  const code = text.codePointAt(0) ?? 0;
  const raw = String.fromCodePoint(code);
  if (code >= 0x20 && code !== 0x7f) return [{ type: 'text', text: raw }, raw.length];
  const name = CONTROLS[raw] ?? `ctrl-${String.fromCharCode(code + 0x40).toLowerCase()}`;
  return [{ type: 'key', name, raw }, 1];
}

function decodeKeypad(text: string): Decoded | undefined {
  const [raw, letter] = KEYPAD.exec(text) ?? [];
  if (!raw || !letter) return undefined;
  const [input] = decodeCharacter(letter === 'X' ? '=' : String.fromCharCode(letter.charCodeAt(0) - 0x40));
  return [input, raw.length];
}

function decodeKey(text: string, names: typeof SEQUENCES): Decoded | undefined {
  const key = (name: string, raw: string): Decoded => [{ type: 'key', name, raw }, raw.length];
  const [consoleKey, letter = ''] = CONSOLE_KEY.exec(text) ?? [];
  if (consoleKey) return key(`f${'ABCDE'.indexOf(letter) + 1}`, consoleKey);

  const [raw, parameters = '', final = ''] = SEQUENCE.exec(text) ?? [];
  if (!raw) return undefined;
  const [number = '', modifier = '1'] = parameters.split(';');
  const name = names[final === '~' ? number : final];
  const prefix = MODIFIERS[modifier];
  return key(name && prefix !== undefined ? prefix + name : 'unknown', raw);
}

function decodeMouse(text: string): Decoded | undefined {
  const sgr = SGR_MOUSE.exec(text);
  if (sgr) return [mouseInput(sgr.slice(1, 4).map(Number), sgr[4] === 'm'), sgr[0].length];
  const x10 = X10_MOUSE.exec(text);
  if (!x10) return undefined;
  const [code = 0, ...place] = x10.slice(1).map((char) => char.charCodeAt(0) - 0x20);
  // The X10 form does not say which button went up.
  const released = (code & 0x63) === 3;
  return [mouseInput([released ? 0 : code, ...place], released), x10[0].length];
}

function mouseInput([code = 0, column = 0, row = 0]: number[], released: boolean): Input | undefined {
  if (code & 0x80) return undefined;
  if (code & 0x40) return code & 2 ? undefined : { type: 'wheel', rows: code & 1 ? WHEEL_ROWS : -WHEEL_ROWS };
  const pressing: MouseInput['action'] = code & 0x20 ? 'move' : 'press';
  const button = BUTTONS[code & 3] ?? 'none';
  return { type: 'mouse', action: released ? 'release' : pressing, button, x: column - 1, y: row - 1 };
}
