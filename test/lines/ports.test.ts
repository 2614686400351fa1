import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { adapterAt, devicePath, findAdapter, listPorts } from '../../src/lines/ports.js';

function machine(files: Record<string, string>) {
  const root = mkdtempSync(join(tmpdir(), 'stratego-ports-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return { dev: join(root, 'dev'), sysfs: join(root, 'sys') };
}

test('without udevadm, ports come from /dev: USB first, in number order, and no phantoms', async () => {
  const names = ['null', 'tty1', 'ttyS0', 'ttyS1', 'ttyS2', 'ttyUSB10', 'ttyUSB2', 'ttyACM0'];
  const sources = machine({
    ...Object.fromEntries(names.map((name) => [`dev/${name}`, ''])),
    'sys/ttyS0/type': '4\n',
    'sys/ttyS1/type': '0\n',
  });
  const ports = await listPorts({
    ...sources,
    list: () => Promise.reject(new Error('spawn udevadm ENOENT')),
  });
  expect(ports.map(({ path }) => basename(path))).toEqual([
    'ttyACM0',
    'ttyUSB2',
    'ttyUSB10',
    'ttyS0',
    'ttyS2',
  ]);
});

test('listed ports are described, and named as they must be opened', async () => {
  const list = async () => [
    { path: 'COM1' },
    { path: 'COM7', vendorId: '0403', manufacturer: 'FT\x1bDI' },
    { path: '/dev/tty.usbserial-1' },
  ];
  expect(await listPorts({ ...machine({}), list })).toEqual([
    { path: '/dev/cu.usbserial-1', description: 'USB adapter' },
    { path: 'COM7', description: 'USB adapter (FTDI)' },
    { path: 'COM1', description: 'Serial port' },
  ]);
});

test.each([
  ['/dev/ttyUSB', 1, '/dev/ttyUSB1'],
  ['/dev/ttyS', 0, '/dev/ttyS0'],
  ['/dev/pts/', 4, '/dev/pts/4'],
  ['ttyACM', 2, '/dev/ttyACM2'],
  ['COM', 3, 'COM3'],
  ['com10:', 0, 'COM10'],
  ['/dev/ttyUSB0', 1, '/dev/ttyUSB0'],
  ['/dev/cu.usbserial-FTA', 0, '/dev/cu.usbserial-FTA'],
  ['/dev/serial/by-id/usb-FTDI-if00-port0', 0, '/dev/serial/by-id/usb-FTDI-if00-port0'],
  ['/nowhere/ttyA', 0, '/nowhere/ttyA'],
  ['serial.device', 0, undefined],
  ['BaudBandit.DEVICE', 1, undefined],
  ['SER:', 0, undefined],
])('device %s with unit %i is %s', (device, unit, path) => {
  expect(devicePath(device, unit)).toBe(path);
});

test('any other name takes the unit only where that finds a port', () => {
  const { dev } = machine({ 'dev/cable1': '', 'dev/ttyA': '', 'dev/ttyA1': '' });
  expect(devicePath(join(dev, 'cable'), 1)).toBe(join(dev, 'cable1'));
  expect(devicePath(join(dev, 'ttyA'), 1)).toBe(join(dev, 'ttyA'));
});

/** A machine with these adapters as ttyUSB0 and up. Harmless devices lend them their numbers. */
function withAdapters(...adapters: [socket: string, serial: string][]) {
  const { dev } = machine({ 'dev/null': '' });
  const folders = { dev, byNumber: join(dev, '../char') };
  const plug = (...plugged) => {
    for (const folder of [dev, folders.byNumber]) rmSync(folder, { recursive: true, force: true });
    mkdirSync(dev);
    for (const [index, [socket, serial]] of plugged.entries()) {
      const [device, numbers] = [
        ['/dev/null', '1:3'],
        ['/dev/zero', '1:5'],
      ][index];
      const usb = join(dev, '../usb1', socket);
      const [port, char] = [join(usb, `${socket}:1.0`), join(folders.byNumber, numbers)];
      for (const folder of [port, char]) mkdirSync(folder, { recursive: true });
      writeFileSync(join(usb, 'serial'), serial);
      symlinkSync(port, join(char, 'device'));
      symlinkSync(device, join(dev, `ttyUSB${index}`));
    }
  };
  plug(...adapters);
  const path = join(dev, 'ttyUSB0');
  const adapter = adapterAt(path, folders);
  /** The first adapter's name, once these are plugged in instead. */
  return (...later) => {
    plug(...later);
    return findAdapter(adapter, path, folders)?.slice(dev.length + 1);
  };
}

test.runIf(process.platform === 'linux')(
  'an adapter is known by its serial number, or else by its socket',
  () => {
    const numbered = withAdapters(['1-1', 'A']);
    expect(numbered(['1-1', 'B'], ['1-2.4', 'A'])).toBe('ttyUSB1');
    expect(numbered(['1-1', 'B'])).toBeUndefined();

    const unnumbered = withAdapters(['1-1', '']);
    expect(unnumbered(['1-2', ''], ['1-1', ''])).toBe('ttyUSB1');
    expect(unnumbered(['1-2', ''])).toBeUndefined();

    const cloned = withAdapters(['1-1', '0001'], ['1-2', '0001']);
    expect(cloned(['1-2', '0001'], ['1-1', '0001'])).toBe('ttyUSB1');
    expect(cloned(['1-2', '0001'])).toBeUndefined();
  },
);
