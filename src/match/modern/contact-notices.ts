import type { LinkEvent } from '../../link/link.js';
import type { LocalSide } from '../local-side.js';

type ContactEvent = Exclude<LinkEvent, { type: 'send' | 'message' | 'damaged' | 'resent' }>;

/** Tells the player who is on the line, without repeating a warning. */
export class ContactNotices {
  private readonly said = new Set<string>();
  private everLinked = false;

  constructor(private readonly local: LocalSide) {}

  receive(event: ContactEvent): void {
    const { local } = this;
    const { them } = local;
    switch (event.type) {
      case 'connected':
        local.notify({
          type: 'info',
          text: `Linked with ${them}${this.everLinked ? ' again' : ''}.`,
          topic: 'linked',
        });
        this.everLinked = true;
        local.clash = undefined;
        this.said.clear();
        return;
      case 'back':
        if (this.said.size > 0) local.inform(`${them} is back.`);
        this.said.clear();
        return;
      case 'quiet':
        // Silence is expected after a game, and from an opponent who has said that they left the board.
        if (local.phase === 'over' || (local.conversation.opponentWhereabouts ?? 'board') !== 'board') return;
        this.warn(`${them} has gone quiet. Check the line: play goes on by itself when it is back.`);
        return;
      case 'same-color':
        local.hearOwnColor('fixed');
        return;
      case 'color-taken':
        local.hearOwnColor('yield');
        return;
      case 'other-game':
        if (!event.resuming && local.phase === 'over')
          local.conversation.callerColor = event.sameColor ? local.color : local.opponent;
        else this.warn(this.otherGame(event.resuming), this.everLinked ? undefined : 'calling');
        return;
      case 'other-version':
        this.warn(
          `The other side speaks protocol version ${event.version}. Use the same release on both sides.`,
        );
    }
  }

  private otherGame(resuming: boolean): string {
    const { them, log } = this.local;
    if (!resuming)
      return `${them} has started a new game. Ask them to resume this one, or restart to join them.`;
    if (log)
      return 'The other side is in a different game. Unless a shared one is found, both resume the same one or start anew.';
    return `${them} is still in an earlier game. Wait for them to restart too, or /resume that game.`;
  }

  private warn(text: string, topic?: 'calling'): void {
    if (!this.said.has(text)) this.local.notify({ type: 'warning', text, topic });
    this.said.add(text);
  }
}
