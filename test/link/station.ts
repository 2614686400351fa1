import type { Color } from '../../src/base/color.js';
import { DEFAULT_MARKERS } from '../../src/link/codec/frame.js';
import { Link, type LinkEvent, type LinkOptions } from '../../src/link/link.js';
import { type Conditions, Simulation, seededEntropy } from '../support/simulation.js';

let stationsMade = 0;

/** A link that remembers its events, as an endpoint of a simulation. */
export class Station {
  readonly link: Link;
  readonly events: LinkEvent[] = [];
  readonly messages: Uint8Array[] = [];
  onMessage = (_payload: Uint8Array) => {};

  constructor(color: Color, options: Partial<LinkOptions> = {}) {
    this.link = new Link({
      color,
      markers: DEFAULT_MARKERS,
      table: '',
      pacing: { via: 'direct', baud: 2400 },
      entropy: seededEntropy(++stationsMade),
      repair: true,
      ...options,
    });
  }

  get deadline() {
    return this.link.deadline;
  }

  get texts() {
    return this.messages.map((payload) => Buffer.from(payload).toString());
  }

  say(text: string) {
    this.link.send(Buffer.from(text));
  }

  count(type: LinkEvent['type']) {
    return this.events.filter((event) => event.type === type).length;
  }

  receive(bytes: Uint8Array, now: number) {
    return this.note(this.link.receive(bytes, now));
  }

  tick(now: number) {
    return this.note(this.link.tick(now));
  }

  private note(events: LinkEvent[]) {
    for (const event of events) {
      this.events.push(event);
      if (event.type !== 'message') continue;
      this.messages.push(event.payload);
      this.onMessage(event.payload);
    }
    return events;
  }
}

/** Two stations that have paired on a clean line and fallen silent; then the conditions set in. */
export function paired(conditions: Conditions = {}, options: Partial<LinkOptions> = {}, seed = 1) {
  const red = new Station('red', { entropy: seededEntropy(-2 * seed), ...options });
  const blue = new Station('blue', { entropy: seededEntropy(-2 * seed - 1), ...options });
  const line = new Simulation([red, blue], { baud: conditions.baud }, seed);
  line.runUntil(() => red.deadline === Infinity && blue.deadline === Infinity);
  for (const { link } of [red, blue]) link.setGame('game', true);
  line.runFor(20_000);
  line.conditions = conditions;
  line.log.length = 0;
  return { red, blue, line };
}

/** Three-byte messages back and forth, each sent the moment the last arrives. Returns the time for each. */
export function rally({ red, blue, line }: ReturnType<typeof paired>, count: number): number {
  const start = line.now;
  let left = count;
  red.onMessage = () => --left > 0 && red.say('red');
  blue.onMessage = () => --left > 0 && blue.say('blu');
  red.say('red');
  if (!line.runUntil(() => left <= 0)) throw new Error(`The rally hung with ${left} to go`);
  return (line.now - start) / count;
}
