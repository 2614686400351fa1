import type { Random } from '../base/random.js';
import type { Replay } from '../game-log/replay.js';
import type { Game, Ruleset, View } from '../games/game.js';
import type { runReview } from '../review/run-review.js';
import type { Choices } from '../store/choices.js';
import type { Folders } from '../store/folders.js';
import type { Settings } from '../store/settings.js';
import type { Audio } from './audio/audio.js';
import type { MessageBuffer } from './board/game-menus.js';
import type { Tui } from './tui.js';

/** What a player may use of this machine. A guest is given none of it, and screens leave out what they lack. */
interface Machine {
  readonly folders: Folders;
  readonly settings: Settings;
  readonly runReview: typeof runReview;
  /** Saves a game as Gravon XML and tells the player the outcome. `file` is as typed, and may be empty. */
  exportReplay(replay: Replay, file: string): void;
  /** For work that must not outlive the screens, as the process may. Returns a function that removes it. */
  onExit(cleanUp: () => void): () => void;
}

/** The services that every screen shares. */
export interface Context extends Partial<Machine> {
  readonly tui: Tui;
  readonly choices: Choices;
  readonly audio: Audio;
  readonly messageBuffer: MessageBuffer;
  readonly random: Random;
  /** The boards on offer, the usual one first, and why any others cannot be used. */
  variantsOf(game: Game<View>): { readonly variants: Ruleset<View>[]; readonly problems: string[] };
}

/** The context of the player who started the program. */
export type OwnContext = Context & Machine;
