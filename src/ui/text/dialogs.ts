/** Questions, prompts and pagers on a teletype. */
import type { PromptOptions } from '../widgets/dialogs.js';
import { fitted, inParts } from './lines.js';
import type { Reader, TextView } from './view.js';

/** What a screen of 24 rows shows, with room for the prompt and the line that asked. */
const PAGE_LINES = 22;

export function questionText({ say, close }: Reader, text: string, onYes: () => void): TextView {
  return {
    page: () => [text],
    prompt: () => 'y or n',
    enter(line) {
      const answer = line.trim().toLowerCase();
      if (['', 'y', 'yes', 'n', 'no'].includes(answer)) close();
      else say([`First answer this: ${text}`]);
      if (answer === 'y' || answer === 'yes') onYes();
    },
  };
}

export function promptText({ say, close }: Reader, options: PromptOptions): TextView {
  const { title, hint, initial = '', secret } = options;
  const keeps = initial ? `Enter keeps "${initial}". ` : '';
  return {
    secret,
    page: () => [`${title}: ${hint} ${keeps}Ctrl-C cancels.`],
    prompt: () => (secret ? 'Not shown' : ''),
    enter(line) {
      const result = options.submit(line || initial);
      if (result.ok) close();
      else say([result.reason]);
    },
  };
}

export function pagerText({ tui, close }: Reader, title: string, paragraphs: readonly string[]): TextView {
  const lines = [title, ...inParts(paragraphs)].flatMap(fitted);
  let top = 0;
  return {
    page() {
      if (top + PAGE_LINES >= lines.length) close();
      return lines.slice(top, top + PAGE_LINES);
    },
    edition: () => `${top}`,
    prompt: () => 'Enter for more, q to stop',
    enter(line) {
      if (line) close();
      else top += PAGE_LINES;
      // More than a letter was meant for the screen below, as a move that is typed ahead is.
      if (line.length > 1) tui.handle({ type: 'paste', text: `${line}\r` });
    },
  };
}
