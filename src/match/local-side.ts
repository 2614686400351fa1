import { COLOR_NAMES, type Color, opposite } from '../base/color.js';
import type { Result } from '../base/result.js';
import { asClause } from '../base/text.js';
import { type DialectName, type Entry, SALT_BYTES } from '../game-log/entry.js';
import { makeEntry, makeSecret } from '../game-log/entry-text.js';
import { makePlayers, makePreamble, makeSettlement } from '../game-log/record.js';
import { SeatLog } from '../game-log/seat-log.js';
import type { Ruleset, Setup, View } from '../games/game.js';
import type { DialectState, Effect, MatchOptions, MatchState, Notice, Phase } from './match.js';
import { bounded, refuse } from './wording.js';

/** Our side of a match, the same in every dialect: it keeps the game, records it and collects effects. */
export class LocalSide {
  readonly color: Color;
  readonly opponent: Color;
  /** The name of the opponent's colour, for notices. */
  readonly them: string;
  ruleset: Ruleset<View>;
  setup: Setup | undefined;
  /** Why no step may be made for now, whoever's turn it is. */
  blockedBy: string | undefined;
  settled: boolean;
  /** The player's messages that have not been delivered yet, oldest first. */
  readonly chats: string[] = [];
  private lines: string[] = [];
  private effects: Effect[] = [];

  constructor(
    readonly options: MatchOptions,
    /** Present from the moment that we commit to the game. */
    public log: SeatLog | undefined,
  ) {
    this.color = log?.color ?? options.color;
    this.opponent = opposite(this.color);
    this.them = COLOR_NAMES[this.opponent];
    this.ruleset = log?.ruleset ?? options.ruleset;
    this.setup = log?.header.setup;
    this.settled = options.record?.settled !== undefined;
    if (options.record && !this.settled) this.lines = makePlayers(options, options.record);
  }

  get phase(): Phase {
    if (this.log?.ending) return 'over';
    if (this.log?.referee) return 'play';
    return this.setup ? 'ready' : 'setup';
  }

  get mayMove(): boolean {
    return this.blockedBy === undefined && this.log?.referee?.actor === this.color && this.phase === 'play';
  }

  state(dialectState: DialectState): MatchState {
    const { log, color, phase, ruleset, setup } = this;
    const offering = (side: Color) => phase === 'play' && log?.offerBy(side) !== undefined;
    const revealed = (side: Color) => log?.has(side, 'reveal') ?? false;
    return {
      color,
      phase,
      ruleset,
      setup,
      view: log?.view(color) ?? (phase === 'over' && setup ? ruleset.preview(color, setup) : undefined),
      mayMove: this.mayMove,
      drawOffer: [this.opponent, color].find(offering),
      ending: log?.ending,
      revealed: { red: revealed('red'), blue: revealed('blue') },
      standing: phase === 'over' ? log?.standing : undefined,
      question: dialectState.question,
      settled: this.settled,
      position: log?.position ?? '',
      opponentReady: dialectState.opponentReady,
      link: dialectState.link,
      lacks: dialectState.lacks,
    };
  }

  /** Starts the game's record. From here on the rules and our set-up are fixed. */
  begin(id: string, dialect: DialectName, setup: Setup): void {
    const { maxPlies, player, opponent } = this.options;
    const { game, terms, grid } = this.ruleset;
    const salt = this.randomHex(SALT_BYTES);
    const header = {
      game: game.name,
      id,
      color: this.color,
      dialect,
      terms,
      maxPlies,
      player,
      opponent,
      salt,
      setup,
    };
    this.log = new SeatLog(header, this.ruleset);
    this.lines.push(...makePreamble(header), makeSecret(grid, header));
  }

  /** Unguessable bytes, in hexadecimal. */
  randomHex(bytes: number): string {
    return Buffer.from(this.options.entropy(bytes)).toString('hex');
  }

  /** Adds an entry to the game and its record. */
  add(entry: Entry): Result {
    const added = this.log?.add(entry) ?? refuse('not-begun');
    if (added.ok) this.record(entry);
    return added;
  }

  /** Adds an entry that the opponent sent. One that cannot be true ends the game with an accusation. */
  addRemote(entry: Entry): Result {
    const added = this.add(entry);
    if (!added.ok) this.accuse(added.reason);
    return added;
  }

  receiveChat(words: string): void {
    const text = bounded(words);
    if (text !== '') this.notify({ type: 'chat', text });
  }

  accuse(charge: string): void {
    if (this.log?.has(this.color, 'accuse')) return;
    this.add({ type: 'accuse', color: this.color, detail: asClause(charge) });
  }

  playOwed(): void {
    if (!this.mayMove) return;
    for (const step of this.log?.playOwed(this.color) ?? []) this.record({ type: 'step', step });
  }

  /** Marks the record of an ended game as finished: there is nothing more to tell the opponent. */
  settle(): void {
    const ending = this.log?.ending;
    if (this.settled || !this.log || !ending) return;
    this.settled = true;
    this.lines.push(makeSettlement({ variant: this.ruleset.name, plies: this.log.plies, ending }));
  }

  /** A set-up belongs to its variant, so a change of variant discards it. */
  adopt(ruleset: Ruleset<View>): void {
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

  /** The effects collected so far. The record comes first, so that nothing is sent before it is on disk. */
  drain(): Effect[] {
    const { effects, lines } = this;
    this.effects = [];
    this.lines = [];
    return lines.length > 0 ? [{ type: 'record', lines }, ...effects] : effects;
  }

  private record(entry: Entry): void {
    this.lines.push(makeEntry(this.ruleset, entry));
    this.settled = false;
  }
}
