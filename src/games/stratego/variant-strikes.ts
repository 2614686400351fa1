/** The part of a variant file that says who beats whom: an order of rank, and exceptions to it. */
import { malformed, ok, type Result } from '../../base/result.js';
import { listed } from '../../base/text.js';
import type { TextLine } from '../text-lines.js';
import { kindOf, type PieceKind, SURVIVORS, type Survivor, survivorOf, type Variant } from './variant.js';
import { makeKinds, parseKinds } from './variant-pieces.js';

const VERBS: Readonly<Record<Survivor, string>> = { attacker: 'beats', defender: 'loses', neither: 'ties' };

export function parseStrikes(
  kinds: readonly PieceKind[],
  ranks: TextLine | undefined,
  exceptions: readonly TextLine[],
): Result<Survivor[][]> {
  if (!ranks)
    return malformed('The order of rank is missing. Write it like "ranks * 1 2 3", strongest first.');
  const order = parseKinds(kinds, ranks);
  if (!order.ok) return order;
  const unranked = kinds.filter(({ goal }, kind) => !goal && !order.value.includes(kind));
  if (unranked.length > 0) {
    return malformed(`The ranks leave out the ${listed(unranked.map(({ name }) => name))}.`, ranks.number);
  }

  const survivors = byRank(kinds, order.value);
  for (const { number, words } of exceptions) {
    const [symbol = '', verb = '', ...symbols] = words;
    const survivor = SURVIVORS.find((each) => VERBS[each] === verb.toLowerCase());
    if (!survivor || symbols.length === 0) {
      return malformed('An exception is written like "strike S beats 1", with beats, loses or ties.', number);
    }
    const attackers = parseKinds(kinds, { number, words: [symbol] });
    if (!attackers.ok) return attackers;
    const defenders = parseKinds(kinds, { number, words: symbols });
    if (!defenders.ok) return defenders;
    const [attacker = 0] = attackers.value;
    const { name, movement } = kindOf({ kinds }, attacker);
    if (movement === 'still') return malformed(`The ${name} never moves, so it cannot strike.`, number);
    for (const defender of defenders.value) {
      const target = kindOf({ kinds }, defender);
      if (target.goal && survivor !== 'attacker') {
        return malformed(`The ${target.name} is a goal, so every piece beats it.`, number);
      }
      survivors[attacker]?.splice(defender, 1, survivor);
    }
  }
  return ok(survivors);
}

/** Works from the outcomes alone, so that files which mean the same come out the same. */
export function makeStrikes(variant: Variant): string[] {
  const { kinds, survivors } = variant;
  const all = kinds.map((_, kind) => kind);
  const defences = (kind: number) => survivors.filter((row) => row[kind] === 'defender').length;
  const order = all.filter((kind) => !kindOf(variant, kind).goal).sort((a, b) => defences(b) - defences(a));
  const exceptions = byRank(kinds, order).flatMap((expected, attacker) =>
    SURVIVORS.flatMap((survivor) => {
      const defenders = all.filter(
        (defender) => survivorOf(variant, attacker, defender) === survivor && expected[defender] !== survivor,
      );
      const line = `strike ${kindOf(variant, attacker).symbol} ${VERBS[survivor]} ${makeKinds(kinds, defenders)}`;
      return defenders.length > 0 ? [line] : [];
    }),
  );
  return [`ranks ${makeKinds(kinds, order)}`, ...exceptions];
}

function byRank(kinds: readonly PieceKind[], order: readonly number[]): Survivor[][] {
  return kinds.map(({ movement }, attacker) =>
    kinds.map(({ goal }, defender) => {
      if (movement === 'still') return 'defender';
      if (attacker === defender) return 'neither';
      return goal || order.indexOf(attacker) < order.indexOf(defender) ? 'attacker' : 'defender';
    }),
  );
}
