import type { Color } from '../base/color.js';
import { attempt } from '../base/failure.js';
import type { PlayOptions } from '../cli/options/play.js';
import type { Ruleset, Setup, View } from '../games/game.js';
import type { Folders } from '../store/folders.js';
import type { Settings } from '../store/settings.js';
import { loadSetup } from '../store/setups.js';

/** What the player has asked for, which every game of this run starts from. */
export interface Plan {
  readonly options: PlayOptions;
  readonly folders: Folders;
  readonly settings: Settings;
  /** The menus change these two. */
  ruleset: Ruleset<View>;
  /** The computer player in this seat, if any. */
  player: string | undefined;
}

/** A new game in a colour, or with `path`, the saved one there. */
export interface Sitting {
  readonly color: Color;
  readonly path?: string | undefined;
}

/** The set-up that `--setup` names, unless Red has chosen a variant that it does not fit. */
export function plannedSetup(
  { options, folders }: Plan,
  ruleset: Ruleset<View>,
  color: Color,
): Setup | undefined {
  const { setup } = options;
  const loaded = setup === undefined ? undefined : attempt(() => loadSetup(setup, ruleset, color, folders));
  return loaded?.ok ? loaded.value : undefined;
}
