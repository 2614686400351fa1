import { Listeners } from '../../base/listeners.js';
import type { CallListener, PacketLine } from '../../call/listener.js';
import type { Ends } from '../connection.js';

const PACING = { via: 'direct', baud: 115_200 } as const;

/** Joins the host's seat to the guest's, so that neither is ever given the other's army. */
export function innerLine(): Pick<Ends, 'packets' | 'farPackets'> {
  const [near, far] = [new Listeners<CallListener>(), new Listeners<CallListener>()];
  const end = (own: Listeners<CallListener>, other: Listeners<CallListener>): PacketLine => ({
    isOpen: () => true,
    pacing: () => PACING,
    write: (bytes) => void setImmediate(() => other.tell((listener) => listener.data?.(bytes))),
    listen: (listener) => own.add(listener),
  });
  return { packets: end(near, far), farPackets: end(far, near) };
}
