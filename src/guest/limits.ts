const SECOND_MS = 1000;
const KB = 1024;

/** What a caller at a plain terminal may take. docs/guests.md states them. */
export const GUEST_LIMITS = {
  /** Connections that have not been admitted yet. */
  waiting: 32,
  /** Time to type the invitation, or to log in to a lobby. */
  admissionMs: 180 * SECOND_MS,
  invitationTries: 3,
  wrongTryMs: SECOND_MS,
  /** Keys and mouse reports, in bytes: 1,000 a second. A mouse that is kept moving sends about 700. */
  inputRate: { everyMs: 1, burst: 16 * KB },
  /** All that a socket may bring, with ssh's own packets. */
  socketRate: { everyMs: 1 / 32, burst: 256 * KB },
  unsentBytes: 256 * KB,
  window: { width: 250, height: 100 },
} as const;

export const TIME_IS_UP = 'Your time is up.';
