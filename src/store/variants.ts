import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, parse } from 'node:path';
import { Failure, orFail } from '../base/failure.js';
import { listed, printable, quoted } from '../base/text.js';
import type { Variant } from '../games/stratego/variant.js';
import { isVariantName, MAX_VARIANT_CHARS, parseVariant } from '../games/stratego/variant-file.js';
import type { Folders } from './folders.js';
import { fileTrouble, readTextFile } from './text-file.js';

const FIRST = 'classic';

interface Entry {
  readonly path: string;
  readonly content: Variant | Failure;
}

/** The shipped variants, classic first, then the user's. A file that cannot be used is a problem, not an error. */
export function listVariants(folders: Folders): { variants: Variant[]; problems: string[] } {
  const contents = readEntries(folders).map(({ content }) => content);
  return {
    variants: contents.flatMap((content) => (content instanceof Failure ? [] : [content])),
    problems: contents.flatMap((content) => (content instanceof Failure ? [printable(content.message)] : [])),
  };
}

export function loadVariant(nameOrFile: string, folders: Folders): Variant {
  if (/[./\\]/.test(nameOrFile)) return readVariant(nameOrFile);
  const name = nameOrFile.toLowerCase();
  const entries = readEntries(folders);
  const { content } =
    entries.find((entry) => !(entry.content instanceof Failure) && entry.content.name === name) ??
    entries.find((entry) => stemOf(entry.path) === name) ??
    {};
  if (content instanceof Failure) throw content;
  if (content) return content;
  if (existsSync(nameOrFile)) return readVariant(nameOrFile);
  const names = listVariants(folders).variants.map((variant) => variant.name);
  throw new Failure(
    `There is no variant ${quoted(nameOrFile)}.`,
    `Choose ${listed(names, 'or')}, or name a file.`,
  );
}

function stemOf(path: string): string {
  return parse(path).name.toLowerCase();
}

function readVariant(path: string): Variant {
  return orFail(parseVariant(readTextFile(path, MAX_VARIANT_CHARS)), path);
}

function readEntries(folders: Folders): Entry[] {
  const owners = new Map<string, string>();
  const entries = [...new Set([folders.shipped, folders.config])].flatMap((root) =>
    readFolder(join(root, 'variants')),
  );
  return entries.map(({ path, content }) => {
    if (content instanceof Failure) return { path, content };
    // An edited copy often keeps the name of its original, and then goes by that of its file.
    const name = [content.name, stemOf(path)].find((each) => isVariantName(each) && !owners.has(each));
    if (name === undefined) {
      const cause = `The name "${content.name}" is taken by ${owners.get(content.name)}. Change the "name" line.`;
      return { path, content: new Failure(`${path}: ${cause}`) };
    }
    owners.set(name, path);
    return { path, content: { ...content, name } };
  });
}

function readFolder(folder: string): Entry[] {
  if (!existsSync(folder)) return [];
  try {
    return readdirSync(folder)
      .filter((name) => !/^[.#]|~$|\.bak$/.test(name))
      .sort((a, b) => Number(b === `${FIRST}.txt`) - Number(a === `${FIRST}.txt`) || a.localeCompare(b, 'en'))
      .map((name) => join(folder, name))
      .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile())
      .map(readEntry);
  } catch (error) {
    return [{ path: folder, content: new Failure(`Cannot read ${folder}: ${fileTrouble(error)}.`) }];
  }
}

function readEntry(path: string): Entry {
  try {
    return { path, content: readVariant(path) };
  } catch (error) {
    if (error instanceof Failure) return { path, content: error };
    throw error;
  }
}
