import type { Color } from '../base/color.js';
import type { Markers } from './codec/frame.js';
import { parseGreeting } from './codec/greeting.js';
import { Scanner } from './codec/scanner.js';

export interface Caller {
  readonly color: Color;
  readonly resuming: boolean;
}

/** Listens for a waiting peer before this player has chosen a colour. It sends nothing. */
export class PeerDetector {
  private readonly scanner: Scanner;

  constructor(
    markers: Markers,
    private readonly table: string,
  ) {
    this.scanner = new Scanner(markers);
  }

  /** The last caller at our table whose greeting these bytes complete. */
  hear(bytes: Uint8Array): Caller | undefined {
    let caller: Caller | undefined;
    for (const { color, bodies } of this.scanner.scan(bytes)) {
      for (const greeting of bodies.map((body) => parseGreeting(body, color))) {
        if (greeting?.type === 'greeting' && greeting.intent !== 'busy' && greeting.isAtTable(this.table)) {
          caller = { color, resuming: greeting.intent === 'resume' };
        }
      }
    }
    return caller;
  }
}
