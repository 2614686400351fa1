/** Whatever carries bytes to the other player: a serial port, a socket, a program in a pty. */
export interface Line {
  /** For the status bar: "ttyUSB0 19200 8N1". */
  readonly label: string;
  /** Why nothing can pass at the moment, or undefined while the line is up. */
  readonly trouble: string | undefined;
  /** Never blocks or throws. Bytes written while the line is down are dropped, as a cut cable would. */
  write(bytes: Uint8Array): void;
  /**
   * Returns a function that stops listening. Bytes that came before anyone listened go to all who
   * start listening in the same turn of the event loop as the first.
   */
  listen(listener: LineListener): () => void;
  /** Lets what was written leave, within a short limit, and releases the device. */
  close(): Promise<void>;
  /** Tells a program at the far end how large the terminal is. */
  resize?(columns: number, rows: number): void;
  /** Drops DTR for a moment. Resolves to false where the port has no such wire. */
  dropDtr?(): Promise<boolean>;
  /** Resolves when what was written has left a slow port, or after a short limit. */
  drain?(): Promise<void>;
  /** Starts the program at the far end again, if it has exited. */
  reopen?(): Promise<void>;
}

export interface LineListener {
  data?(bytes: Uint8Array): void;
  /** Someone wrote these bytes to the line. */
  sent?(bytes: Uint8Array): void;
  /** `label` or `trouble` changed. */
  change?(): void;
}
