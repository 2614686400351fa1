// A host that takes calls on a modem, and asks for a name and a password.
import { VirtualModem } from '../../src/lines/virtual-modem.js';
import { Jack } from './cable.js';

export const PASSWORD = 'tr0ub4dor';

/** Any number that is dialled on `path` reaches it. It echoes even the password, as a careless host does. */
export class DialIn {
  readonly #jack = new Jack('modem');
  readonly path = this.#jack.path;
  readonly modem: VirtualModem;
  /** Each line that was typed at a prompt. */
  readonly typed: string[] = [];
  /** All that came after a login. */
  session = '';
  onLogin = () => this.write('Welcome.\r\n$ ');
  onSession: (bytes: Uint8Array) => void = () => {};
  #stage: 'name' | 'password' | 'session' = 'name';
  #line = '';

  constructor() {
    const wiring = {
      toComputer: (bytes) => this.#jack.write(bytes),
      toPhone: (bytes) => this.#hear(bytes),
      dial: () => setImmediate(() => this.#answer()),
      answer() {},
      hangUp() {},
    };
    this.modem = new VirtualModem(wiring, 500);
    this.#jack.onData = (bytes) => this.modem.fromComputer(bytes);
  }

  write(bytes: Uint8Array | string) {
    this.modem.fromPhone(Buffer.from(bytes));
  }

  close() {
    this.#jack.close();
  }

  #answer() {
    this.#stage = 'name';
    this.#line = '';
    this.modem.connect();
    this.write('\r\nThe club\r\n\r\nvax login: ');
  }

  #hear(bytes: Uint8Array) {
    const text = Buffer.from(bytes).toString('latin1');
    if (this.#stage === 'session') {
      this.session += text;
      this.onSession(bytes);
      return;
    }
    this.write(text.replace('\r', '\r\n'));
    this.#line += text;
    if (!this.#line.endsWith('\r')) return;
    this.typed.push(this.#line.trim());
    this.#line = '';
    if (this.#stage === 'name') {
      this.#stage = 'password';
      this.write('Password: ');
    } else if (this.typed.at(-1) === PASSWORD) {
      this.#stage = 'session';
      this.onLogin();
    } else {
      this.#stage = 'name';
      this.write('Login incorrect\r\nvax login: ');
    }
  }
}

/** The steps that log in to it. */
export function loginSteps(name: string) {
  return `expect login:\nsend ${name}\nexpect password:\npassword\n`;
}
