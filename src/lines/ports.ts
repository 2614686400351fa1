import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SerialPort } from 'serialport';
import { loadNow } from '../base/load.js';
import { printable } from '../base/text.js';

/** The package's index would also load a dozen parsers that we do not use. */
export function loadSerialPort(): typeof SerialPort {
  return loadNow<{ SerialPort: typeof SerialPort }>('serialport/dist/serialport.js').SerialPort;
}

export interface PortEntry {
  readonly path: string;
  readonly description: string;
}

/** Where ports are looked up. */
export interface PortSources {
  readonly list: () => Promise<readonly ListedPort[]>;
  readonly dev: string;
  readonly sysfs: string;
}

interface ListedPort {
  readonly path: string;
  readonly manufacturer?: string | undefined;
  readonly vendorId?: string | undefined;
}

const SYSTEM: PortSources = {
  list: async () => loadSerialPort().list(),
  dev: '/dev',
  sysfs: '/sys/class/tty',
};

const PORT_NAME = /^(?:(?:tty(?:S|USB|ACM|AMA)|rfcomm|cua[uU])\d+|cu\..+)$/;
/** Names that lack their number, known even while nothing is plugged in. */
const USUAL_STEM = /^\/dev\/(?:tty(?:S|USB|ACM|AMA)|rfcomm|cua[uU]|pts\/)$/;
const USB_NAME = /(?:usb|ACM|cuaU)[^/]*$/i;

/** The machine's serial ports, USB adapters first. Opens none of them. */
export async function listPorts({ list, dev, sysfs }: PortSources = SYSTEM): Promise<PortEntry[]> {
  // serialport needs udevadm, which containers and small systems lack.
  const listed = await list().catch(() => portsIn(dev));
  return listed
    .map((port) => ({ ...port, path: callOutPath(port.path) }))
    .filter(({ path }) => !lacksChip(path, sysfs))
    .sort(
      (a, b) => Number(isUsb(b)) - Number(isUsb(a)) || a.path.localeCompare(b.path, 'en', { numeric: true }),
    )
    .map((port) => ({ path: port.path, description: describe(port) }));
}

/** The port that lines 3 and 6 of the prefs name, or undefined for an Amiga's name for one. */
export function devicePath(device: string, unit: number): string | undefined {
  if (/^[^/\\]*(?:\.device|:)$/i.test(device) && !/^COM\d*:$/i.test(device)) return undefined;
  if (/^COM\d*:?$/i.test(device)) return `COM${/\d+/.exec(device)?.[0] ?? unit}`;
  const path = /^(?:tty|cu\.)[^/]*$/.test(device) && !existsSync(device) ? `/dev/${device}` : device;
  if (USUAL_STEM.test(path)) return path + unit;
  return !/\d$/.test(path) && !existsSync(path) && existsSync(path + unit) ? path + unit : path;
}

function portsIn(dev: string): ListedPort[] {
  const names = existsSync(dev) ? readdirSync(dev) : [];
  return names.filter((name) => PORT_NAME.test(name)).map((name) => ({ path: join(dev, name) }));
}

/** On macOS, opening /dev/tty.* waits for a carrier. Its twin /dev/cu.* does not. */
function callOutPath(path: string): string {
  return path.replace(/^\/dev\/tty\./, '/dev/cu.');
}

/** Linux makes up to 32 ttyS nodes, and gives type 0 to those with no chip behind them. */
function lacksChip(path: string, sysfs: string): boolean {
  const name = /ttyS\d+$/.exec(path)?.[0];
  try {
    return name !== undefined && readFileSync(join(sysfs, name, 'type'), 'utf8').trim() === '0';
  } catch {
    return false;
  }
}

function isUsb({ path, vendorId }: ListedPort): boolean {
  return USB_NAME.test(path) || (vendorId !== undefined && !/ttyS\d+$/.test(path));
}

function describe(port: ListedPort): string {
  const kind = isUsb(port) ? 'USB adapter' : 'Serial port';
  return port.manufacturer ? `${kind} (${printable(port.manufacturer)})` : kind;
}
