import { FIRST_SHORT_STEP, type Step } from '../game.js';
import { codeOf, makeSquare, moveName, moveOf, parseSquare, type Square } from '../grid.js';
import { kindOf, MAX_KINDS, parseKind, type Variant } from './variant.js';

/** A step, unpacked. */
export type Action =
  | { readonly type: 'move'; readonly from: Square; readonly to: Square }
  /** `kind` is the attacker's. */
  | { readonly type: 'strike'; readonly from: Square; readonly to: Square; readonly kind: number }
  /** The answer to a strike. `kind` is the defender's. */
  | { readonly type: 'defend'; readonly kind: number }
  /** "I have no move." */
  | { readonly type: 'no-move' }
  /** "My goal is out of your reach", so the other side can no longer win. */
  | { readonly type: 'out-of-reach' };

/** Each type has a range of its own. The numbers are part of the wire protocol. */
const MOVE_CODES = 2 ** 16;
const FIRST_STRIKE = MOVE_CODES;
/** A third of all plies need a defence. The strikes end just below this. */
const FIRST_DEFENCE = FIRST_SHORT_STEP;
const NO_MOVE = FIRST_DEFENCE + MAX_KINDS;
const OUT_OF_REACH = NO_MOVE + 1;

export function packStep(action: Action): Step {
  switch (action.type) {
    case 'move':
      return codeOf(action.from, action.to);
    case 'strike':
      return FIRST_STRIKE + action.kind * MOVE_CODES + codeOf(action.from, action.to);
    case 'defend':
      return FIRST_DEFENCE + action.kind;
    case 'no-move':
      return NO_MOVE;
    case 'out-of-reach':
      return OUT_OF_REACH;
  }
}

/** Undefined for an invalid number, or one that names a square or a kind which the variant lacks. */
export function unpackStep(variant: Variant, step: Step): Action | undefined {
  if (!Number.isInteger(step) || step < 0) return undefined;
  if (step === NO_MOVE) return { type: 'no-move' };
  if (step === OUT_OF_REACH) return { type: 'out-of-reach' };
  if (step >= FIRST_DEFENCE) {
    const kind = step - FIRST_DEFENCE;
    return kind < variant.kinds.length ? { type: 'defend', kind } : undefined;
  }
  const { from, to } = moveOf(step % MOVE_CODES);
  if (Math.max(from, to) >= variant.width * variant.height) return undefined;
  if (step < FIRST_STRIKE) return { type: 'move', from, to };
  const kind = Math.floor((step - FIRST_STRIKE) / MOVE_CODES);
  return kind < variant.kinds.length ? { type: 'strike', from, to, kind } : undefined;
}

/** `e4-e5`, `e5xe6 8`, `defends *`, `no-move` or `out-of-reach`. An invalid step is `?` and its number. */
export function makeStep(variant: Variant, step: Step): string {
  const action = unpackStep(variant, step);
  switch (action?.type) {
    case undefined:
      return `?${step}`;
    case 'move':
      return moveName(variant, action);
    case 'strike':
      return `${makeSquare(variant, action.from)}x${makeSquare(variant, action.to)} ${kindOf(variant, action.kind).symbol}`;
    case 'defend':
      return `defends ${kindOf(variant, action.kind).symbol}`;
    case 'no-move':
    case 'out-of-reach':
      return action.type;
  }
}

export function parseStep(variant: Variant, text: string): Step | undefined {
  const [word = '', symbol, extra] = text.trim().toLowerCase().split(/\s+/);
  const [, source = '', sign, target = ''] = /^([a-z]\d+)([-x])([a-z]\d+)$/.exec(word) ?? [];
  const from = parseSquare(variant, source);
  const to = parseSquare(variant, target);
  const move = from === undefined || to === undefined ? undefined : { from, to };
  if (symbol === undefined) {
    if (word === 'no-move' || word === 'out-of-reach') return packStep({ type: word });
    if (/^\?\d{1,9}$/.test(word)) return Number(word.slice(1));
    return move && sign === '-' ? packStep({ type: 'move', ...move }) : undefined;
  }
  const kind = parseKind(variant.kinds, symbol);
  if (kind === undefined || extra !== undefined) return undefined;
  if (word === 'defends') return packStep({ type: 'defend', kind });
  return move && sign === 'x' ? packStep({ type: 'strike', ...move, kind }) : undefined;
}
