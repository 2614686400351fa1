import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { opposite } from '../base/color.js';
import { attempt } from '../base/failure.js';
import { GAMES } from '../games/catalog.js';
import type { Ending } from '../games/game.js';
import type { MatchOptions } from '../match/match.js';
import { openMatch } from '../match/open.js';
import { HUMAN } from '../players/player.js';
import { HotSeat } from '../seats/hot-seat.js';
import { LineSeat, type SeatLine } from '../seats/line-seat.js';
import type { Seat } from '../seats/seat.js';
import { practicePathOf } from '../store/practice.js';
import { RecordFile, readRecord } from '../store/records.js';
import { addScore } from '../store/scoreboard.js';
import { listVariants } from '../store/variants.js';
import type { GameChoice } from '../ui/next-game.js';
import { type ComputerHost, seatComputer } from './computer.js';
import type { Connection } from './connection.js';
import { onExit } from './exit.js';
import type { Plan } from './plan.js';
import { choosePlayers, openPlayer } from './players.js';

/** One game on a connection, with any computer players that take part in it. */
export interface OpenGame {
  readonly seat: LineSeat;
  /** What the screen shows and controls: the seat, or both seats of two people at one keyboard. */
  readonly controls: Seat;
  leave(): void;
}

export function openGame(
  plan: Plan,
  connection: Connection,
  choice: GameChoice,
  host: ComputerHost,
): OpenGame {
  const { options, folders } = plan;
  const { player, opponent } = choosePlayers(plan, connection.choice, choice);
  const { seat, far } = takeSeats(plan, connection, choice, opponent);

  const computerStops: (() => void)[] = [];
  if (player !== undefined) {
    const setup = () => plan.setupFor(seat.state.ruleset, seat.state.color);
    computerStops.push(
      seatComputer(seat, (game) => openPlayer(player, game, folders, options), { ...host, setup }),
    );
  }
  if (far && opponent !== undefined && opponent !== HUMAN) {
    // Two players with one seed would set up alike.
    const seed = options.seed === undefined ? undefined : options.seed + 1;
    computerStops.push(
      seatComputer(far, (game) => openPlayer(opponent, game, folders, { ...options, seed }), host),
    );
  }

  const leave = (): void => {
    cancelExitHook();
    for (const stop of computerStops.splice(0)) stop();
    seat.close();
    far?.close();
    // The far seat's record is there only for resuming.
    if (far && seat.state.settled) rmSync(far.record.path, { force: true });
  };
  const cancelExitHook = onExit(leave);
  if (far && opponent === HUMAN) return { seat, controls: new HotSeat([seat, far]), leave };

  whenEnded(seat, (ending) => {
    const { color, ruleset } = seat.state;
    const players = { player: player ?? 'you', opponent: opponent ?? HUMAN };
    const kept = attempt(() =>
      addScore({ record: seat.record.path, ruleset, color, ending, ...players }, folders),
    );
    if (!kept.ok) host.onFailure(kept.reason, false);
    // With nothing hidden, there is nothing for the player to decide about revealing.
    if (!ruleset.game.hasSecrets) seat.command({ type: 'reveal' });
  });
  return { seat, controls: seat, leave };
}

/** Our seat, and on the practice line the opponent's too. */
function takeSeats(
  plan: Plan,
  { packetLine, farPacketLine }: Connection,
  { color, path }: GameChoice,
  opponent: string | undefined,
): { seat: LineSeat; far?: LineSeat } {
  const { folders, options } = plan;
  const file = path === undefined ? RecordFile.create(folders, color) : RecordFile.reopen(path);
  const seat = takeSeat(plan, packetLine, file, { color, peer: options.peer });
  if (!farPacketLine || opponent === undefined) return { seat };
  try {
    const farPath = practicePathOf(file.path, folders);
    const farFile = file.resumed ? RecordFile.reopen(farPath) : RecordFile.createAt(farPath);
    const side = { color: opposite(seat.state.color), peer: 'modern', player: opponent } as const;
    return { seat, far: takeSeat(plan, farPacketLine, farFile, side) };
  } catch (error) {
    seat.close();
    throw error;
  }
}

function takeSeat(
  { options, ruleset, settings, folders }: Plan,
  line: SeatLine,
  file: RecordFile,
  own: Pick<MatchOptions, 'color' | 'peer' | 'player'>,
): LineSeat {
  const match = openMatch({
    ...own,
    games: GAMES,
    ruleset,
    knownVariants: (game) => listVariants(game, folders).variants.map(({ terms }) => terms.variant),
    maxPlies: options.maxPlies,
    markers: settings.prefs.markers,
    table: options.table ?? '',
    pacing: line.pacing(),
    entropy: randomBytes,
    record: file.resumed ? readRecord(file.path) : undefined,
  });
  return new LineSeat(match, line, file);
}

function whenEnded(seat: LineSeat, act: (ending: Ending) => void): void {
  const stop = seat.listen({
    change: () => {
      const { ending } = seat.state;
      if (!ending) return;
      stop();
      act(ending);
    },
  });
}
