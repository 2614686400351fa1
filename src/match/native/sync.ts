/**
 * Keeps two ledgers alike. Each seat opens a session by saying what it holds, and from then on sends
 * whatever the other lacks. A move in ordinary play and a catch-up after a crash are the same thing.
 *
 * - A seat that has resumed makes no step until it holds as many as the opponent said it had.
 * - Only then does it take its own steps from the opponent, and never its own concession or acceptance.
 * - Histories that differ are not merged: play stops.
 */

import type { Color } from '../../base/color.js';
import { counted } from '../../base/text.js';
import { commitmentTo } from '../../game-log/digest.js';
import { FACTS, type Fact, HISTORY_DIGEST_BYTES, type Ledger } from '../../game-log/game-log.js';
import type { Step, View } from '../../games/game.js';
import type { Seat } from '../seat.js';
import { bounded } from '../wording.js';
import type { HistoryMark, Message, MessageOf, Send } from './message.js';

type Holdings = MessageOf<'holdings'>;

/** Among the facts of a `holdings` message: the sender's game has ended. */
const OVER = 0x80;
const FACTS_OF: Readonly<Record<Color, number>> = { red: 0x003f, blue: 0x3f00 };

function bit(color: Color, fact: Fact): number {
  return 1 << (FACTS.indexOf(fact) + (color === 'red' ? 0 : 8));
}

/** What the opponent holds, or has been sent in this session. */
interface Peer {
  /** What it said when the session began, and most recently. */
  readonly first: Holdings;
  latest: Holdings;
  steps: number;
  facts: number;
  offer?: number;
  /** The player has been told that only the opponent's game is over. */
  endedAlone?: boolean;
}

export class Sync<V extends View> {
  /** The two histories differ. */
  private parted = false;
  private peer: Peer | undefined;
  private told: Holdings | undefined;
  /** Own steps taken back from the opponent, for as long as a resumed seat is catching up. */
  private regained: number | undefined;
  private readonly resumed: boolean;

  constructor(
    private readonly seat: Seat<V>,
    /** Called when the opponent's history turns out not to be ours. */
    private readonly onParting: () => void,
  ) {
    this.resumed = seat.ledger !== undefined;
    this.regained = seat.ledger ? 0 : undefined;
    this.updateHold();
  }

  /** The opponent has said what it holds. */
  get met(): boolean {
    return this.peer !== undefined;
  }

  /** The opponent has said that it holds the whole of a finished game. */
  get acknowledged(): boolean {
    const { ledger, color, opponent } = this.seat;
    if (!ledger?.ending || !this.peer) return false;
    if (this.parted) return true;
    const ours = this.facts();
    const { facts, steps } = this.peer.latest;
    const disputed = ledger.has(color, 'accuse') || ledger.has(opponent, 'accuse');
    const lacking = (ours & ~facts) | (facts & ~ours & FACTS_OF[opponent]);
    return lacking === 0 && (disputed || steps === ledger.steps.length);
  }

  progress(): HistoryMark {
    const { ledger } = this.seat;
    const steps = ledger?.steps.length ?? 0;
    return { steps, history: ledger?.history(steps) ?? '00'.repeat(HISTORY_DIGEST_BYTES) };
  }

  /** Whether the opponent's history, which is no longer than ours, is how ours began. */
  continues({ steps, history }: HistoryMark): boolean {
    const { ledger } = this.seat;
    return ledger !== undefined && steps <= ledger.steps.length && history === ledger.history(steps);
  }

  part(): void {
    this.parted = true;
    this.updateHold();
  }

  reset(send: Send): void {
    this.peer = undefined;
    this.parted = false;
    this.updateHold();
    this.tellHoldings(send);
  }

  hearHoldings(holdings: Holdings): void {
    const peer = this.peer ?? this.meet(holdings);
    peer.latest = holdings;
    const warning = peer.endedAlone ? undefined : this.loneEnding(peer);
    if (warning === undefined) return;
    peer.endedAlone = true;
    this.seat.warn(warning);
  }

  hear(message: MessageOf<'step' | 'squares' | 'offer' | 'concede' | 'accept' | 'accuse' | 'reveal'>): void {
    const { seat, peer } = this;
    const { ledger, opponent: color } = seat;
    if (!ledger || !peer || (this.parted && message.type !== 'concede')) return;
    switch (message.type) {
      case 'step':
        this.hearStep(ledger, peer, message.step);
        return;
      case 'squares':
        if (ledger.has(color, 'commit')) seat.hear(message);
        else seat.accuse('The squares came before the commitment.');
        return;
      case 'offer':
        if (ledger.ending || message.at <= (ledger.offers[color] ?? -1)) return;
        if (seat.hear({ ...message, color }) && ledger.offerBy(color) === undefined) {
          seat.inform(`${seat.them} offered a draw just as you moved, so the offer has lapsed.`);
        }
        return;
      case 'concede':
        if (!ledger.has(color, 'concede')) seat.hear({ type: 'concede', color });
        return;
      case 'accept':
        this.hearAcceptance(ledger, peer);
        return;
      case 'accuse':
        this.hearAccusation(ledger, bounded(message.text));
        return;
      case 'reveal':
        this.hearReveal(ledger, message);
    }
  }

  /** Sends what the opponent lacks, in an order in which it can take it. */
  speak(send: Send): void {
    const { peer } = this;
    const { ledger, color } = this.seat;
    if (!ledger || !peer) return;
    const state = (fact: Fact, message: () => Message) => {
      if (!ledger.has(color, fact) || peer.facts & bit(color, fact)) return;
      peer.facts |= bit(color, fact);
      send(message());
    };
    const { header, pieces, steps } = ledger;
    if (!this.parted) {
      state('commit', () => ({ type: 'commit', digest: commitmentTo(pieces, header.salt, color, header) }));
      state('squares', () => ({ type: 'squares', squares: pieces.map(({ square }) => square) }));
      for (const step of steps.slice(peer.steps)) send({ type: 'step', step });
      peer.steps = Math.max(peer.steps, steps.length);
      const at = ledger.offerBy(color);
      if (at !== undefined && at !== peer.offer) send({ type: 'offer', at });
      peer.offer = at;
      if (at !== undefined && peer.first.facts & bit(this.seat.opponent, 'accept'))
        this.hearAcceptance(ledger, peer);
    }
    if (!ledger.ending) return;
    state('concede', () => ({ type: 'concede' }));
    state('accept', () => ({ type: 'accept' }));
    state('accuse', () => ({ type: 'accuse', text: ledger.accusations[color] ?? '' }));
    state('reveal', () => ({ type: 'reveal', salt: header.salt, kinds: pieces.map(({ kind }) => kind) }));
    if (this.told?.facts !== this.facts() || this.told.steps !== steps.length) this.tellHoldings(send);
  }

  private facts(): number {
    const { ledger, color, opponent } = this.seat;
    let facts = ledger?.ending ? OVER : 0;
    for (const side of [color, opponent]) {
      for (const fact of FACTS) if (ledger?.has(side, fact)) facts |= bit(side, fact);
    }
    return facts;
  }

  private tellHoldings(send: Send): void {
    this.told = { type: 'holdings', ...this.progress(), facts: this.facts() };
    send(this.told);
  }

  private meet(first: Holdings): Peer {
    const { ledger, opponent } = this.seat;
    this.peer = { first, latest: first, steps: first.steps, facts: first.facts };
    // Of two histories, the longer one's holder compares them.
    const comparable = ledger && first.facts & bit(opponent, 'commit') && first.steps <= ledger.steps.length;
    if (comparable && !this.continues(first)) {
      this.part();
      this.onParting();
    }
    this.finishCatchingUp(first);
    return this.peer;
  }

  private hearStep(ledger: Ledger<V>, peer: Peer, step: Step): void {
    const { seat } = this;
    const stopped = ledger.has(seat.opponent, 'concede') || ledger.has(seat.opponent, 'accept');
    if (stopped || ledger.playedOut || ledger.has(seat.color, 'accuse')) return;
    if (ledger.referee?.actor === seat.color) {
      if (this.regained === undefined) {
        seat.accuse(`${seat.them} moved out of turn.`);
        return;
      }
      this.regained++;
    }
    seat.hear({ type: 'step', step });
    peer.steps = Math.max(peer.steps, ledger.steps.length);
    this.finishCatchingUp(peer.first);
  }

  private finishCatchingUp(first: Holdings): void {
    const { seat, regained } = this;
    if (regained === undefined || (seat.ledger?.steps.length ?? 0) < first.steps) return;
    if (regained > 0) {
      const lost = counted(regained, 'step');
      seat.warn(
        `Your record had lost ${lost} of your own. ${seat.them}'s copy filled the gap: look over the moves.`,
      );
    }
    this.regained = undefined;
    this.updateHold();
  }

  private hearAcceptance(ledger: Ledger<V>, peer: Peer): void {
    const { seat } = this;
    if (ledger.has(seat.opponent, 'accept')) return;
    // It may answer an offer that our record has lost. It then waits for the player to offer again.
    const early = this.resumed && (peer.first.facts & bit(seat.opponent, 'accept')) !== 0;
    if (early && ledger.offerBy(seat.color) === undefined) return;
    seat.hear({ type: 'accept', color: seat.opponent });
  }

  private hearAccusation(ledger: Ledger<V>, detail: string): void {
    const { seat } = this;
    if (ledger.has(seat.opponent, 'accuse')) return;
    if (ledger.ending) seat.warn(`${seat.them}'s program disputes the game, saying: ${detail}`);
    seat.hear({ type: 'accuse', color: seat.opponent, detail });
  }

  private hearReveal(ledger: Ledger<V>, { salt, kinds }: MessageOf<'reveal'>): void {
    const { seat } = this;
    const squares = ledger.opening?.squares[seat.opponent];
    if (!squares || ledger.has(seat.opponent, 'reveal')) return;
    const pieces = squares.map((square, index) => ({ square, kind: kinds[index] ?? -1 }));
    seat.hear({ type: 'proof', salt, pieces });
  }

  /** Why the opponent has an ending that we will not reach: our record lost its cause, or the limits differ. */
  private loneEnding({ first, latest }: Peer): string | undefined {
    const { ledger, color, opponent, them } = this.seat;
    if (!ledger || ledger.ending || !(latest.facts & OVER) || this.parted) return undefined;
    const claims = (side: Color, fact: Fact) => (latest.facts & bit(side, fact)) !== 0;
    const denied = (deed: string, command: string) =>
      `${them}'s record says that you ${deed}, but yours does not. If you did, use /${command} again.`;
    if (claims(color, 'concede')) return denied('conceded', 'concede');
    if (claims(color, 'accept') || (claims(opponent, 'accept') && ledger.offerBy(color) === undefined)) {
      return denied('agreed to a draw', 'draw');
    }
    // The cause of an ending in its first message has yet to come.
    if (latest === first) return undefined;
    return `${them}'s program has ended the game, and this one has not. Give both the same --max-plies.`;
  }

  private updateHold(): void {
    const { seat } = this;
    if (this.parted) seat.hold = `Your record of this game differs from ${seat.them}'s, so it cannot go on.`;
    else if (this.regained !== undefined) seat.hold = `Wait until the game has caught up with ${seat.them}.`;
    else seat.hold = undefined;
  }
}
