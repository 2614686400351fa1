import { createHash } from 'node:crypto';
import type { Color } from '../base/color.js';
import type { Placement } from '../games/game.js';
import type { Header } from './entry.js';

export const COMMITMENT_BYTES = 32;

/** The first bytes of a text's SHA-256, in hexadecimal. */
export function digestOf(text: string, bytes: number): string {
  return createHash('sha256')
    .update(text)
    .digest('hex')
    .slice(0, 2 * bytes);
}

export function bySquare(pieces: readonly Placement[]): Placement[] {
  return pieces.toSorted((a, b) => a.square - b.square);
}

/** Binds a set-up to one game, colour and set of terms, so that it proves nothing anywhere else. */
export function commitmentTo(
  pieces: readonly Placement[],
  salt: string,
  color: Color,
  header: Header,
): string {
  const { variant, switches } = header.terms;
  const rulesOn = Object.keys(switches).filter((name) => switches[name]);
  const fields = [
    'serial-stratego commitment 1',
    header.game,
    header.id,
    color,
    digestOf(variant, COMMITMENT_BYTES),
    rulesOn.sort().join(' '),
    salt,
    bySquare(pieces)
      .map(({ square, kind }) => `${square}=${kind}`)
      .join(' '),
  ];
  return digestOf(fields.join('\n'), COMMITMENT_BYTES);
}
