/** The thread in which one house player thinks, for all its games in turn. */
import { constants, setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import type { Color } from '../../base/color.js';
import { messageOf } from '../../base/failure.js';
import type { View } from '../../games/game.js';
import { DEFAULT_THINK_MS } from '../../players/budget.js';
import { engineOf } from '../../players/create-player.js';
import type { Level, Player } from '../../players/player.js';
import { FollowedGame } from '../client/followed-game.js';
import type { Report, ReportOf } from '../protocol/reports.js';
import type { RequestOf } from '../protocol/requests.js';

export interface ToThread {
  readonly game: number;
  /** A report, as a client would get it. */
  readonly message: string;
}

type Play = RequestOf<'setup' | 'move'>;
export type FromThread = { readonly game: number } & (
  | { readonly request: Play }
  | { readonly error: string }
);

/** With a clock, a move takes at most this share of the time that is left. */
const CLOCK_SHARE = 1 / 100;

class HouseGame {
  private readonly game: FollowedGame;
  private readonly color: Color;
  private readonly budget = { thinkMs: DEFAULT_THINK_MS };
  private readonly player: Player<View>;
  /** The server may repeat a position before it has heard the answer. The set-up counts as ply -1. */
  private answeredPly: number | undefined;

  constructor(level: Level, first: ReportOf<'game'>) {
    this.game = new FollowedGame(first);
    this.color = first.seat ?? 'red';
    this.player = engineOf(first.billing.game).createLevel(level, Math.random, this.budget);
  }

  async answer(report: Report): Promise<Play | undefined> {
    const { game, color, player } = this;
    game.apply(report);
    const ply = game.referee?.plies ?? -1;
    const due = game.referee ? game.referee.actor === color : !game.latest.setups[color];
    if (!due || ply === this.answeredPly) return undefined;
    this.answeredPly = ply;
    this.budget.thinkMs = Math.min(DEFAULT_THINK_MS, CLOCK_SHARE * (game.msLeft(color) ?? Infinity));
    const view = game.view(color);
    if (view) return { type: 'move', ply, ...(await player.move(view)) };
    const { pieces } = await player.setUp(game.ruleset.preview(color, { pieces: [] }));
    return { type: 'setup', pieces };
  }
}

// Thinking gives way to relaying. Only Linux has a priority for each thread: elsewhere this would lower the server's.
if (parentPort && process.platform === 'linux') setPriority(constants.priority.PRIORITY_LOW);

const games = new Map<number, HouseGame>();

parentPort?.on('message', async ({ game, message }: ToThread) => {
  const report: Report = JSON.parse(message);
  try {
    if (report.type === 'game' && report.fixture.outcome) games.delete(game);
    else if (report.type === 'game' && !games.has(game)) games.set(game, new HouseGame(workerData, report));
    const request = await games.get(game)?.answer(report);
    if (request) parentPort?.postMessage({ game, request } satisfies FromThread);
  } catch (error) {
    parentPort?.postMessage({ game, error: messageOf(error) } satisfies FromThread);
  }
});
