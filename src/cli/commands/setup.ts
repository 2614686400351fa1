import type { Invocation } from '../../app/invocation.js';
import { chooseRuleset, type GameOptions } from '../../app/ruleset.js';
import type { Color } from '../../base/color.js';
import { orFail, UsageFailure } from '../../base/failure.js';
import { randomFrom } from '../../base/random.js';
import { isStrategoView } from '../../games/stratego/view.js';
import { generateSetup } from '../../players/stratego/setup-generator.js';
import { Choices } from '../../store/choices.js';
import { loadSetup } from '../../store/setups.js';

interface SetupOptions extends GameOptions {
  readonly setup?: string;
  readonly color?: Color;
  readonly suggest?: boolean;
  readonly count?: number;
  readonly seed?: number;
}

export async function setup(invocation: Invocation, options: SetupOptions): Promise<void> {
  const { color = 'red', suggest, count, seed } = options;
  if (!suggest && count !== undefined) {
    throw new UsageFailure('--count goes with --suggest.', 'Add --suggest, or leave it out.');
  }
  const { folders, stdout } = invocation;
  const ruleset = chooseRuleset(options, folders, { remembered: suggest ? undefined : new Choices(folders) });
  const { setupFormat, game } = ruleset;
  const board = ruleset.preview(color, { pieces: [] });
  if (!setupFormat || !isStrategoView(board)) throw new UsageFailure(`${game.title} has no set-ups.`);

  if (!suggest) {
    const initial =
      options.setup === undefined ? undefined : loadSetup(options.setup, ruleset, color, folders);
    const { openContext, showEditor } = await import('../../app/screens.js');
    return showEditor(openContext(invocation, { seed }), ruleset, color, initial);
  }
  const random = randomFrom(seed);
  const texts = Array.from({ length: count ?? 1 }, () =>
    orFail(setupFormat.make(color, generateSetup(board.variant, color, random), ''), ruleset.name),
  );
  stdout.write(texts.join('\n'));
}
