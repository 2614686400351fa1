import { join } from 'node:path';
import type { Switches } from '../games/game.js';
import { PRIVATE_FILE, readJsonObject, writeWhole } from './files.js';
import type { Folders } from './folders.js';

const VERSION = 1;
const MAX_BYTES = 16 * 1024;

/** The values that each terminal option takes. The first is the default. */
export const TERMINAL_OPTIONS = {
  localEcho: ['auto', 'on', 'off'],
  incomingCr: ['auto', 'CR', 'CR+LF'],
  enterSends: ['CR', 'CR+LF', 'LF'],
  backspaceSends: ['DEL', 'BS'],
} as const;

export type TerminalOptions = {
  readonly [Name in keyof typeof TERMINAL_OPTIONS]: (typeof TERMINAL_OPTIONS)[Name][number];
};

const DEFAULTS = {
  /** What opponents call the player. */
  name: '',
  /** By game. */
  variants: {} as Readonly<Record<string, string>>,
  switches: {} as Switches,
  /** By game: the switches that picking its variant has set. They hold only with that variant. */
  variantSwitches: {} as Readonly<Record<string, Switches>>,
  /** The entry of the start screen that was used last. */
  lastEntry: '',
  /** The level and the colour of the last game against the computer. */
  opponent: '',
  playsBlue: false,
  modernRanks: false,
  memoryAids: true,
  /** Reveals the player's pieces after every game on a line. That is offered once. */
  alwaysReveal: false,
  offeredAlwaysReveal: false,
  sounds: true,
  bell: true,
  ...(Object.fromEntries(
    Object.entries(TERMINAL_OPTIONS).map(([name, [first]]) => [name, first]),
  ) as TerminalOptions),
};

type Chosen = Readonly<typeof DEFAULTS>;

/** What the player picked in the menus, remembered from one run to the next. */
export class Choices {
  private readonly path: string | undefined;
  /** All that the file holds, so that saving keeps what another version put there. */
  private stored: Record<string, unknown>;

  /** With no folders, as for a guest, nothing is read or saved. */
  constructor(folders?: Folders) {
    this.path = folders && join(folders.config, 'choices.json');
    this.stored = this.path ? readJsonObject(this.path, MAX_BYTES) : {};
  }

  get<Name extends keyof Chosen>(name: Name): Chosen[Name] {
    const value = this.stored[name];
    const allowed: readonly unknown[] | undefined = TERMINAL_OPTIONS[name as keyof TerminalOptions];
    const valid = allowed
      ? allowed.includes(value)
      : value !== null && typeof value === typeof DEFAULTS[name];
    return valid ? (value as Chosen[Name]) : DEFAULTS[name];
  }

  /** The change holds for this run even when it cannot be saved. */
  set(changes: Partial<Chosen>): void {
    this.stored = { version: VERSION, ...this.stored, ...changes };
    // The command of a line that was typed in may hold a password.
    if (this.path) writeWhole(this.path, `${JSON.stringify(this.stored, null, 2)}\n`, PRIVATE_FILE);
  }
}
