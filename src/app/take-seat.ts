import { randomBytes } from 'node:crypto';
import { opposite } from '../base/color.js';
import { GAMES } from '../games/catalog.js';
import type { View } from '../games/game.js';
import type { MatchOptions } from '../match/match.js';
import { openMatch } from '../match/open.js';
import type { Carrier } from '../seats/line-seat.js';
import { LineSeat } from '../seats/line-seat.js';
import { practicePathOf } from '../store/practice.js';
import { RecordFile, readRecord } from '../store/records.js';
import { listVariants } from '../store/variants.js';
import type { Plan, Sitting } from './plan.js';

/** The player's own seat, in a new game or a saved one. */
export function takeSeat(plan: Plan, carrier: Carrier, { color, path }: Sitting): LineSeat<View> {
  const file = path === undefined ? RecordFile.create(plan.folders, color) : RecordFile.reopen(path);
  return seatOn(plan, carrier, file, { color, peer: plan.options.peer });
}

/** The seat at the far end of the practice line, opposite `near`. */
export function takePracticeSeat(
  plan: Plan,
  carrier: Carrier,
  near: LineSeat<View>,
  player: string,
): LineSeat<View> {
  const path = practicePathOf(near.record.path, plan.folders);
  const file = near.record.resumed ? RecordFile.reopen(path) : RecordFile.createAt(path);
  return seatOn(plan, carrier, file, { color: opposite(near.state.color), peer: 'modern', player });
}

function seatOn(
  { options, ruleset, settings, folders }: Plan,
  carrier: Carrier,
  file: RecordFile,
  own: Pick<MatchOptions<View>, 'color' | 'peer' | 'player'>,
): LineSeat<View> {
  const match = openMatch({
    ...own,
    games: GAMES,
    ruleset,
    knownVariants: (game) => listVariants(game, folders).variants.map(({ terms }) => terms.variant),
    maxPlies: options.maxPlies,
    markers: settings.prefs.markers,
    table: options.table ?? '',
    pacing: carrier.pacing(),
    entropy: randomBytes,
    record: file.resumed ? readRecord(file.path) : undefined,
  });
  return new LineSeat(match, carrier, file);
}
