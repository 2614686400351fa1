/** The two ways to play a schedule on several cores. Each returns when it is played out or stopped. */
import { once } from 'node:events';
import { byColor } from '../../base/color.js';
import type { Ruleset, View } from '../../games/game.js';
import { playBout } from '../bout.js';
import type { Level } from '../level.js';
import type { HiredPlayer } from '../player.js';
import { startThread } from '../thread.js';
import type { ArenaData } from './arena-thread.js';
import { type Played, type Schedule, seatsIn, seedFor } from './schedule.js';

export interface Venue {
  readonly arenas: number;
  readonly signal: AbortSignal;
  report(played: Played): void;
}

/** Levels are trusted, so both players of a game share a thread, and no move has to leave it. */
export async function playInThreads(
  schedule: Schedule<Level>,
  { arenas, signal, report }: Venue,
): Promise<void> {
  const begun = new Uint32Array(new SharedArrayBuffer(Uint32Array.BYTES_PER_ELEMENT));
  const workerData: ArenaData = { schedule, begun };
  const play = async () => {
    const worker = startThread(new URL('./arena-thread.js', import.meta.url), { workerData });
    worker.on('message', report);
    signal.addEventListener('abort', () => void worker.terminate());
    await once(worker, 'exit');
  };
  await Promise.all(Array.from({ length: arenas }, play));
}

/** Outsiders bring their own threads and processes. They are hired for each game, so a forfeit costs only one. */
export async function playHired<V extends View>(
  schedule: Schedule<string>,
  ruleset: Ruleset<V>,
  hire: (spec: string, seed: number) => HiredPlayer<V>,
  { arenas, signal, report }: Venue,
): Promise<void> {
  let begun = 0;
  const play = async () => {
    for (let index = begun++; index < schedule.games && !signal.aborted; index = begun++) {
      const players = byColor((color) => {
        const seat = seatsIn(index)[color];
        return hire(schedule.players[seat], seedFor(schedule.seed, index, seat));
      });
      const dismiss = () => {
        players.red.close();
        players.blue.close();
      };
      signal.addEventListener('abort', dismiss);
      try {
        report({ ...(await playBout(ruleset, players, schedule.maxPlies)), index });
      } finally {
        signal.removeEventListener('abort', dismiss);
        dismiss();
      }
    }
  };
  await Promise.all(Array.from({ length: arenas }, play));
}
