import type { StrategoView } from '../games/stratego/view.js';
import { seatComputer } from './computer.js';
import type { Connection } from './connection.js';
import { onExit } from './exit.js';
import { hire } from './hire.js';
import { type Plan, plannedSetup, type Sitting, takeSeat } from './plan.js';
import { seatOpponent } from './practice.js';
import type { Seat } from './seat.js';

/** One game on a connection, with any computer players that take part in it. */
export interface Table {
  readonly seat: Seat<StrategoView>;
  leave(): void;
}

export function openTable(
  plan: Plan,
  connection: Connection,
  sitting: Sitting,
  manners: { readonly pauseMs: number; onFailure(reason: string): void },
): Table {
  const { choice, far, carrier } = connection;
  const leavers: (() => void)[] = [];
  const leave = (): void => {
    for (const each of leavers.splice(0).reverse()) each();
  };
  leavers.push(onExit(leave));

  if (far && choice.type === 'practice') {
    leavers.push(
      seatOpponent(plan, { far, pacing: carrier.pacing(), opponent: choice.opponent }, sitting, manners),
    );
  }
  const seat = takeSeat(plan, carrier, sitting);
  leavers.push(() => seat.close());
  if (plan.options.player !== undefined) {
    const player = hire(plan.options.player, plan);
    const dismiss = seatComputer(seat, player, {
      ...manners,
      setup: (ruleset) => plannedSetup(plan, ruleset, sitting.color),
    });
    leavers.push(() => player.close(), dismiss);
  }
  return { seat, leave };
}
