import { closeSync } from 'node:fs';
import { constants } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { isatty } from 'node:tty';
import { Failure, messageOf, UsageFailure } from '../base/failure.js';
import { printable } from '../base/text.js';

export const EXIT_FAILED = 1;
export const EXIT_USAGE = 2;
const SIGNALS = ['SIGHUP', 'SIGINT', 'SIGQUIT', 'SIGTERM'] as const;
/** A stalled port or pipe must not keep the program from ending. */
const CLEAN_UP_MS = 3000;

/** Each with the time that it may take. */
const cleanUps = new Map<() => unknown, number>();
let exiting = false;

/** Runs `cleanUp` before the process exits, newest first. Returns a function that removes it. */
export function onExit(cleanUp: () => unknown, limitMs = CLEAN_UP_MS): () => void {
  cleanUps.set(cleanUp, limitMs);
  return () => cleanUps.delete(cleanUp);
}

export async function exit(code: number): Promise<void> {
  if (exiting) return;
  exiting = true;
  const flush = () => new Promise((resolve) => process.stdout.write('', resolve));
  const steps = [...[...cleanUps].reverse(), [flush, CLEAN_UP_MS] as const];
  await Promise.allSettled(steps.map(async ([step, limitMs]) => Promise.race([step(), sleep(limitMs)])));
  process.exit(code);
}

/** The message is printed last, after the terminal has been restored. */
export function fail(error: unknown): Promise<void> {
  if (!exiting) process.once('exit', () => console.error(explain(error)));
  return exit(error instanceof UsageFailure ? EXIT_USAGE : EXIT_FAILED);
}

function explain(error: unknown): string {
  if (process.env.DEBUG && error instanceof Error) return error.stack ?? error.message;
  const advice = error instanceof Failure ? error.advice : 'This is a bug. Set DEBUG=1 to see where it is.';
  return [`stratego: ${messageOf(error)}`, ...(advice ? [advice] : [])].map(printable).join('\n');
}

/** Node aborts as it exits if it cannot reset a terminal that has hung up, unless the descriptor is closed. */
function dropLostTerminals(terminals: readonly number[]): void {
  for (const descriptor of terminals) if (!isatty(descriptor)) closeSync(descriptor);
}

export function exitOnSignals(): void {
  const terminals = [0, 1, 2].filter(isatty);
  process.once('exit', () => dropLostTerminals(terminals));
  for (const signal of SIGNALS) process.on(signal, () => void exit(128 + constants.signals[signal]));
  process.on('uncaughtException', (error) => void fail(error));
  // A reader that has gone, such as `head`, is no reason to stop a game or to complain.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
}
