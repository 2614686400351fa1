/** Times and validates a remote player's answers, and puts its name in front of the reason for a forfeit. */
import { inspect } from 'node:util';
import { OK } from '../base/result.js';
import { printable } from '../base/text.js';
import type { Setup, View } from '../games/game.js';
import { isOnBoard, type Move, moveName } from '../games/grid.js';
import { type Engine, Forfeit, type ManagedPlayer, type RemotePlayer } from './player.js';

/** A player's first answer may take this many times as long, since it has to start as well. */
const STARTUP_FACTOR = 2;
const DISMISSED = 'was dismissed.';
const MAX_MESSAGE_CHARS = 300;
const INSPECT_OPTIONS = { depth: 1, maxArrayLength: 3, maxStringLength: 40, breakLength: Infinity };

/** Without `timeoutMs`, it may take as long as it likes. */
export function supervised<V extends View>(
  name: string,
  remote: RemotePlayer<V>,
  engine: Engine<V>,
  timeoutMs?: number,
): ManagedPlayer<V> {
  let closed = false;
  let running = false;
  let forfeit: ((cause: string) => void) | undefined;
  const named = (cause: string) => printable(`${name} ${cause.slice(0, MAX_MESSAGE_CHARS)}`);
  const ask = async <T>(question: () => Promise<T>, starts: boolean): Promise<T> => {
    const limitMs = timeoutMs && timeoutMs * (starts ? STARTUP_FACTOR : 1);
    const timer =
      limitMs && setTimeout(() => forfeit?.(`did not answer within ${limitMs / 1000} seconds.`), limitMs);
    try {
      if (closed) throw new Forfeit(DISMISSED);
      running = true;
      return await new Promise((resolve, reject) => {
        forfeit = (cause) => {
          running = false;
          remote.close();
          reject(new Forfeit(cause));
        };
        question().then(resolve, reject);
      });
    } catch (error) {
      throw error instanceof Forfeit ? new Forfeit(named(error.message)) : error;
    } finally {
      clearTimeout(timer);
    }
  };
  return {
    name,
    setUp: (view) => ask(async () => checkedSetup(engine, view, await remote.setUp(view)), true),
    move: (view, limitMs) =>
      ask(async () => checkedMove(engine, view, await remote.move(view, limitMs)), !running),
    checkRuleset(ruleset) {
      const checked = remote.checkRuleset?.(ruleset) ?? OK;
      return checked.ok ? checked : { ...checked, reason: named(checked.reason) };
    },
    close() {
      closed = true;
      forfeit?.(DISMISSED);
    },
  };
}

function checkedSetup<V extends View>(engine: Engine<V>, view: V, answer: unknown): Setup {
  const { pieces }: { pieces?: unknown } = Object(answer);
  if (
    !Array.isArray(pieces) ||
    !Array.from(pieces).every((piece) => hasIntegers(piece, ['square', 'kind']))
  ) {
    throw new Forfeit(
      `answered ${inspect(answer, INSPECT_OPTIONS)}, not a set-up like { pieces: [{ square, kind }] }.`,
    );
  }
  const setup = { pieces: pieces.map(({ square, kind }) => ({ square, kind })) };
  const checked = engine.checkSetup(view, setup);
  if (!checked.ok) throw new Forfeit(`made an illegal set-up. ${checked.reason}`);
  return setup;
}

function checkedMove<V extends View>(engine: Engine<V>, view: V, answer: unknown): Move {
  if (!hasIntegers(answer, ['from', 'to'])) {
    throw new Forfeit(`answered ${inspect(answer, INSPECT_OPTIONS)}, not a move like { from, to }.`);
  }
  const { from, to } = answer;
  const legal = view.moves.find((move) => move.from === from && move.to === to);
  if (legal) return legal;
  const grid = engine.gridOf(view);
  if (!isOnBoard(grid, from) || !isOnBoard(grid, to)) {
    throw new Forfeit(`tried the illegal move from square ${from} to square ${to}. That is off the board.`);
  }
  const { reason } = engine.explainIllegalMove(view, answer);
  throw new Forfeit(`tried the illegal move ${moveName(grid, answer)}. ${reason}`);
}

function hasIntegers<Key extends string>(value: unknown, keys: readonly Key[]): value is Record<Key, number> {
  return keys.every((key) => Number.isInteger(Object(value)[key]));
}
