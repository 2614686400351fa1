import { ok, type Result } from '../base/result.js';
import { type Address, LOOPBACK, parseAddress } from './address.js';
import type { Line } from './line.js';
import type { Adapter } from './ports.js';
import type { Delimiters } from './practice-modem.js';
import type { SerialSettings } from './serial-settings.js';

export type LineChoice =
  | { readonly type: 'serial'; readonly path: string; readonly adapter?: Adapter | undefined }
  | { readonly type: 'connect' | 'listen'; readonly address: Address }
  | { readonly type: 'exec'; readonly command: string }
  | { readonly type: 'practice'; readonly opponent: string };

export interface OpenedLine {
  readonly choice: LineChoice;
  readonly near: Line;
  /** The other end, on the practice line. */
  readonly far?: Line;
}

/** A line that is named by a path, an address or a command. */
export type NamedLine = Exclude<LineChoice, { type: 'practice' }>;

export function parseTcpLine(type: 'connect' | 'listen', text: string): Result<NamedLine> {
  const address = parseAddress(text, type === 'listen' ? LOOPBACK : undefined);
  return address.ok ? ok({ type, address: address.value }) : address;
}

/** Loads only the code for the chosen kind of line. Throws a Failure if the line cannot be opened. */
export async function openLine(
  choice: LineChoice,
  settings: SerialSettings,
  frame: Delimiters,
): Promise<OpenedLine> {
  switch (choice.type) {
    case 'serial': {
      const { openSerialLine } = await import('./serial.js');
      // Kept in the choice, so that reopening the line finds the same adapter.
      const adapter = choice.adapter ?? (await import('./ports.js')).adapterAt(choice.path);
      return { choice: { ...choice, adapter }, near: await openSerialLine(choice.path, settings, adapter) };
    }
    case 'connect': {
      const { connectLine } = await import('./tcp-connect.js');
      return { choice, near: await connectLine(choice.address.host, choice.address.port, settings) };
    }
    case 'listen': {
      const { listenLine } = await import('./tcp-listen.js');
      return { choice, near: await listenLine(choice.address.host, choice.address.port) };
    }
    case 'exec': {
      const { execLine } = await import('./exec.js');
      return { choice, near: await execLine(choice.command) };
    }
    case 'practice': {
      const { practiceModem } = await import('./practice-modem.js');
      return { choice, ...practiceModem(frame) };
    }
  }
}
