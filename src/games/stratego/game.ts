import { byColor, COLORS, type Color, opposite } from '../../base/color.js';
import { total } from '../../base/numbers.js';
import { ok, type Result } from '../../base/result.js';
import {
  checkSwitches,
  type Game,
  type KnownPieces,
  type Opening,
  type PieceLook,
  type Ruleset,
  reasonOf,
  type Setup,
  type Switches,
  type Terms,
} from '../game.js';
import { isAmigaSetup, makeAmigaSetup, parseAmigaSetup } from './amiga-setup.js';
import { makeCell, REVEALED, sideOf, UNKNOWN } from './cell.js';
import { Position } from './position.js';
import { StrategoReferee } from './referee.js';
import { PRESETS, RULE_NAMES, type Rules } from './rules.js';
import { checkOpening, checkSetup, isSymmetric, shortfall } from './setup.js';
import { makeSetup, parseSetup } from './setup-file.js';
import { makeStep, parseStep, unpackStep } from './step.js';
import { fullArmy, kindOf, type Variant } from './variant.js';
import { makeVariant, parseVariant } from './variant-file.js';
import { deduced, type StrategoView } from './view.js';

export interface StrategoRuleset extends Ruleset<StrategoView> {
  readonly variant: Variant;
  readonly rules: Rules;
}

const BACKS: readonly PieceLook[] = [
  { color: 'red', name: 'Hidden piece' },
  { color: 'red', name: 'Hidden, and has moved', shape: 'moved' },
];

export const stratego: Game<StrategoView, StrategoRuleset> = {
  name: 'stratego',
  title: 'Stratego',
  description: 'Two armies of hidden ranks, and a flag to take',
  folder: '',
  usualVariant: 'classic',
  hasSecrets: true,
  switches: RULE_NAMES,
  presets: PRESETS,
  variantRules: {
    strathello: {
      switches: { 'defender-occupies': false },
      notice: 'Defender Occupies is off, because Strathello has no such rule.',
    },
  },
  parseTerms,
  describeSquare({ variant, pieces }, square) {
    const piece = pieces[square] && deduced(variant, pieces[square]);
    if (!piece) return { ground: variant.lakes.has(square) ? 'water' : undefined };
    const { color, moved } = piece;
    if (!('kind' in piece))
      return { piece: { color, name: 'hidden piece', shape: moved ? 'moved' : undefined } };
    const { name, symbol } = kindOf(variant, piece.kind);
    return { piece: { color, name, symbol } };
  },
  listPieces({ variant, pieces }) {
    const faces = variant.kinds.map(({ name, symbol }): PieceLook => ({ color: 'red', name, symbol }));
    return pieces.some((piece) => piece && !('kind' in piece)) ? [...faces, ...BACKS] : faces;
  },
  describePly({ variant, history }, ply) {
    const strike = history[ply]?.strike;
    if (!strike) return undefined;
    const verb = { attacker: 'takes', defender: 'falls to', neither: 'falls with' }[strike.survivor];
    return `${kindOf(variant, strike.attacker).name} ${verb} ${kindOf(variant, strike.defender).name}`;
  },
};

export function strategoRuleset(variant: Variant, switches: Switches): StrategoRuleset {
  // Lists every switch, in a fixed order. One that was left out is off.
  const rules = Object.fromEntries(RULE_NAMES.map((name) => [name, switches[name] === true])) as Rules;
  return {
    game: stratego,
    name: variant.name,
    description: variant.description,
    setupFormat: {
      servesBothColors: isSymmetric(variant),
      parse: (color, text) => (isAmigaSetup(text) ? parseAmigaSetup : parseSetup)(variant, color, text),
      make: (color, setup, fileName) =>
        /\.data$/i.test(fileName)
          ? makeAmigaSetup(variant, color, setup)
          : ok(makeSetup(variant, color, setup)),
    },
    variant,
    rules,
    terms: { variant: makeVariant(variant), switches: rules },
    grid: variant,
    checkSetup: (color, setup) => reasonOf(checkSetup(variant, color, setup)),
    preview: (color, setup) => previewGame(variant, rules, color, setup),
    start(opening, known) {
      const checked = checkOpening(variant, opening, known);
      return checked.ok ? ok(refereeFor(variant, rules, opening, known)) : checked;
    },
    isMove: (step) => 'from' in (unpackStep(variant, step) ?? {}),
    makeStep: (step) => makeStep(variant, step),
    parseStep: (text) => parseStep(variant, text),
  };
}

function parseTerms({ variant: text, switches }: Terms): Result<StrategoRuleset> {
  const known = checkSwitches(stratego, switches);
  const variant = known.ok ? parseVariant(text) : known;
  return variant.ok ? ok(strategoRuleset(variant.value, switches)) : variant;
}

/** The position before the first move. Trusts its arguments. */
export function openingPosition(
  variant: Variant,
  rules: Rules,
  opening: Opening,
  known: KnownPieces,
): Position {
  const position = new Position(variant, rules, sideOf(opening.savedTurn ?? 'red'));
  const { board } = position;
  for (const color of COLORS) {
    for (const square of opening.squares[color]) board.set(square, makeCell(color, UNKNOWN, square));
    for (const { square, kind } of known[color] ?? []) board.set(square, makeCell(color, kind, square));
    if (opening.savedTurn) continue;
    for (const { square, kind } of variant.fixed[color])
      board.set(square, makeCell(color, kind, square) | REVEALED);
  }
  return position;
}

function previewGame(variant: Variant, rules: Rules, color: Color, setup: Setup): StrategoView {
  const enemyHome = variant.homes[opposite(color)];
  const homeIsFull = enemyHome.length === total(variant.armies[opposite(color)]);
  const enemy = setup.saved?.enemy ?? (homeIsFull ? enemyHome : []);
  const opening = { squares: byColor((side) => (side === color ? [] : enemy)), savedTurn: setup.saved?.turn };
  return { ...refereeFor(variant, rules, opening, { [color]: setup.pieces }).view(color), moves: [] };
}

function refereeFor(variant: Variant, rules: Rules, opening: Opening, known: KnownPieces): StrategoReferee {
  const earlierLosses = byColor((color) => {
    const pieces = known[color];
    return pieces && (opening.savedTurn ? shortfall(variant, fullArmy(variant, color), pieces) : []);
  });
  return new StrategoReferee(openingPosition(variant, rules, opening, known), earlierLosses);
}
