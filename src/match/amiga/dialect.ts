/** The dialect of Serial Stratego 1.5: it chooses what to send next, and what to do when a packet is in doubt. */

import { OK, type Result } from '../../base/result.js';
import { capitalized } from '../../base/text.js';
import type { LocalSide } from '../local-side.js';
import type { Command, Dialect, DialectState } from '../match.js';
import { refuse } from '../wording.js';
import { ChatAndProbes } from './chat.js';
import { Delivery, type DeliveryListener, type Joining } from './delivery.js';
import type { Framer } from './framer.js';
import { Handshake } from './handshake.js';
import type { Message } from './message.js';
import { BOARDS_DIFFER, isPlay, Play } from './play.js';
import { checkRules, LACKS } from './terms.js';

/** Longer than its player usually takes to click a strike away. */
const QUIET_MS = 45_000;
/** A defence, a move and a reveal may wait for a damaged packet. More than a few can only be noise. */
const MAX_HELD_MOVES = 8;
const NEW_GAME = 'The Amiga has started a new game. Restart to join it.';

/** The message of the present round. */
interface InFlight {
  readonly message: Message;
  /** Set while a sanity check tests whether the message, a move, arrived or was lost. */
  readonly testing?: 'arrived' | 'lost';
}

export class AmigaDialect implements Dialect, DeliveryListener {
  private readonly handshake: Handshake;
  private readonly extras: ChatAndProbes;
  private readonly delivery: Delivery;
  /** The Amiga's moves that do not fit yet, because an earlier packet is being resent. */
  private heldMoves: Message[] = [];
  private play: Play | undefined;
  private flight: InFlight | undefined;
  /** We have polled once for a lost packet that would make a held move fit. If none comes, the move is rejected. */
  private doubted = false;
  /** A game from a record has not yet been matched up with the Amiga's. */
  private resuming: boolean;
  private linked = false;
  private quiet = false;
  private ended: boolean;

  constructor(
    private readonly local: LocalSide,
    private readonly framer: Framer,
  ) {
    local.inform('The other side is Serial Stratego 1.5 on an Amiga.');
    this.handshake = new Handshake(local);
    this.extras = new ChatAndProbes(local);
    this.play = local.log && new Play(local, local.log, true);
    this.resuming = this.play !== undefined;
    this.ended = local.phase === 'over';
    this.delivery = new Delivery(framer, this);
  }

  get state(): DialectState {
    const contact = this.quiet ? 'quiet' : this.linked ? 'linked' : 'calling';
    const opponentReady = this.handshake.theirOk || this.play !== undefined;
    return { opponentReady, link: { contact, ...this.delivery.health }, lacks: LACKS };
  }

  get deadline(): number {
    return Math.min(this.delivery.deadline, this.extras.probes.deadline);
  }

  get beforePlay(): boolean {
    return !this.play;
  }

  get waiting(): boolean {
    return this.local.phase !== 'over' && !this.local.mayMove && !this.play?.stopped;
  }

  receive(bytes: Uint8Array, now: number): void {
    for (const frame of this.framer.read(bytes, now)) this.delivery.receive(frame, now);
  }

  tick(now: number): void {
    const { delivery, local } = this;
    this.extras.probes.expire(now);
    delivery.expire(now);
    if (delivery.idle && !this.play) this.begin();
    if (!this.resuming) this.advance();
    if (delivery.idle) {
      const { extras, play } = this;
      const message =
        extras.answer(play) ?? (play ? play.next() : this.handshake.next()) ?? extras.next(play);
      if (message) this.send(message);
      else local.settle();
    }
    delivery.flush(now);
    this.checkSilence(now);
  }

  command(command: Command, now: number): Result {
    const supported = this.checkSupport(command);
    if (!supported.ok) return supported;
    if (command.type === 'pace') this.framer.pace(command.pacing);
    if (command.type === 'retry' || command.type === 'ping' || command.type === 'sanity-check')
      this.delivery.hurry();
    return this.extras.command(command, now);
  }

  received(message: Message, now: number): void {
    const { play, handshake } = this;
    const ofSetUp = message.type === 'ok' || message.type === 'rule';
    if (isPlay(message) && (play || handshake.ourOk)) this.holdMove(message);
    if (ofSetUp) play?.halt(NEW_GAME);
    // The Amiga may have restarted unnoticed. A poll compares the counts, which shows that before the game begins.
    if (ofSetUp && !play) this.delivery.poll();
    if (!play) handshake.receive(message);
    this.extras.receive(message, now);
  }

  delivered(boardOk: boolean): void {
    const { flight, play } = this;
    this.flight = undefined;
    if (!flight) return;
    const { message, testing } = flight;
    if (play && testing) this.playHeldMoves(play);
    if (!testing || (testing === 'arrived' && boardOk)) play?.confirm(message);
    if (message.type === 'check') this.extras.checked(message, boardOk, play);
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
      if (joining.restarted) this.heldMoves = [];
      if (this.handshake.joined(joining)) this.catchUp(joining.history);
      if (flight && (flight.message.type !== 'ok' || this.handshake.ourOk))
        this.recover(flight.message, lost);
    } else if (joining.restarted) {
      play.halt(NEW_GAME);
    } else if (this.resuming) {
      this.resume(play, joining.history);
    } else {
      this.catchUp(joining.history);
      if (flight) this.recover(flight.message, lost && !flight.testing);
    }
  }

  private checkSupport(command: Command): Result {
    const { local } = this;
    if (command.type === 'draw') return refuse('unsupported', LACKS.draws);
    if (command.type === 'takeback') return refuse('unsupported', LACKS.takebacks);
    if (command.type === 'choose') return checkRules(command.ruleset);
    const early = local.phase === 'play' && !local.mayMove && !this.play?.stopped;
    if (command.type !== 'concede' || !early) return OK;
    return refuse('unsupported', 'The 1994 program takes a concession only on your turn.');
  }

  private holdMove(message: Message): void {
    if (this.heldMoves.length < MAX_HELD_MOVES) this.heldMoves.push(message);
  }

  /** Returns the held moves that still do not fit. */
  private playHeldMoves(play: Play): { reason: string }[] {
    const left = play.takeFitting(this.heldMoves);
    this.heldMoves = left.map(({ message }) => message);
    return left;
  }

  private begin(): void {
    const { local, handshake } = this;
    if (!handshake.begin() || !local.log) return;
    this.play = new Play(local, local.log, handshake.ourOk === 'second');
  }

  /** Plays what the Amiga has sent, and what we owe in return. */
  private advance(): void {
    const { play, local } = this;
    if (!play) return;
    const [misfit] = this.playHeldMoves(play);
    if (!misfit) {
      this.doubted = false;
    } else if (!this.doubted) {
      this.doubted = true;
      this.delivery.poll();
    } else if (this.delivery.idle) {
      this.heldMoves = [];
      play.reject(misfit.reason);
    }
    play.updateBlock();
    local.playOwed();
    play.updateBlock();
    const ending = local.log?.ending;
    if (!ending || this.ended) return;
    this.ended = true;
    // An ending with a detail, such as a limit of plies, is unknown to the Amiga, so its player is told in chat.
    if (ending.detail !== undefined)
      local.conversation.outbox.push(`Game over. ${capitalized(ending.detail)}.`);
  }

  /** Goes through fetched packets. A move among them that does not fit is one that we had already. */
  private catchUp(history: readonly Message[]): void {
    const { play } = this;
    play?.takeFitting(history.filter(isPlay));
    for (const message of history) {
      if (!play) this.handshake.receive(message);
      if (!play && isPlay(message)) this.holdMove(message);
      this.extras.catchUp(message);
    }
  }

  /** Takes the steps that came while we were away, and finds out whether our own last one arrived. */
  private resume(play: Play, history: readonly Message[]): void {
    this.resuming = false;
    const missed = history.slice(history.findLastIndex((message) => play.isLatest(message)) + 1);
    this.catchUp(missed.filter(({ type }) => type !== 'check'));
    const message = play.undelivered();
    if (message) this.recover(message, false);
  }

  /** Decides about a message whose round broke down. */
  private recover(message: Message, lost: boolean): void {
    const { play, local } = this;
    if (message.type === 'act' && !play?.isPending(message)) return;
    // A strike that arrived has been answered, and the answer would have been among the fetched packets.
    const unanswered = message.type === 'act' && message.act.type === 'strike';
    if (message.type === 'ok' && !lost) {
      local.warn(
        'The Amiga may have missed that you are ready. If it still says "Wait for setup", restart here.',
      );
    }
    const final = message.type === 'concede' || local.log?.playedOut?.reason === 'flag';
    if (lost || unanswered) {
      this.invite(message);
    } else if (message.type === 'check') {
      this.send(message);
    } else if (message.type === 'act' && !final) {
      this.test(message, 'arrived');
    } else if (message.type !== 'reveal') {
      if (final) local.warn('The Amiga may have missed the end of the game. Tell its player how it ended.');
      play?.confirm(message);
    }
  }

  private send(message: Message): void {
    this.flight = { message };
    this.delivery.send(message);
  }

  private test(message: Message, testing: InFlight['testing']): void {
    this.flight = { message, testing };
    this.delivery.send({ type: 'check', digit: 0, board: this.play?.board(testing === 'arrived' ? 1 : 0) });
  }

  private invite(message: Message): void {
    this.flight = { message };
    this.delivery.invite(message);
  }

  private checkSilence(now: number): void {
    const { local } = this;
    const silent = now - (this.framer.heardAt ?? now) >= QUIET_MS;
    const quiet = silent && this.delivery.unanswered;
    if (quiet && !this.quiet && local.phase !== 'over') {
      local.warn(
        'The Amiga does not answer. Its player may be typing, or have a strike to click away. If not, check the line.',
      );
    }
    if (this.quiet && !silent) local.inform('The Amiga is back.');
    this.quiet = silent && (quiet || this.quiet);
  }
}
