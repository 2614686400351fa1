import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { messageOf } from '../base/failure.js';
import { malformed, ok, type Result } from '../base/result.js';
import { quoted } from '../base/text.js';
import type { GravonGame } from './gravon.js';

/** As the parser is set up below, every element is in a list, and is an object even when it holds only text. */
interface Element {
  readonly [tag: string]: unknown;
  readonly attributes?: Readonly<Record<string, string>>;
  readonly text?: string;
}

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '',
  attributesGroupName: 'attributes',
  textNodeName: 'text',
  alwaysCreateTextNode: true,
  parseTagValue: false,
  isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
});

export function isGravonXml(text: string): boolean {
  return text.trimStart().startsWith('<') && /<stratego[\s>]/.test(text);
}

export function parseGravonXml(text: string): Result<GravonGame> {
  const document = parseXml(text);
  if (!document.ok) return document;
  const games = children(children(document.value, 'stratego')[0], 'game');
  const [game] = games;
  if (games.length !== 1)
    return malformed(`A Gravon record holds one <game>, and this holds ${games.length}.`);
  const [field] = children(game, 'field');
  const [result] = children(game, 'result');
  const players = children(game, 'player');
  return ok({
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
  });
}

function parseXml(text: string): Result<Element> {
  // No Gravon record has one, and its entities could swell without bound.
  if (text.includes('<!DOCTYPE')) return malformed('A Gravon record has no DOCTYPE.');
  // The declaration may follow blank lines, which XML forbids.
  const body = text.replace(/<\?xml [^<>\n]*>/, '');
  const verdict = XMLValidator.validate(body);
  if (verdict !== true) return malformed(`The XML is damaged: ${quoted(verdict.err.msg)}`, verdict.err.line);
  try {
    return ok(parser.parse(body));
  } catch (error) {
    return malformed(`The XML is damaged: ${quoted(messageOf(error))}`);
  }
}

function children(parent: Element | undefined, tag: string): Element[] {
  const found = parent?.[tag];
  return Array.isArray(found) ? found : [];
}

function attribute(element: Element | undefined, name: string): string {
  return element?.attributes?.[name] ?? '';
}
