/** Whole games between instant players in simulated time, from the first greeting to the last reveal. */
import { seededRandom } from '../src/base/random.js';
import { DEFAULT_MARKERS, makeFrame } from '../src/link/codec/frame.js';
import { lineChars } from '../src/link/codec/packet.js';
import { Scanner } from '../src/link/codec/scanner.js';
import { Duel } from '../test/support/duel.js';
import { IRC_STARTS, msToFirstMove } from '../test/support/irc-start.js';
import type { Conditions } from '../test/support/simulation.js';
import { Path } from '../test/support/simulation-path.js';
import { percent, seeds, sum, table } from './figures.js';

const BAUDS = [300, 2400, 19_200];
const GAMES = 30;
const OUTAGES = 100;
const SAMPLE_LINES = 50_000;
export const OUTAGE_MS = 60_000;
export const MOVE_CHARS = lineChars(3);

export const NOISY_LINES: [string, Conditions][] = [
  ['1% of bytes damaged', { damage: 0.01 }],
  ['5% damaged, 10% of lines lost', { damage: 0.05, loss: 0.1 }],
  ['10% damaged', { damage: 0.1 }],
];

const pliesOf = (duel: Duel) => Math.min(...duel.seats.map(({ state }) => state.view?.plies ?? 0));
const moveMs = (baud: number) => (MOVE_CHARS * 10_000) / baud;

export function benchPace(): string[] {
  const clean = BAUDS.map((baud) => msPerPly({ baud }));
  const kept = NOISY_LINES.map(([name, noise]) => [
    `Pace kept, ${name}`,
    ...BAUDS.map((baud, index) => {
      const share = clean[index] / msPerPly({ baud, ...noise });
      return `${percent(share)} (${percent(survival(noise))})`;
    }),
  ]);
  const pace = table([
    ["Measure (the line's limit, without repair)", ...BAUDS.map((baud) => `${baud} baud`)],
    [
      'Time a ply, clean',
      ...BAUDS.map((baud, at) => `${clean[at].toFixed(1)} ms (${moveMs(baud).toFixed(1)})`),
    ],
    ...kept,
    [`First move after a ${OUTAGE_MS / 1000} s outage, worst of ${OUTAGES}`, ...BAUDS.map(worstRecovery)],
  ]);
  const starts = Object.entries(IRC_STARTS).map(([name, start]) => [
    name,
    `${(msToFirstMove(start()) / 1000).toFixed(1)} s`,
  ]);
  return [...pace, '', ...table([['On IRC', 'From both ready to the first move'], ...starts])];
}

function msPerPly(conditions: Conditions): number {
  const duels = seeds(GAMES).map((seed) => new Duel({ seed, conditions }));
  if (!duels.every((duel) => duel.finish())) throw new Error('A game hung');
  return sum(duels.map(({ now }) => now)) / sum(duels.map(pliesOf));
}

/** The share of move lines that need no repair. Not all damage spoils one: its `#` and CR are not needed. */
function survival(noise: Conditions): number {
  const body = 'HDGCTEVT]HGZFSN';
  const line = makeFrame(body, 'red', DEFAULT_MARKERS);
  const [path, scanner] = [new Path(seededRandom(1)), new Scanner(DEFAULT_MARKERS)];
  const sightings = seeds(SAMPLE_LINES)
    .flatMap(() => path.carry(line, 0, noise))
    .flatMap(({ bytes }) => scanner.scan(bytes));
  return sightings.filter(({ bodies }) => bodies.includes(body)).length / SAMPLE_LINES;
}

/** Cuts each game at another ply, and times until both boards show the next one. */
function worstRecovery(baud: number): string {
  const waits = seeds(OUTAGES).map((seed) => {
    const duel = new Duel({ seed, conditions: { baud } });
    duel.runUntil(() => pliesOf(duel) >= 1 + (seed % 40));
    duel.conditions = { baud, down: true };
    // Up to 5 s more, so that the outage ends at any point between two probes.
    duel.runFor(OUTAGE_MS + (seed * 5000) / OUTAGES);
    duel.conditions = { baud };
    const [endedAt, plies] = [duel.now, pliesOf(duel)];
    duel.runUntil(() => pliesOf(duel) > plies || duel.red.state.settled);
    return duel.now - endedAt;
  });
  return `${(Math.max(...waits) / 1000).toFixed(1)} s (${(moveMs(baud) / 1000).toFixed(2)})`;
}
