import { basename } from 'node:path';
import { attempt } from '../../base/failure.js';
import type { View } from '../../games/game.js';
import { addScore } from '../../store/scoreboard.js';
import type { SeatControls } from '../../ui/line-controls.js';
import { onExit } from '../exit.js';
import { type ComputerHost, seatComputer } from './computer.js';
import type { Connection } from './connection.js';
import { HUMAN, hire } from './hire.js';
import { HotSeat } from './hot-seat.js';
import type { LineSeat } from './line-seat.js';
import { type Plan, plannedSetup, type Sitting, takeSeat } from './plan.js';
import { takePracticeSeat } from './practice.js';

/** One game on a connection, with any computer players that take part in it. */
export interface OpenGame {
  readonly seat: LineSeat<View>;
  /** What the screen shows and works: the seat, or both seats of two people at one keyboard. */
  readonly controls: SeatControls<View>;
  leave(): void;
}

export function openGame(plan: Plan, connection: Connection, sitting: Sitting, host: ComputerHost): OpenGame {
  const { options, folders, player } = plan;
  const leavers: (() => void)[] = [];
  const leave = (): void => {
    for (const each of leavers.splice(0).reverse()) each();
  };
  leavers.push(onExit(leave));

  const opponent = connection.choice.type === 'practice' ? connection.choice.opponent : undefined;
  const far = opponent === undefined ? undefined : takePracticeSeat(plan, connection, opponent, sitting);
  if (far) leavers.push(far.leave);
  const seat = takeSeat(plan, connection.carrier, sitting);
  leavers.push(() => seat.close());

  if (player !== undefined) {
    const setup = () => plannedSetup(plan, seat.state.ruleset, seat.state.color);
    leavers.push(seatComputer(seat, (game) => hire(player, game, folders, options), { ...host, setup }));
  }
  if (far && opponent !== undefined && opponent !== HUMAN) {
    // Two players with one seed would set up alike.
    const seed = options.seed === undefined ? undefined : options.seed + 1;
    leavers.push(seatComputer(far.seat, (game) => hire(opponent, game, folders, { ...options, seed }), host));
  }
  if (far && opponent === HUMAN && player === undefined)
    return { seat, controls: new HotSeat([seat, far.seat]), leave };

  whenEnded(seat, () => {
    const { ending, color, ruleset } = seat.state;
    const result = ending?.winner ? (ending.winner === color ? 'win' : 'loss') : 'draw';
    const pairing = {
      game: ruleset.game.name,
      variant: ruleset.name,
      player: player ?? 'you',
      opponent: opponent ?? HUMAN,
    };
    const kept = attempt(() => addScore({ id: basename(seat.recordPath), ...pairing, result }, folders));
    if (!kept.ok) host.onFailure(kept.reason, false);
    // With nothing hidden, there is nothing for the player to decide about revealing.
    if (!ruleset.game.hasSecrets) seat.command({ type: 'reveal' });
  });
  return { seat, controls: seat, leave };
}

function whenEnded(seat: LineSeat<View>, act: () => void): void {
  const stop = seat.listen({
    change: () => {
      if (!seat.state.ending) return;
      stop();
      act();
    },
  });
}
