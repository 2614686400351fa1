import { HUMAN } from '../../app/hire.js';
import { lineupFor } from '../../app/lineup.js';
import { type Plan, plannedSetup, type Sitting } from '../../app/plan.js';
import { Failure } from '../../base/failure.js';
import { withSwitches } from '../../games/game.js';
import type { LineChoice } from '../../lines/open.js';
import { Choices } from '../../store/choices.js';
import { findFolders } from '../../store/folders.js';
import { practiceOpponentOf } from '../../store/practice.js';
import { listGames } from '../../store/saved-games.js';
import { loadSetup } from '../../store/setups.js';
import { listVariants } from '../../store/variants.js';
import { UsageFailure } from '../exit.js';
import { headlessPlayer } from '../options/common.js';
import type { PlayOptions } from '../options/play.js';
import { chooseRuleset } from '../options/ruleset.js';
import { loadSettings, namedPort } from '../options/settings.js';

/** `stratego` with no command. All that can be checked is checked before a port or a screen is opened. */
export async function play(options: PlayOptions): Promise<void> {
  if (options.headless) headlessPlayer(options);
  const folders = findFolders();
  const settings = loadSettings(options, folders);
  const { player, against } = options;
  const remembered = options.headless ? undefined : new Choices(folders);
  const ruleset = chooseRuleset(options, folders, { remembered, players: [player, against] });
  const plan = { options, folders, settings, ruleset, player };
  if (player === HUMAN || (player !== undefined && against === HUMAN)) {
    throw new UsageFailure(
      `"${HUMAN}" is no computer player.`,
      'Two people at one keyboard need only --against human.',
    );
  }

  checkSetup(plan);

  const sitting = options.resume ? latestGame(plan) : options.color && { color: options.color };
  const line = chooseLine(plan, sitting);
  lineupFor(plan, line, sitting);
  if (!options.headless) return (await import('../../app/play.js')).playOnScreen(plan, line, sitting);

  if (!line) {
    throw new UsageFailure(
      '--headless needs a line.',
      'Add --port, --connect, --listen, --exec or --against.',
    );
  }
  if (!sitting && line.type !== 'practice') {
    throw new UsageFailure('--headless needs a colour.', 'Add --color red, --color blue or --resume.');
  }
  return (await import('../../app/headless.js')).playHeadless(plan, line, sitting ?? { color: 'red' });
}

/** Blue cannot know the variant yet, so its set-up may be for any. */
function checkSetup(plan: Plan): void {
  const { setup, color = 'red', variant } = plan.options;
  if (setup === undefined || plannedSetup(plan, plan.ruleset, color)) return;
  const others =
    color === 'blue' && variant === undefined ? listVariants(plan.ruleset.game, plan.folders).variants : [];
  const rulesets = others.map((other) => withSwitches(other, plan.ruleset.terms.switches));
  plan.ruleset = rulesets.find((ruleset) => plannedSetup(plan, ruleset, color)) ?? plan.ruleset;
  loadSetup(setup, plan.ruleset, color, plan.folders);
}

function latestGame({ options: { color }, folders }: Plan): Sitting {
  const game = listGames(folders).find((each) => !each.finished && each.color === (color ?? each.color));
  if (game) return game;
  throw new Failure('There is no unfinished game to resume.', '"stratego games" lists the saved games.');
}

function chooseLine(
  { options, settings, folders }: Plan,
  sitting: Sitting | undefined,
): LineChoice | undefined {
  if (options.connect) return { type: 'connect', address: options.connect };
  if (options.listen) return { type: 'listen', address: options.listen };
  if (options.exec !== undefined) return { type: 'exec', command: options.exec };
  const resumed =
    sitting?.path && options.port === undefined ? practiceOpponentOf(sitting.path, folders) : undefined;
  const opponent = options.against ?? resumed;
  if (opponent !== undefined) return { type: 'practice', opponent };
  const path = namedPort(options, settings);
  return path === undefined ? undefined : { type: 'serial', path };
}
