/** The dialect of Serial Stratego 1.5: it chooses what to send next, and what to do when a packet is in doubt. */
import { type Problem, problem } from '../../base/result.js';
import { capitalized } from '../../base/text.js';
import type { StrategoView } from '../../games/stratego/view.js';
import type { Dialect, DialectState } from '../dialect.js';
import type { Command } from '../match.js';
import type { Seat } from '../seat.js';
import { Delivery, type DeliveryListener, type Joining } from './delivery.js';
import type { Framer } from './framer.js';
import { Handshake } from './handshake.js';
import { HeldMoves, isPlay, takeFitting } from './held-moves.js';
import type { Message } from './message.js';
import { BOARDS_DIFFER, Play } from './play.js';
import { SideTalk } from './side-talk.js';
import { LACKS, lackIn } from './terms.js';

/** Longer than its player usually takes to click a strike away. */
const QUIET_MS = 45_000;
const NEW_GAME = 'The Amiga has started a new game. Restart to join it.';

/** The message of the present round. */
interface Flight {
  readonly message: Message;
  /** The round is a sanity check of the board that the Amiga has if the message, a move, met that fate. */
  readonly testing?: 'arrived' | 'lost';
}

export class AmigaDialect implements Dialect<StrategoView>, DeliveryListener {
  private readonly handshake: Handshake;
  private readonly sideTalk: SideTalk;
  private readonly delivery: Delivery;
  private readonly heldMoves = new HeldMoves();
  private play: Play | undefined;
  private flight: Flight | undefined;
  /** A move that does not fit has had a round in which a lost packet could explain it. */
  private doubted = false;
  /** A game from a record has not yet been matched up with the Amiga's. */
  private resuming: boolean;
  private linked = false;
  private quiet = false;
  private ended: boolean;

  constructor(
    private readonly seat: Seat<StrategoView>,
    private readonly framer: Framer,
  ) {
    seat.inform('The other side is Serial Stratego 1.5 on an Amiga.');
    this.handshake = new Handshake(seat);
    this.sideTalk = new SideTalk(seat);
    this.play = seat.ledger && new Play(seat, seat.ledger, true);
    this.resuming = this.play !== undefined;
    this.ended = seat.phase === 'over';
    this.delivery = new Delivery(framer, this);
  }

  get state(): DialectState {
    const contact = this.quiet ? 'quiet' : this.linked ? 'linked' : 'calling';
    const opponentReady = this.handshake.theirOk || this.play !== undefined;
    return { opponentReady, link: { contact, ...this.delivery.health }, lacks: LACKS };
  }

  get deadline(): number {
    return Math.min(this.delivery.deadline, this.sideTalk.deadline);
  }

  get beforePlay(): boolean {
    return !this.play;
  }

  get waiting(): boolean {
    return this.seat.phase !== 'over' && !this.seat.mayMove && !this.play?.stopped;
  }

  receive(bytes: Uint8Array, now: number): void {
    for (const frame of this.framer.read(bytes, now)) this.delivery.hear(frame, now);
  }

  tick(now: number): void {
    const { delivery, seat } = this;
    this.sideTalk.expire(now);
    delivery.expire(now);
    if (delivery.idle && !this.play) this.begin();
    if (!this.resuming) this.advance();
    if (delivery.idle) {
      const { sideTalk, play } = this;
      const message =
        sideTalk.answer(play) ?? (play ? play.next() : this.handshake.next()) ?? sideTalk.next(play);
      if (message) this.launch(message);
      else seat.settle();
    }
    delivery.flush(now);
    this.watch(now);
  }

  obey(command: Command<StrategoView>, now: number): Problem | undefined {
    const lack = this.refusalOf(command);
    if (lack !== undefined) return problem(lack);
    if (command.type === 'pace') this.framer.pace(command.pacing);
    if (command.type === 'retry' || command.type === 'ping' || command.type === 'sanity-check')
      this.delivery.hurry();
    return this.sideTalk.obey(command, now);
  }

  heard(message: Message, now: number): void {
    const { play, handshake } = this;
    const ofSetUp = message.type === 'ok' || message.type === 'rule';
    if (isPlay(message) && (play || handshake.ourOk)) this.heldMoves.add(message);
    if (ofSetUp) play?.halt(NEW_GAME);
    // If it has restarted unnoticed, its counts will show that before the game begins.
    if (ofSetUp && !play) this.delivery.poll();
    if (!play) handshake.hear(message);
    this.sideTalk.hear(message, now);
  }

  delivered(boardOk: boolean): void {
    const { flight, play } = this;
    this.flight = undefined;
    if (!flight) return;
    const { message, testing } = flight;
    if (play && testing) this.heldMoves.deliver(play);
    if (!testing || (testing === 'arrived' && boardOk)) play?.confirm(message);
    if (message.type === 'check') this.sideTalk.checked(message, boardOk, play);
    if (!testing || !play?.isPending(message)) return;
    if (testing === 'arrived') this.test(message, 'lost');
    else if (boardOk) this.invite(message);
    else play.halt(BOARDS_DIFFER);
  }

  joined(joining: Joining): void {
    const { lost } = joining;
    const { play, flight } = this;
    this.flight = undefined;
    this.linked = true;
    if (!play) {
      if (joining.restarted) this.heldMoves.clear();
      if (this.handshake.joined(joining)) this.recall(joining.history);
      if (flight && (flight.message.type !== 'ok' || this.handshake.ourOk))
        this.recover(flight.message, lost);
    } else if (joining.restarted) {
      play.halt(NEW_GAME);
    } else if (this.resuming) {
      this.resume(play, joining.history);
    } else {
      this.recall(joining.history);
      if (flight) this.recover(flight.message, lost && !flight.testing);
    }
  }

  private refusalOf(command: Command<StrategoView>): string | undefined {
    const { seat } = this;
    if (command.type === 'draw') return LACKS.draws;
    if (command.type === 'choose') return lackIn(command.ruleset);
    const early = seat.phase === 'play' && !seat.mayMove && !this.play?.stopped;
    return command.type === 'concede' && early
      ? 'The 1994 program takes a concession only on your turn.'
      : undefined;
  }

  private begin(): void {
    const { seat, handshake } = this;
    if (!handshake.begin() || !seat.ledger) return;
    this.play = new Play(seat, seat.ledger, handshake.ourOk === 'second');
  }

  /** Plays what the Amiga has sent, and what we owe in return. */
  private advance(): void {
    const { play, seat } = this;
    if (!play) return;
    const trouble = this.heldMoves.deliver(play);
    if (trouble === undefined) {
      this.doubted = false;
    } else if (!this.doubted) {
      this.doubted = true;
      this.delivery.poll();
    } else if (this.delivery.idle) {
      this.heldMoves.clear();
      play.refuse(trouble);
    }
    play.updateHold();
    seat.playOwed();
    play.updateHold();
    const ending = seat.ledger?.ending;
    if (!ending || this.ended) return;
    this.ended = true;
    // The Amiga knows neither of these endings, so its player is told in words.
    if (ending.detail !== undefined) seat.chats.push(`Game over. ${capitalized(ending.detail)}.`);
  }

  /** Goes through fetched packets. A move among them that does not fit is one that we had already. */
  private recall(history: readonly Message[]): void {
    const { play } = this;
    if (play) takeFitting(play, history.filter(isPlay));
    for (const message of history) {
      if (!play) this.handshake.hear(message);
      if (!play && isPlay(message)) this.heldMoves.add(message);
      this.sideTalk.recall(message);
    }
  }

  /** Takes the steps that came while we were away, and finds out whether our own last one arrived. */
  private resume(play: Play, history: readonly Message[]): void {
    this.resuming = false;
    const missed = history.slice(history.findLastIndex((message) => play.isLatest(message)) + 1);
    this.recall(missed.filter(({ type }) => type !== 'check'));
    const message = play.untold();
    if (message) this.recover(message, false);
  }

  /** Decides about a message whose round broke down. */
  private recover(message: Message, lost: boolean): void {
    const { play, seat } = this;
    if (message.type === 'act' && !play?.isPending(message)) return;
    // A strike that arrived has been answered, and the answer would have been among the fetched packets.
    const unanswered = message.type === 'act' && message.act.type === 'strike';
    if (message.type === 'ok' && !lost) {
      seat.warn(
        'The Amiga may have missed that you are ready. If it still says "Wait for setup", restart here.',
      );
    }
    const final = message.type === 'concede' || seat.ledger?.playedOut?.reason === 'flag';
    if (lost || unanswered) {
      this.invite(message);
    } else if (message.type === 'check') {
      this.launch(message);
    } else if (message.type === 'act' && !final) {
      this.test(message, 'arrived');
    } else if (message.type !== 'reveal') {
      if (final) seat.warn('The Amiga may have missed the end of the game. Tell its player how it ended.');
      play?.confirm(message);
    }
  }

  private launch(message: Message): void {
    this.flight = { message };
    this.delivery.send(message);
  }

  private test(message: Message, testing: Flight['testing']): void {
    this.flight = { message, testing };
    this.delivery.send({ type: 'check', digit: 0, board: this.play?.board(testing === 'arrived' ? 1 : 0) });
  }

  private invite(message: Message): void {
    this.flight = { message };
    this.delivery.invite(message);
  }

  private watch(now: number): void {
    const { seat } = this;
    const silent = now - (this.framer.heardAt ?? now) >= QUIET_MS;
    const quiet = silent && this.delivery.unanswered;
    if (quiet && !this.quiet && seat.phase !== 'over') {
      seat.warn(
        'The Amiga does not answer. Its player may be typing, or have a strike to click away. If not, check the line.',
      );
    }
    if (this.quiet && !silent) seat.inform('The Amiga is back.');
    this.quiet = silent && (quiet || this.quiet);
  }
}
