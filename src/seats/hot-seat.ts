import { type Color, opposite } from '../base/color.js';
import type { Result } from '../base/result.js';
import type { Abilities, Attendance, Seat, SeatCommand, SeatListener, SeatState } from './seat.js';

/** Two people at one keyboard: both ends of the practice line, shown as whichever is to act or has won. */
export class HotSeat implements Seat {
  private shown: Seat;

  constructor(private readonly seats: readonly [Seat, Seat]) {
    this.shown = seats.find(({ state }) => state.color === 'red') ?? seats[0];
  }

  get state(): SeatState {
    const isDue = ({ state }: Seat): boolean => state.mayMove || state.ending?.winner === state.color;
    const isAsked = ({ state }: Seat): boolean => state.offer?.by === opposite(state.color);
    this.shown = this.seats.find(isAsked) ?? this.seats.find(isDue) ?? this.shown;
    return this.shown.state;
  }

  get log(): Seat['log'] {
    return this.shown.log;
  }

  get abilities(): Abilities {
    return this.shown.abilities;
  }

  get attendance(): Attendance | undefined {
    return this.shown.attendance;
  }

  /** Both players read the result, so it is addressed to neither. */
  get you(): Color | undefined {
    const { phase, color } = this.state;
    return phase === 'over' ? undefined : color;
  }

  command(command: SeatCommand): Result {
    const result = this.shown.command(command);
    if (result.ok && (command.type === 'ready' || command.type === 'hint'))
      this.seats.find((seat) => seat !== this.shown)?.command(command);
    return result;
  }

  /** Passes on only warnings, since people who share a screen already know what the other has done. */
  listen(listener: SeatListener): () => void {
    const filtered: SeatListener = {
      change: () => listener.change?.(),
      notice: (notice) => notice.type === 'warning' && listener.notice?.(notice),
    };
    const stops = this.seats.map((seat) => seat.listen(filtered));
    return () => {
      for (const stop of stops) stop();
    };
  }
}
