/** The game itself, as the Amiga's messages: its moves into the ledger, and ours out of it. */
import { COLOR_NAMES } from '../../base/color.js';
import type { Ledger } from '../../game-log/game-log.js';
import { packStep, unpackStep } from '../../games/stratego/step.js';
import type { StrategoView } from '../../games/stratego/view.js';
import { differences, type Occupancy } from '../differences.js';
import type { Seat } from '../seat.js';
import { boardAt, ownPieces, setupBehind } from './board.js';
import type { Message } from './message.js';

/** A sanity check may be this many steps old when it is read: a defence, a strike and our defence. */
const CHECK_LAG_STEPS = 3;

export const BOARDS_DIFFER = "Your board and the Amiga's differ. Restart, with the same board on both sides.";

export class Play {
  /** How many steps the Amiga is known to hold. */
  private delivered: number;
  /** How many it has been sent. An answer to any later one can only be an old packet. */
  private sent: number;
  private conceded = false;
  private revealed = false;
  /** Why the two games can no longer be kept in step. */
  private halted: string | undefined;

  constructor(
    private readonly seat: Seat<StrategoView>,
    private readonly ledger: Ledger<StrategoView>,
    /** The boards are to be compared before our first move. */
    private checkDue: boolean,
  ) {
    this.delivered = Math.max(ledger.steppedAt[seat.opponent], ledger.steps.length - 1);
    this.sent = ledger.steps.length;
  }

  get stopped(): boolean {
    return this.halted !== undefined;
  }

  /** The board that the Amiga has once it holds `extra` more steps. */
  board(extra = 0): Occupancy | undefined {
    return boardAt(this.ledger, this.delivered + extra);
  }

  /** The Amiga would take a move that overtook our defence for the defence itself, so one step waits for the last. */
  updateHold(): void {
    const { seat, ledger } = this;
    const behind = this.delivered < ledger.steps.length && ledger.referee?.actor === seat.color;
    seat.hold =
      this.halted ?? (behind ? 'Wait until the Amiga has cleared the strike from its screen.' : undefined);
  }

  halt(reason: string): void {
    if (!this.stopped) this.seat.warn(reason);
    this.halted ??= reason;
  }

  next(): Message | undefined {
    const message = this.untold();
    // Only on our turn: its move could cross the check, and it would then show a fatal error for nothing.
    const ourTurn = message ? message.type === 'act' && 'from' in message.act : this.seat.mayMove;
    if (!this.checkDue || !ourTurn) return message;
    this.checkDue = false;
    this.sent = this.delivered;
    return { type: 'check', digit: 0, board: this.board() };
  }

  /** What the Amiga has yet to be told. It stays the same until `confirm`. */
  untold(): Message | undefined {
    const { ledger, seat } = this;
    if (this.stopped || ledger.has(seat.color, 'accuse')) return undefined;
    const step = ledger.steps[this.delivered];
    const act = step === undefined ? undefined : unpackStep(ledger.view.variant, step);
    if (act) this.sent = this.delivered + 1;
    if (act) return 'from' in act || act.type === 'defend' ? { type: 'act', act } : { type: 'concede' };
    if (ledger.has(seat.color, 'concede') && !this.conceded) return { type: 'concede' };
    if (ledger.has(seat.color, 'reveal') && !this.revealed)
      return { type: 'reveal', pieces: ownPieces(ledger) };
    return undefined;
  }

  /** Whether this step of ours, once sent, is still not known to have arrived. */
  isPending(message: Message): boolean {
    return message.type === 'act' && this.ledger.steps[this.delivered] === packStep(message.act);
  }

  confirm(message: Message): void {
    if (message.type === 'reveal') this.revealed = true;
    if (message.type === 'concede') this.conceded = true;
    if (message.type === 'concede') this.delivered = this.ledger.steps.length;
    if (this.isPending(message)) this.delivered++;
  }

  /** Whether this is the last step that we have from the Amiga. */
  isLatest(message: Message): boolean {
    const { steps, steppedAt, opponent } = this.ledger;
    return message.type === 'act' && steps[steppedAt[opponent] - 1] === packStep(message.act);
  }

  /** Takes a move, a concession or a reveal, or says why it cannot be true now. */
  take(message: Message): string | undefined {
    const { seat, ledger } = this;
    const { opponent } = seat;
    if (this.stopped || ledger.has(seat.color, 'accuse')) return undefined;
    if (message.type === 'reveal') {
      if (ledger.has(opponent, 'reveal')) return undefined;
      if (!ledger.ending) return `${seat.them} revealed its pieces before the game was over.`;
      return seat.add({ type: 'shown', pieces: setupBehind(ledger, message.pieces) });
    }
    if (ledger.ending) return undefined;
    const told = Math.max(this.sent, this.delivered) === ledger.steps.length;
    if (ledger.referee?.actor !== opponent || !told) return `${seat.them} played out of turn.`;
    const trouble = seat.add(
      message.type === 'act'
        ? { type: 'step', step: packStep(message.act) }
        : { type: 'concede', color: opponent },
    );
    if (trouble === undefined) this.delivered = ledger.steps.length;
    return trouble;
  }

  /** Ends the game over a message that cannot be true. */
  refuse(trouble: string): void {
    const { seat, ledger } = this;
    const { saved } = ledger.header.setup;
    if (saved && ledger.steppedAt[seat.opponent] === 0 && ledger.steps.length <= 1) {
      // Nothing tells us which saved game it loaded, or whose turn that file says it is.
      const turn = COLOR_NAMES[saved.turn];
      this.halt(
        `The Amiga's saved game is not ours, which has ${turn} to move. Restart, and load the matching one.`,
      );
    } else {
      seat.accuse(trouble);
    }
  }

  /** Compares the board in the Amiga's sanity check with ours. */
  agrees(theirs: Occupancy): boolean {
    const { grid } = this.ledger.ruleset;
    const found = Array.from({ length: CHECK_LAG_STEPS + 1 }, (_, lag) =>
      differences(grid, boardAt(this.ledger, Math.max(0, this.delivered - lag)) ?? theirs, theirs),
    );
    if (found.includes(undefined)) return true;
    this.halt(
      `Your board and the Amiga's differ on ${found[0]}. Restart, with the same board on both sides.`,
    );
    return false;
  }
}
