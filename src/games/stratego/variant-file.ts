/** The text of a variant, as docs/variants.md describes it. It may come from the opponent. */
import { ok, problem, type Result } from '../../base/result.js';
import { counted, listed, printable, quoted } from '../../base/text.js';
import { type ByColor, byColor, COLOR_NAMES, COLORS, type Color } from '../color.js';
import { columnOf, type Grid, rowOf, type Square } from '../grid.js';
import { type TextLine, typedLines } from '../text-lines.js';
import { fullArmy, type PieceKind, total, type Variant } from './variant.js';
import { makeTerrain, parseTerrain } from './variant-board.js';
import { makeFixed, makeKinds, makePieces, parseFixed, parseKinds, parsePieces } from './variant-pieces.js';
import { makeStrikes, parseStrikes } from './variant-strikes.js';

const VERSION = 1;

/** With comments. The other limits keep the canonical text under 8 KB. */
export const MAX_VARIANT_CHARS = 64 * 1024;
const MAX_NAME_CHARS = 20;
const MAX_ABOUT_CHARS = 72;

const SINGLE = ['variant', 'name', 'about', 'ranks', 'placing', 'win'] as const;
const REPEATED = ['row', 'piece', 'strike', 'fixed'] as const;
const KEYWORDS = [...SINGLE, ...REPEATED];
type Keyword = (typeof KEYWORDS)[number];

/** The lines that start with a keyword, without it. */
type Sections = (keyword: Keyword) => TextLine[];

export function parseVariant(text: string): Result<Variant> {
  if (text.length > MAX_VARIANT_CHARS) return problem(`The limit is ${MAX_VARIANT_CHARS / 1024} KB of text.`);
  const sections = parseSections(typedLines(text));
  if (!sections.ok) return sections;
  const lines = sections.value;
  const heading = parseHeading(lines);
  if (!heading.ok) return heading;
  const terrain = parseTerrain(lines('row'));
  if (!terrain.ok) return terrain;
  const pieces = parsePieces(lines('piece'));
  if (!pieces.ok) return pieces;
  const { kinds } = pieces.value;
  const survivors = parseStrikes(kinds, lines('ranks')[0], lines('strike'));
  if (!survivors.ok) return survivors;
  const placingOrder = parsePlacing(kinds, lines('placing')[0]);
  if (!placingOrder.ok) return placingOrder;
  const fixed = parseFixed(terrain.value, kinds, lines('fixed'));
  if (!fixed.ok) return fixed;

  const fixedSquares = byColor((color) => fixed.value[color].map(({ square }) => square));
  const isFree = (square: Square) => COLORS.every((color) => !fixedSquares[color].includes(square));
  const homes = byColor((color) => terrain.value.homes[color].filter(isFree));
  const sides = findSides(
    terrain.value,
    byColor((color) => (homes[color].length > 0 ? homes : fixedSquares)[color]),
  );
  if (!sides) {
    return problem(
      "Red's home (r) must lie below Blue's (b), or to the left of it.",
      lines('row')[0]?.number,
    );
  }
  const variant: Variant = {
    ...heading.value,
    ...terrain.value,
    ...pieces.value,
    homes,
    sides,
    fixed: fixed.value,
    survivors: survivors.value,
    placingOrder: placingOrder.value,
  };
  const fault = checkArmy(variant, 'red') ?? checkArmy(variant, 'blue');
  return fault ? problem(fault, lines('piece')[0]?.number) : ok(variant);
}

/** The canonical text: the same for all files that mean the same, and short, since it crosses the line. */
export function makeVariant(variant: Variant): string {
  const { name, description, kinds, placingOrder, goalOnly } = variant;
  const lines = [
    `variant ${VERSION}`,
    `name ${name}`,
    ...(description ? [`about ${description}`] : []),
    ...makeTerrain(variant),
    ...makePieces(variant),
    ...makeStrikes(variant),
    ...makeFixed(variant),
    ...(placingOrder ? [`placing ${makeKinds(kinds, placingOrder)}`] : []),
    ...(goalOnly ? ['win goal'] : []),
  ];
  return `${lines.join('\n')}\n`;
}

export function isVariantName(name: string): boolean {
  return name.length <= MAX_NAME_CHARS && /^[a-z\d][a-z\d_-]*$/.test(name);
}

function parseSections(lines: readonly TextLine[]): Result<Sections> {
  const [first] = lines;
  const [title, version = ''] = first?.words ?? [];
  if (title?.toLowerCase() !== 'variant') {
    return problem(`A variant starts with the line "variant ${VERSION}".`, first?.number);
  }
  if (first?.words.length !== 2 || version !== `${VERSION}`) {
    const found = quoted(first?.words.join(' ') ?? '');
    return problem(`This program reads "variant ${VERSION}", not ${found}. Try a newer one.`, first?.number);
  }
  const sections = new Map<Keyword, TextLine[]>(KEYWORDS.map((keyword) => [keyword, []]));
  for (const { number, words } of lines) {
    const [word = '', ...rest] = words;
    const keyword = KEYWORDS.find((each) => each === word.toLowerCase());
    const section = keyword && sections.get(keyword);
    if (!section) {
      return problem(
        `${quoted(word)} is unknown. A line starts with ${listed(KEYWORDS.slice(1), 'or')}.`,
        number,
      );
    }
    if (section[0] && SINGLE.some((each) => each === keyword)) {
      return problem(`"${keyword}" was already given on line ${section[0].number}.`, number);
    }
    section.push({ number, words: rest });
  }
  return ok((keyword) => sections.get(keyword) ?? []);
}

function parseHeading(lines: Sections): Result<Pick<Variant, 'name' | 'description' | 'goalOnly'>> {
  const [nameLine] = lines('name');
  const name = nameLine?.words.join(' ').toLowerCase() ?? '';
  if (!isVariantName(name)) {
    const form = `up to ${MAX_NAME_CHARS} letters, digits and hyphens, like "name two-lakes"`;
    return problem(`The variant needs a name of ${form}.`, nameLine?.number);
  }
  const [about] = lines('about');
  const description = (about?.words ?? []).map(printable).filter(Boolean).join(' ');
  if (description.length > MAX_ABOUT_CHARS) {
    return problem(`The limit for "about" is ${MAX_ABOUT_CHARS} characters.`, about?.number);
  }
  const [win] = lines('win');
  if (win && win.words.join(' ').toLowerCase() !== 'goal') {
    return problem('Write "win goal", or leave this line out.', win.number);
  }
  return ok({ name, description, goalOnly: win !== undefined });
}

function parsePlacing(kinds: readonly PieceKind[], line: TextLine | undefined): Result<number[] | undefined> {
  if (!line) return ok(undefined);
  const order = parseKinds(kinds, line);
  if (!order.ok) return order;
  const absent = kinds.filter((_, kind) => !order.value.includes(kind)).map(({ name }) => name);
  return absent.length > 0
    ? problem(`The order of placing leaves out the ${listed(absent)}.`, line.number)
    : order;
}

function findSides(grid: Grid, squares: ByColor<readonly Square[]>): Variant['sides'] | undefined {
  const lead = (along: typeof rowOf) => {
    const middle = byColor(
      (color) => total(squares[color].map((each) => along(grid, each))) / squares[color].length,
    );
    return middle.blue - middle.red;
  };
  const up = lead(rowOf);
  const right = lead(columnOf);
  if (up > 0 && up >= Math.abs(right)) return 'top-bottom';
  if (right > Math.abs(up)) return 'left-right';
  return up > 0 ? 'top-bottom' : undefined;
}

function checkArmy(variant: Variant, color: Color): string | undefined {
  const name = COLOR_NAMES[color];
  const size = total(variant.armies[color]);
  const room = variant.homes[color].length;
  if (size > room) {
    return `${name} has ${counted(size, 'piece')} to place and ${counted(room, 'home square')}. Lower a count or draw more.`;
  }
  const army = fullArmy(variant, color);
  const present = variant.kinds.filter((_, kind) => army[kind]);
  if (present.every(({ movement }) => movement === 'still')) return `${name} has no piece that can move.`;
  if (variant.goalOnly && !present.some(({ goal }) => goal))
    return `"win goal" needs a goal in ${name}'s army.`;
  return undefined;
}
