import { malformed, type Result } from '../base/result.js';
import { quoted } from '../base/text.js';
import { parseWith } from './protocol/framing.js';
import { TimeControl } from './protocol/shapes.js';

/** Minutes for the game, and seconds added for each move: "10+5", "0.5+0" or just "10". */
export function parseTimeControl(text: string): Result<TimeControl> {
  const [, minutes, seconds = '0'] = /^(\d+(?:\.\d+)?)\s*(?:\+\s*(\d+))?$/.exec(text.trim()) ?? [];
  if (minutes === undefined)
    return malformed(`A clock is MINUTES+SECONDS, such as 10+5, not ${quoted(text)}.`);
  return parseWith(TimeControl, {
    baseSeconds: Math.round(60 * Number(minutes)),
    incrementSeconds: Number(seconds),
  });
}

export function makeTimeControl({ baseSeconds, incrementSeconds }: TimeControl): string {
  return `${Number((baseSeconds / 60).toFixed(2))}+${incrementSeconds}`;
}
