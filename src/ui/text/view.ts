import type { Tui } from '../tui.js';

/** How many of the messages that came while a screen was out of sight are printed with its page. */
export const RECAP_MESSAGES = 8;

/** A component as one teletype prints it. Lines may be of any length, and hold any character. */
export interface TextView {
  /** Where things stand. It is printed on arrival, and when the player asks. */
  page(): string[];
  /** A page that has this is printed whenever it changes, and is not while a dialog covers it. */
  edition?(): string;
  /** What has happened since the last call. A screen is asked even while a dialog is open over it. */
  news?(): string[];
  prompt(): string;
  enter?(line: string): void;
  /** What can be typed, apart from the menus' commands. */
  help?(): string[];
  /** What is typed is not echoed. */
  readonly secret?: boolean;
  /** Each key goes straight to the component. Its news is not wrapped at spaces, and its prompt is an unfinished line. */
  readonly raw?: boolean;
}

/** What a teletype gives to each view. */
export interface Reader {
  readonly tui: Tui;
  /** Prints an answer to the line that was typed. */
  say(lines: readonly string[]): void;
  /** Takes the component off the stack. */
  close(): void;
  /** The text of those messages that this teletype has not been given before. */
  unread(messages: readonly ({ readonly text: string } | undefined)[]): string[];
}
