import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { devicePath, listPorts } from '../../src/lines/ports.js';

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
