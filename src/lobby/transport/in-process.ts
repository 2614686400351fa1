/** The server as a guest's screens reach it: from within its own process. */
import type { Acceptor, Channel, ChannelListener, Endpoint } from './channel.js';

export function inProcess(server: Acceptor, origin: string | undefined): Endpoint {
  return {
    label: 'the lobby',
    async connect() {
      const near = new End();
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

  constructor(other?: End) {
    this.other = other ?? new End(this);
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
      this.listener?.closed();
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
    else listener.message(message);
  }
}
