/** The server as a guest's screens reach it: from within its own process. */
import type { Acceptor, Channel, ChannelListener, Endpoint } from './channel.js';

type Guard = (work: () => void) => void;

/** `guard` runs all that the client does with a message, so that a fault there need not stop the server. */
export function inProcess(server: Acceptor, origin: string | undefined, guard: Guard): Endpoint {
  return {
    label: 'the lobby',
    async connect() {
      const near = new End(guard);
      server.accept(near.other, origin);
      return { channel: near, fingerprint: '' };
    },
  };
}

/** It delivers in a later turn of the event loop, as a socket would. */
class End implements Channel {
  readonly unsentBytes = 0;
  /** The guest's own line says when they are gone, so there is no need of pings. */
  readonly slow = true;
  readonly other: End;
  private listener: ChannelListener | undefined;
  private open = true;

  constructor(
    private readonly guard: Guard,
    other?: End,
  ) {
    this.other = other ?? new End((work) => work(), this);
  }

  listen(listener: ChannelListener): void {
    this.listener = listener;
  }

  send(message: Buffer): void {
    if (this.open) setImmediate(() => this.other.receive(message));
  }

  close(): void {
    if (!this.open) return;
    this.open = false;
    setImmediate(() => {
      this.guard(() => this.listener?.closed());
      this.other.close();
    });
  }

  abort(): void {
    this.close();
  }

  private receive(message: Buffer): void {
    const { listener } = this;
    if (!this.open || !listener) return;
    if (message.length > listener.maxBytes) listener.tooLong();
    else this.guard(() => listener.message(message));
  }
}
