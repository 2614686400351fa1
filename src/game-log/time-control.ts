import { malformed, ok, type Result } from '../base/result.js';
import { quoted } from '../base/text.js';

export const MAX_CLOCK_SECONDS = 24 * 60 * 60;

/** Each side's time for the game, and what each of its moves adds. */
export interface TimeControl {
  readonly baseSeconds: number;
  readonly incrementSeconds: number;
}

export function timeControlOf(baseSeconds: number, incrementSeconds: number): Result<TimeControl> {
  if (baseSeconds < 1) return malformed('A clock needs some time on it.');
  if (Math.max(baseSeconds, incrementSeconds) > MAX_CLOCK_SECONDS)
    return malformed('A clock holds at most 24 hours.');
  return ok({ baseSeconds, incrementSeconds });
}

/** Minutes for the game, and seconds added for each move: "10+5", "0.5+0" or just "10". */
export function parseTimeControl(text: string): Result<TimeControl> {
  const [, minutes, seconds = '0'] = /^(\d+(?:\.\d+)?)\s*(?:\+\s*(\d+))?$/.exec(text.trim()) ?? [];
  if (minutes === undefined)
    return malformed(`A clock is MINUTES+SECONDS, such as 10+5, not ${quoted(text)}.`);
  return timeControlOf(Math.round(60 * Number(minutes)), Number(seconds));
}

/** Two decimals tell every second from the next, so the text reads back as it was. */
export function makeTimeControl({ baseSeconds, incrementSeconds }: TimeControl): string {
  return `${Number((baseSeconds / 60).toFixed(2))}+${incrementSeconds}`;
}
