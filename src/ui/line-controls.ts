/** What the screens need of a line. `app` supplies it. */
import type { Result } from '../base/result.js';
import type { Via } from '../link/pacer.js';

/** A line, with the modem that may be on it. */
export interface LineControls {
  readonly label: string;
  /** Why no packet can pass at the moment. */
  readonly trouble: string | undefined;
  readonly kind: 'serial' | 'connect' | 'listen' | 'exec' | 'practice';
  via: Via;
  readonly modem: ModemControls;
  write(bytes: Uint8Array): void;
  resize(columns: number, rows: number): void;
  /** Closes the line and opens it again, with the settings now in force. */
  reopen(): Promise<Result<string>>;
  listen(listener: { data?(bytes: Uint8Array): void; change?(): void }): () => void;
}

export interface ModemControls {
  readonly state: 'idle' | 'online' | 'offline' | 'dialling' | 'answering' | 'hanging-up' | 'checking';
  dial(number: string): Promise<Result<string>>;
  answer(): Promise<Result<string>>;
  hangUp(): Promise<Result<string>>;
  cancel(): void;
  assumeOnline(): void;
}
