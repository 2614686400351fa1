import { byColor, type Color } from '../base/color.js';
import { Listeners } from '../base/listeners.js';
import { nameOf } from '../base/name.js';
import { clamp } from '../base/numbers.js';
import { OK, type Result, refusals } from '../base/result.js';
import type { PacketLine } from '../call/listener.js';
import type { WaitingCaller } from '../lines/line.js';
import type { LinkHealth } from '../link/link.js';
import type { Pacing } from '../link/pacer.js';
import type { Whereabouts } from '../match/conversation.js';
import type { Effect, Match, MatchState, Notice } from '../match/match.js';
import type { RecordFile } from '../store/records.js';
import type { Abilities, Attendance, Seat, SeatCommand, SeatListener } from './seat.js';

const refuse = refusals({
  closed: 'This game has been left.',
  unsupported: 'That cannot be done in a game over a line.',
});

/** How long a player who is leaving waits for the opponent to hear of it. IRC may hold a line back. */
const ANNOUNCE_MS = { usual: 1500, irc: 4000 };
/** setTimeout's limit. Large increments can put more than this on a clock. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** A seat on a line. It gives a match the time and the line's bytes, and carries out its effects. */
export class LineSeat implements Seat {
  private readonly listeners = new Listeners<SeatListener>();
  private readonly stopListening: () => void;
  private timer: NodeJS.Timeout | undefined;
  private wasOpen: boolean;
  private wasDown = false;
  private pacing: Pacing;
  private closed = false;

  constructor(
    private readonly match: Match,
    private readonly line: PacketLine,
    readonly record: RecordFile,
  ) {
    this.wasOpen = line.isOpen();
    this.pacing = line.pacing();
    this.stopListening = line.listen({
      data: (bytes) => this.receive(bytes),
      change: () => this.onLineChange(),
      caller: (caller) => this.vet(caller),
    });
    this.schedule();
    // The notice is deferred, because listeners are added after the seat is made.
    const { repair } = record;
    if (repair)
      queueMicrotask(() => this.runEffects([{ type: 'notice', notice: { type: 'warning', text: repair } }]));
  }

  get state(): MatchState {
    return this.match.state;
  }

  get log(): Seat['log'] {
    return this.match.log;
  }

  get you(): Color {
    return this.state.color;
  }

  get link(): LinkHealth {
    return this.state.link;
  }

  get abilities(): Abilities {
    const { color, phase, ruleset, lacks } = this.state;
    const begun = phase === 'setup' ? undefined : 'The rules are fixed once Red has set up.';
    const fixed = color === 'blue' ? 'Only Red sets the rules.' : begun;
    return {
      ping: {},
      'sanity-check': {},
      draws: { unavailable: lacks.draws },
      takebacks: { unavailable: lacks.takebacks },
      rules: { unavailable: fixed },
      variants: { unavailable: fixed ?? lacks.variants },
      'tournament-rules': { unavailable: fixed ?? lacks['tournament-rules'] },
      clocks: { unavailable: fixed ?? lacks.clocks },
      ...(ruleset.game.hasSecrets && { reveal: {}, proof: { unavailable: lacks.proof } }),
    };
  }

  get attendance(): Attendance | undefined {
    const clocks = this.match.readClocks(performance.now());
    if (!clocks || !this.state.view) return undefined;
    const players = byColor((color) => ({ name: nameOf(this.state, color), msLeft: clocks[color] }));
    return { players, watchers: [], countdowns: clocks.running ? [clocks[clocks.running]] : [] };
  }

  /** Nothing is waiting to be sent or acknowledged. */
  get idle(): boolean {
    return this.match.deadline === Infinity;
  }

  command(command: SeatCommand): Result {
    if (this.closed) return refuse('closed');
    if (command.type === 'stop' || command.type === 'claim') return refuse('unsupported');
    const result = this.match.command(command, performance.now());
    if (!result.ok) return result;
    this.runEffects(result.value);
    return OK;
  }

  listen(listener: SeatListener): () => void {
    return this.listeners.add(listener);
  }

  /** Tells the opponent where we are going. `then` runs once that has been heard, or cannot be soon. */
  announce(whereabouts: Whereabouts, then: () => void): void {
    const isPending = (): boolean =>
      this.state.announcing === true && this.link.contact === 'linked' && this.line.isOpen();
    this.command({ type: 'whereabouts', whereabouts });
    if (!isPending()) {
      then();
      return;
    }
    const done = (): void => {
      clearTimeout(timer);
      stop();
      then();
    };
    const timer = setTimeout(done, ANNOUNCE_MS[this.pacing.via === 'irc' ? 'irc' : 'usual']);
    const stop = this.listen({ change: () => isPending() || done() });
  }

  /** Says goodbye without waiting, unless the players are going on to their next game. */
  close(): void {
    this.listeners.clear();
    if (!this.state.rematchAs) this.command({ type: 'whereabouts', whereabouts: 'gone' });
    this.closed = true;
    clearTimeout(this.timer);
    this.stopListening();
    this.record.close();
  }

  private receive(bytes: Uint8Array): void {
    const { heardAt } = this.state.link;
    const effects = this.match.receive(bytes, performance.now());
    const heard = this.state.link.heardAt !== heardAt;
    this.runEffects(effects);
    if (heard) this.line.heard?.();
    const { via = this.pacing.via } = this.state;
    if (via !== this.pacing.via) this.line.follow?.(via);
  }

  private vet(caller: WaitingCaller): void {
    const verdict = this.match.vet(caller.said, performance.now());
    if (verdict === true) caller.admit();
    else if (verdict) caller.write(verdict);
    this.schedule();
  }

  private onLineChange(): void {
    const { wasOpen, wasDown, pacing: before } = this;
    this.wasOpen = this.line.isOpen();
    this.wasDown = this.line.isDown?.() ?? false;
    this.pacing = this.line.pacing();
    const { pacing } = this;
    if (pacing.via !== before.via || pacing.baud !== before.baud) this.command({ type: 'pace', pacing });
    if (this.wasDown && !wasDown) this.command({ type: 'outage' });
    if (this.wasOpen && !wasOpen) this.command({ type: 'retry' });
    this.changed();
  }

  /** Listeners are told last, so that the effects of a command that they give come after these. */
  private runEffects(effects: readonly Effect[]): void {
    const notices: Notice[] = [];
    for (const effect of effects) {
      if (effect.type === 'record') notices.push(...this.save(effect.lines));
      else if (effect.type === 'notice') notices.push(effect.notice);
      else this.line.write(effect.bytes);
    }
    this.schedule();
    for (const notice of notices) this.listeners.tell((listener) => listener.notice?.(notice));
    this.changed();
  }

  private save(lines: readonly string[]): Notice[] {
    const before = this.record.error;
    const saved = this.record.append(lines);
    if (this.record.error === before) return [];
    if (!saved.ok) return [{ type: 'warning', text: `${saved.reason} Play goes on.` }];
    return [{ type: 'info', text: 'The game is saved again, with nothing missing.' }];
  }

  private schedule(): void {
    clearTimeout(this.timer);
    if (this.idle) return;
    const wait = clamp(Math.ceil(this.match.deadline - performance.now()), 0, MAX_TIMER_MS);
    this.timer = setTimeout(() => this.runEffects(this.match.tick(performance.now())), wait);
  }

  private changed(): void {
    this.listeners.tell((listener) => listener.change?.());
  }
}
