/** What a seat does the same way in every dialect: it keeps the game, records it and gathers effects. */
import { COLOR_NAMES, type Color, opposite } from '../base/color.js';
import { type DialectName, type Entry, SALT_BYTES } from '../game-log/entry.js';
import { makeEntry, makeSecret } from '../game-log/entry-text.js';
import { Ledger } from '../game-log/game-log.js';
import { makePreamble, makeSettlement } from '../game-log/record.js';
import type { Ruleset, Setup, View } from '../games/game.js';
import type { DialectState } from './dialect.js';
import type { Effect, MatchOptions, MatchState, Notice, Phase } from './match.js';
import { asClause, bounded } from './wording.js';

export class Seat<V extends View> {
  readonly color: Color;
  readonly opponent: Color;
  /** The opponent's colour, for notices. */
  readonly them: string;
  ruleset: Ruleset<V>;
  setup: Setup | undefined;
  /** Why this seat may make no step for now, whoever's turn it is. */
  hold: string | undefined;
  settled: boolean;
  /** The player's messages that have yet to get through, oldest first. */
  readonly chats: string[] = [];
  private lines: string[] = [];
  private effects: Effect[] = [];

  constructor(
    readonly options: MatchOptions<V>,
    /** From the moment that this seat commits to the game. */
    public ledger: Ledger<V> | undefined,
  ) {
    this.color = ledger?.color ?? options.color;
    this.opponent = opposite(this.color);
    this.them = COLOR_NAMES[this.opponent];
    this.ruleset = ledger?.ruleset ?? options.ruleset;
    this.setup = ledger?.header.setup;
    this.settled = options.record?.settled !== undefined;
  }

  get phase(): Phase {
    if (this.ledger?.ending) return 'over';
    if (this.ledger?.referee) return 'play';
    return this.setup ? 'ready' : 'setup';
  }

  get mayMove(): boolean {
    return this.hold === undefined && this.ledger?.referee?.actor === this.color && this.phase === 'play';
  }

  state(dialectState: DialectState): MatchState<V> {
    const { ledger, color, phase, ruleset, setup } = this;
    const offering = (side: Color) => phase === 'play' && ledger?.offerBy(side) !== undefined;
    const revealed = (side: Color) => ledger?.has(side, 'reveal') ?? false;
    return {
      color,
      phase,
      ruleset,
      setup,
      view: phase === 'play' || phase === 'over' ? ledger?.view : undefined,
      mayMove: this.mayMove,
      drawOffer: [this.opponent, color].find(offering),
      ending: ledger?.ending,
      revealed: { red: revealed('red'), blue: revealed('blue') },
      verified: revealed(this.opponent) && !dialectState.lacks.proof && !ledger?.has(color, 'accuse'),
      settled: this.settled,
      position: ledger?.position ?? '',
      opponentReady: dialectState.opponentReady,
      link: dialectState.link,
      lacks: dialectState.lacks,
    };
  }

  /** Starts the game's record. From here on the rules and this seat's set-up are fixed. */
  begin(id: string, dialect: DialectName, setup: Setup): void {
    const { maxPlies, player } = this.options;
    const { game, terms, grid } = this.ruleset;
    const salt = this.randomHex(SALT_BYTES);
    const header = { game: game.name, id, color: this.color, dialect, terms, maxPlies, player, salt, setup };
    this.ledger = new Ledger(header, this.ruleset);
    this.lines.push(...makePreamble(header), makeSecret(grid, header));
  }

  /** Unguessable bytes, in hexadecimal. */
  randomHex(bytes: number): string {
    return Buffer.from(this.options.entropy(bytes)).toString('hex');
  }

  /** Takes an entry into the game and its record, or says why it cannot be true. */
  add(entry: Entry): string | undefined {
    if (!this.ledger) return 'The game has not begun.';
    const trouble = this.ledger.add(entry);
    if (trouble !== undefined) return trouble;
    this.lines.push(makeEntry(this.ruleset, entry));
    this.settled = false;
    return undefined;
  }

  /** Takes an entry on the opponent's word. One that cannot be true ends the game. */
  hear(entry: Entry): boolean {
    const trouble = this.add(entry);
    if (trouble !== undefined) this.accuse(trouble);
    return trouble === undefined;
  }

  hearChat(words: string): void {
    const text = bounded(words);
    if (text !== '') this.notify({ type: 'chat', text });
  }

  accuse(charge: string): void {
    const detail = asClause(charge);
    if (!this.ledger?.has(this.color, 'accuse')) this.add({ type: 'accuse', color: this.color, detail });
  }

  /** Makes the steps that leave the player no choice, such as a defence. */
  playOwed(): void {
    while (this.mayMove) {
      const step = this.ledger?.referee?.owed();
      if (step === undefined || this.add({ type: 'step', step }) !== undefined) return;
    }
  }

  settle(): void {
    const ending = this.ledger?.ending;
    if (this.settled || !this.ledger || !ending) return;
    this.settled = true;
    this.lines.push(makeSettlement({ variant: this.ruleset.name, plies: this.ledger.plies, ending }));
  }

  /** A set-up belongs to its variant, so another variant takes the seat back to set-up. */
  adopt(ruleset: Ruleset<V>): void {
    const same = ruleset.game === this.ruleset.game && ruleset.terms.variant === this.ruleset.terms.variant;
    if (!same) this.setup = undefined;
    this.ruleset = ruleset;
  }

  notify(notice: Notice): void {
    this.effects.push({ type: 'notice', notice });
  }

  inform(text: string): void {
    this.notify({ type: 'info', text });
  }

  warn(text: string): void {
    this.notify({ type: 'warning', text });
  }

  send(bytes: Uint8Array): void {
    this.effects.push({ type: 'send', bytes });
  }

  /** All that has piled up, with the record first: nothing is sent before it is on disk. */
  drain(): Effect[] {
    const { effects, lines } = this;
    this.effects = [];
    this.lines = [];
    return lines.length > 0 ? [{ type: 'record', lines }, ...effects] : effects;
  }
}
