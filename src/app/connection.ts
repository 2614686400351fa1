import { randomBytes } from 'node:crypto';
import { Call, type CallOwner, CLOSE_MS } from '../call/call.js';
import type { PacketLine } from '../call/listener.js';
import type { OpenedLine } from '../lines/open.js';
import { Conversation } from '../match/conversation.js';
import type { Place, Plan } from './plan.js';

/** What a game's seats are joined by. */
export interface Ends {
  readonly place: Place;
  readonly conversation: Conversation;
  readonly packets: PacketLine;
  /** The opponent's end, where that is in this program: on the practice line, and for a guest. */
  readonly farPackets: PacketLine | undefined;
}

/** The player's line, and what lasts from one game on it to the next. */
export interface Connection extends Ends {
  readonly call: Call;
  close(): Promise<void>;
}

export function makeConnection(
  { options, settings, entry, invocation }: Plan,
  line: OpenedLine,
  owner: Pick<CallOwner, 'unattended' | 'askPassword'>,
): Connection {
  const call = new Call(line, options, { ...owner, prefs: () => settings.prefs, script: entry?.script });
  const cancelExitHook = invocation.exit.before(() => call.close(), CLOSE_MS);
  const { far } = line;
  return {
    call,
    place: call.choice,
    packets: call.packets,
    conversation: new Conversation(randomBytes),
    farPackets: far && {
      isOpen: () => true,
      pacing: call.packets.pacing,
      write: (bytes) => far.write(bytes),
      listen: (listener) => far.listen(listener),
    },
    close: () => call.close().then(cancelExitHook),
  };
}
