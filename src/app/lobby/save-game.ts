import { attempt } from '../../base/failure.js';
import { ok, type Result, refusals } from '../../base/result.js';
import { makeFinishedRecord } from '../../game-log/finished-record.js';
import type { LobbySeat } from '../../seats/lobby-seat.js';
import type { Folders } from '../../store/folders.js';
import { RecordFile } from '../../store/records.js';
import { addScore } from '../../store/scoreboard.js';

const refuse = refusals({ 'not-saved': (reason: string) => reason });

/** Saves a finished game among the player's own, and scores it. Returns its path: null if it had no result. */
export function saveGame(seat: LobbySeat, player: string, folders: Folders): Result<string | null> {
  const { you: color, game, client } = seat;
  const { ruleset, latest } = game;
  const { outcome, id } = latest.fixture;
  const { red, blue } = latest.setups;
  if (!outcome?.counted || !red || !blue) return ok(null);

  const { ending, plies } = outcome;
  const { steps } = latest;
  const { maxPlies } = latest.billing;
  const source = `${client.server.label} ${id}`;
  const file = RecordFile.create(folders, color);
  const trouble = file.append(
    makeFinishedRecord({ source, ruleset, maxPlies, armies: { red, blue }, steps, plies, ending }, color),
  );
  file.close();
  if (trouble !== undefined) return refuse('not-saved', trouble);
  return attempt(() => {
    addScore({ record: file.path, ruleset, color, ending, player, opponent: 'lobby' }, folders);
    return file.path;
  });
}
