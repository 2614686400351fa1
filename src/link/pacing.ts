/** What lies between the players. */
export const VIAS = ['direct', 'write', 'talk', 'irc'] as const;
export type Via = (typeof VIAS)[number];

export interface Pacing {
  readonly via: Via;
  /** The line's nominal speed. The link measures the real one. */
  readonly baud: number;
}
