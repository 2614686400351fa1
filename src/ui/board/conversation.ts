import { COLOR_NAMES, opposite } from '../../base/color.js';
import { counted } from '../../base/text.js';
import type { View } from '../../games/game.js';
import type { Command, Notice } from '../../match/match.js';
import type { SeatControls } from '../../seats/seat.js';
import type { Context } from '../context.js';
import type { Menu } from '../widgets/menu.js';
import type { MessageLog } from './message-log.js';

/** Chat in both directions, and what the match has to say, as it reaches the message window. */
export class Conversation {
  constructor(
    private readonly context: Context,
    private readonly seat: SeatControls<View>,
    private readonly log: MessageLog,
    private readonly opponentName?: string,
  ) {}

  /** Returns why the text was not sent. */
  say(text: string): string | undefined {
    const refusal = this.seat.command({ type: 'chat', text });
    if (refusal) return refusal;
    this.log.add(`You: ${text}`, this.seat.state.color);
    this.context.messageBuffer.remember(text);
    this.context.audio.say(text);
    return undefined;
  }

  hear(notice: Notice): void {
    const { color, link } = this.seat.state;
    switch (notice.type) {
      case 'chat':
        this.log.add(`${this.opponentName ?? COLOR_NAMES[opposite(color)]}: ${notice.text}`, opposite(color));
        this.context.audio.say(notice.text);
        this.context.audio.bell();
        break;
      case 'info':
      case 'warning':
        this.log.add(notice.text, notice.type === 'info' ? 'text' : 'warning');
        break;
      case 'damaged':
      case 'resent':
        this.log.add(`Line: ${counted(link.damaged, 'error')}, ${link.resent} resent.`, 'dim', 'line');
        break;
    }
  }

  /** Gives the match a command, and tells the player if it is refused. */
  order(command: Command<View>): void {
    this.complain(this.seat.command(command));
  }

  menu(canPing: boolean): Menu {
    const ping = { label: 'Send Ping', command: 'ping', run: () => this.order({ type: 'ping' }) };
    return {
      title: 'Dialog',
      items: [
        ...(canPing ? [ping] : []),
        ...this.context.messageBuffer.menuItems((text) => this.complain(this.say(text))),
      ],
    };
  }

  private complain(refusal: string | undefined): void {
    if (refusal) this.context.tui.warn(refusal);
  }
}
