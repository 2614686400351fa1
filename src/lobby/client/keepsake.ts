import { basename } from 'node:path';
import { opposite } from '../../base/color.js';
import { attempt } from '../../base/failure.js';
import { ok, problem, type Result } from '../../base/result.js';
import { digestOf } from '../../match/digest.js';
import { type Entry, type Header, ID_BYTES } from '../../match/entry.js';
import { makeEntry, makeSecret } from '../../match/entry-text.js';
import { makePreamble, makeSettlement } from '../../match/record.js';
import type { Folders } from '../../store/folders.js';
import { RecordFile } from '../../store/records.js';
import { addScore } from '../../store/scoreboard.js';
import type { LobbySeat } from './lobby-seat.js';

/** Nothing was committed to, since the server held both set-ups. */
const NO_SALT = '00';

/** Saves a finished game among the player's own, and scores it. Returns its path: null if it had no result. */
export function saveKeepsake(seat: LobbySeat, player: string, folders: Folders): Result<string | null> {
  const { color, game, client } = seat;
  const { ruleset, told } = game;
  const { outcome, id } = told.fixture;
  const [own, theirs] = [told.setups[color], told.setups[opposite(color)]];
  if (!outcome?.counted || !own || !theirs) return ok(null);
  const { ending, plies } = outcome;
  const header: Header = {
    game: told.billing.game,
    id: digestOf(`${client.server.label} ${id}`, ID_BYTES),
    color,
    dialect: 'modern',
    terms: ruleset.terms,
    maxPlies: told.billing.maxPlies,
    salt: NO_SALT,
    setup: { pieces: own },
  };
  const conceders = ending.reason === 'concede' && ending.winner ? [opposite(ending.winner)] : [];
  const entries: Entry[] = [
    { type: 'squares', squares: theirs.map(({ square }) => square) },
    ...told.steps.map((step) => ({ type: 'step', step }) as const),
    ...conceders.map((side) => ({ type: 'concede', color: side }) as const),
    { type: 'shown', pieces: theirs },
  ];
  const file = RecordFile.create(folders, color);
  const trouble = file.append([
    ...makePreamble(header),
    makeSecret(ruleset.grid, header),
    ...entries.map((entry) => makeEntry(ruleset, entry)),
    makeSettlement({ variant: ruleset.name, plies, ending }),
  ]);
  file.close();
  if (trouble !== undefined) return problem(trouble);
  const result = ending.winner ? (ending.winner === color ? 'win' : 'loss') : 'draw';
  const pairing = { game: header.game, variant: ruleset.name, player, opponent: 'lobby' };
  return attempt(() => {
    addScore({ id: basename(file.path), ...pairing, result }, folders);
    return file.path;
  });
}
