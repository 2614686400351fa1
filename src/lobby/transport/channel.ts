/**
 * All that the lobby asks of a transport. The client and the server are written against this file, so
 * anything that delivers whole messages in order can carry them.
 */

/** One connection between a client and a server. It delivers each message once and in order, or closes. */
export interface Channel {
  /** Starts delivery. Called once, before anything is sent. */
  listen(listener: ChannelListener): void;
  /** Never blocks, and does nothing once closed. A message holds no newline, and is shared: do not change it. */
  send(message: Buffer): void;
  /** Back-pressure: how much has been given to `send` and is still waiting to go out. */
  readonly unsentBytes: number;
  /** It may take many seconds over a message, and finds out by itself when the other end is gone. */
  readonly slow?: boolean;
  /** Stops delivery to this end, sends what is waiting, and disconnects. */
  close(): void;
  /** Disconnects at once, and drops what is waiting. */
  abort(): void;
}

export interface ChannelListener {
  /** The channel never buffers a longer message. It calls `tooLong` instead. */
  readonly maxBytes: number;
  message(message: Buffer): void;
  tooLong(): void;
  /** Called whenever bytes arrive, even part of a message, so that a slow connection is not taken for a dead one. */
  activity?(): void;
  /** Called once, whichever end disconnected, and never from inside a call to the channel. */
  closed(): void;
}

/** What a server has proved about itself. */
export interface Identity {
  /** The SHA-256 of its certificate. */
  readonly fingerprint: string;
  /** The SHA-256 of its public key, which a renewed certificate may keep. */
  readonly key?: string | undefined;
  /** An authority that this machine trusts has signed the certificate for the host that was called. */
  readonly vouchedFor?: boolean;
}

/** A server, as a client sees it. */
export interface Endpoint {
  /** Shown to the player, and the key under which logins are saved. For TLS it is HOST:PORT. */
  readonly label: string;
  /** What names it on the command line, if the label does not. */
  readonly options?: string;
  /** Throws a Failure if it cannot be reached. */
  connect(): Promise<Identity & { readonly channel: Channel }>;
}

/** A server, as a transport sees it. */
export interface Acceptor {
  /** Clients of the same origin share their rate limits. An undefined origin has none. */
  accept(channel: Channel, origin: string | undefined): void;
}
