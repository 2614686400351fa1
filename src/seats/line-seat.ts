import { Listeners } from '../base/listeners.js';
import type { View } from '../games/game.js';
import type { LineListener } from '../lines/line.js';
import type { Pacing } from '../link/pacer.js';
import type { Command, Effect, Match, MatchState, Notice } from '../match/match.js';
import type { RecordFile } from '../store/records.js';
import type { SeatControls, SeatListener } from './seat.js';

/** What a seat needs of a line. */
export interface Carrier {
  /** Packets may be sent. While they may not, they are dropped, and the link sends them again later. */
  isOpen(): boolean;
  pacing(): Pacing;
  write(bytes: Uint8Array): void;
  listen(listener: LineListener): () => void;
  /** A good packet has arrived, so the other player is there. */
  heard?(): void;
}

/** Runs a match in the real world: gives it the time and the line's bytes, and carries out its effects. */
export class LineSeat<V extends View> implements SeatControls<V> {
  private readonly listeners = new Listeners<SeatListener>();
  private readonly stopListening: () => void;
  private timer: NodeJS.Timeout | undefined;
  private diskTrouble: string | undefined;
  private wasOpen: boolean;
  private pacing: Pacing;
  private closed = false;

  constructor(
    private readonly match: Match<V>,
    private readonly carrier: Carrier,
    readonly record: RecordFile,
  ) {
    this.wasOpen = carrier.isOpen();
    this.pacing = carrier.pacing();
    this.stopListening = carrier.listen({
      data: (bytes) => this.receive(bytes),
      change: () => this.followLine(),
    });
    this.schedule();
  }

  get state(): MatchState<V> {
    return this.match.state;
  }

  /** Nothing is waiting to be sent or acknowledged. */
  get idle(): boolean {
    return this.match.deadline === Infinity;
  }

  command(command: Command<V>): string | undefined {
    if (this.closed) return 'This game has been left.';
    const result = this.match.command(command, performance.now());
    if (!result.ok) return result.reason;
    this.carryOut(result.value);
    return undefined;
  }

  listen(listener: SeatListener): () => void {
    return this.listeners.add(listener);
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
    this.stopListening();
    this.listeners.clear();
    this.record.close();
  }

  private receive(bytes: Uint8Array): void {
    const { heardAt } = this.state.link;
    const effects = this.match.receive(bytes, performance.now());
    const heard = this.state.link.heardAt !== heardAt;
    this.carryOut(effects);
    if (heard) this.carrier.heard?.();
  }

  private followLine(): void {
    const { wasOpen, pacing: before } = this;
    this.wasOpen = this.carrier.isOpen();
    this.pacing = this.carrier.pacing();
    const { pacing } = this;
    if (pacing.via !== before.via || pacing.baud !== before.baud) this.command({ type: 'pace', pacing });
    if (this.wasOpen && !wasOpen) this.command({ type: 'retry' });
    this.changed();
  }

  /** Listeners hear last, so that a command of theirs cannot overtake these effects. */
  private carryOut(effects: readonly Effect[]): void {
    const notices: Notice[] = [];
    for (const effect of effects) {
      if (effect.type === 'record') notices.push(...this.save(effect.lines));
      else if (effect.type === 'notice') notices.push(effect.notice);
      else if (this.carrier.isOpen()) this.carrier.write(effect.bytes);
    }
    this.schedule();
    for (const notice of notices) this.listeners.tell((listener) => listener.notice?.(notice));
    this.changed();
  }

  private save(lines: readonly string[]): Notice[] {
    const before = this.diskTrouble;
    this.diskTrouble = this.record.append(lines);
    if (this.diskTrouble === before) return [];
    if (this.diskTrouble) return [{ type: 'warning', text: `${this.diskTrouble} Play goes on.` }];
    return [{ type: 'info', text: 'The game is saved again, with nothing missing.' }];
  }

  private schedule(): void {
    clearTimeout(this.timer);
    if (this.idle) return;
    const wait = Math.max(0, Math.ceil(this.match.deadline - performance.now()));
    this.timer = setTimeout(() => this.carryOut(this.match.tick(performance.now())), wait);
  }

  private changed(): void {
    this.listeners.tell((listener) => listener.change?.());
  }
}
