import { type Problem, problem } from '../../base/result.js';
import { counted } from '../../base/text.js';
import type { View } from '../../games/game.js';
import { differences } from '../differences.js';
import { Question } from '../question.js';
import type { Seat } from '../seat.js';
import type { MessageOf, Send } from './message.js';
import type { Sync } from './sync.js';

const SERIALS = 256;

/** Ping and Sanity Check, asked and answered. */
export class Probes<V extends View> {
  private readonly ping = new Question();
  private readonly check = new Question();
  private serial = 0;
  /** At most one of each kind waits, however many the opponent asks for. */
  private due: { ping?: boolean; pong?: number; check?: boolean; checked?: boolean } = {};
  private reportedParting = false;

  constructor(
    private readonly seat: Seat<V>,
    private readonly sync: Sync<V>,
  ) {}

  get deadline(): number {
    return Math.min(this.ping.deadline, this.check.deadline);
  }

  reset(): void {
    this.due = { ping: this.ping.open, check: this.check.open };
    this.reportedParting = false;
  }

  askPing(now: number): Problem | undefined {
    if (this.ping.open) return problem('The last Ping is still waiting for its Pong.');
    this.ping.ask(now);
    this.serial = (this.serial + 1) % SERIALS;
    this.due.ping = true;
    return undefined;
  }

  askCheck(now: number): Problem | undefined {
    if (!this.seat.ledger?.referee) return problem('There is no board to check until the game begins.');
    if (this.check.open) return problem('The last check is still waiting for its answer.');
    this.check.ask(now);
    this.compareBoards();
    return undefined;
  }

  compareBoards(): void {
    this.due.check = true;
  }

  hearPing({ type, serial }: MessageOf<'ping' | 'pong'>, now: number): void {
    if (type === 'ping') this.due.pong = serial;
    const took = type === 'pong' && serial === this.serial ? this.ping.answer(now) : undefined;
    if (took !== undefined) this.seat.inform(`Pong from ${this.seat.them} after ${took} ms.`);
  }

  hearCheck(theirs: MessageOf<'check' | 'checked'>, now: number): void {
    const { seat, sync } = this;
    const { ledger } = seat;
    if (!ledger?.referee) return;
    if (theirs.type === 'check') this.due.checked = true;
    const asked = theirs.type === 'checked' && this.check.answer(now) !== undefined;
    const squares = differences(seat.ruleset.grid, ledger.referee.squares(), theirs.board);
    // A board from before our latest steps is expected to differ: its history vouches for it.
    if (sync.continues(theirs) && (theirs.steps < ledger.steps.length || !squares)) {
      const moves = counted(ledger.plies, 'move');
      if (asked) seat.inform(`Sanity checked: the boards agree after ${moves}, and no packet is missing.`);
      return;
    }
    sync.part();
    if (this.reportedParting && !asked) return;
    this.reportedParting = true;
    const where = squares ? `the boards differ on ${squares}` : 'the boards look alike, but the moves differ';
    seat.warn(`Your game and ${seat.them}'s have parted: ${where}. Concede, or restart for a new game.`);
  }

  expire(now: number): void {
    const { seat } = this;
    if (this.ping.expires(now)) {
      this.due.ping = false;
      seat.warn(`No Pong came. Check the line, and that ${seat.them} is at the board.`);
    }
    if (this.check.expires(now)) {
      this.due.check = false;
      seat.warn(`The sanity check got no answer. Check the line, and that ${seat.them} is at the board.`);
    }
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
