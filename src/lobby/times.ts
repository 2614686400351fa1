/** Times of day, as a player types and reads them. Times are in this machine's zone. */
import { malformed, ok, type Result } from '../base/result.js';
import { capitalized, quoted } from '../base/text.js';

const DAYS = ['sunday', 'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday'];
const MOMENT =
  /^(?:(?<day>[a-z]+|\d{4}-\d\d-\d\d),?\s+)?(?<hour>\d\d?)[:.](?<minute>[0-5]\d)(?=$|[\s,])[\s,]*(?<rest>.*)$/is;

export const MOMENT_EXAMPLES = '20:00, tomorrow 9:30, fri 20:00 or 2030-12-24 18:00';

/** The next such time, and whatever follows it in the text. */
export function parseMoment(text: string, now: Date): Result<{ at: number; rest: string }> {
  const { day = '', hour, minute, rest = '' } = MOMENT.exec(text.trim())?.groups ?? {};
  const date = Number(hour) < 24 ? dateOf(day.toLowerCase(), [Number(hour), Number(minute)], now) : undefined;
  if (!date) return malformed(`${quoted(text)} does not start with a time, such as ${MOMENT_EXAMPLES}.`);
  return ok({ at: date.getTime(), rest });
}

/** "Fri 2030-12-24 18:00". */
export function makeMoment(at: number): string {
  const date = new Date(at);
  const weekday = capitalized(DAYS[date.getDay()]?.slice(0, 3) ?? '');
  return `${weekday} ${makeDay(date)} ${twoDigits(date.getHours())}:${twoDigits(date.getMinutes())}`;
}

export function makeDay(date: Date): string {
  return `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`;
}

function dateOf(day: string, time: readonly [number, number], now: Date): Date | undefined {
  const [year, month, dayOfMonth] = day.split('-').map(Number);
  if (year && month) {
    const date = new Date(year, month - 1, dayOfMonth, ...time);
    return makeDay(date) === day ? date : undefined;
  }
  const inDays = (days: number): Date =>
    new Date(now.getFullYear(), now.getMonth(), now.getDate() + days, ...time);
  if (day === 'today') return inDays(0);
  if (day === 'tomorrow') return inDays(1);
  const fits = (date: Date): boolean =>
    day === '' || (day.length >= 3 && !!DAYS[date.getDay()]?.startsWith(day));
  return Array.from({ length: DAYS.length + 1 }, (_, days) => inDays(days)).find(
    (date) => date > now && fits(date),
  );
}

function twoDigits(number: number): string {
  return String(number).padStart(2, '0');
}
