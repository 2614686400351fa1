/** Pieces, moves and rules in words. */

import { type Color, opposite } from '../../base/color.js';
import { capitalized, listed } from '../../base/text.js';
import { makeSquare } from '../../games/grid.js';
import { PRESET_NAMES, PRESETS, RULE_NAMES, RULE_TITLES, type Rules } from '../../games/stratego/rules.js';
import { kindOf, parseKind, type Variant } from '../../games/stratego/variant.js';
import type { Piece, Ply } from '../../games/stratego/view.js';
import { whose } from '../board/status.js';

/** A variant's pieces under the numbering that the player prefers. */
export class Ranks {
  constructor(
    readonly variant: Variant,
    private readonly modern: boolean,
  ) {}

  symbol(kind: number): string {
    const { symbol, modernSymbol } = kindOf(this.variant, kind);
    return this.modern ? modernSymbol : symbol;
  }

  name(kind: number): string {
    return kindOf(this.variant, kind).name;
  }

  /** "Miner (8)". */
  title(kind: number): string {
    return `${this.name(kind)} (${this.symbol(kind)})`;
  }

  /** Takes a symbol as it is shown, or a name. */
  parse(text: string): number | undefined {
    const wanted = text.toUpperCase();
    const { kinds } = this.variant;
    const kind = kinds.findIndex(({ name }, index) =>
      [name.toUpperCase(), this.symbol(index)].includes(wanted),
    );
    return kind < 0 ? parseKind(kinds, text) : kind;
  }
}

export function describePiece(ranks: Ranks, piece: Piece, you: Color | undefined): string {
  if ('kind' in piece) return `${whose(piece.color, you)} ${ranks.title(piece.kind)}`;
  return `${whose(piece.color, you)} hidden piece`;
}

export function describeStrike(ranks: Ranks, ply: Ply, you: Color | undefined): string | undefined {
  const { strike, color } = ply;
  if (!strike) return undefined;
  const attacker = capitalized(`${whose(color, you)} ${ranks.title(strike.attacker)}`);
  const defender = `${whose(opposite(color), you)} ${ranks.title(strike.defender)}`;
  const square = makeSquare(ranks.variant, ply.to);
  return {
    attacker: `${attacker} takes ${defender} on ${square}.`,
    defender: `${attacker} falls to ${defender} on ${square}.`,
    neither: `${attacker} and ${defender} both fall on ${square}.`,
  }[strike.survivor];
}

/** "e4-e5", or "e5xe6 8>*" with the sign pointing at the loser. */
export function notate(ranks: Ranks, { from, to, strike }: Ply): string {
  const squares = [from, to].map((square) => makeSquare(ranks.variant, square));
  if (!strike) return squares.join('-');
  const sign = { attacker: '>', defender: '<', neither: '=' }[strike.survivor];
  return `${squares.join('x')} ${ranks.symbol(strike.attacker)}${sign}${ranks.symbol(strike.defender)}`;
}

export function describeRules(rules: Rules): string {
  const preset = PRESET_NAMES.find((name) => RULE_NAMES.every((rule) => PRESETS[name][rule] === rules[rule]));
  if (preset) return `${preset} rules`;
  return (
    listed(RULE_NAMES.filter((rule) => rules[rule]).map((rule) => RULE_TITLES[rule])) || 'no optional rules'
  );
}
