import { Listeners } from '../base/listeners.js';
import type { Line, LineListener } from './line.js';

/** Many screens of banner. Past this, nobody is going to listen. */
const MAX_EARLY_BYTES = 64 * 1024;

/** The half that all lines share: the label, the trouble and those who listen. */
export abstract class BaseLine implements Line {
  private readonly listeners = new Listeners<LineListener>();
  private early: Buffer | undefined = Buffer.alloc(0);
  private currentTrouble: string | undefined;
  private closing: Promise<void> | undefined;
  protected closed = false;

  constructor(readonly label: string) {}

  get trouble(): string | undefined {
    return this.currentTrouble;
  }

  write(bytes: Uint8Array): void {
    if (!this.takesWrites || bytes.length === 0) return;
    // A copy, because the caller is free to reuse its buffer.
    this.send(Buffer.from(bytes));
    this.listeners.tell((listener) => listener.sent?.(bytes));
  }

  protected get takesWrites(): boolean {
    return this.currentTrouble === undefined;
  }

  listen(listener: LineListener): () => void {
    if (listener.data) queueMicrotask(() => this.deliverEarly());
    return this.listeners.add(listener);
  }

  close(): Promise<void> {
    this.closed = true;
    this.currentTrouble = 'The line is closed.';
    this.listeners.clear();
    this.closing ??= this.release();
    return this.closing;
  }

  protected abstract send(bytes: Buffer): void;

  /** Called once, by `close`. */
  protected abstract release(): Promise<void>;

  protected receive(bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    if (this.early) this.early = Buffer.concat([this.early, bytes]).subarray(-MAX_EARLY_BYTES);
    else this.listeners.tell((listener) => listener.data?.(bytes));
  }

  protected setTrouble(trouble: string | undefined): void {
    if (this.closed || trouble === this.currentTrouble) return;
    this.currentTrouble = trouble;
    this.listeners.tell((listener) => listener.change?.());
  }

  private deliverEarly(): void {
    const early = this.early;
    this.early = undefined;
    if (early) this.receive(early);
  }
}
