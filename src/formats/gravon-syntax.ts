/** The two syntaxes of a record from gravon.de: XML, and the older, line-by-line Stratego-Notation (GSN). */
import type { X2jOptions } from 'fast-xml-parser';
import { messageOf } from '../base/failure.js';
import { loadNow } from '../base/load.js';
import { reject } from '../base/result.js';
import { quoted } from '../base/text.js';
import { wordsOfLines } from '../games/text-lines.js';

/** A Gravon record as text, with the lines where it has any. */
export interface GravonGame {
  readonly type: string;
  readonly field: { readonly letters: string; readonly line?: number } | undefined;
  readonly moves: readonly { readonly source: string; readonly target: string; readonly line?: number }[];
  readonly players: readonly string[];
  /** `winner` is 0 for Red, 1 for Blue and 2 for a draw. */
  readonly result: { readonly type: number; readonly winner: number } | undefined;
}

/** GSN's game types by their numbers, under the names that the XML form gives them. */
const TYPES = ['classic', 'barrage', 'classicfree', 'ultimate lightning', 'duell'];
const RESULT = / result (\d+) winner (\d+)$/i;

export function isGsn(text: string): boolean {
  return /^#X38FA11\s/i.test(text.trimStart());
}

export function parseGsn(text: string): GravonGame {
  // Real files double END or misplace it, and it says nothing that the other lines do not.
  const [header, typeLine, ...body] = wordsOfLines(text)
    .map(({ number, words }) => ({ line: number, text: words.join(' ') }))
    .filter(({ text }) => text.toUpperCase() !== 'END');
  if (!/^\S+ Stratego-Notation v[12]$/i.test(header?.text ?? '')) {
    reject('Only versions 1 and 2 of Stratego-Notation can be read.', header?.line);
  }
  const [, type] = /^type\D*(\d+)$/i.exec(typeLine?.text ?? '') ?? [];
  if (type === undefined) reject(`${quoted(typeLine?.text ?? '')} is no line like "type 0".`, typeLine?.line);

  // The result line is doubled or misplaced along with END.
  const [stated, ...repeats] = body.filter(({ text }) => RESULT.test(text));
  const other = repeats.find(({ text }) => text !== stated?.text);
  if (other) reject(`This result differs from the one on line ${stated?.line}.`, other.line);
  const result = RESULT.exec(stated?.text ?? '');
  const [field, ...moves] = body.filter(({ text }) => !RESULT.test(text));
  return {
    type: TYPES[Number(type)] ?? type,
    field: field && { letters: field.text, line: field.line },
    moves: moves.map(({ line, text }) => {
      const [source = '', ...target] = text.split('-');
      return { source, target: target.join('-'), line };
    }),
    players: result?.input.slice(0, result.index).split(/ vs /i) ?? [],
    result: result ? { type: Number(result[1]), winner: Number(result[2]) } : undefined,
  };
}

/** As the parser is set up below, every element is in a list, and is an object even when it holds only text. */
interface Element {
  readonly [tag: string]: unknown;
  readonly attributes?: Readonly<Record<string, string>>;
  readonly text?: string;
}

const XML_SHAPE = {
  ignoreAttributes: false,
  attributeNamePrefix: '',
  attributesGroupName: 'attributes',
  textNodeName: 'text',
};

const XML_OPTIONS: X2jOptions = {
  ...XML_SHAPE,
  alwaysCreateTextNode: true,
  parseTagValue: false,
  isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
};

export function isGravonXml(text: string): boolean {
  return text.trimStart().startsWith('<') && /<stratego[\s>]/.test(text);
}

export function parseGravonXml(text: string): GravonGame {
  const games = children(children(parseXml(text), 'stratego')[0], 'game');
  const [game] = games;
  if (games.length !== 1) reject(`A Gravon record holds one <game>, and this holds ${games.length}.`);
  const [field] = children(game, 'field');
  const [result] = children(game, 'result');
  const players = children(game, 'player');
  return {
    type: attribute(game, 'type'),
    field: field && { letters: attribute(field, 'content') },
    moves: children(game, 'move').map((move) => ({
      source: attribute(move, 'source'),
      target: attribute(move, 'target'),
    })),
    players: ['1', '2'].map(
      (id, index) => (players.find((player) => attribute(player, 'id') === id) ?? players[index])?.text ?? '',
    ),
    result: result && {
      type: Number(attribute(result, 'type')),
      winner: Number(attribute(result, 'winner')) - 1,
    },
  };
}

export function makeGravonXml({ type, field, moves, players, result }: GravonGame): string {
  const { XMLBuilder } = loadNow<typeof import('fast-xml-parser')>('fast-xml-parser');
  const game = {
    attributes: { type },
    field: field && { attributes: { content: field.letters } },
    move: moves.map(({ source, target }, index) => ({ attributes: { id: index + 1, source, target } })),
    player: players.map((text, index) => ({ attributes: { id: index + 1 }, text })),
    result: result && { attributes: { type: result.type, winner: result.winner + 1 } },
  };
  const builder = new XMLBuilder({ ...XML_SHAPE, format: true, indentBy: ' ', suppressEmptyNode: true });
  return `<?xml version="1.0" encoding="UTF-8"?>\n${builder.build({ stratego: { game } })}`;
}

function parseXml(text: string): Element {
  // No Gravon record has one, and its entities could swell without bound.
  if (text.includes('<!DOCTYPE')) reject('A Gravon record has no DOCTYPE.');
  // The declaration may follow blank lines, which XML forbids.
  const body = text.replace(/<\?xml [^<>\n]*>/, '');
  const { XMLParser, XMLValidator } = loadNow<typeof import('fast-xml-parser')>('fast-xml-parser');
  const verdict = XMLValidator.validate(body);
  if (verdict !== true) reject(`The XML is damaged: ${quoted(verdict.err.msg)}`, verdict.err.line);
  try {
    return new XMLParser(XML_OPTIONS).parse(body);
  } catch (error) {
    return reject(`The XML is damaged: ${quoted(messageOf(error))}`);
  }
}

function children(parent: Element | undefined, tag: string): Element[] {
  const found = parent?.[tag];
  return Array.isArray(found) ? found : [];
}

function attribute(element: Element | undefined, name: string): string {
  return element?.attributes?.[name] ?? '';
}
