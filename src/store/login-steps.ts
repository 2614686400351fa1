/** The steps of a login script, as the phone book writes them. */
import { malformed, ok, type Result } from '../base/result.js';
import { printable, quoted } from '../base/text.js';

export type Step =
  | { readonly type: 'expect' | 'send' | 'type'; readonly text: string }
  | { readonly type: 'timeout' | 'pause'; readonly seconds: number }
  | { readonly type: 'password' };

export const STEP_WORDS: readonly string[] = ['expect', 'send', 'type', 'password', 'timeout', 'pause'];

const MAX_SECONDS = 3600;
const MAX_TEXT_CHARS = 1000;
const READ_AS_SYNTAX = /^[\p{Quotation_Mark}=]/u;

/** `word` is one of `STEP_WORDS`, and `text` is the rest of its line. */
export function parseStep(word: string, text: string, earlier: readonly Step[]): Result<Step> {
  if (word === 'expect' || word === 'send' || word === 'type') {
    const parsed = parseText(text);
    if (!parsed.ok) return parsed;
    if (parsed.value === '' && word !== 'send') return malformed(`"${word}" needs some text after it`);
    return ok({ type: word, text: parsed.value });
  }
  if (word === 'timeout' || word === 'pause') {
    const seconds = /^\d*\.?\d+$/.test(text) ? Number(text) : 0;
    if (seconds > 0 && seconds <= MAX_SECONDS) return ok({ type: word, seconds });
    return malformed(`"${word}" takes seconds, above 0 and up to ${MAX_SECONDS}, not ${quoted(text)}`);
  }
  if (text) return malformed('a password is never stored. Write "password" alone, and you are asked for it');
  // Sent blindly, a password could land at the login prompt, in the host's log, or in a chat.
  if (earlier.findLast((step) => !('seconds' in step))?.type === 'expect') return ok({ type: 'password' });
  return malformed('"password" must follow an "expect" for its prompt');
}

export function makeStep(step: Step): string {
  if ('seconds' in step) return `${step.type} ${step.seconds}`;
  if (!('text' in step) || step.text === '') return step.type;
  if (step.text === printable(step.text).trim() && !READ_AS_SYNTAX.test(step.text))
    return `${step.type} ${step.text}`;
  // JSON leaves DEL and invisible characters as they are, and the phone book's reader would drop them.
  const escaped = JSON.stringify(step.text).replace(/[^ -~]/g, (char) =>
    printable(char) === char ? char : `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return `${step.type} ${escaped}`;
}

/** Text in double quotes is a JSON string, which can hold spaces at its ends and control characters. */
function parseText(text: string): Result<string> {
  if (text.length > MAX_TEXT_CHARS) return malformed(`a step takes up to ${MAX_TEXT_CHARS} characters`);
  try {
    return ok(text.startsWith('"') ? JSON.parse(text) : text);
  } catch {
    return malformed(
      'text in quotes must end with a quote, and write \\" for a quote and \\\\ for a backslash',
    );
  }
}
