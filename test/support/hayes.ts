// Two Hayes modems on ptys, joined by a phone line.
import type { ModemResult } from '../../src/lines/modem-reader.js';
import { VirtualModem } from '../../src/lines/virtual-modem.js';
import { type End, Jack } from './cable.js';

const RING_MS = 200;

/** Any number dialled at one end rings at the other, until it is answered or given up. */
export class PhoneLine {
  readonly #jacks = { a: new Jack('modemA'), b: new Jack('modemB') };
  readonly modems: Record<End, VirtualModem>;
  /** The paths of the two ports. */
  readonly a = this.#jacks.a.path;
  readonly b = this.#jacks.b.path;
  /** Everything that each computer sent while its modem was not in a call. */
  readonly commands = { a: '', b: '' };
  /** While set, dialling gives this result. */
  failure: ModemResult | undefined;
  #ringing: NodeJS.Timeout | undefined;

  constructor({ guardMs }: { guardMs?: number } = {}) {
    this.modems = { a: this.#install('a', 'b', guardMs), b: this.#install('b', 'a', guardMs) };
  }

  get connected() {
    return Object.values(this.modems).every(({ mode }) => mode === 'online' || mode === 'escaped');
  }

  /** Cuts the call. Each modem that was in it says NO CARRIER. */
  drop() {
    clearInterval(this.#ringing);
    for (const modem of Object.values(this.modems)) {
      if (modem.mode !== 'on-hook') modem.disconnect('NO CARRIER');
    }
  }

  /** Makes bytes arrive at one computer, as noise or chat would. */
  inject(to: End, bytes: Uint8Array | string) {
    this.#jacks[to].write(bytes);
  }

  jack(end: End) {
    return this.#jacks[end];
  }

  close() {
    clearInterval(this.#ringing);
    for (const jack of Object.values(this.#jacks)) jack.close();
  }

  #install(end: End, other: End, guardMs: number | undefined) {
    const jack = this.#jacks[end];
    const modem: VirtualModem = new VirtualModem(
      {
        toComputer: (bytes) => jack.write(bytes),
        toPhone: (bytes) => this.modems[other].fromPhone(bytes),
        dial: () => {
          const failure = this.failure ?? (this.modems[other].mode === 'on-hook' ? undefined : 'BUSY');
          if (failure) modem.disconnect(failure);
          else this.#ringing = setInterval(() => this.modems[other].ring(), RING_MS);
        },
        answer: () => {
          if (this.modems[other].mode !== 'calling') return modem.disconnect('NO CARRIER');
          clearInterval(this.#ringing);
          modem.connect();
          this.modems[other].connect();
        },
        hangUp: () => this.drop(),
      },
      guardMs,
    );
    jack.onData = (bytes) => {
      if (modem.mode !== 'online') this.commands[end] += bytes.toString('latin1');
      modem.fromComputer(bytes);
    };
    return modem;
  }
}
