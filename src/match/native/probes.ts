import type { Problem } from '../../base/result.js';
import { counted } from '../../base/text.js';
import type { View } from '../../games/game.js';
import { differences } from '../differences.js';
import { OpenProbes, type Probe } from '../open-probes.js';
import type { Seat } from '../seat.js';
import type { MessageOf, Send } from './message.js';
import type { Sync } from './sync.js';

const SERIALS = 256;

/** Ping and Sanity Check, asked and answered. */
export class Probes<V extends View> {
  private readonly open: OpenProbes<V>;
  private serial = 0;
  /** At most one of each kind waits, however many the opponent asks for. */
  private due: { ping?: boolean; pong?: number; check?: boolean; checked?: boolean } = {};
  private reportedParting = false;

  constructor(
    private readonly seat: Seat<V>,
    private readonly sync: Sync<V>,
  ) {
    this.open = new OpenProbes(seat);
  }

  get deadline(): number {
    return this.open.deadline;
  }

  reset(): void {
    this.due = { ping: this.open.isOpen('ping'), check: this.open.isOpen('sanity-check') };
    this.reportedParting = false;
  }

  ask(probe: Probe, now: number): Problem | undefined {
    const refusal = this.open.ask(probe, now);
    if (refusal) return refusal;
    if (probe === 'ping') this.serial = (this.serial + 1) % SERIALS;
    this.due[probe === 'ping' ? 'ping' : 'check'] = true;
    return undefined;
  }

  compareBoards(): void {
    this.due.check = true;
  }

  hearPing({ type, serial }: MessageOf<'ping' | 'pong'>, now: number): void {
    if (type === 'ping') this.due.pong = serial;
    else if (serial === this.serial) this.open.hearPong(now);
  }

  hearCheck(theirs: MessageOf<'check' | 'checked'>): void {
    const { seat, sync } = this;
    const { ledger } = seat;
    if (!ledger?.referee) return;
    if (theirs.type === 'check') this.due.checked = true;
    const asked = theirs.type === 'checked' && this.open.close('sanity-check');
    const squares = differences(seat.ruleset.grid, ledger.referee.squares(), theirs.board);
    // A board from before our latest steps is expected to differ: its history vouches for it.
    if (sync.continues(theirs) && (theirs.steps < ledger.steps.length || !squares)) {
      const plies = counted(ledger.plies, 'ply');
      if (asked) seat.inform(`Sanity checked: the boards agree after ${plies}, and no packet is missing.`);
      return;
    }
    sync.part();
    if (this.reportedParting && !asked) return;
    this.reportedParting = true;
    const where = squares ? `the boards differ on ${squares}` : 'the boards look alike, but the moves differ';
    seat.warn(`Your game and ${seat.them}'s have parted: ${where}. Concede, or restart for a new game.`);
  }

  expire(now: number): void {
    this.open.expire(now);
  }

  speak(send: Send): void {
    const { due } = this;
    this.due = {};
    if (due.ping) send({ type: 'ping', serial: this.serial });
    if (due.pong !== undefined) send({ type: 'pong', serial: due.pong });
    for (const type of ['check', 'checked'] as const) {
      const board = due[type] && this.seat.ledger?.referee?.squares();
      if (board) send({ type, ...this.sync.progress(), board });
    }
  }
}
