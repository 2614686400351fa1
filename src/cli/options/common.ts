/** The options that commands share, and the checks that commander runs on their values. */

import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Result } from '../../base/result.js';
import { capitalized, listed } from '../../base/text.js';
import { GAMES } from '../../games/catalog.js';
import type { Switches } from '../../games/game.js';
import { DEFAULT_THINK_MS } from '../../players/budget.js';
import { UsageFailure } from '../exit.js';

const PRESET_NAMES = GAMES.flatMap(({ presets }) => Object.keys(presets));
const RULE_NAMES = GAMES.flatMap(({ switches }) => switches);
/** setTimeout's limit, and a 32-bit seed. */
const MAX_NUMBER = 2 ** 31 - 1;

export interface RuleOptions {
  readonly rules?: string;
  readonly rule?: Switches;
}

export interface GameOptions extends RuleOptions {
  readonly game?: string;
  readonly variant?: string;
}

export interface ComputerOptions {
  readonly think: number;
  readonly seed?: number | undefined;
}

export function parsedBy<T>(parse: (text: string) => Result<T>): (text: string) => T {
  return (text) => {
    const result = parse(text);
    if (result.ok) return result.value;
    throw new InvalidArgumentError(capitalized(result.reason));
  };
}

export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= MAX_NUMBER) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${MAX_NUMBER}.`);
  };
}

/** One of a few words, in any case. */
export function choice(flags: string, description: string, words: readonly string[]): Option {
  return new Option(flags, description).choices(words).argParser((text) => {
    if (words.includes(text.toLowerCase())) return text.toLowerCase();
    throw new InvalidArgumentError(`Choose ${listed(words, 'or')}.`);
  });
}

export function addRuleOptions(command: Command): Command {
  return command
    .addOption(choice('--rules <preset>', 'the set of rules', PRESET_NAMES))
    .option('--rule <name=on|off>', `one switch: ${RULE_NAMES.join(', ')}`, addSwitch);
}

export function gameOption(): Option {
  return choice(
    '--game <name>',
    'the game',
    GAMES.map(({ name }) => name),
  );
}

export function addGameOptions(command: Command): Command {
  command.addOption(gameOption()).option('--variant <name|file>', 'the board and armies');
  return addRuleOptions(command);
}

export function addComputerOptions(command: Command): Command {
  return command
    .option('--think <ms>', "a computer player's time for a move", wholeNumber(0), DEFAULT_THINK_MS)
    .option('--seed <n>', 'make computer players repeat themselves', wholeNumber(0));
}

function addSwitch(text: string, earlier: Switches = {}): Switches {
  const [, name, setting] = /^([\w-]+)=(on|off)$/.exec(text.toLowerCase()) ?? [];
  const rule = RULE_NAMES.find((known) => known === name);
  if (rule) return { ...earlier, [rule]: setting === 'on' };
  throw new InvalidArgumentError(`Write NAME=on or NAME=off, where NAME is ${listed(RULE_NAMES, 'or')}.`);
}

/** The computer player that a headless run cannot do without. */
export function headlessPlayer({ player }: { readonly player?: string }): string {
  if (player !== undefined) return player;
  throw new UsageFailure('--headless needs a computer player.', 'Add --player recruit, for example.');
}
