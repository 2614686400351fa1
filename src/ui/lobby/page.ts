import type { Report } from '../../lobby/protocol/reports.js';
import type { Topic } from '../../lobby/protocol/shapes.js';
import type { Pane } from './pane.js';

/** One tab of the lobby screen. */
export interface Page {
  readonly title: string;
  readonly panes: readonly Pane[];
  /** The list that it shows, which it asks for whenever it is opened or out of date. */
  readonly topic?: Topic;
  refresh?(): void;
  take?(report: Report): void;
  /** Esc. Returns false if there is nothing to go back from. */
  back?(): boolean;
}
