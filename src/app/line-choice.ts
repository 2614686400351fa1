import type { Address } from '../lines/address.js';
import type { Line } from '../lines/line.js';
import type { Prefs } from '../store/prefs.js';

export type LineChoice =
  | { readonly type: 'serial'; readonly path: string }
  | { readonly type: 'connect' | 'listen'; readonly address: Address }
  | { readonly type: 'exec'; readonly command: string }
  | { readonly type: 'practice'; readonly opponent: string };

export interface OpenedLine {
  readonly choice: LineChoice;
  readonly near: Line;
  /** The other end, where that is ours too. */
  readonly far?: Line;
}

/** A program's window until the terminal is drawn, and always in a headless run. */
const PROGRAM_COLUMNS = 80;
const PROGRAM_ROWS = 24;

export async function openLine(choice: LineChoice, prefs: Prefs): Promise<OpenedLine> {
  return { choice, ...(await openEnds(choice, prefs)) };
}

async function openEnds(choice: LineChoice, prefs: Prefs): Promise<Omit<OpenedLine, 'choice'>> {
  switch (choice.type) {
    case 'serial':
      return { near: await (await import('../lines/serial.js')).openSerialLine(choice.path, prefs) };
    case 'connect': {
      const { connectLine } = await import('../lines/tcp-connect.js');
      return { near: await connectLine(choice.address.host, choice.address.port) };
    }
    case 'listen': {
      const { listenLine } = await import('../lines/tcp-listen.js');
      return { near: await listenLine(choice.address.host, choice.address.port) };
    }
    case 'exec': {
      const { execLine } = await import('../lines/exec.js');
      return { near: await execLine(choice.command, PROGRAM_COLUMNS, PROGRAM_ROWS) };
    }
    case 'practice':
      return (await import('../lines/practice-modem.js')).practiceModem();
  }
}
