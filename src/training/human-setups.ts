import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Color } from '../base/color.js';
import { pick, type Random } from '../base/random.js';
import { redSymbolOf } from '../formats/gravon.js';
import type { Setup } from '../games/game.js';
import { facing } from '../games/stratego/setup.js';
import { parseKind, type Variant } from '../games/stratego/variant.js';

const VARIANTS = ['classic', 'barrage'];

/** People's set-ups, from files with one on each line: Red's letters as Gravon writes them, front row first. */
export class HumanSetups {
  private readonly lines: ReadonlyMap<string, readonly string[]>;

  constructor(folder: string) {
    const read = (name: string) => gunzipSync(readFileSync(join(folder, `setups-${name}.txt.gz`))).toString();
    this.lines = new Map(VARIANTS.map((name) => [name, read(name).trim().split(/\s+/)]));
  }

  /** Undefined for a variant that has none. */
  pick(variant: Variant, color: Color, random: Random): Setup | undefined {
    const line = pick(this.lines.get(variant.name) ?? [], random);
    return line ? parseLine(variant, color, line) : undefined;
  }

  all(variant: Variant, color: Color): Setup[] {
    return (this.lines.get(variant.name) ?? []).map((line) => parseLine(variant, color, line));
  }
}

function parseLine(variant: Variant, color: Color, line: string): Setup {
  const { width, kinds } = variant;
  const pieces = [...line].flatMap((letter, index) => {
    const kind = parseKind(kinds, redSymbolOf(letter) ?? '');
    const square = line.length - width * (Math.floor(index / width) + 1) + (index % width);
    return kind === undefined ? [] : [{ square: facing(variant, color, square), kind }];
  });
  return { pieces };
}
