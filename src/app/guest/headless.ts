import { Failure } from '../../base/failure.js';
import { followGame, headlessHost, isComplete, logOf, printResult } from '../headless.js';
import type { OpenGame } from '../open-game.js';
import type { GameChoice, GuestPlace, Plan } from '../plan.js';
import { Table } from './table.js';

/** How long the guest may look at the last board. */
const LAST_LOOK_MS = 3000;

/** Plays one game against a guest, with no screen at this end. */
export async function hostHeadless(plan: Plan, place: GuestPlace, choice: GameChoice): Promise<void> {
  const log = logOf(plan.invocation);
  const table = new Table(plan, place, choice.path);
  const { instructions, notes, call } = await table.open();
  for (const line of [...instructions, ...notes]) log(line);
  log('Waiting for your guest.');

  const { seat } = await new Promise<OpenGame>((resolve, reject) => {
    const game = table.start(choice, headlessHost(log, reject));
    table.listen({ news: log, failed: reject });
    followGame(log, game.seat, reject, { realLine: false });
    game.seat.listen({ change: () => isComplete(game.seat) && resolve(game) });
    // A guest who has quit is not rung up again, and has no number to call.
    const gone = new Failure('Your guest has left.', 'To go on, call again with --resume.');
    call?.listen({ change: () => call.awaitsRedial && !game.seat.state.ending && reject(gone) });
  });
  await table.letLook(LAST_LOOK_MS);
  printResult(plan, seat);
}
