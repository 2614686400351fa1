import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { opposite } from '../../base/color.js';
import { attempt, Failure } from '../../base/failure.js';
import type { View } from '../../games/game.js';
import type { Folders } from '../../store/folders.js';
import { readRecord } from '../../store/records.js';
import { savedGames } from '../commands/games.js';
import type { Connection } from './connection.js';
import type { Carrier, LineSeat } from './line-seat.js';
import { type Plan, type Sitting, takeSeat } from './plan.js';

/** Short enough for a folder's name even when every character is escaped. */
const MAX_NAME_CHARS = 24;

/** The opponent keeps records of its own, apart from the player's, in a folder that bears its name. */
function homeOf(folders: Folders, folderName = ''): Folders {
  return { ...folders, data: join(folders.data, 'practice', folderName) };
}

/** The far side of the player's saved game, if that was played on the practice line. */
export function practiceRecordOf(
  path: string,
  folders: Folders,
): { opponent: string; path: string } | undefined {
  const root = homeOf(folders).data;
  if (!existsSync(root)) return undefined;
  const { id } = readRecord(path);
  const records = readdirSync(root).flatMap((name) =>
    savedGames(homeOf(folders, name)).map((game) => ({
      opponent: decodeURIComponent(name),
      path: game.path,
    })),
  );
  return records.find((record) => {
    const theirs = attempt(() => readRecord(record.path));
    return theirs.ok && theirs.value.id === id;
  });
}

/** The seat at the far end of the practice line, opposite the player. */
export function takePracticeSeat(
  plan: Plan,
  { far, carrier: near }: Connection,
  opponent: string,
  sitting: Sitting,
): { seat: LineSeat<View>; leave(): void } {
  const path = sitting.path && practiceRecordOf(sitting.path, plan.folders)?.path;
  if (!far || (sitting.path && !path)) {
    throw new Failure(
      'That game was not played on the practice line.',
      'Resume it on the line to its opponent.',
    );
  }
  const carrier: Carrier = {
    isOpen: () => true,
    pacing: near.pacing,
    write: (bytes) => far.write(bytes),
    listen: (listener) => far.listen(listener),
  };
  const home = homeOf(plan.folders, encodeURIComponent([...opponent].slice(0, MAX_NAME_CHARS).join('')));
  const ownPlan = { ...plan, options: { ...plan.options, peer: 'modern' as const } };
  const seat = takeSeat(ownPlan, carrier, { color: opposite(sitting.color), path }, home);
  const leave = (): void => {
    seat.close();
    if (seat.state.settled) rmSync(seat.recordPath, { force: true });
  };
  return { seat, leave };
}
