/**
 * One game: it applies steps, plays those that leave no choice, and decides the result. It may know both
 * armies (a server, fastplay), one (a player) or neither (a spectator), and checks as much as that allows.
 *
 * The ending depends on which decisions are held, not on their order, so two players whose last messages
 * crossed still agree.
 */

import { type ByColor, COLORS, type Color, opposite } from '../base/color.js';
import { OK, ok, type Result, refusals } from '../base/result.js';
import { asClause } from '../base/text.js';
import type { Ending, Opening, Placement, Referee, Ruleset, Step, View } from '../games/game.js';
import type { Move } from '../games/grid.js';
import { countedMoves, movesIn } from '../games/move-count.js';
import { digestOf } from './digest.js';
import type { Decision, Entry, Offer, Proposal } from './entry.js';
import { Offers } from './offers.js';
import { MAX_UNDONE_PLIES, pliesUndoneBy, takebackOf } from './takeback.js';

type Armies = Partial<ByColor<readonly Placement[]>>;

/** Stands for a turn that was lost on time, which only other programs' records have. No message can carry it. */
export const LOST_TURN: Step = -1;

const POSITION_BYTES = 8;

const DRAWN: Ending = { winner: null, reason: 'draw', detail: 'both agreed' };
const STOPPED: Ending = { winner: null, reason: 'draw', detail: 'both agreed to stop', stopped: true };

const refuse = refusals({
  'not-begun': 'The game has not begun.',
  'game-over': 'The game is over.',
  'begun-twice': 'The starting squares were named twice.',
  'illegal-step': (why: string) => why,
  'false-army': (ply: number, why: string) => `In move ${movesIn(ply)}, ${asClause(why)}.`,
  'early-offer': 'An offer was made after a move not yet made.',
  'no-offer': 'A draw was accepted that was not on offer.',
  'offer-stands': 'Your offer still stands.',
  'offer-declined': 'Your offer was declined or replaced. You can make it again after the next move.',
  'nothing-offered': 'There is no offer to decline.',
  'no-move-made': 'You have no move to take back.',
  'too-far-back': 'Only the last move can be taken back, with the reply to it.',
  irreversible: 'A strike or a move of several squares shows a rank, so it cannot be taken back.',
});

export class GameLog<V extends View = View> {
  readonly steps: Step[] = [];
  /** For each ply that has not been taken back, the number of steps before it. */
  private readonly plyStarts: number[] = [];
  /** How many plies have been taken back and not yet replaced. */
  undonePlies = 0;
  /** For each side, the number of steps up to and including its latest. */
  readonly steppedAt: Record<Color, number> = { red: 0, blue: 0 };
  /** Both are set by `start`. */
  opening: Opening | undefined;
  referee: Referee<V> | undefined;
  readonly offers: Offers = new Offers(this);
  private readonly facts: ByColor<Set<Entry['type']>> = { red: new Set(), blue: new Set() };
  private agreed: Ending | undefined;
  private cache: Partial<Record<Color, V>> & { position?: string } = {};

  constructor(
    readonly ruleset: Ruleset<V>,
    /** The set-ups that are known. */
    public armies: Armies,
    /** The game is drawn at this many plies. */
    readonly maxPlies = Infinity,
  ) {}

  get plies(): number {
    return this.referee?.plies ?? 0;
  }

  /** The ending that the steps alone have reached. */
  get playedOut(): Ending | undefined {
    const { referee, maxPlies } = this;
    if (!referee || referee.ending || referee.plies < maxPlies) return referee?.ending;
    return { winner: null, reason: 'draw', detail: `the limit of ${countedMoves(maxPlies)} was reached` };
  }

  /** The board decides first, then a concession, and then an agreement. */
  get ending(): Ending | undefined {
    return this.playedOut ?? this.conceded ?? this.agreed;
  }

  /** How many steps come before the ply with this index, counting any that were taken back. */
  stepsBefore(ply: number): number {
    return this.plyStarts[ply] ?? this.steps.length;
  }

  has(color: Color, fact: Entry['type']): boolean {
    return this.facts[color].has(fact);
  }

  /** An acceptance if the other side has offered the same proposal, and otherwise an offer. */
  proposing(color: Color, proposal: Proposal): Result<Decision> {
    const theirs = this.offers.by(opposite(color));
    const accepted = theirs?.proposal === proposal ? theirs : undefined;
    const offer = { by: color, proposal, at: this.steps.length };
    if (proposal !== 'takeback') return accepted ? ok({ type: 'accept', color }) : this.offering(offer);
    const plies = accepted?.plies ? ok(accepted.plies) : this.pliesToTakeBack(color);
    return plies.ok ? this.offering({ ...offer, plies: plies.value }) : plies;
  }

  /** A side may not repeat an offer that stands, or make the same one twice between two steps. */
  offering(offer: Offer): Result<Decision> {
    const earlier = this.offers.like(offer);
    if (earlier && earlier === this.offers.by(offer.by)) return refuse('offer-stands');
    return earlier?.at === offer.at ? refuse('offer-declined') : ok({ type: 'offer', ...offer });
  }

  declining(color: Color): Result<Decision> {
    const offer = this.offers.by(opposite(color));
    return offer ? ok({ type: 'decline', color, at: offer.at }) : refuse('nothing-offered');
  }

  /** How many plies go back with that side's last move, if they can. */
  pliesToTakeBack(color: Color): Result<number> {
    const last = this.view(color)?.history.findLastIndex((ply) => ply.color === color) ?? -1;
    return last < 0 ? refuse('no-move-made') : this.checkTakeback(this.plies - last);
  }

  /** A decision that is refused changes nothing. */
  decide(decision: Decision): Result {
    if (decision.type === 'offer') return this.offer(decision);
    const { color } = decision;
    switch (decision.type) {
      case 'decline': {
        const theirs = this.offers.by(opposite(color));
        if (theirs?.at !== decision.at) return refuse('nothing-offered');
        theirs.declined = true;
        break;
      }
      case 'accept': {
        const theirs = this.offers.toEnd(opposite(color));
        if (!theirs) return refuse('no-offer');
        this.agreed = theirs.proposal === 'stop' ? STOPPED : DRAWN;
        break;
      }
      case 'timeout':
        this.note(color, 'concede');
    }
    return this.note(color, decision.type);
  }

  /** All that this log knows, with that colour at the bottom. The same object until the board changes. */
  view(color: Color): V | undefined {
    this.cache[color] ??= this.referee?.view(color, true);
    return this.cache[color];
  }

  /** A digest of the public state, which is equal for both players. */
  get position(): string {
    this.cache.position ??= digestOf(this.referee?.summary() ?? '', POSITION_BYTES);
    return this.cache.position;
  }

  start(opening: Opening): Result<Referee<V>> {
    if (this.opening) return refuse('begun-twice');
    const referee = this.ruleset.start(opening, this.armies);
    if (!referee.ok) return referee;
    this.opening = opening;
    this.referee = referee.value;
    this.cache = {};
    return referee;
  }

  /** A step that is refused changes nothing. Whoever passes on a takeback must check that it was agreed. */
  play(step: Step): Result {
    const { referee } = this;
    if (!referee) return refuse('not-begun');
    if (this.playedOut) return refuse('game-over');
    const { actor } = referee;
    const undone = pliesUndoneBy(step);
    const played = undone > 0 ? this.takeBack(referee, undone) : this.advance(referee, step);
    if (!played.ok) return played;
    this.steppedAt[actor] = this.steps.push(step);
    this.cache = {};
    return OK;
  }

  playAll(steps: Iterable<Step>): Result {
    for (const step of steps) {
      const played = this.play(step);
      if (!played.ok) return played;
    }
    return OK;
  }

  /** The step that the side to move must make without a choice, such as a defence or an agreed takeback. */
  owed(): Step | undefined {
    const plies = this.offers.agreedTakeback;
    return plies ? takebackOf(plies) : this.referee?.owed();
  }

  /** Plays the owed steps: both sides', or only those of `side`. */
  playOwed(side?: Color): Step[] {
    const first = this.steps.length;
    while (!side || this.referee?.actor === side) {
      const step = this.owed();
      if (step === undefined || !this.play(step).ok) break;
    }
    return this.steps.slice(first);
  }

  /** Plays a move of the side to act. Its army must be known. */
  move(move: Move): Result<Step> {
    const step = this.referee?.stepFor(move) ?? refuse('not-begun');
    if (!step.ok) return step;
    const played = this.play(step.value);
    return played.ok ? step : played;
  }

  /** Learns a side's army, if every step so far agrees with it. This is what catches a lie about a rank. */
  reveal(color: Color, pieces: readonly Placement[]): Result {
    if (!this.opening) return refuse('not-begun');
    const audit = new GameLog(this.ruleset, { ...this.armies, [color]: pieces });
    const started = audit.start(this.opening);
    if (!started.ok) return started;
    const played = audit.playAll(this.steps);
    if (!played.ok) return refuse('false-army', audit.plies + 1, played.reason);
    this.armies = audit.armies;
    this.referee = audit.referee;
    this.cache = {};
    return OK;
  }

  /** A new log of this game after its first `count` steps. It may be given fewer of the armies. */
  rewound(count: number, armies = this.armies): GameLog<V> {
    const log = new GameLog(this.ruleset, armies, this.maxPlies);
    if (this.opening) log.start(this.opening);
    log.playAll(this.steps.slice(0, count));
    return log;
  }

  protected note(color: Color, fact: Entry['type']): Result {
    this.facts[color].add(fact);
    return OK;
  }

  private offer(offer: Offer): Result {
    const { at, plies } = offer;
    if (!this.referee || at > this.steps.length) return refuse('early-offer');
    if (plies !== undefined && (plies < 1 || plies > MAX_UNDONE_PLIES)) return refuse('too-far-back');
    // A request that has crossed with a step has lapsed, so it is not held to the present board.
    const possible = plies && at === this.steps.length ? this.checkTakeback(plies) : OK;
    if (!possible.ok) return possible;
    this.offers.add(offer);
    return OK;
  }

  private checkTakeback(plies: number): Result<number> {
    if (plies > Math.min(this.plies, MAX_UNDONE_PLIES)) return refuse('too-far-back');
    return plies > (this.referee?.reversiblePlies ?? 0) ? refuse('irreversible') : ok(plies);
  }

  private takeBack(referee: Referee<V>, plies: number): Result {
    const possible = this.checkTakeback(plies);
    if (!possible.ok) return possible;
    for (let count = 0; count < plies; count++) referee.takeBack();
    this.plyStarts.length -= plies;
    this.undonePlies += plies;
    return OK;
  }

  private advance(referee: Referee<V>, step: Step): Result {
    const fault = step === LOST_TURN ? referee.skipTurn?.() : referee.apply(step);
    if (typeof fault === 'string') return refuse('illegal-step', fault);
    if (this.ruleset.isMove(step)) {
      this.plyStarts.push(this.steps.length);
      this.undonePlies = Math.max(0, this.undonePlies - 1);
    }
    return OK;
  }

  private get conceded(): Ending | undefined {
    const [loser, other] = COLORS.filter((color) => this.has(color, 'concede'));
    if (other) return { winner: null, reason: 'draw', detail: 'both conceded at once' };
    return loser && { winner: opposite(loser), reason: this.has(loser, 'timeout') ? 'time' : 'concede' };
  }
}
