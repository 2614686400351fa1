import { ok, type Result } from '../../base/result.js';
import { makeFinishedRecord } from '../../game-log/finished-record.js';
import type { LobbySeat } from '../../seats/lobby-seat.js';
import type { Folders } from '../../store/folders.js';
import { RecordFile } from '../../store/records.js';

/** Saves a finished game among the player's own. Returns its path: null if it had no result. */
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
  const refereed = { source, ruleset, maxPlies, armies: { red, blue }, steps, plies, ending };
  const saved = file.append(makeFinishedRecord(refereed, color, { player, opponent: 'lobby' }));
  file.close();
  return saved.ok ? ok(file.path) : saved;
}
