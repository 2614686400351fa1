/** What every game's variant files have in common: a versioned first line, keywords, a name and a description. */
import { reject } from '../base/result.js';
import { listed, printable, quoted } from '../base/text.js';
import { type TextLine, typedLines } from './text-lines.js';

/** Comments included. The other limits of each game keep the canonical text under 8 KB. */
export const MAX_VARIANT_CHARS = 64 * 1024;
const MAX_NAME_CHARS = 20;
const MAX_ABOUT_CHARS = 72;

export interface VariantFormat<Keyword extends string> {
  /** The first word of the file. The version follows it. */
  readonly title: string;
  readonly version: number;
  /** Keywords that may stand once, besides `name` and `about`. */
  readonly single: readonly Keyword[];
  readonly repeated: readonly Keyword[];
}

export interface Heading {
  /** Lower case, as `--variant` takes it. */
  readonly name: string;
  /** One line for menus. */
  readonly description: string;
}

/** To be called while `parsing`. `lines` gives those that start with a keyword, without it. */
export function parseVariantText<Keyword extends string>(
  format: VariantFormat<Keyword>,
  text: string,
): { heading: Heading; lines(keyword: Keyword): TextLine[] } {
  if (text.length > MAX_VARIANT_CHARS) reject(`The limit is ${MAX_VARIANT_CHARS / 1024} KB of text.`);
  const sections = parseSections(format, typedLines(text));
  const lines = (keyword: string): TextLine[] => sections.get(keyword) ?? [];
  return { heading: parseHeading(lines('name')[0], lines('about')[0]), lines };
}

export function makeVariantText(
  format: VariantFormat<string>,
  heading: Heading,
  body: readonly string[],
): string {
  const about = heading.description ? [`about ${heading.description}`] : [];
  return `${[`${format.title} ${format.version}`, `name ${heading.name}`, ...about, ...body].join('\n')}\n`;
}

/** Changes the name in a text from `makeVariantText`. */
export function renamed(text: string, name: string): string {
  return text.replace(/^name .*/m, `name ${name}`);
}

export function isVariantName(name: string): boolean {
  return name.length <= MAX_NAME_CHARS && /^[a-z\d][a-z\d_-]*$/.test(name);
}

function parseSections(format: VariantFormat<string>, lines: readonly TextLine[]): Map<string, TextLine[]> {
  const [first] = lines;
  const [title, version = ''] = first?.words ?? [];
  const opening = `"${format.title} ${format.version}"`;
  if (title?.toLowerCase() !== format.title)
    reject(`A variant starts with the line ${opening}.`, first?.number);
  if (first?.words.length !== 2 || version !== `${format.version}`) {
    const found = quoted(first?.words.join(' ') ?? '');
    reject(`This program reads ${opening}, not ${found}. Try a newer one.`, first?.number);
  }
  const keywords = ['name', 'about', ...format.single, ...format.repeated];
  const sections = new Map<string, TextLine[]>([format.title, ...keywords].map((keyword) => [keyword, []]));
  for (const { number, words } of lines) {
    const [word = '', ...rest] = words;
    const keyword = word.toLowerCase();
    const section = sections.get(keyword);
    if (!section) reject(`${quoted(word)} is unknown. A line starts with ${listed(keywords, 'or')}.`, number);
    if (section[0] && !format.repeated.includes(keyword)) {
      reject(`"${keyword}" was already given on line ${section[0].number}.`, number);
    }
    section.push({ number, words: rest });
  }
  return sections;
}

function parseHeading(nameLine: TextLine | undefined, about: TextLine | undefined): Heading {
  const name = nameLine?.words.join(' ').toLowerCase() ?? '';
  if (!isVariantName(name)) {
    const form = `up to ${MAX_NAME_CHARS} letters, digits and hyphens, like "name two-lakes"`;
    reject(`The variant needs a name of ${form}.`, nameLine?.number);
  }
  const description = (about?.words ?? []).map(printable).filter(Boolean).join(' ');
  if (description.length > MAX_ABOUT_CHARS) {
    reject(`The limit for "about" is ${MAX_ABOUT_CHARS} characters.`, about?.number);
  }
  return { name, description };
}
