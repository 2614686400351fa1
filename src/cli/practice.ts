import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, Failure } from '../base/failure.js';
import { opposite } from '../games/color.js';
import { stratego } from '../games/stratego/game.js';
import type { Line } from '../lines/line.js';
import type { Pacing } from '../link/pacing.js';
import type { Folders } from '../store/folders.js';
import { listGames, readRecord } from '../store/records.js';
import { type ComputerManners, seatComputer } from './computer.js';
import { hire } from './hire.js';
import { type Plan, type Sitting, takeSeat } from './plan.js';

/** The opponent keeps records of its own, apart from the player's, in a folder that bears its name. */
function homeOf(folders: Folders, opponent = ''): Folders {
  return { ...folders, data: join(folders.data, 'practice', encodeURIComponent(opponent)) };
}

/** The computer's side of the player's saved game, if that was played on the practice line. */
export function practiceRecordOf(
  path: string,
  folders: Folders,
): { opponent: string; path: string } | undefined {
  const root = homeOf(folders).data;
  if (!existsSync(root)) return undefined;
  const { id } = readRecord(path);
  const records = readdirSync(root).flatMap((name) => {
    const opponent = decodeURIComponent(name);
    return listGames(stratego, homeOf(folders, opponent)).map((game) => ({ opponent, path: game.path }));
  });
  return records.find((record) => {
    const theirs = attempt(() => readRecord(record.path));
    return theirs.ok && theirs.value.id === id;
  });
}

/** Seats a computer player at the far end, opposite the player. Returns a function that sends it away. */
export function seatOpponent(
  plan: Plan,
  { far, pacing, opponent }: { far: Line; pacing: Pacing; opponent: string },
  sitting: Sitting,
  manners: Pick<ComputerManners<never>, 'pauseMs' | 'onFailure'>,
): () => void {
  const path = sitting.path && practiceRecordOf(sitting.path, plan.folders)?.path;
  if (sitting.path && !path) {
    throw new Failure(
      'That game was not played on the practice line.',
      'Resume it on the line to its opponent.',
    );
  }
  const player = hire(opponent, plan, 1);
  const carrier = {
    isOpen: () => true,
    pacing: () => pacing,
    write: far.write.bind(far),
    listen: far.listen.bind(far),
  };
  const ownPlan = { ...plan, options: { ...plan.options, peer: 'modern' as const } };
  const seat = takeSeat(
    ownPlan,
    carrier,
    { color: opposite(sitting.color), path },
    homeOf(plan.folders, player.name),
  );
  const dismiss = seatComputer(seat, player, manners);
  return () => {
    dismiss();
    player.close();
    seat.close();
    if (seat.state.settled) rmSync(seat.recordPath, { force: true });
  };
}
