import type { Color } from '../base/color.js';
import { Failure } from '../base/failure.js';
import { randomFrom } from '../base/random.js';
import type { Ruleset, Setup, View } from '../games/game.js';
import { runReview } from '../review/run-review.js';
import { Choices } from '../store/choices.js';
import { Settings } from '../store/settings.js';
import { listVariants } from '../store/variants.js';
import { Speakers } from '../ui/audio/audio.js';
import { EditorScreen } from '../ui/board/editor-screen.js';
import { MessageBuffer } from '../ui/board/game-menus.js';
import type { Context, OwnContext } from '../ui/context.js';
import { attachTui } from '../ui/tty.js';
import { Tui } from '../ui/tui.js';
import { exportReplay } from './flows/export-replay.js';
import type { Invocation } from './invocation.js';

interface ContextOptions {
  readonly settings?: Settings;
  readonly choices?: Choices | undefined;
  readonly seed?: number | undefined;
}

/** Takes over the terminal, and gathers what all screens share. */
export function openContext(
  { folders, tty, exit, env }: Invocation,
  { settings = new Settings(folders, {}), choices = new Choices(folders), seed }: ContextOptions,
): OwnContext {
  const terminal = tty();
  if (!terminal) {
    throw new Failure(
      'There is no terminal to draw on.',
      'Run it in a terminal, or see --headless in --help.',
    );
  }
  const tui = new Tui();
  exit.after(attachTui(tui, terminal));
  const audio = new Speakers(settings, choices, terminal.local ? env : undefined, () => tui.bell());
  exit.before(() => audio.close());
  return {
    tui,
    folders,
    settings,
    choices,
    audio,
    messageBuffer: new MessageBuffer(),
    random: randomFrom(seed),
    variantsOf: (game) => listVariants(game, folders),
    runReview,
    exportReplay: (replay, file) => exportReplay(tui, folders, replay, file),
    onExit: (cleanUp) => exit.before(cleanUp),
  };
}

export function showEditor(
  context: Context,
  ruleset: Ruleset<View>,
  color: Color,
  initial: Setup | undefined,
): Promise<void> {
  return new Promise((leave) => context.tui.show(new EditorScreen(context, ruleset, color, initial, leave)));
}
