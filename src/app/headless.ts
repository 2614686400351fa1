import { setTimeout as sleep } from 'node:timers/promises';
import { COLOR_NAMES, opposite } from '../base/color.js';
import { Failure } from '../base/failure.js';
import type { Result } from '../base/result.js';
import type { View } from '../games/game.js';
import { type LineChoice, openLine } from '../lines/open.js';
import type { LineSeat } from '../seats/line-seat.js';
import { Connection } from './connection.js';
import { openGame } from './open-game.js';
import type { Plan, Sitting } from './plan.js';
import { log, logNotices, printResult, unattended } from './report.js';

/** After the game: how long past the last packet to wait for the opponent's reveal and acknowledgement. */
const FAREWELL_MS = 15_000;
/** An opponent that proves nothing by revealing may well not bother. */
const SHORT_FAREWELL_MS = 3000;
/** Our last acknowledgement may be lost or slow, so we stay to be asked again: longer on a doubtful line. */
const LINGER_MS = { clean: 50, doubtful: 3000 };
const REDIAL_MS = { first: 2000, last: 60_000 };

/** Plays one game with no screen, and prints its result as a line of JSON. */
export async function playHeadless(plan: Plan, line: LineChoice, sitting: Sitting): Promise<void> {
  const { dial, answer, via } = plan.options;
  const connection = new Connection(plan.settings, via, await openLine(line, plan.settings.prefs));
  logTrouble(connection);
  if (dial !== undefined || answer) {
    const call = () => (dial === undefined ? connection.modem.answer() : connection.modem.dial(dial));
    const first = await call();
    if (!first.ok) throw new Failure(first.reason);
    keepCalling(connection, call);
  }

  const seat = await new Promise<LineSeat<View>>((resolve, reject) => {
    const { seat } = openGame(plan, connection, sitting, unattended(reject));
    logProgress(seat);
    whenDone(seat, via === 'direct', () => resolve(seat));
  });

  printResult(seat.state, { record: seat.record.path });
}

function whenDone(seat: LineSeat<View>, direct: boolean, done: () => void): void {
  // While a game waits for a dead line, this is all that keeps the process alive.
  let timer = setInterval(() => {}, 2 ** 30);
  let endedAt: number | undefined;
  const change = (): void => {
    const { ending, settled, revealed, color, link, lacks } = seat.state;
    if (!ending) return;
    endedAt ??= performance.now();
    const complete = settled && revealed[color] && revealed[opposite(color)] && seat.idle;
    const linger = direct && link.damaged + link.resent === 0 ? LINGER_MS.clean : LINGER_MS.doubtful;
    const patience = complete ? linger : lacks.proof && settled ? SHORT_FAREWELL_MS : FAREWELL_MS;
    clearTimeout(timer);
    timer = setTimeout(done, Math.max(endedAt, link.heardAt ?? 0) + patience - performance.now());
  };
  seat.listen({ change });
  change();
}

/** Nobody is there to redial after a dropped call, so this does. */
function keepCalling(connection: Connection, call: () => Promise<Result<string>>): void {
  let calling = false;
  const recall = async (): Promise<void> => {
    calling = true;
    for (
      let wait = REDIAL_MS.first;
      connection.modem.state === 'offline';
      wait = Math.min(2 * wait, REDIAL_MS.last)
    ) {
      await sleep(wait);
      if (connection.modem.state === 'offline') await call();
    }
    calling = false;
  };
  connection.listen({ change: () => void (calling || recall()) });
}

function logTrouble(connection: Connection): void {
  let last: string | undefined;
  const change = (): void => {
    const news = `${connection.label}: ${connection.trouble ?? 'The line is up.'}`;
    if (news !== last) log(news);
    last = news;
  };
  connection.listen({ change });
  change();
}

function logProgress(seat: LineSeat<View>): void {
  const opponent = COLOR_NAMES[opposite(seat.state.color)];
  let announced = false;
  logNotices(seat, opponent);
  seat.listen({
    change: () => {
      const { view, link, ruleset } = seat.state;
      if (announced || !view || link.contact !== 'linked') return;
      announced = true;
      log(`Playing ${ruleset.name} against ${opponent} from ply ${view.plies}.`);
    },
  });
}
