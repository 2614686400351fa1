import type { ByColor, Color } from '../base/color.js';
import { attempt } from '../base/failure.js';
import { nameOrNone } from '../base/name.js';
import type { Call } from '../call/call.js';
import type { TimeControl } from '../game-log/time-control.js';
import type { Ruleset, Setup, View } from '../games/game.js';
import type { Address } from '../lines/address.js';
import type { LineChoice, NamedLine } from '../lines/open.js';
import { devicePath } from '../lines/ports.js';
import type { Via } from '../link/pacer.js';
import type { PEERS } from '../match/match.js';
import { Choices } from '../store/choices.js';
import type { Folders } from '../store/folders.js';
import type { EntryOptions, PhoneEntry } from '../store/phone-book.js';
import { type PortOptions, portOptionsIn } from '../store/prefs.js';
import { Settings, type SettingsFiles } from '../store/settings.js';
import { loadSetup } from '../store/setups.js';
import type { Invocation } from './invocation.js';
import type { ComputerOptions } from './players.js';
import { chooseRuleset, type GameOptions } from './ruleset.js';

export interface SettingsOptions extends SettingsFiles, PortOptions {
  readonly port?: string;
  readonly ignoreLock?: boolean;
}

export interface PlayOptions extends SettingsOptions, GameOptions, ComputerOptions, EntryOptions {
  readonly connect?: Address;
  readonly listen?: Address;
  readonly ssh?: Address;
  readonly invitation?: string;
  readonly exec?: string;
  readonly against?: string;
  readonly call?: string;
  readonly log?: string;
  readonly color?: Color | 'any';
  readonly clock?: TimeControl;
  readonly peer: (typeof PEERS)[number];
  readonly setup?: string;
  readonly resume?: boolean;
  readonly player?: string;
  readonly headless?: boolean;
  readonly maxPlies?: number;
}

/** The way by which a guest comes in. */
export type DoorChoice = NamedLine | { readonly type: 'ssh'; readonly address: Address };

export interface GuestPlace {
  readonly type: 'guest';
  readonly door: DoorChoice;
}

/** Where the opponent is: another program on a line, or a guest. */
export type Place = LineChoice | GuestPlace;

/** A new game in a colour, or with `path`, the saved game there. */
export interface GameChoice {
  readonly color: Color;
  /** The other colour will do, if the opponent has this one. */
  readonly anyColor?: boolean | undefined;
  readonly path?: string | undefined;
  /** On the practice line, in place of a path: the first lines of each side's new record. */
  readonly lines?: ByColor<readonly string[]> | undefined;
  /** On the practice line: who takes the far seat of a saved game, whatever the command line says. */
  readonly against?: string | undefined;
}

export function newGameAs(color: Color | 'any'): GameChoice {
  return color === 'any' ? { color: 'red', anyColor: true } : { color };
}

/** What the player has asked for, which every game of this run starts from. */
export class Plan {
  readonly folders: Folders;
  readonly settings: Settings;
  /** A headless run has none, so that a script does not depend on what was picked in a menu. */
  readonly choices: Choices | undefined;
  /** This, `clock` and `player` are for the next game, and the menus change them. */
  ruleset: Ruleset<View>;
  clock: TimeControl | undefined;
  /** The computer player that plays our side, if any. */
  player: string | undefined;
  /** The entry of the phone book that is being called, if any. */
  entry: PhoneEntry | undefined;
  private commandLine: PlayOptions;

  constructor(
    options: PlayOptions,
    readonly invocation: Invocation,
  ) {
    this.folders = invocation.folders;
    this.commandLine = options;
    const { player, against, headless } = options;
    this.settings = loadSettings(options, this.folders);
    this.choices = headless ? undefined : new Choices(this.folders);
    this.ruleset = chooseRuleset(options, this.folders, {
      remembered: this.choices,
      players: [player, against],
    });
    this.clock = options.clock;
    this.player = player;
  }

  /** The options of the command line, over those of the phone book's entry. */
  get options(): PlayOptions & { readonly via: Via } {
    const { commandLine } = this;
    const fromEntry = this.entry?.options ?? {};
    return {
      via: 'direct',
      ...(commandLine.dial || commandLine.answer ? withoutCall(fromEntry) : fromEntry),
      ...commandLine,
    };
  }

  /** What opponents call the player. It is empty until the player gives one. */
  get name(): string {
    return this.options.name ?? nameOrNone(this.choices?.get('name'));
  }

  /** Holds for this run even if it cannot be remembered, which throws a Failure. */
  rename(name: string): void {
    this.commandLine = { ...this.commandLine, name };
    this.choices?.set({ name });
  }

  useEntry(entry: PhoneEntry | undefined): void {
    this.entry = entry;
    this.settings.entryPrefs = portOptionsIn(entry?.options ?? {});
  }

  /** The call as a phone book entry with no name. It holds nothing that was typed, since that may be a password. */
  entryFor({ choice: line, modem, port, charset, via }: Call): PhoneEntry | undefined {
    if (line.type === 'practice') return undefined;
    const { options, settings, entry } = this;
    const settled = {
      ...(line.type === 'serial' || port ? portOptionsIn(settings.prefs) : {}),
      charset,
      via,
    };
    return {
      name: '',
      line,
      options: { ...withoutCall(options), ...settled, ...modem.callOptions, name: entry?.options.name },
      script: entry?.script ?? [],
    };
  }

  /** An entry, `--dial`, `--answer` and `--guest` are for one line only. */
  leaveLine(): void {
    this.useEntry(undefined);
    const { guest, ...others } = withoutCall(this.commandLine);
    this.commandLine = others;
  }

  usualRuleset(game: string): Ruleset<View> {
    return chooseRuleset({ game }, this.folders, { remembered: this.choices });
  }

  /** The set-up that `--setup` names, unless Red has chosen a variant that it does not fit. */
  setupFor(ruleset: Ruleset<View>, color: Color): Setup | undefined {
    const { setup } = this.options;
    if (setup === undefined) return undefined;
    const loaded = attempt(() => loadSetup(setup, ruleset, color, this.folders));
    return loaded.ok ? loaded.value : undefined;
  }
}

function withoutCall<T extends EntryOptions>({ dial, answer, ...others }: T): Omit<T, 'dial' | 'answer'> {
  return others;
}

export function loadSettings(options: SettingsOptions, folders: Folders): Settings {
  const { ignoreLock } = options;
  return new Settings(folders, options, {
    ...portOptionsIn(options),
    ...(ignoreLock && { ignoreLock }),
  });
}

/** The serial port that the user has named, on the command line or in the prefs. */
export function namedPort(options: SettingsOptions, { prefs }: Settings): string | undefined {
  return options.port ?? devicePath(prefs.device, prefs.unit);
}
