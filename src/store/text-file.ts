import { closeSync, openSync, readSync } from 'node:fs';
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

/** UTF-8 or UTF-16, with or without a byte-order mark, or else the Latin-1 of Windows and the Amiga. */
export function decodeText(bytes: Uint8Array): string {
  // The look-behind keeps a long run of CRs from being searched again from each of them.
  return decode(bytes)
    .replace(/^\uFEFF+/, '')
    .replace(/(?<!\r)\r*\n|\r/g, '\n');
}

function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) {
    return new TextDecoder('utf-16le').decode(bytes);
  }
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) {
    return new TextDecoder('utf-16be').decode(bytes);
  }
  try {
    // Streaming forgives a last character that a crash cut in half.
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: true });
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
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
