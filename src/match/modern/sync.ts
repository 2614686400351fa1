/**
 * Keeps the two players' logs alike. Each side opens a session by saying what it holds, and from then on
 * sends whatever the other lacks. A move in ordinary play and a catch-up after a crash are the same thing.
 *
 * - A side that has resumed makes no step until it holds as many as the opponent said it had.
 * - Its record may have lost lines, so when the opponent holds a move, an offer or a concession of ours
 *   that we lack, the player is asked. A side that has not resumed has lost nothing, and accuses.
 * - Histories that differ are not merged: play stops.
 */

import { COLOR_NAMES } from '../../base/color.js';
import { OK, type Result } from '../../base/result.js';
import { counted, listed } from '../../base/text.js';
import { commitmentTo } from '../../game-log/digest.js';
import type { GameLog } from '../../game-log/game-log.js';
import { type Fact, HISTORY_DIGEST_BYTES, type SeatLog } from '../../game-log/seat-log.js';
import { pliesUndoneBy } from '../../game-log/takeback.js';
import type { Step } from '../../games/game.js';
import type { LocalSide } from '../local-side.js';
import type { Question } from '../match.js';
import { bounded, refuse } from '../wording.js';
import { agreesOnEnding, alleges, bit, factsOf, type Holdings, questionAbout } from './holdings.js';
import type { Message, MessageOf, Progress, Send } from './message.js';
import { OfferSync } from './offer-sync.js';

type GameMessage = MessageOf<
  | 'step'
  | 'squares'
  | 'offer'
  | 'takeback'
  | 'decline'
  | 'concede'
  | 'timeout'
  | 'accept'
  | 'accuse'
  | 'reveal'
>;

/** How many moves a question names. The player can see the rest in the list of moves. */
const MAX_NAMED_MOVES = 6;

/** What the opponent holds, or has been sent in this session. */
interface Peer {
  /** What it said when the session began, and most recently. */
  readonly first: Holdings;
  latest: Holdings;
  steps: number;
  facts: number;
  readonly offers: OfferSync;
  recovery?: Recovery | undefined;
}

/** Steps that include moves of our own, or a takeback that we have no record of allowing. It stays out of our log until the player agrees. */
interface Recovery {
  readonly log: GameLog;
  readonly ownMoves: Step[];
  /** The opponent's other messages, which make sense only after these steps. */
  readonly deferred: Map<string, GameMessage>;
}

export class Sync {
  question: Question | undefined;
  /** How the two histories differ, if they do. It is empty until the boards have been compared. */
  private divergence: string | undefined;
  private peer: Peer | undefined;
  private sentHoldings: Holdings | undefined;
  private readonly resumed: boolean;
  private catchingUp: boolean;

  constructor(
    private readonly local: LocalSide,
    /** Called when the opponent's history turns out not to be ours. */
    private readonly onDivergence: () => void,
  ) {
    this.resumed = local.log !== undefined;
    this.catchingUp = this.resumed;
    this.update();
  }

  /** Boards can be compared: the opponent has said what it holds, and no steps wait for the player. */
  get comparable(): boolean {
    return this.peer !== undefined && !this.peer.recovery;
  }

  /** The opponent has said that it holds the whole of a finished game. */
  get acknowledged(): boolean {
    const { log } = this.local;
    if (!log?.ending || !this.peer) return false;
    return this.divergence !== undefined || agreesOnEnding(this.peer.latest, log);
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

  diverge(difference: string): void {
    this.divergence ||= difference;
  }

  reset(send: Send): void {
    this.peer = undefined;
    this.divergence = undefined;
    this.sendHoldings(send);
  }

  agree(): Result {
    const { local, peer, question } = this;
    const { log, color, opponent } = local;
    if (!log || !peer || question?.about === 'mismatch') return refuse('no-agreement');
    if (peer.recovery) {
      const steps = peer.recovery.log.steps.slice(log.steps.length);
      local.add({ type: 'recovered' });
      for (const step of steps) local.add({ type: 'step', step });
      local.warn(
        `Your record had lost ${counted(peer.recovery.ownMoves.length, 'move')} of yours. ${local.them}'s copy filled the gap, so the game cannot be verified.`,
      );
      this.endRecovery(peer);
    } else if (question?.about === 'concession') {
      local.add({ type: 'concede', color });
    } else {
      const [offerer, accepter] = alleges(peer.latest, log, 'accept') ? [opponent, color] : [color, opponent];
      if (!log.offers.toEnd(offerer))
        local.add({ type: 'offer', by: offerer, proposal: 'draw', at: log.steps.length });
      local.add({ type: 'accept', color: accepter });
    }
    return OK;
  }

  dispute(): Result {
    const { local, peer } = this;
    const disputed = local.add({ type: 'dispute', detail: "the two players' records differ" });
    if (peer) this.endRecovery(peer);
    return disputed;
  }

  receiveHoldings(holdings: Holdings): void {
    const { local } = this;
    const { log } = local;
    this.peer ??= this.startSession(holdings);
    this.peer.latest = holdings;
    const invented =
      log && (['concede', 'accept', 'accuse'] as const).some((fact) => alleges(holdings, log, fact));
    if (invented && !this.resumed)
      local.accuse(`${COLOR_NAMES[local.opponent]}'s record has an ending that never happened.`);
  }

  receive(message: GameMessage): void {
    const { local, peer } = this;
    const { log, opponent: color } = local;
    if (!log || !peer) return;
    if (this.divergence !== undefined && !['concede', 'timeout', 'accuse'].includes(message.type)) return;
    if (peer.recovery && message.type !== 'step') {
      peer.recovery.deferred.set(message.type, message);
      return;
    }
    switch (message.type) {
      case 'step':
        this.receiveStep(log, peer, message.step);
        if (message.msLeft !== undefined) local.noteTime(color, message.msLeft);
        return;
      case 'squares':
        if (log.has(color, 'commit')) local.addRemote(message);
        else local.accuse('The squares came before the commitment.');
        return;
      case 'offer':
      case 'takeback':
      case 'decline':
        peer.offers.receive(log, message);
        return;
      case 'concede':
      case 'timeout':
        if (!log.has(color, message.type)) local.addRemote({ type: message.type, color });
        return;
      case 'accept':
        if (log.has(color, 'accept')) return;
        // If our record has lost the offer, the opponent's next `holdings` raise the question.
        if (this.resumed) local.add({ type: 'accept', color });
        else local.addRemote({ type: 'accept', color });
        return;
      case 'accuse':
        this.receiveAccusation(log, bounded(message.text));
        return;
      case 'reveal':
        this.receiveReveal(log, message);
    }
  }

  /** Works out whether play may go on, and what the player must be asked. Call it after every change. */
  update(): void {
    const { local, peer, divergence } = this;
    const { log, them } = local;
    if (log && peer && log.steps.length >= peer.first.steps) this.catchingUp = false;
    // Our player has conceded anyway, so it is safe to believe the opponent that the cause was the clock.
    const timedOut = this.resumed && log && peer && alleges(peer.latest, log, 'timeout');
    if (timedOut && log.has(local.color, 'concede')) local.add({ type: 'timeout', color: local.color });
    const question =
      log && peer && !log.has(local.color, 'accuse') ? this.findQuestion(log, peer) : undefined;
    if (question && question.text !== this.question?.text) local.warn(question.text);
    this.question = question;
    // The opponent ignores our steps while its log says that we have conceded or accepted.
    const mayHaveEnded =
      log && peer && (alleges(peer.latest, log, 'concede') || alleges(peer.latest, log, 'accept'));
    if (divergence !== undefined)
      local.blockedBy = `Your record of this game differs from ${them}'s, so it cannot go on.`;
    else if (question) local.blockedBy = question.text;
    else
      local.blockedBy =
        this.catchingUp || mayHaveEnded ? `Wait until the game has caught up with ${them}.` : undefined;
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
    const inStep = this.divergence === undefined;
    if (inStep) {
      state('commit', () => ({ type: 'commit', digest: commitmentTo(pieces, header.salt, color, header) }));
      state('squares', () => ({ type: 'squares', squares: pieces.map(({ square }) => square) }));
      const msLeft = header.clock && log.msLeft[color];
      for (const step of steps.slice(peer.steps)) send({ type: 'step', step, msLeft });
      peer.steps = Math.max(peer.steps, steps.length);
      peer.offers.flush(log, send);
    }
    if (!log.ending) return;
    state('timeout', () => ({ type: 'timeout' }));
    state('concede', () => ({ type: 'concede' }));
    if (inStep) state('accept', () => ({ type: 'accept' }));
    state('accuse', () => ({ type: 'accuse', text: log.accusations[color] ?? '' }));
    // If the histories differ, the opponent would check our army against the wrong moves, and accuse us.
    if (inStep)
      state('reveal', () => ({ type: 'reveal', salt: header.salt, kinds: pieces.map(({ kind }) => kind) }));
    const sent = this.sentHoldings;
    if (sent?.facts !== factsOf(log) || sent.steps !== steps.length) this.sendHoldings(send);
  }

  private sendHoldings(send: Send): void {
    this.sentHoldings = { type: 'holdings', ...this.progress(), facts: factsOf(this.local.log) };
    send(this.sentHoldings);
  }

  private startSession(first: Holdings): Peer {
    const { log, opponent } = this.local;
    // Steps come after both commitments, so our record must have lost the opponent's. It is taken again on trust.
    if (log && !log.has(opponent, 'commit') && first.steps > 0) this.local.add({ type: 'recovered' });
    // Only the side with the longer history can check the other's digest.
    const comparable = log && first.facts & bit(opponent, 'commit') && first.steps <= log.steps.length;
    if (comparable && !this.continues(first)) {
      this.divergence = '';
      this.onDivergence();
    }
    return {
      first,
      latest: first,
      steps: first.steps,
      facts: first.facts,
      offers: new OfferSync(this.local),
    };
  }

  private receiveStep(log: SeatLog, peer: Peer, step: Step): void {
    const { local } = this;
    const game = peer.recovery?.log ?? log;
    const { referee, steps, playedOut } = game;
    const stopped = log.has(local.opponent, 'concede') || log.has(local.opponent, 'accept');
    if (stopped || playedOut || log.has(local.color, 'accuse')) return;
    const undone = pliesUndoneBy(step);
    if (referee?.actor === local.color) {
      if (!this.catchingUp || steps.length >= peer.first.steps) {
        local.accuse(`${COLOR_NAMES[local.opponent]} moved out of turn.`);
        return;
      }
      // The player is not asked about a forced step, such as a defence.
      if (step !== game.owed()) this.holdForPlayer(log, peer, step);
    } else if (undone > 0 && !game.offers.allowsTakeback(local.color, undone)) {
      // Our record can only have lost a request that the opponent already held when the session began.
      if (!this.resumed || steps.length > peer.first.steps) {
        local.accuse(`${COLOR_NAMES[local.opponent]} took a move back without consent.`);
        return;
      }
      this.holdForPlayer(log, peer, step);
    }
    const played = peer.recovery?.log.play(step) ?? local.add({ type: 'step', step });
    if (!played.ok) local.accuse(played.reason);
    peer.steps = Math.max(peer.steps, (peer.recovery?.log ?? log).steps.length);
  }

  private holdForPlayer(log: SeatLog, peer: Peer, step: Step): void {
    peer.recovery ??= { log: log.rewound(Infinity), ownMoves: [], deferred: new Map() };
    peer.recovery.ownMoves.push(step);
  }

  private endRecovery(peer: Peer): void {
    const deferred = peer.recovery?.deferred.values() ?? [];
    peer.recovery = undefined;
    for (const message of deferred) this.receive(message);
  }

  private findQuestion(log: SeatLog, { first, latest, recovery }: Peer): Question | undefined {
    const { divergence } = this;
    const { them, color } = this.local;
    if (divergence !== undefined) {
      const text = `Your game and ${them}'s have parted: ${divergence}.`;
      return divergence && !log.ending ? { about: 'mismatch', text } : undefined;
    }
    if (!recovery) return questionAbout(latest, log);
    if (recovery.log.steps.length < first.steps && !recovery.log.playedOut) return undefined;
    const { ownMoves } = recovery;
    const names = ownMoves
      .slice(0, MAX_NAMED_MOVES)
      .map((step) => (pliesUndoneBy(step) ? 'a takeback' : log.ruleset.makeStep(step)));
    const more = ownMoves.length > names.length ? [`${ownMoves.length - names.length} more`] : [];
    const text = `${them}'s record has ${counted(ownMoves.length, 'move')} of yours that yours lacks: ${listed([...names, ...more])}. Did you play so?`;
    return { about: 'moves', text, view: recovery.log.view(color) };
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
}
