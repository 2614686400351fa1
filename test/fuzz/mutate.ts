import { pick, type Random } from '../../src/base/random.js';

const AWKWARD = [
  ...[
    '',
    ' ',
    '\n',
    '\r',
    '\t',
    '\0',
    '\x1b[',
    '\ufeff',
    '\u202e',
    '\ud800',
    '😀',
    'İ',
    'ß',
    '#',
    ';',
    '"',
    '\\',
    '<',
    '&',
  ],
  ...[
    '0',
    '1',
    '-1',
    '255',
    '256',
    '4294967296',
    '1e9',
    'NaN',
    '9'.repeat(400),
    '__proto__',
    'constructor',
    'a0',
    'z99',
  ],
];

/** Or the mutant itself could fill the heap. */
const MAX_REPEATED_CHARS = 2000;

/** A few slips of the kinds that editors, disks, lines and people make. */
export function mutate(sample: string, random: Random): string {
  const below = (limit: number) => Math.floor(random() * limit);
  let text = sample;
  for (let slips = 1 + below(4); slips > 0; slips--) {
    const parts = text.split(pick([/(?<=\n)/, /\b/, ''], random));
    const at = below(parts.length);
    const edits = [
      () => parts.splice(at, 1 + below(3)),
      () => parts.splice(at),
      () => parts.splice(at, below(2), pick(AWKWARD, random)),
      () => parts.splice(at, below(2), pick(parts, random)),
      () => parts.splice(at, 1, String.fromCharCode(below(256))),
      () => parts.splice(at, 1, String(below(30))),
      () =>
        parts.splice(at, 1, parts[at]?.slice(0, MAX_REPEATED_CHARS).repeat(random() < 0.9 ? 2 : below(3000))),
    ];
    pick(edits, random)();
    text = parts.join('').slice(0, 200_000);
  }
  return text;
}
