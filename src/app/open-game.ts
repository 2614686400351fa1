import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { opposite } from '../base/color.js';
import type { PacketLine } from '../call/listener.js';
import { HUMAN, type Players, YOU } from '../game-log/entry.js';
import { GAMES } from '../games/catalog.js';
import { Conversation } from '../match/conversation.js';
import type { MatchOptions } from '../match/match.js';
import { openMatch } from '../match/open.js';
import { type ComputerHost, seatComputer } from '../seats/computer.js';
import { HotSeat } from '../seats/hot-seat.js';
import { LineSeat } from '../seats/line-seat.js';
import type { Seat } from '../seats/seat.js';
import { guestRecordOf } from '../store/guests.js';
import { practicePathOf, RecordFile } from '../store/records.js';
import { unfinishedSeats } from '../store/saved-games.js';
import { listVariants } from '../store/variants.js';
import type { Ends } from './connection.js';
import type { Invocation } from './invocation.js';
import type { GameChoice, Plan } from './plan.js';
import { choosePlayers, goesByName, nameOfPlayer, openPlayer } from './players.js';

/** One game on a connection, with any computer players that take part in it. */
export interface OpenGame {
  readonly seat: LineSeat;
  /** What the screen shows and controls: the seat, or both seats of two people at one keyboard. */
  readonly controls: Seat;
  /** Who is at the far end, on the practice line only. */
  readonly opponent: string | undefined;
  /** The opponent's seat, where that is in this program. */
  readonly far: LineSeat | undefined;
  leave(): void;
}

export function openGame(plan: Plan, ends: Ends, choice: GameChoice, host: ComputerHost): OpenGame {
  const { options, folders } = plan;
  const { player, opponent } = choosePlayers(plan, ends.place, choice);
  const { seat, far } = takeSeats(plan, ends, choice, { player, opponent });

  seat.listen({ change: () => seat.record.nameFor(seat.state.color) });

  const computerStops: (() => void)[] = [];
  if (player !== undefined) {
    const setup = () => plan.setupFor(seat.state.ruleset, seat.state.color);
    const againstPerson = opponent === HUMAN || ends.place.type === 'guest';
    computerStops.push(
      seatComputer(seat, (game) => openPlayer(player, game, folders, options), {
        ...host,
        againstPerson,
        setup,
      }),
    );
  }
  if (far && opponent !== undefined && opponent !== HUMAN) {
    // Two players with one seed would set up alike.
    const seed = options.seed === undefined ? undefined : options.seed + 1;
    computerStops.push(
      seatComputer(far, (game) => openPlayer(opponent, game, folders, { ...options, seed }), {
        ...host,
        againstPerson: player === undefined,
      }),
    );
  }

  const leave = (): void => {
    cancelExitHook();
    for (const stop of computerStops.splice(0)) stop();
    seat.close();
    far?.close();
    // The far seat's record is there only for resuming.
    if (far && seat.state.settled && !seat.record.error) rmSync(far.record.path, { force: true });
  };
  const cancelExitHook = plan.invocation.exit.before(() => {
    leave();
    reportUnsaved(seat.record, plan.invocation);
  });
  // Where both ends are this program, the far end accepts whatever the near one's record says.
  far?.listen({ change: () => far.state.question && far.command({ type: 'agree' }) });
  const hotSeats = far && opponent === HUMAN ? ([seat, far] as const) : undefined;
  const withGuest = far && ends.place.type === 'guest';
  for (const each of withGuest ? [seat, far] : (hotSeats ?? [seat])) {
    revealAtEnd(each, withGuest === true);
    // Against another person, Red may yet choose other terms, and Blue has to see them first.
    if (opponent !== undefined && player === undefined) startIfNoSetup(each);
  }
  return { seat, far, controls: hotSeats ? new HotSeat(hotSeats) : seat, opponent, leave };
}

function startIfNoSetup(seat: Seat): void {
  const { phase, ruleset } = seat.state;
  if (phase === 'setup' && !ruleset.setupFormat) seat.command({ type: 'ready', setup: { pieces: [] } });
}

/** With nothing hidden, or with a host who holds both armies, there is nothing to decide about revealing. */
function revealAtEnd(seat: Seat, withGuest: boolean): void {
  const change = (): void => {
    const { ending, ruleset, revealed, color } = seat.state;
    if (ending && (withGuest || !ruleset.game.hasSecrets) && !revealed[color])
      seat.command({ type: 'reveal' });
  };
  seat.listen({ change });
}

/** Prints the lines that could not be saved, after the screen has closed, so that they can be added by hand. */
function reportUnsaved({ error, unsaved, path }: RecordFile, { exit, printError }: Invocation): void {
  if (error) exit.after(() => printError(`These lines are missing from the end of ${path}:\n${unsaved}`));
}

/** Our seat, and the opponent's too if that is in this program. */
function takeSeats(
  plan: Plan,
  { place, packets, farPackets, conversation }: Ends,
  { color, anyColor, path, lines }: GameChoice,
  { player, opponent }: Players,
): { seat: LineSeat; far?: LineSeat } {
  const { folders, options } = plan;
  const file = path === undefined ? RecordFile.create(folders, color) : RecordFile.reopen(path, folders);
  if (lines) file.startWith(lines[color]);
  const kinds = { player: player ?? (opponent === HUMAN ? HUMAN : YOU), opponent: opponent ?? HUMAN };
  conversation.name = goesByName({ player, opponent }) ? plan.name : nameOfPlayer(kinds.player);
  const seat = takeSeat(plan, packets, file, {
    color,
    anyColor,
    conversation,
    peer: options.peer,
    ...kinds,
  });
  if (!farPackets) return { seat };
  try {
    const farPath = (place.type === 'guest' ? guestRecordOf : practicePathOf)(file.path, folders);
    const farFile =
      path === undefined ? new RecordFile(farPath, folders) : RecordFile.reopen(farPath, folders);
    if (lines) farFile.startWith(lines[opposite(color)]);
    const side = { color: opposite(seat.state.color), peer: 'modern', player: opponent ?? YOU } as const;
    const farConversation = new Conversation(randomBytes, nameOfPlayer(opponent ?? HUMAN));
    return { seat, far: takeSeat(plan, farPackets, farFile, { ...side, conversation: farConversation }) };
  } catch (error) {
    seat.close();
    throw error;
  }
}

function takeSeat(
  { options, ruleset, clock, settings, folders }: Plan,
  line: PacketLine,
  file: RecordFile,
  own: Pick<MatchOptions, 'color' | 'anyColor' | 'conversation' | 'peer' | 'player' | 'opponent'>,
): LineSeat {
  const match = openMatch({
    ...own,
    games: GAMES,
    ruleset,
    clock,
    knownVariants: (game) => listVariants(game, folders).variants.map(({ terms }) => terms.variant),
    maxPlies: options.maxPlies,
    markers: settings.prefs.markers,
    table: options.table ?? '',
    pacing: line.pacing(),
    entropy: randomBytes,
    record: file.resumed,
    unfinishedGames: () => unfinishedSeats(folders),
  });
  return new LineSeat(match, line, file);
}
