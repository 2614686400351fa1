import { rmSync } from 'node:fs';
import { attempt } from '../base/failure.js';
import { onExit } from '../cli/exit.js';
import type { Ending, View } from '../games/game.js';
import { HotSeat } from '../seats/hot-seat.js';
import type { LineSeat } from '../seats/line-seat.js';
import type { SeatControls } from '../seats/seat.js';
import { addScore } from '../store/scoreboard.js';
import { type ComputerHost, seatComputer } from './computer.js';
import type { Connection } from './connection.js';
import { HUMAN, hire } from './hire.js';
import { lineupFor } from './lineup.js';
import { type Plan, plannedSetup, type Sitting } from './plan.js';
import { takePracticeSeat, takeSeat } from './take-seat.js';

/** One game on a connection, with any computer players that take part in it. */
export interface OpenGame {
  readonly seat: LineSeat<View>;
  /** What the screen shows and works: the seat, or both seats of two people at one keyboard. */
  readonly controls: SeatControls<View>;
  leave(): void;
}

export function openGame(plan: Plan, connection: Connection, sitting: Sitting, host: ComputerHost): OpenGame {
  const { options, folders } = plan;
  const { player, opponent } = lineupFor(plan, connection.choice, sitting);
  const { seat, far } = takeSeats(plan, connection, sitting, opponent);

  const dismissals: (() => void)[] = [];
  if (player !== undefined) {
    const setup = () => plannedSetup(plan, seat.state.ruleset, seat.state.color);
    dismissals.push(seatComputer(seat, (game) => hire(player, game, folders, options), { ...host, setup }));
  }
  if (far && opponent !== undefined && opponent !== HUMAN) {
    // Two players with one seed would set up alike.
    const seed = options.seed === undefined ? undefined : options.seed + 1;
    dismissals.push(seatComputer(far, (game) => hire(opponent, game, folders, { ...options, seed }), host));
  }

  const leave = (): void => {
    forgetExit();
    for (const dismiss of dismissals.splice(0)) dismiss();
    seat.close();
    far?.close();
    // The far seat's record is there only for resuming.
    if (far && seat.state.settled) rmSync(far.record.path, { force: true });
  };
  const forgetExit = onExit(leave);
  if (far && opponent === HUMAN) return { seat, controls: new HotSeat([seat, far]), leave };

  whenEnded(seat, (ending) => {
    const { color, ruleset } = seat.state;
    const players = { player: player ?? 'you', opponent: opponent ?? HUMAN };
    const kept = attempt(() =>
      addScore({ record: seat.record.path, ruleset, color, ending, ...players }, folders),
    );
    if (!kept.ok) host.onFailure(kept.reason, false);
    // With nothing hidden, there is nothing for the player to decide about revealing.
    if (!ruleset.game.hasSecrets) seat.command({ type: 'reveal' });
  });
  return { seat, controls: seat, leave };
}

/** Both ends of the practice line or neither; on any other line, the near one. */
function takeSeats(
  plan: Plan,
  { carrier, farCarrier }: Connection,
  sitting: Sitting,
  opponent: string | undefined,
): { seat: LineSeat<View>; far?: LineSeat<View> } {
  const seat = takeSeat(plan, carrier, sitting);
  if (!farCarrier || opponent === undefined) return { seat };
  try {
    return { seat, far: takePracticeSeat(plan, farCarrier, seat, opponent) };
  } catch (error) {
    seat.close();
    throw error;
  }
}

function whenEnded(seat: LineSeat<View>, act: (ending: Ending) => void): void {
  const stop = seat.listen({
    change: () => {
      const { ending } = seat.state;
      if (!ending) return;
      stop();
      act(ending);
    },
  });
}
