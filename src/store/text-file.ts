import { closeSync, openSync, readSync } from 'node:fs';
import { decodeText } from '../base/encoding.js';
import { Failure } from '../base/failure.js';
import { fileTrouble } from './files.js';

/** Reads a text file however it was saved, with `\n` line ends. Stops at `maxBytes`, even on a device. */
export function readTextFile(path: string, maxBytes: number): string {
  const bytes = readAtMost(path, maxBytes + 1);
  if (bytes.length > maxBytes) {
    throw new Failure(`${path} is too large: the limit is ${Math.floor(maxBytes / 1024)} KB.`);
  }
  return decodeText(bytes);
}

function readAtMost(path: string, limit: number): Uint8Array {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    const buffer = Buffer.allocUnsafe(limit);
    let length = 0;
    let read: number;
    do {
      read = readSync(file, buffer, length, limit - length, null);
      length += read;
    } while (read > 0 && length < limit);
    return buffer.subarray(0, length);
  } catch (error) {
    throw new Failure(`Cannot read ${path}: ${fileTrouble(error)}.`);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
