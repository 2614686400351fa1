import type { View } from '../games/game.js';
import type { Command, MatchState } from '../match/match.js';
import type { SeatControls, SeatListener } from './seat.js';

/** Two people at one keyboard: both ends of the practice line, shown as whichever seat is to move. */
export class HotSeat implements SeatControls<View> {
  private shown: SeatControls<View>;

  constructor(private readonly seats: readonly [SeatControls<View>, SeatControls<View>]) {
    this.shown = seats.find(({ state }) => state.color === 'red') ?? seats[0];
  }

  get state(): MatchState<View> {
    const isDue = ({ state }: SeatControls<View>): boolean =>
      state.mayMove || state.ending?.winner === state.color;
    this.shown = this.seats.find(isDue) ?? this.shown;
    return this.shown.state;
  }

  command(command: Command<View>): string | undefined {
    const refusal = this.shown.command(command);
    if (!refusal && command.type === 'ready')
      this.seats.find((seat) => seat !== this.shown)?.command(command);
    return refusal;
  }

  /** What the two seats tell each other is no news to people who share the screen; warnings still are. */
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
