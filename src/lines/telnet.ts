// Command bytes, from RFC 854.
const SUBOPTION_END = 240;
const SUBOPTION = 250;
const WILL = 251;
const WONT = 252;
const DO = 253;
const DONT = 254;
const IAC = 255;

const NUL = 0;
const LF = 10;
const CR = 13;

// Options, from RFC 856, 857, 858, 1091, 1073 and 2217.
const BINARY = 0;
const ECHO = 1;
const SUPPRESS_GO_AHEAD = 3;
const TERMINAL_TYPE = 24;
const WINDOW_SIZE = 31;
const COM_PORT = 44;
/** The two verbs of the terminal type's suboption. */
const IS = 0;
const SEND = 1;

/** The options that each side of the connection may turn on. */
const CLIENT_OPTIONS = {
  ours: [BINARY, SUPPRESS_GO_AHEAD, TERMINAL_TYPE, WINDOW_SIZE, COM_PORT],
  theirs: [BINARY, ECHO, SUPPRESS_GO_AHEAD, COM_PORT],
};
const HOST_OPTIONS = {
  ours: [BINARY, ECHO, SUPPRESS_GO_AHEAD],
  theirs: [BINARY, SUPPRESS_GO_AHEAD, TERMINAL_TYPE, WINDOW_SIZE],
};

/** The suboptions that are due are short, so a long one is noise that must not swallow the line. */
const MAX_SUBOPTION_BYTES = 64;

type State = 'data' | 'command' | 'option' | 'suboption' | 'suboption-command';

interface Decoded {
  readonly data: number[];
  readonly reply: number[];
  /** What an RFC 2217 server says about its serial port. */
  readonly portReports: number[][];
}

/** Takes telnet's commands out of one connection's bytes, and answers them. It never speaks first. */
export class Telnet {
  private state: State = 'data';
  private verb = 0;
  private suboption: number[] = [];
  private spoken = false;
  private afterCr = false;
  protected readonly ours = new Set<number>();
  protected readonly theirs = new Set<number>();
  protected readonly allowed = CLIENT_OPTIONS;

  constructor(public size = { columns: 80, rows: 24 }) {}

  /** Whether the peer offers a serial port. Some servers say so with DO, and others with WILL. */
  get hasPort(): boolean {
    return this.ours.has(COM_PORT) || this.theirs.has(COM_PORT);
  }

  decode(bytes: Uint8Array): Decoded {
    const decoded: Decoded = { data: [], reply: [], portReports: [] };
    for (const byte of bytes) this.state = this.step(byte, decoded);
    return decoded;
  }

  /** Changes nothing until the peer has shown that it speaks telnet. */
  encode(bytes: Uint8Array): Uint8Array {
    if (!this.spoken) return bytes;
    return Uint8Array.from(escaped(this.ours.has(BINARY) ? [...bytes] : padded([...bytes])));
  }

  /** Returns what to send, which is nothing unless the peer has asked for the size and it has changed. */
  resize(columns: number, rows: number): Uint8Array {
    const changed = columns !== this.size.columns || rows !== this.size.rows;
    this.size = { columns, rows };
    return Uint8Array.from(changed && this.ours.has(WINDOW_SIZE) ? this.sizeReport() : []);
  }

  private step(byte: number, { data, reply, portReports }: Decoded): State {
    const isPadding = this.afterCr && byte === NUL;
    this.afterCr = this.state === 'data' && byte === CR && this.spoken && !this.theirs.has(BINARY);
    switch (this.state) {
      case 'data':
        if (byte === IAC) return 'command';
        if (!isPadding) data.push(byte);
        return 'data';
      case 'command':
        this.verb = byte;
        this.suboption = [];
        if (byte === IAC) data.push(IAC);
        else if (byte >= WILL) return 'option';
        else if (byte === SUBOPTION) return 'suboption';
        // No command at all: this is a raw line, and the 255 was noise on it.
        else if (byte < SUBOPTION_END) data.push(IAC, byte);
        return 'data';
      case 'option':
        this.spoken = true;
        reply.push(...this.negotiate(this.verb, byte));
        return 'data';
      case 'suboption':
        if (this.suboption.push(byte) > MAX_SUBOPTION_BYTES) return 'data';
        return byte === IAC ? 'suboption-command' : 'suboption';
      case 'suboption-command':
        if (byte !== SUBOPTION_END) return 'suboption';
        if (this.suboption[0] === COM_PORT) portReports.push(this.suboption.slice(1, -1));
        else reply.push(...this.answerSuboption(this.suboption.slice(0, -1)));
        return 'data';
    }
  }

  protected negotiate(verb: number, option: number): number[] {
    const side = verb === DO || verb === DONT ? 'ours' : 'theirs';
    const [yes, no] = side === 'ours' ? [WILL, WONT] : [DO, DONT];
    const enabled = this[side];
    const wanted = verb === DO || verb === WILL;
    // A request that changes nothing gets no answer, or two polite peers would never stop.
    if (wanted === enabled.has(option)) return [];
    if (!wanted || !this.allowed[side].includes(option)) {
      enabled.delete(option);
      return [IAC, no, option];
    }
    enabled.add(option);
    return [IAC, yes, option, ...(yes === WILL && option === WINDOW_SIZE ? this.sizeReport() : [])];
  }

  protected answerSuboption([option, verb]: readonly number[]): number[] {
    const asksForType = option === TERMINAL_TYPE && verb === SEND && this.ours.has(option);
    return asksForType ? makeSuboption([TERMINAL_TYPE, IS, ...Buffer.from('xterm')]) : [];
  }

  private sizeReport(): number[] {
    const { columns, rows } = this.size;
    return makeSuboption([WINDOW_SIZE, columns >> 8, columns & 0xff, rows >> 8, rows & 0xff]);
  }
}

interface HostListener {
  /** With no name, the caller will not say. */
  named(terminal: string | undefined): void;
  resized(columns: number, rows: number): void;
}

/** The server's side. It has the caller send each key as it is typed, and tell of its terminal. */
export class TelnetHost extends Telnet {
  protected override readonly allowed = HOST_OPTIONS;

  constructor(private readonly listener: HostListener) {
    super();
  }

  /** What to send first. Each option counts as on until the caller refuses it. */
  offers(): Uint8Array {
    return Uint8Array.from([
      ...HOST_OPTIONS.ours.flatMap((option) => super.negotiate(DO, option)),
      ...HOST_OPTIONS.theirs.flatMap((option) => super.negotiate(WILL, option)),
    ]);
  }

  protected override negotiate(verb: number, option: number): number[] {
    if (option === TERMINAL_TYPE && verb === WONT) this.listener.named(undefined);
    const asks = option === TERMINAL_TYPE && verb === WILL;
    return [...super.negotiate(verb, option), ...(asks ? makeSuboption([TERMINAL_TYPE, SEND]) : [])];
  }

  protected override answerSuboption([option, ...values]: readonly number[]): number[] {
    const bytes = Buffer.from(values);
    if (option === TERMINAL_TYPE && bytes[0] === IS) this.listener.named(bytes.toString('latin1', 1));
    if (option === WINDOW_SIZE && bytes.length === 4)
      this.listener.resized(bytes.readUInt16BE(0), bytes.readUInt16BE(2));
    return [];
  }
}

export function makePortCommand(command: readonly number[]): Uint8Array {
  return Uint8Array.from(makeSuboption([COM_PORT, ...command]));
}

function makeSuboption(bytes: readonly number[]): number[] {
  return [IAC, SUBOPTION, ...escaped(bytes), IAC, SUBOPTION_END];
}

/** Outside binary mode, RFC 854 allows a CR only before LF or NUL. */
function padded(bytes: readonly number[]): number[] {
  return bytes.flatMap((byte, index) => (byte === CR && bytes[index + 1] !== LF ? [CR, NUL] : [byte]));
}

function escaped(bytes: readonly number[]): number[] {
  return bytes.flatMap((byte) => (byte === IAC ? [IAC, IAC] : [byte]));
}
