import type { Message } from './message.js';
import type { Play } from './play.js';

/** A defence, a move and a reveal may wait for a damaged packet. More than a few can only be noise. */
const MAX_WAITING = 8;

export function isPlay({ type }: Message): boolean {
  return type === 'act' || type === 'concede' || type === 'reveal';
}

/** The Amiga's moves, held until they fit: a resent packet can arrive after later ones. */
export class HeldMoves {
  private waiting: Message[] = [];

  add(message: Message): void {
    if (this.waiting.length < MAX_WAITING) this.waiting.push(message);
  }

  clear(): void {
    this.waiting = [];
  }

  /** Plays all that fit. Returns what is wrong with the first one left. */
  deliver(play: Play): string | undefined {
    const left = takeFitting(play, this.waiting);
    this.waiting = left.map(({ message }) => message);
    return left[0]?.trouble;
  }
}

/** Plays the messages in any order in which they fit, and returns the rest. */
export function takeFitting(
  play: Play,
  messages: readonly Message[],
): { message: Message; trouble: string }[] {
  const left = messages.flatMap((message) => {
    const trouble = play.take(message);
    return trouble === undefined || play.isLatest(message) ? [] : [{ message, trouble }];
  });
  if (left.length === messages.length) return left;
  return takeFitting(
    play,
    left.map(({ message }) => message),
  );
}
