import { elided } from '../paint/glyphs.js';
import { group, type MenuItem } from '../widgets/menu.js';

/** As in 1994. */
const CAPACITY = 13;
const LABEL_WIDTH = 44;

/** The last messages sent, newest first, for sending again. Switching it off freezes them. */
export class MessageBuffer {
  private messages: string[] = [];
  private recording = true;

  remember(text: string): void {
    if (this.recording && !this.messages.includes(text)) {
      this.messages = [text, ...this.messages].slice(0, CAPACITY);
    }
  }

  menuItems(send: (text: string) => void): MenuItem[] {
    const toggle = {
      label: `Message Buffer is ${this.recording ? 'On' : 'Off'}`,
      command: 'buffer',
      run: () => {
        this.recording = !this.recording;
      },
    };
    const messages = this.messages.map((text, index) => ({
      label: elided(text, LABEL_WIDTH, '...'),
      command: String(index + 1),
      run: () => send(text),
    }));
    return [toggle, ...group(messages)];
  }
}
