import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { SerialPort } from 'serialport';
import { loadNow } from '../base/load.js';
import { printable } from '../base/text.js';

export interface PortEntry {
  readonly path: string;
  readonly description: string;
}

interface ListedPort {
  readonly path: string;
  readonly manufacturer?: string | undefined;
  readonly vendorId?: string | undefined;
}

/** A USB adapter, which may return under another name after it is unplugged. */
export interface Adapter {
  /** Its vendor, product and serial number, and which of its ports this is. */
  readonly id: string;
  readonly usbSocket: string;
  /** Whether `id` alone tells it from others. Cheap adapters have no serial number, or all the same one. */
  readonly unique: boolean;
}

/** Where ports are looked up. */
const SYSTEM = {
  list: async (): Promise<readonly ListedPort[]> => loadSerialPort().list(),
  dev: '/dev',
  sysfs: '/sys/class/tty',
};

const USB_FOLDERS = { dev: SYSTEM.dev, byNumber: '/sys/dev/char' };

const PORT_NAME = /^(?:(?:tty(?:S|USB|ACM|AMA)|rfcomm|cua[uU])\d+|cu\..+)$/;
/** Usual port names without their number. They are recognised even while nothing is plugged in. */
const USUAL_STEM = /^\/dev\/(?:tty(?:S|USB|ACM|AMA)|rfcomm|cua[uU]|pts\/)$/;
const USB_NAME = /(?:usb|ACM|cuaU)[^/]*$/i;

/** The machine's serial ports, USB adapters first. Opens none of them. */
export async function listPorts({ list, dev, sysfs } = SYSTEM): Promise<PortEntry[]> {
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

/** The USB adapter behind a port. Undefined for other ports, and outside Linux. */
export function adapterAt(path: string, folders = USB_FOLDERS): Adapter | undefined {
  const adapter = readAdapter(path, folders);
  if (!adapter?.unique) return adapter;
  const isTwin = (other?: Adapter) => other?.id === adapter.id && other.usbSocket !== adapter.usbSocket;
  return {
    ...adapter,
    unique: !portsIn(folders.dev).some((port) => isTwin(readAdapter(port.path, folders))),
  };
}

/** Where an adapter is now: at `path` if that still leads to it, or under another name, or nowhere. */
export function findAdapter(
  { id, usbSocket, unique }: Adapter,
  path: string,
  folders = USB_FOLDERS,
): string | undefined {
  return [path, ...portsIn(folders.dev).map((port) => port.path)].find((each) => {
    const found = readAdapter(each, folders);
    return found?.id === id && (unique || found.usbSocket === usbSocket);
  });
}

/** The package's index would also load a dozen parsers that we do not use. */
export function loadSerialPort(): typeof SerialPort {
  return loadNow<{ SerialPort: typeof SerialPort }>('serialport/dist/serialport.js').SerialPort;
}

/** The text of a small file such as those of /proc and /sys, or '' where this system has none. */
export function readSystemFile(path: string): string {
  try {
    return readFileSync(path, 'utf8').trim();
  } catch {
    return '';
  }
}

/** Reads sysfs, which needs no udev. There a port lies at a path such as .../usb1/1-2/1-2:1.0/ttyUSB0. */
function readAdapter(path: string, { byNumber }: typeof USB_FOLDERS): Adapter | undefined {
  try {
    const { rdev } = statSync(path, { bigint: true });
    const port = realpathSync(join(byNumber, deviceNumbers(rdev).join(':'), 'device'));
    const [, usbSocket, usbInterface] = /^(.*\/\d+-[\d.]+)\/[^/]+:(\d+\.\d+)/.exec(port) ?? [];
    if (!usbSocket) return undefined;
    const [serial, ...model] = ['serial', 'idVendor', 'idProduct'].map((name) =>
      readSystemFile(join(usbSocket, name)),
    );
    const id = [...model, serial, usbInterface, readSystemFile(join(port, 'port_number'))].join(' ');
    return { id, usbSocket, unique: serial !== '' };
  } catch {
    return undefined;
  }
}

/** The major and minor numbers that Linux packs into one. */
export function deviceNumbers(packed: bigint): bigint[] {
  return [(packed >> 8n) & 0xfffn, (packed & 0xffn) | ((packed >> 12n) & 0xfff00n)];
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
  return name !== undefined && readSystemFile(join(sysfs, name, 'type')) === '0';
}

function isUsb({ path, vendorId }: ListedPort): boolean {
  return USB_NAME.test(path) || (vendorId !== undefined && !/ttyS\d+$/.test(path));
}

function describe(port: ListedPort): string {
  const kind = isUsb(port) ? 'USB adapter' : 'Serial port';
  return port.manufacturer ? `${kind} (${printable(port.manufacturer)})` : kind;
}
