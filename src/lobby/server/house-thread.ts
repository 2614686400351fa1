/** The thread in which one house player thinks, for all its games in turn. In each it has a client's seat. */

import { constants, setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { opposite } from '../../base/color.js';
import { Listeners } from '../../base/listeners.js';
import { randomFrom } from '../../base/random.js';
import { OK } from '../../base/result.js';
import { DEFAULT_THINK_MS } from '../../players/budget.js';
import { engineOf, localPlayer } from '../../players/create-player.js';
import type { Level } from '../../players/player.js';
import { seatComputer } from '../../seats/computer.js';
import type { ClientListener } from '../client/client.js';
import { LobbySeat, type SeatClient } from '../client/lobby-seat.js';
import type { Report, ReportOf } from '../protocol/reports.js';
import { FEATURES } from '../protocol/shapes.js';
import type { GameRequest } from './game-room.js';

export interface HouseData {
  readonly level: Level;
  readonly seed: number | undefined;
}

export interface ToThread {
  readonly game: number;
  /** A report, as a client would get it. */
  readonly message: string;
}

export type FromThread = { readonly game: number } & (
  | { readonly request: GameRequest }
  | { readonly error: string }
);

const { level, seed }: HouseData = workerData;
const random = randomFrom(seed);
const games = new Map<number, Listeners<ClientListener>>();

function sit(game: number, first: ReportOf<'game'>): void {
  const listeners = new Listeners<ClientListener>();
  const client: SeatClient = {
    status: { type: 'online' },
    features: FEATURES,
    listen: (listener) => listeners.add(listener),
    send(request) {
      parentPort?.postMessage({ game, request });
      return OK;
    },
  };
  games.set(game, listeners);
  const seat = new LobbySeat(client, first);
  seatComputer(
    seat,
    ({ name }) => localPlayer(engineOf(name), level, random, { thinkMs: DEFAULT_THINK_MS }),
    {
      pauseMs: 0,
      againstPerson: !first.fixture.players[opposite(seat.you)].computer,
      onFailure: (error) => parentPort?.postMessage({ game, error } satisfies FromThread),
    },
  );
}

// Thinking gives way to relaying. Only Linux has a priority for each thread: elsewhere this would lower the server's.
if (parentPort && process.platform === 'linux') setPriority(constants.priority.PRIORITY_LOW);

parentPort?.on('message', ({ game, message }: ToThread) => {
  const report: Report = JSON.parse(message);
  if (report.type === 'game' && report.fixture.outcome) games.delete(game);
  else if (report.type === 'game' && !games.has(game)) sit(game, report);
  else games.get(game)?.tell((listener) => listener.report?.(report));
});
