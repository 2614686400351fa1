/** How people write a line of the phone book: a word, and a value that may have quotes or a comment. */

/** A line of an entry. `word` is in lower case, and `value` is what the writer meant by the rest. */
export interface Setting {
  readonly word: string;
  readonly value: string;
}

/** After these words comes text for a host, in which any sign may be meant as it stands. */
const TEXT_WORDS = ['expect', 'send', 'type'];
/** A `#` can be part of these values, as in `dial 555 #12` or `init AT #CID=1`. */
const HASH_WORDS = ['dial', 'init', 'table', 'password'];

const COMMENT = /(?:^|\s)#.*/;
const COMMENT_IN_WORDS = /(?:^|\s)#\s(?=[^#]*\p{L}).*/u;
/** Word processors curl the quotes, and in some languages they put the first one low. */
const DOUBLE_QUOTED = /^["“”„](.*?)["“”](?:\s+#.*)?$/;
const SINGLE_QUOTED = /^['‘’‚](.*?)['‘’](?:\s+#.*)?$/;
const JSON_STRING = /^("(?:[^"\\]|\\.)*")(?:\s+#.*)?$/;

/** The lines of one entry. The text of a script's step is left as a JSON string if it was in quotes. */
export function settingsOf(lines: readonly string[]): Setting[] {
  // In `send = 'a'` the signs could be meant for the host. They are not, if the entry is written that way.
  const usesEquals = lines.some((line) => /^(?:port|connect|listen|exec)\s*=/i.test(line));
  const usesSingleQuotes = lines.some((line) => /^expect[\s=:]+['‘’‚]/i.test(line));
  return lines.map((line) => {
    const [, typed = '', gap = '', sign = '', rest = ''] = /^([^\s=:]*)(\s*)([=:]?)(.*)$/.exec(line) ?? [];
    const word = typed.toLowerCase();
    if (word === 'exec') return { word, value: rest.trim() };
    if (!TEXT_WORDS.includes(word)) return { word, value: plainValue(word, rest.trim()) };
    const text = (gap && !(usesEquals && sign === '=') ? sign + rest : rest).trim();
    return { word, value: stepText(text, usesSingleQuotes) };
  });
}

/** A line that `settingsOf` reads back, for any word but those of a script. */
export function makeSetting(word: string, value: string): string {
  const line = `${word} ${value}`;
  return word === 'exec' || settingsOf([line])[0]?.value === value ? line : `${word} "${value}"`;
}

function plainValue(word: string, text: string): string {
  const inQuotes = DOUBLE_QUOTED.exec(text) ?? SINGLE_QUOTED.exec(text);
  return inQuotes?.[1] ?? text.replace(HASH_WORDS.includes(word) ? COMMENT_IN_WORDS : COMMENT, '').trim();
}

function stepText(text: string, usesSingleQuotes: boolean): string {
  const single = usesSingleQuotes ? SINGLE_QUOTED.exec(text)?.[1] : undefined;
  if (single !== undefined) return JSON.stringify(single);
  const double = DOUBLE_QUOTED.exec(text)?.[1];
  return JSON_STRING.exec(text)?.[1] ?? (double === undefined ? text : `"${double}"`);
}
