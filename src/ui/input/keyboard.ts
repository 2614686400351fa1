import { InputDecoder } from './decoder.js';
import type { Input } from './event.js';

/** Reads keys and the mouse from stdin in raw mode. Returns a function that gives stdin back. */
export function readInput(handle: (input: Input) => void): () => void {
  const decoder = new InputDecoder();
  let timer: NodeJS.Timeout | undefined;

  const onData = (bytes: Buffer): void => {
    clearTimeout(timer);
    decoder.push(bytes).forEach(handle);
    const wait = decoder.patienceMs;
    if (wait !== undefined) timer = setTimeout(() => decoder.flush().forEach(handle), wait);
  };

  process.stdin.setRawMode(true).on('data', onData).resume();
  return () => {
    clearTimeout(timer);
    process.stdin.off('data', onData).setRawMode(false).pause();
  };
}
