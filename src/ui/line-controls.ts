/** What the screens need of a line. `app` supplies it. */
import type { Result } from '../base/result.js';
import type { LineListener, PortControls } from '../lines/line.js';
import type { Modem } from '../lines/modem.js';
import type { LineChoice } from '../lines/open.js';
import type { Via } from '../link/pacer.js';

/** A line, with the modem that may be on it. */
export interface LineControls {
  readonly label: string;
  /** Why no packet can pass at the moment. */
  readonly trouble: string | undefined;
  /** Bytes can pass, whatever the modem's state. */
  readonly lineIsUp: boolean;
  readonly port: PortControls | undefined;
  readonly kind: LineChoice['type'];
  via: Via;
  readonly modem: Modem;
  write(bytes: Uint8Array): void;
  resize(columns: number, rows: number): void;
  /** Closes the line and opens it again, with the settings now in force. */
  reopen(): Promise<Result<string>>;
  listen(listener: LineListener): () => void;
}
