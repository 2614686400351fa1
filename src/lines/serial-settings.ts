export interface SerialSettings {
  readonly baud: number;
  readonly parity: 'none' | 'even' | 'odd' | 'mark' | 'space';
  readonly dataBits: 7 | 8;
  readonly stopBits: 1 | 2;
  readonly flow: 'none' | 'hardware' | 'software';
  /** Leave the port unlocked. */
  readonly shared: boolean;
}

const EIGHTH_BIT = 0x80;

/** "19200 8N1". */
export function describeSettings({ baud, dataBits, parity, stopBits }: SerialSettings): string {
  return `${baud} ${dataBits}${parity.charAt(0).toUpperCase()}${stopBits}`;
}

/** What to ask of the driver. On Unix it has no mark or space parity, so look-alikes stand in. */
export function driverOptions(settings: SerialSettings) {
  const { baud, parity, dataBits, stopBits, flow, shared } = settings;
  const options = {
    baudRate: baud,
    parity,
    dataBits,
    stopBits,
    rtscts: flow === 'hardware',
    xon: flow === 'software',
    xoff: flow === 'software',
    // Windows cannot share a port, and serialport refuses to try.
    lock: !shared || process.platform === 'win32',
  };
  if (hasFixedEighthBit(settings)) return { ...options, parity: 'none', dataBits: 8 } as const;
  if (parity === 'mark' && stopBits === 1) return { ...options, parity: 'none', stopBits: 2 } as const;
  return options;
}

export function toWire(bytes: Buffer, settings: SerialSettings): Buffer {
  if (!hasFixedEighthBit(settings)) return bytes;
  return Buffer.from(
    bytes.map((byte) => (settings.parity === 'mark' ? byte | EIGHTH_BIT : byte & ~EIGHTH_BIT)),
  );
}

export function fromWire(bytes: Uint8Array, settings: SerialSettings): Uint8Array {
  return hasFixedEighthBit(settings) ? bytes.map((byte) => byte & ~EIGHTH_BIT) : bytes;
}

function hasFixedEighthBit({ dataBits, parity }: SerialSettings): boolean {
  return dataBits === 7 && (parity === 'mark' || parity === 'space');
}
