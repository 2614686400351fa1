import { randomBytes } from 'node:crypto';
import type { Color } from '../../base/color.js';
import { attempt } from '../../base/failure.js';
import { GAMES } from '../../games/catalog.js';
import type { Ruleset, Setup, View } from '../../games/game.js';
import { openMatch } from '../../match/open.js';
import type { Folders } from '../../store/folders.js';
import { RecordFile, readRecord } from '../../store/records.js';
import type { Settings } from '../../store/settings.js';
import { loadSetup } from '../../store/setups.js';
import { listVariants } from '../../store/variants.js';
import type { PlayOptions } from '../options/play.js';
import { type Carrier, LineSeat } from './line-seat.js';

/** What the player has asked for, which every game of this run starts from. */
export interface Plan {
  readonly options: PlayOptions;
  readonly folders: Folders;
  readonly settings: Settings;
  /** The menus change these two. */
  ruleset: Ruleset<View>;
  /** The computer player in this seat, if any. */
  player: string | undefined;
}

/** A new game in a colour, or with `path`, the saved one there. */
export interface Sitting {
  readonly color: Color;
  readonly path?: string | undefined;
}

/** `home` is where a new game's record goes. */
export function takeSeat(
  plan: Plan,
  carrier: Carrier,
  { color, path }: Sitting,
  home = plan.folders,
): LineSeat<View> {
  const { options, ruleset, settings, folders } = plan;
  const record = path === undefined ? undefined : readRecord(path);
  const match = openMatch({
    games: GAMES,
    color,
    ruleset,
    knownVariants: (game) => listVariants(game, folders).variants.map(({ terms }) => terms.variant),
    maxPlies: options.maxPlies,
    markers: settings.prefs.markers,
    table: options.table ?? '',
    pacing: carrier.pacing(),
    peer: options.peer,
    entropy: randomBytes,
    record,
  });
  return new LineSeat(
    match,
    carrier,
    path === undefined ? RecordFile.create(home, color) : RecordFile.reopen(path),
  );
}

/** The set-up that `--setup` names, unless Red has chosen a variant that it does not fit. */
export function plannedSetup(
  { options, folders }: Plan,
  ruleset: Ruleset<View>,
  color: Color,
): Setup | undefined {
  const { setup } = options;
  const loaded = setup === undefined ? undefined : attempt(() => loadSetup(setup, ruleset, color, folders));
  return loaded?.ok ? loaded.value : undefined;
}
