/** Making the first call, and bringing the line back when it goes down, on screen and headless. */
import type { Result } from '../base/result.js';
import type { GameChoice } from '../ui/next-game.js';
import type { Connection } from './connection.js';
import type { PlayOptions } from './plan.js';

const FIRST_PAUSE_MS = 2000;
const MAX_PAUSE_MS = 60_000;

interface ReconnectHost {
  /** Nobody is there to ask, so redialling and running a program again need no key. */
  readonly unattended: boolean;
  onAttempt?(outcome: Promise<Result<string>>): void;
}

/** The call that `--dial` or `--answer` asks for, if either does. */
export function firstCall(
  { modem }: Connection,
  { dial, answer }: PlayOptions,
  game: GameChoice | undefined,
): Promise<Result<string>> | undefined {
  const resuming = game?.path !== undefined;
  if (dial !== undefined) return modem.dial(dial, { resuming });
  return answer ? modem.answer({ resuming }) : undefined;
}

/**
 * Answers again, redials or runs the program again for as long as the line is down. The pause before
 * each attempt doubles until the other player is heard. Returns a function that stops it.
 */
export function keepReconnecting(connection: Connection, host: ReconnectHost): () => void {
  let pauseMs = FIRST_PAUSE_MS;
  let packetsHeard = connection.packetsHeard;
  let timer: NodeJS.Timeout | undefined;
  let stopped = false;

  const nextAttempt = (): (() => Promise<Result<string>>) | undefined => {
    const { modem } = connection;
    if (stopped) return undefined;
    if (connection.programIsDown) return host.unattended ? () => connection.reopen() : undefined;
    // A call costs money and rings a bell, so a player who is there decides whether to redial.
    const unasked = host.unattended || modem.lostCall === 'answer' || modem.mayBeInCall;
    return modem.lostCall && unasked ? () => modem.callAgain() : undefined;
  };

  const attempt = (): void => {
    timer = undefined;
    pauseMs = Math.min(2 * pauseMs, MAX_PAUSE_MS);
    const outcome = nextAttempt()?.();
    if (outcome) host.onAttempt?.(outcome);
    void outcome?.then(schedule);
  };

  const schedule = (): void => {
    if (!nextAttempt()) {
      clearTimeout(timer);
      timer = undefined;
    } else if (!timer) {
      // Waiting for a ring troubles nobody, and a long pause would miss the next call.
      const answering = connection.modem.state === 'offline' && connection.modem.lostCall === 'answer';
      if (connection.packetsHeard > packetsHeard || (answering && !connection.programIsDown))
        pauseMs = FIRST_PAUSE_MS;
      packetsHeard = connection.packetsHeard;
      timer = setTimeout(attempt, pauseMs);
    }
  };

  connection.listen({ change: schedule });
  schedule();
  return () => {
    stopped = true;
    schedule();
  };
}
