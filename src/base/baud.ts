/** A start bit, eight data bits and a stop bit. */
const BITS_PER_BYTE = 10;

export function msPerByte(baud: number): number {
  return (1000 * BITS_PER_BYTE) / baud;
}
