// Command bytes, from RFC 854.
const SUBOPTION_END = 240;
const SUBOPTION = 250;
const WILL = 251;
const WONT = 252;
const DO = 253;
const DONT = 254;
const IAC = 255;

/** With every option refused no suboption is due, so a long one is noise that must not swallow the line. */
const MAX_SUBOPTION_BYTES = 64;

type State = 'data' | 'command' | 'option' | 'suboption' | 'suboption-command';

/** Takes telnet's commands out of one connection's bytes, and refuses every option. */
export class Telnet {
  private state: State = 'data';
  private verb = 0;
  private suboptionBytes = 0;
  private spoken = false;

  decode(bytes: Uint8Array): { data: Uint8Array; reply: Uint8Array } {
    const data: number[] = [];
    const reply: number[] = [];
    if (this.state === 'data' && !bytes.includes(IAC)) return { data: bytes, reply: new Uint8Array() };
    for (const byte of bytes) this.state = this.step(byte, data, reply);
    return { data: Uint8Array.from(data), reply: Uint8Array.from(reply) };
  }

  /** Doubles byte 255, but only for a peer that has shown that it speaks telnet. */
  encode(bytes: Uint8Array): Uint8Array {
    if (!this.spoken || !bytes.includes(IAC)) return bytes;
    return Uint8Array.from([...bytes].flatMap((byte) => (byte === IAC ? [IAC, IAC] : [byte])));
  }

  private step(byte: number, data: number[], reply: number[]): State {
    switch (this.state) {
      case 'data':
        if (byte === IAC) return 'command';
        data.push(byte);
        return 'data';
      case 'command':
        this.verb = byte;
        this.suboptionBytes = 0;
        if (byte === IAC) data.push(IAC);
        else if (byte >= WILL) return 'option';
        else if (byte === SUBOPTION) return 'suboption';
        // No command at all: this is a raw line, and the 255 was noise on it.
        else if (byte < SUBOPTION_END) data.push(IAC, byte);
        return 'data';
      case 'option':
        this.spoken = true;
        // A refusal gets no answer, or two polite peers would never stop.
        if (this.verb === DO) reply.push(IAC, WONT, byte);
        if (this.verb === WILL) reply.push(IAC, DONT, byte);
        return 'data';
      case 'suboption':
        if (++this.suboptionBytes > MAX_SUBOPTION_BYTES) return 'data';
        return byte === IAC ? 'suboption-command' : 'suboption';
      case 'suboption-command':
        return byte === SUBOPTION_END ? 'data' : 'suboption';
    }
  }
}
