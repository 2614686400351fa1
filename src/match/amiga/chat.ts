/** Chat as the Amiga's narrow window and Latin-1 font need it. */

const MAX_TYPED_CHARS = 79;
/** Its window has 16 columns, and a line that fills them is followed by an empty one. */
const WINDOW_COLUMNS = 15;
const LATIN_1 = /^[ -~\u00a0-\u00ff]*$/;

const LOOKALIKES: readonly (readonly [RegExp, string])[] = [
  [/[\u2018-\u201b]/g, "'"],
  [/[\u201c-\u201f]/g, '"'],
  [/[\u2010-\u2015]/g, '-'],
  [/\u20ac/g, 'EUR'],
];

/** One message of ours as one or more of the Amiga's, each with a CR wherever its window wraps. */
export function makeChats(text: string): string[] {
  return wrapped(latin1(text), MAX_TYPED_CHARS).map((part) =>
    wrapped(part.trimEnd(), WINDOW_COLUMNS).join('\r'),
  );
}

/** The Amiga keeps the space at which it wraps, so its CRs only need taking out. */
export function parseChat(text: string): string {
  return text.replaceAll('\r', '');
}

function latin1(text: string): string {
  const plain = LOOKALIKES.reduce((sofar, [from, to]) => sofar.replace(from, to), text.normalize('NFC'));
  return [...plain].map(nearest).join('');
}

function nearest(char: string): string {
  const bare = char.normalize('NFKD').replace(/\p{M}/gu, '');
  return [char, bare].find((candidate) => LATIN_1.test(candidate)) ?? '?';
}

/** Breaks after a space where there is one. Joined again, the lines are the text. */
function wrapped(text: string, width: number): string[] {
  return text.match(new RegExp(`.{1,${width}}$|.{1,${width - 1}} |.{${width}}`, 'g')) ?? [];
}
