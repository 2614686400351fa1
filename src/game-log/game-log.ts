/**
 * The state of one game: a fold over its entries. Play, resuming and replaying all go through `add`.
 *
 * - An entry that cannot be true changes nothing.
 * - The ending depends on which entries are held, not on the order in which they came, so two seats
 *   whose last messages crossed still agree.
 * - A seat makes no step once it has conceded or accepted a draw. Its opponent's step may
 *   still be on its way, and is taken.
 */

import { type ByColor, COLOR_NAMES, COLORS, type Color, opposite } from '../base/color.js';
import type { Ending, Opening, Placement, Referee, Ruleset, Step, View } from '../games/game.js';
import { drawnAt } from '../games/game.js';
import type { Square } from '../games/grid.js';
import { asClause } from '../match/wording.js';
import { bySquare, commitmentTo, digestOf, positionDigest } from './digest.js';
import type { Entry, Header } from './entry.js';

export const FACTS = ['commit', 'squares', 'concede', 'accept', 'accuse', 'reveal'] as const;
export type Fact = (typeof FACTS)[number];

export const HISTORY_DIGEST_BYTES = 4;

export class Ledger<V extends View> {
  readonly color: Color;
  readonly opponent: Color;
  readonly steps: Step[] = [];
  /** This seat's pieces at the start, by square. */
  readonly pieces: readonly Placement[];
  /** From the moment that both sides' squares are known. */
  referee: Referee<V> | undefined;
  opening: Opening | undefined;
  readonly accusations: Partial<Record<Color, string>> = {};
  private readonly facts: ByColor<Set<Fact>> = { red: new Set(), blue: new Set() };
  /** When each side last offered a draw. */
  readonly offers: Partial<Record<Color, number>> = {};
  /** The number of steps up to and including each side's latest. */
  readonly steppedAt: Record<Color, number> = { red: 0, blue: 0 };
  private commitment: string | undefined;
  private cache: { view?: V; position?: string } = {};

  constructor(
    readonly header: Header,
    readonly ruleset: Ruleset<V>,
  ) {
    this.color = header.color;
    this.opponent = opposite(header.color);
    this.pieces = bySquare(header.setup.pieces);
    this.facts[this.color].add('commit');
  }

  has(color: Color, fact: Fact): boolean {
    return this.facts[color].has(fact);
  }

  /** When that side's offer of a draw was made, if it stands. The other side's next step ends it. */
  offerBy(color: Color): number | undefined {
    const at = this.offers[color];
    return at !== undefined && this.steppedAt[opposite(color)] <= at ? at : undefined;
  }

  get plies(): number {
    return this.referee?.plies ?? 0;
  }

  /** The ending that the steps alone have reached. */
  get playedOut(): Ending | undefined {
    const { maxPlies } = this.header;
    if (this.referee?.ending) return this.referee.ending;
    if (maxPlies === undefined || !this.referee || this.plies < maxPlies) return undefined;
    return drawnAt(maxPlies);
  }

  get ending(): Ending | undefined {
    const caught = this.accusations[this.color];
    if (caught !== undefined) return { winner: this.color, reason: 'cheat', detail: caught };
    return this.playedOut ?? this.agreedEnding() ?? this.disputedEnding();
  }

  get view(): V {
    this.cache.view ??=
      this.referee?.view(this.color, this.has(this.opponent, 'reveal')) ??
      this.ruleset.preview(this.color, this.header.setup);
    return this.cache.view;
  }

  get position(): string {
    this.cache.position ??= positionDigest(this.referee);
    return this.cache.position;
  }

  /** A digest of which game this is and of its first `count` steps. */
  history(count: number): string {
    return digestOf([this.header.id, ...this.steps.slice(0, count)].join(' '), HISTORY_DIGEST_BYTES);
  }

  /** Takes an entry in, or says why it cannot be true. */
  add(entry: Entry): string | undefined {
    switch (entry.type) {
      case 'commit':
        if (this.commitment !== undefined) return 'A second set-up was committed to.';
        this.commitment = entry.digest;
        this.facts[this.color].add('squares');
        return this.note(this.opponent, 'commit');
      case 'squares':
        return this.open(entry.squares);
      case 'step':
        return this.play(entry.step);
      case 'offer':
        if (!this.referee || entry.at > this.steps.length)
          return 'A draw was offered after a move not yet made.';
        this.offers[entry.color] = entry.at;
        return undefined;
      case 'accept':
        if (this.offerBy(opposite(entry.color)) === undefined)
          return 'A draw was accepted that was not on offer.';
        return this.note(entry.color, 'accept');
      case 'concede':
        return this.note(entry.color, 'concede');
      case 'accuse':
        this.accusations[entry.color] ??= entry.detail;
        return this.note(entry.color, 'accuse');
      case 'reveal':
        return this.note(this.color, 'reveal');
      case 'proof':
        if (commitmentTo(entry.pieces, entry.salt, this.opponent, this.header) !== this.commitment) {
          return 'The revealed set-up is not the one that was committed to.';
        }
        return this.audit(entry.pieces);
      case 'shown':
        return this.audit(entry.pieces);
    }
  }

  private note(color: Color, fact: Fact): undefined {
    this.facts[color].add(fact);
  }

  private open(theirs: readonly Square[]): string | undefined {
    if (this.opening) return 'The starting squares were named twice.';
    const { saved } = this.header.setup;
    if (saved && String(saved.enemy.toSorted((a, b) => a - b)) !== String(theirs)) {
      return 'The starting squares are not those of the saved board.';
    }
    const mine = this.pieces.map(({ square }) => square);
    const squares = this.color === 'red' ? { red: mine, blue: theirs } : { red: theirs, blue: mine };
    const opening = saved ? { squares, savedTurn: saved.turn } : { squares };
    const referee = this.ruleset.start(opening, { [this.color]: this.pieces });
    if (!referee.ok) return referee.reason;
    this.opening = opening;
    this.referee = referee.value;
    this.cache = {};
    return this.note(this.opponent, 'squares');
  }

  private play(step: Step): string | undefined {
    if (!this.referee) return 'The game has not begun.';
    if (this.playedOut) return 'The game is over.';
    const { actor } = this.referee;
    const trouble = this.referee.apply(step);
    if (trouble !== undefined) return trouble;
    this.steppedAt[actor] = this.steps.push(step);
    this.cache = {};
    return undefined;
  }

  /** Plays the whole game again before a referee that knows both sides' pieces. */
  private audit(pieces: readonly Placement[]): string | undefined {
    if (!this.opening) return 'The game has not begun.';
    const auditor = this.ruleset.start(this.opening, { [this.color]: this.pieces, [this.opponent]: pieces });
    if (!auditor.ok) return auditor.reason;
    for (const step of this.steps) {
      const trouble = auditor.value.apply(step);
      if (trouble !== undefined) return `At ply ${auditor.value.plies + 1}, ${asClause(trouble)}.`;
    }
    this.referee = auditor.value;
    this.cache = {};
    return this.note(this.opponent, 'reveal');
  }

  private agreedEnding(): Ending | undefined {
    const [loser, other] = COLORS.filter((color) => this.has(color, 'concede'));
    if (other) return { winner: null, reason: 'draw', detail: 'both conceded at once' };
    if (loser) return { winner: opposite(loser), reason: 'concede' };
    const accepted = COLORS.some((color) => this.has(color, 'accept'));
    return accepted ? { winner: null, reason: 'draw', detail: 'both agreed' } : undefined;
  }

  /** Anyone can accuse, so being accused ends a game but neither loses it nor undoes its result. */
  private disputedEnding(): Ending | undefined {
    const charge = this.accusations[this.opponent];
    if (charge === undefined) return undefined;
    const detail = `${COLOR_NAMES[this.opponent]}'s program refuses to go on, saying: ${charge}`;
    return { winner: null, reason: 'cheat', detail };
  }
}
