import { attempt, describeInFile, Failure, UsageFailure } from '../base/failure.js';
import { HUMAN } from '../game-log/entry.js';
import { withSwitches } from '../games/game.js';
import type { LineChoice } from '../lines/open.js';
import { isGuestGame } from '../store/guests.js';
import { findEntry } from '../store/phone-book.js';
import { checkUnlocked } from '../store/record-lock.js';
import { practiceOpponentOf } from '../store/records.js';
import { gamesOn, listRecords } from '../store/saved-games.js';
import { loadSetup } from '../store/setups.js';
import { listVariants } from '../store/variants.js';
import type { Invocation } from './invocation.js';
import { type GameChoice, namedPort, newGameAs, type Place, Plan, type PlayOptions } from './plan.js';
import { choosePlayers, headlessPlayer, kindOfLine, WHERE_PLAYED } from './players.js';

/** `stratego` with no command. All that can be checked is checked before a port or a screen is opened. */
export async function play(invocation: Invocation, options: PlayOptions): Promise<void> {
  if (options.headless) headlessPlayer(options);
  const plan = new Plan(options, invocation);
  if (options.call !== undefined) plan.useEntry(findEntry(plan.folders, options.call));
  const { player, against } = options;
  if (player === HUMAN || (player !== undefined && against === HUMAN)) {
    throw new UsageFailure(
      `"${HUMAN}" is no computer player.`,
      'Two people at one keyboard need only --against human.',
    );
  }

  checkSetup(plan);

  const named = namedPlace(plan);
  const game = options.resume ? latestGame(plan, named) : options.color && newGameAs(options.color);
  const line = named ?? usualLine(plan, game);
  choosePlayers(plan, line, game);
  const { name } = options;
  // The game can be played even if the name cannot be remembered.
  if (name !== undefined) attempt(() => plan.rename(name));
  if (!options.headless) return (await import('./flows/flow.js')).playOnScreen(plan, line, game);

  if (line?.type === 'guest')
    return (await import('./guest/headless.js')).hostHeadless(plan, line, game ?? { color: 'red' });
  if (!line) {
    throw new UsageFailure(
      '--headless needs a line.',
      'Add --port, --connect, --listen, --ssh, --exec, --call or --against.',
    );
  }
  if (!game && line.type !== 'practice') {
    throw new UsageFailure(
      '--headless needs a colour.',
      'Add --color red, --color blue, --color any or --resume.',
    );
  }
  return (await import('./headless.js')).playHeadless(plan, line, game ?? { color: 'red' });
}

/** Throws if --setup cannot be loaded. Red chooses the variant later, so Blue's set-up may be for any variant. */
function checkSetup(plan: Plan): void {
  const { setup, variant } = plan.options;
  const { color } = newGameAs(plan.options.color ?? 'red');
  if (setup === undefined || plan.setupFor(plan.ruleset, color)) return;
  const others =
    color === 'blue' && variant === undefined ? listVariants(plan.ruleset.game, plan.folders).variants : [];
  const rulesets = others.map((other) => withSwitches(other, plan.ruleset.terms.switches));
  plan.ruleset = rulesets.find((ruleset) => plan.setupFor(ruleset, color)) ?? plan.ruleset;
  loadSetup(setup, plan.ruleset, color, plan.folders);
}

function latestGame({ options: { color }, folders }: Plan, line: Place | undefined): GameChoice {
  const { games, damaged } = listRecords(folders);
  const kind = line && kindOfLine(line);
  const game = gamesOn(kind, games, folders).find(
    (each) => !each.finished && [undefined, 'any', each.color].includes(color),
  );
  // A record whose header is damaged is not among the games, and may be the very one that is wanted.
  const lost = damaged
    .filter(({ path }) => !games.some((each) => each.path === path))
    .find(({ date, problem }) => !game || (date > game.date && problem.line !== undefined));
  if (lost) {
    const advice = 'Mend that record, or move it out of its folder to resume an earlier game.';
    throw new Failure(describeInFile(lost.problem, lost.path), advice);
  }
  if (!game) {
    const where = kind ? ` ${WHERE_PLAYED[kind]}` : '';
    throw new Failure(
      `There is no unfinished game to resume${where}.`,
      '"stratego games" lists the saved games.',
    );
  }
  checkUnlocked(game.path, folders);
  return game;
}

/** With `--guest` or `--ssh`, the line that is named is a guest's door. */
function namedPlace(plan: Plan): Place | undefined {
  const { ssh, guest, invitation } = plan.options;
  if (ssh) return { type: 'guest', door: { type: 'ssh', address: ssh } };
  const line = namedLine(plan);
  if (!guest && invitation !== undefined) throw new UsageFailure('--invitation needs --guest or --ssh.');
  if (!guest) return line;
  const door = line ?? usualLine(plan, undefined);
  if (door && door.type !== 'practice' && door.type !== 'exec') return { type: 'guest', door };
  throw new UsageFailure(
    '--guest needs a line to the guest.',
    'Add --port, --listen or --connect, or use --ssh.',
  );
}

/** The line that the command line asks for. */
function namedLine({ options, entry }: Plan): LineChoice | undefined {
  if (options.connect) return { type: 'connect', address: options.connect };
  if (options.listen) return { type: 'listen', address: options.listen };
  if (options.exec !== undefined) return { type: 'exec', command: options.exec };
  if (entry && options.port === undefined) return entry.line;
  if (options.against !== undefined) return { type: 'practice', opponent: options.against };
  return options.port === undefined ? undefined : { type: 'serial', path: options.port };
}

/** The practice line for a game that was begun on it, and otherwise the port in the prefs. */
function usualLine(
  { options, settings, folders }: Plan,
  game: GameChoice | undefined,
): LineChoice | undefined {
  const opponent = game?.path ? practiceOpponentOf(game.path, folders) : undefined;
  if (opponent !== undefined) return { type: 'practice', opponent };
  if (game?.path && isGuestGame(game.path, folders)) return undefined;
  const path = namedPort(options, settings);
  return path === undefined ? undefined : { type: 'serial', path };
}
