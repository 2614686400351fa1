import { opposite } from '../../base/color.js';
import { ok, type Result } from '../../base/result.js';
import { LOBBY } from '../../game-log/entry.js';
import type { LobbySeat } from '../../lobby/client/lobby-seat.js';
import type { Endpoint } from '../../lobby/transport/channel.js';
import type { Folders } from '../../store/folders.js';
import { RecordFile } from '../../store/records.js';

/** Saves a finished game among the player's own. Returns its path: null if it had no result. */
export function saveGame(
  server: Endpoint,
  seat: LobbySeat,
  player: string,
  folders: Folders,
): Result<string | null> {
  const { you: color, game } = seat;
  const { outcome, id, players } = game.latest.fixture;
  const names = { playerName: players[color].name, opponentName: players[opposite(color)].name };
  const lines = game.record(`${server.label} ${id}`, color, { player, opponent: LOBBY, ...names });
  if (!outcome?.counted || !lines) return ok(null);

  const file = RecordFile.create(folders, color);
  const saved = file.append(lines);
  file.close();
  return saved.ok ? ok(file.path) : saved;
}
