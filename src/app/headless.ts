/** A game with no screen: its log goes to stderr, and its result to stdout. */

import { opposite } from '../base/color.js';
import { Failure } from '../base/failure.js';
import { chatFrom, nameOf } from '../base/name.js';
import { printable } from '../base/text.js';
import type { Call } from '../call/call.js';
import { Monitor } from '../call/monitor.js';
import { moveNumber } from '../games/move-count.js';
import { type LineChoice, openLine } from '../lines/open.js';
import { FRAME_DELIMITERS } from '../link/codec/frame.js';
import type { LinkHealth } from '../link/link.js';
import { SHARED_GAME } from '../match/wording.js';
import type { ComputerHost } from '../seats/computer.js';
import type { LineSeat } from '../seats/line-seat.js';
import type { Seat, SeatState } from '../seats/seat.js';
import { locate } from '../store/folders.js';
import { makeConnection } from './connection.js';
import type { Invocation } from './invocation.js';
import { type OpenGame, openGame } from './open-game.js';
import { askPassword } from './password.js';
import type { GameChoice, Plan } from './plan.js';

/** After the game: how long past the last packet to wait for the opponent's reveal and acknowledgement. */
const REVEAL_WAIT_MS = 15_000;
/** An opponent that proves nothing by revealing may well not bother. */
const UNPROVED_REVEAL_WAIT_MS = 3000;
/** Our last acknowledgement may be lost or slow, so we stay to be asked again: longer on a doubtful line. */
const LINGER_MS = { clean: 50, doubtful: 3000 };

/** Plays one game with no screen, and prints its result as a line of JSON. */
export async function playHeadless(plan: Plan, line: LineChoice, game: GameChoice): Promise<void> {
  const log = logOf(plan.invocation);
  const password = await passwordFor(plan);
  const opened = await openLine(line, plan.settings.prefs, FRAME_DELIMITERS);
  const connection = makeConnection(plan, opened, { unattended: true, askPassword: async () => password });
  const { call } = connection;
  await getThrough(call, plan, game.path !== undefined);

  const playOut = (choice: GameChoice) =>
    new Promise<OpenGame>((resolve, reject) => {
      const open = openGame(plan, connection, choice, headlessHost(log, reject));
      const { seat } = open;
      followGame(log, seat, reject);
      whenDone(seat, call, () => resolve(open));
      seat.listen({ change: () => isComplete(seat) && call.stopCalling() });
    });
  let open = await playOut(game);
  while (open.seat.state.sharedGame) {
    const { sharedGame } = open.seat.state;
    open.leave();
    log(SHARED_GAME);
    open = await playOut(sharedGame);
  }
  const { seat } = open;

  await new Promise<void>((resolve) => seat.announce('gone', resolve));
  printResult(plan, seat);
}

export function printResult({ invocation }: Plan, seat: LineSeat): void {
  const { record } = seat;
  invocation.print(makeResult(seat.state, { record: record.path }));
  if (record.error && !record.append([]).ok)
    throw new Failure(record.error, 'The end of the game is unsaved.');
}

/** Accepts the opponent's copy of moves that our record lost. Any other question, or an update, needs a person. */
function answerQuestion(seat: LineSeat, giveUp: (failure: Failure) => void): void {
  const { question, turnedAway } = seat.state;
  if (turnedAway) giveUp(new Failure('There can be no game until the other side has updated.'));
  else if (question?.about === 'moves') seat.command({ type: 'agree' });
  else if (question) giveUp(new Failure(question.text, 'To answer, resume the game without --headless.'));
}

/** Asked for before the call is made, and kept in memory for the calls that follow a drop. */
async function passwordFor({ entry, invocation }: Plan): Promise<string | undefined> {
  if (!entry?.script.some(({ type }) => type === 'password')) return undefined;
  return invocation.password ?? askPassword(entry.name, false);
}

/** Makes the first call, and keeps the log of it and of all later ones. Resolves once a game may begin. */
async function getThrough(call: Call, { options, invocation }: Plan, resuming: boolean): Promise<void> {
  const log = logOf(invocation);
  if (options.log !== undefined)
    new Monitor(call, undefined, locate(options.log, invocation.folders)).listen({ logFailed: log });
  let lastStatus: string | undefined;
  call.listen({
    change: () => {
      const status = `${call.label}: ${call.trouble ?? call.holdReason ?? call.mismatch ?? 'The line is up.'}`;
      if (status !== lastStatus && call.isNeeded) log(status);
      lastStatus = status;
    },
    loginWaits: log,
    loginEnded: (result) => {
      if (result.ok || call.hasLoggedIn) log(result.ok ? result.value : result.reason);
      else invocation.fail(new Failure(result.reason, 'Add --log FILE to see what the host said.'));
    },
  });
  const first = await call.start({ resuming });
  if (first && !first.ok) {
    // A first dial that fails is likely a wrong number or a wrong port, which calling again will not mend.
    if (first.code === 'maybe-in-call') log(first.reason);
    else if (options.dial !== undefined || first.code === 'bad-init') throw new Failure(first.reason);
  }
  await call.ready;
}

/** Both sides have the result and each other's army, so neither needs the line any more. */
export function isComplete({ state, idle }: LineSeat): boolean {
  return state.settled && state.revealed.red && state.revealed.blue && idle;
}

function whenDone(seat: LineSeat, call: Call, done: () => void): void {
  // While a game waits for a dead line, this is all that keeps the process alive.
  let timer = setInterval(() => {}, 2 ** 30);
  let endedAt: number | undefined;
  const change = (): void => {
    const { ending, settled, link, lacks, sharedGame } = seat.state;
    if (sharedGame) {
      clearTimeout(timer);
      done();
    }
    if (!ending || sharedGame) return;
    endedAt ??= performance.now();
    const linger =
      call.via === 'direct' && link.damaged + link.resent === 0 ? LINGER_MS.clean : LINGER_MS.doubtful;
    const wait = isComplete(seat)
      ? linger
      : lacks.proof && settled
        ? UNPROVED_REVEAL_WAIT_MS
        : REVEAL_WAIT_MS;
    clearTimeout(timer);
    timer = setTimeout(done, Math.max(endedAt, link.heardAt ?? 0) + wait - performance.now());
  };
  seat.listen({ change });
  change();
}

/** Logs the game, and answers for the player who is not there. */
export function followGame(
  log: Log,
  seat: LineSeat,
  giveUp: (failure: Failure) => void,
  { realLine = true } = {},
): void {
  let announced = false;
  logNotices(log, seat, realLine);
  seat.listen({ change: () => answerQuestion(seat, giveUp) });
  seat.listen({
    change: () => {
      const { view, link, ruleset } = seat.state;
      if (announced || !view || link.contact !== 'linked') return;
      announced = true;
      log(
        `Playing ${ruleset.name} against ${nameOf(seat.state, opposite(seat.state.color))} from move ${moveNumber(view.plies)}.`,
      );
    },
  });
}

export type Log = (text: string) => void;

export function logOf({ printError }: Invocation): Log {
  return (text) => printError(printable(text));
}

/** With no real line, being linked is no news. */
export function logNotices(log: Log, seat: Seat, realLine = false): void {
  seat.listen({
    notice: (notice) =>
      'text' in notice &&
      (realLine || notice.type !== 'info' || notice.topic !== 'linked') &&
      log(
        notice.type === 'chat' ? chatFrom(seat.state, opposite(seat.state.color), notice.text) : notice.text,
      ),
  });
}

/** Nobody is watching, so computer players need not pause. Only a game that cannot end is given up. */
export function headlessHost(log: Log, giveUp: (failure: Failure) => void): ComputerHost {
  return { pauseMs: 0, onFailure: (reason, stuck) => (stuck ? giveUp(new Failure(reason)) : log(reason)) };
}

/** One line of JSON. `location` says where the game can be found again. */
export function makeResult(
  state: SeatState & { link: Pick<LinkHealth, 'sent' | 'resent' | 'damaged'> },
  location: Readonly<Record<string, unknown>>,
): string {
  const { color, ending, view, standing, position, link } = state;
  const { sent, resent, damaged } = link;
  const outcome = { winner: ending?.winner, reason: ending?.reason, plies: view?.plies ?? 0 };
  const verified = standing === 'verified';
  return JSON.stringify({
    color,
    ...outcome,
    verified,
    standing,
    position,
    ...location,
    link: { sent, resent, damaged },
  });
}
