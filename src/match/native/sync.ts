/**
 * Keeps the two players' logs alike. Each side opens a session by saying what it holds, and from then on sends
 * whatever the other lacks. A move in ordinary play and a catch-up after a crash are the same thing.
 *
 * - A side that has resumed makes no step until it holds as many as the opponent said it had.
 * - Only then does it take its own steps from the opponent, and never its own concession or acceptance.
 * - Histories that differ are not merged: play stops.
 */

import type { Color } from '../../base/color.js';
import { counted } from '../../base/text.js';
import { commitmentTo } from '../../game-log/digest.js';
import { FACTS, type Fact, HISTORY_DIGEST_BYTES, type SeatLog } from '../../game-log/seat-log.js';
import type { Step } from '../../games/game.js';
import type { LocalSide } from '../local-side.js';
import { bounded } from '../wording.js';
import type { Message, MessageOf, Progress, Send } from './message.js';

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

export class Sync {
  /** The two histories differ. */
  private diverged = false;
  private peer: Peer | undefined;
  private sentHoldings: Holdings | undefined;
  /** Own steps taken back from the opponent, for as long as a resumed side is catching up. */
  private recovered: number | undefined;
  private readonly resumed: boolean;

  constructor(
    private readonly local: LocalSide,
    /** Called when the opponent's history turns out not to be ours. */
    private readonly onDivergence: () => void,
  ) {
    this.resumed = local.log !== undefined;
    this.recovered = local.log ? 0 : undefined;
    this.updateBlock();
  }

  /** The opponent has said what it holds. */
  get peerKnown(): boolean {
    return this.peer !== undefined;
  }

  /** The opponent has said that it holds the whole of a finished game. */
  get acknowledged(): boolean {
    const { log, color, opponent } = this.local;
    if (!log?.ending || !this.peer) return false;
    if (this.diverged) return true;
    const ours = this.facts();
    const { facts, steps } = this.peer.latest;
    const disputed = log.has(color, 'accuse') || log.has(opponent, 'accuse');
    const lacking = (ours & ~facts) | (facts & ~ours & FACTS_OF[opponent]);
    return lacking === 0 && (disputed || steps === log.steps.length);
  }

  progress(): Progress {
    const { log } = this.local;
    const steps = log?.steps.length ?? 0;
    return { steps, history: log?.history(steps) ?? '00'.repeat(HISTORY_DIGEST_BYTES) };
  }

  /** Whether the opponent's history, which is no longer than ours, is how ours began. */
  continues({ steps, history }: Progress): boolean {
    const { log } = this.local;
    return log !== undefined && steps <= log.steps.length && history === log.history(steps);
  }

  diverge(): void {
    this.diverged = true;
    this.updateBlock();
  }

  reset(send: Send): void {
    this.peer = undefined;
    this.diverged = false;
    this.updateBlock();
    this.sendHoldings(send);
  }

  receiveHoldings(holdings: Holdings): void {
    const peer = this.peer ?? this.startSession(holdings);
    peer.latest = holdings;
    const warning = peer.endedAlone ? undefined : this.oneSidedEnding(peer);
    if (warning === undefined) return;
    peer.endedAlone = true;
    this.local.warn(warning);
  }

  receive(
    message: MessageOf<'step' | 'squares' | 'offer' | 'concede' | 'accept' | 'accuse' | 'reveal'>,
  ): void {
    const { local, peer } = this;
    const { log, opponent: color } = local;
    if (!log || !peer || (this.diverged && message.type !== 'concede')) return;
    switch (message.type) {
      case 'step':
        this.receiveStep(log, peer, message.step);
        return;
      case 'squares':
        if (log.has(color, 'commit')) local.addRemote(message);
        else local.accuse('The squares came before the commitment.');
        return;
      case 'offer':
        if (log.ending || message.at <= (log.offers[color] ?? -1)) return;
        if (local.addRemote({ ...message, color }).ok && log.offerBy(color) === undefined) {
          local.inform(`${local.them} offered a draw just as you moved, so the offer has lapsed.`);
        }
        return;
      case 'concede':
        if (!log.has(color, 'concede')) local.addRemote({ type: 'concede', color });
        return;
      case 'accept':
        this.receiveAcceptance(log, peer);
        return;
      case 'accuse':
        this.receiveAccusation(log, bounded(message.text));
        return;
      case 'reveal':
        this.receiveReveal(log, message);
    }
  }

  /** Sends what the opponent lacks, in an order in which it can take it. */
  flush(send: Send): void {
    const { peer } = this;
    const { log, color } = this.local;
    if (!log || !peer) return;
    const state = (fact: Fact, message: () => Message) => {
      if (!log.has(color, fact) || peer.facts & bit(color, fact)) return;
      peer.facts |= bit(color, fact);
      send(message());
    };
    const { header, pieces, steps } = log;
    if (!this.diverged) {
      state('commit', () => ({ type: 'commit', digest: commitmentTo(pieces, header.salt, color, header) }));
      state('squares', () => ({ type: 'squares', squares: pieces.map(({ square }) => square) }));
      for (const step of steps.slice(peer.steps)) send({ type: 'step', step });
      peer.steps = Math.max(peer.steps, steps.length);
      const at = log.offerBy(color);
      if (at !== undefined && at !== peer.offer) send({ type: 'offer', at });
      peer.offer = at;
      if (at !== undefined && peer.first.facts & bit(this.local.opponent, 'accept'))
        this.receiveAcceptance(log, peer);
    }
    if (!log.ending) return;
    state('concede', () => ({ type: 'concede' }));
    state('accept', () => ({ type: 'accept' }));
    state('accuse', () => ({ type: 'accuse', text: log.accusations[color] ?? '' }));
    state('reveal', () => ({ type: 'reveal', salt: header.salt, kinds: pieces.map(({ kind }) => kind) }));
    if (this.sentHoldings?.facts !== this.facts() || this.sentHoldings.steps !== steps.length)
      this.sendHoldings(send);
  }

  private facts(): number {
    const { log, color, opponent } = this.local;
    let facts = log?.ending ? OVER : 0;
    for (const side of [color, opponent]) {
      for (const fact of FACTS) if (log?.has(side, fact)) facts |= bit(side, fact);
    }
    return facts;
  }

  private sendHoldings(send: Send): void {
    this.sentHoldings = { type: 'holdings', ...this.progress(), facts: this.facts() };
    send(this.sentHoldings);
  }

  private startSession(first: Holdings): Peer {
    const { log, opponent } = this.local;
    this.peer = { first, latest: first, steps: first.steps, facts: first.facts };
    // Of two histories, the longer one's holder compares them.
    const comparable = log && first.facts & bit(opponent, 'commit') && first.steps <= log.steps.length;
    if (comparable && !this.continues(first)) {
      this.diverge();
      this.onDivergence();
    }
    this.finishCatchingUp(first);
    return this.peer;
  }

  private receiveStep(log: SeatLog, peer: Peer, step: Step): void {
    const { local } = this;
    const stopped = log.has(local.opponent, 'concede') || log.has(local.opponent, 'accept');
    if (stopped || log.playedOut || log.has(local.color, 'accuse')) return;
    if (log.referee?.actor === local.color) {
      if (this.recovered === undefined) {
        local.accuse(`${local.them} moved out of turn.`);
        return;
      }
      this.recovered++;
    }
    local.addRemote({ type: 'step', step });
    peer.steps = Math.max(peer.steps, log.steps.length);
    this.finishCatchingUp(peer.first);
  }

  private finishCatchingUp(first: Holdings): void {
    const { local, recovered } = this;
    if (recovered === undefined || (local.log?.steps.length ?? 0) < first.steps) return;
    if (recovered > 0) {
      const lost = counted(recovered, 'step');
      local.warn(
        `Your record had lost ${lost} of your own. ${local.them}'s copy filled the gap: look over the moves.`,
      );
    }
    this.recovered = undefined;
    this.updateBlock();
  }

  private receiveAcceptance(log: SeatLog, peer: Peer): void {
    const { local } = this;
    if (log.has(local.opponent, 'accept')) return;
    // It may answer an offer that our record has lost. It then waits for the player to offer again.
    const early = this.resumed && (peer.first.facts & bit(local.opponent, 'accept')) !== 0;
    if (early && log.offerBy(local.color) === undefined) return;
    local.addRemote({ type: 'accept', color: local.opponent });
  }

  private receiveAccusation(log: SeatLog, detail: string): void {
    const { local } = this;
    if (log.has(local.opponent, 'accuse')) return;
    if (log.ending) local.warn(`${local.them}'s program disputes the game, saying: ${detail}`);
    local.addRemote({ type: 'accuse', color: local.opponent, detail });
  }

  private receiveReveal(log: SeatLog, { salt, kinds }: MessageOf<'reveal'>): void {
    const { local } = this;
    const squares = log.opening?.squares[local.opponent];
    if (!squares || log.has(local.opponent, 'reveal')) return;
    const pieces = squares.map((square, index) => ({ square, kind: kinds[index] ?? -1 }));
    local.addRemote({ type: 'proof', salt, pieces });
  }

  /** Why the opponent has an ending that we will not reach: our record lost its cause, or the limits differ. */
  private oneSidedEnding({ first, latest }: Peer): string | undefined {
    const { log, color, opponent, them } = this.local;
    if (!log || log.ending || !(latest.facts & OVER) || this.diverged) return undefined;
    const claims = (side: Color, fact: Fact) => (latest.facts & bit(side, fact)) !== 0;
    const denied = (deed: string, command: string) =>
      `${them}'s record says that you ${deed}, but yours does not. If you did, use /${command} again.`;
    if (claims(color, 'concede')) return denied('conceded', 'concede');
    if (claims(color, 'accept') || (claims(opponent, 'accept') && log.offerBy(color) === undefined)) {
      return denied('agreed to a draw', 'draw');
    }
    // The cause of an ending in its first message has yet to come.
    if (latest === first) return undefined;
    return `${them}'s program has ended the game, and this one has not. Give both the same --max-plies.`;
  }

  private updateBlock(): void {
    const { local } = this;
    if (this.diverged)
      local.blockedBy = `Your record of this game differs from ${local.them}'s, so it cannot go on.`;
    else if (this.recovered !== undefined)
      local.blockedBy = `Wait until the game has caught up with ${local.them}.`;
    else local.blockedBy = undefined;
  }
}
