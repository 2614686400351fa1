import { isDeepStrictEqual } from 'node:util';
import { COLOR_NAMES, type Color, opposite } from '../base/color.js';
import { type Names, nameOf } from '../base/name.js';
import type { Result } from '../base/result.js';
import { asClause } from '../base/text.js';
import { randomHex } from '../game-log/digest.js';
import { type DialectName, type Entry, type Players, SALT_BYTES } from '../game-log/entry.js';
import { makeEntry, makeHeader } from '../game-log/entry-text.js';
import { makeAssisted, makePlayers, makeSettlement } from '../game-log/record.js';
import { SeatLog } from '../game-log/seat-log.js';
import type { TimeControl } from '../game-log/time-control.js';
import { forOtherColor, type Ruleset, type Setup, type View } from '../games/game.js';
import { Conversation } from './conversation.js';
import type { DialectState, Effect, MatchOptions, MatchState, Notice, Phase } from './match.js';
import { bounded, refuse, sameColor } from './wording.js';

/** An opponent who changed names without end would fill the record. */
const MAX_RENAMINGS = 100;

/** Our side of a match, the same in every dialect: it keeps the game, records it and collects effects. */
export class LocalSide {
  readonly conversation: Conversation;
  color: Color;
  /** The other side has our colour. `yield` means that we change to the other one. */
  clash: 'fixed' | 'yield' | undefined;
  ruleset: Ruleset<View>;
  setup: Setup | undefined;
  /** Why no step may be made for now, whoever's turn it is. */
  blockedBy: string | undefined;
  settled: boolean;
  private assisted: boolean;
  /** Blue: the clock that Red has chosen. Until that is known, our own choice is the guess. */
  private offeredClock: TimeControl | undefined;
  /** As the record has them. */
  private players: Players;
  private renamings = 0;
  private lines: string[] = [];
  private effects: Effect[] = [];

  constructor(
    public options: MatchOptions,
    /** Present from the moment that we commit to the game. */
    public log: SeatLog | undefined,
  ) {
    this.color = log?.color ?? options.color;
    this.conversation = options.conversation ?? new Conversation(options.entropy);
    this.conversation.startGame();
    this.ruleset = log?.ruleset ?? options.ruleset;
    this.offeredClock = options.clock;
    this.setup = log?.header.setup;
    this.settled = options.record?.settled !== undefined;
    this.assisted = options.record?.assisted ?? false;
    this.players = options.record ?? {};
    const { player, opponent } = options;
    this.noteNames({ player, opponent, playerName: this.conversation.name || this.players.playerName });
  }

  get opponent(): Color {
    return opposite(this.color);
  }

  get names(): Names {
    const { name, opponentName = this.players.opponentName } = this.conversation;
    return { ...(name && { [this.color]: name }), ...(opponentName && { [this.opponent]: opponentName }) };
  }

  /** What notices call the opponent. */
  get them(): string {
    return nameOf(this, this.opponent);
  }

  get timeControl(): TimeControl | undefined {
    if (this.log) return this.log.header.clock;
    return this.color === 'red' ? this.options.clock : this.offeredClock;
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
    const { log, color, phase, ruleset, setup, conversation } = this;
    const revealed = (side: Color) => log?.has(side, 'reveal') ?? false;
    return {
      color,
      names: this.names,
      phase,
      ruleset,
      setup,
      view: log?.view(color) ?? (phase === 'over' && setup ? ruleset.preview(color, setup) : undefined),
      mayMove: this.mayMove,
      offer: phase === 'play' ? log?.offers.open(color) : undefined,
      assisted: this.assisted,
      ending: log?.ending,
      revealed: { red: revealed('red'), blue: revealed('blue') },
      standing: phase === 'over' ? log?.standing : undefined,
      settled: this.settled,
      position: log?.position ?? '',
      clock: this.timeControl,
      colorClash: this.clash !== undefined && !log,
      opponentWhereabouts: conversation.opponentWhereabouts,
      rematchOffer: conversation.rematchOffer(color),
      rematchAs: conversation.rematchColor(color, this.settled, log?.header.dialect === 'amiga'),
      undelivered: conversation.outbox.length,
      // Last, because Node 20 is thirty times slower to add fields after a spread, and this is read often.
      ...dialectState,
    };
  }

  /** Starts the game's record. From here on the rules and our set-up are fixed. */
  begin(id: string, dialect: DialectName, setup: Setup): void {
    const { maxPlies, player, opponent } = this.options;
    const { game, terms, grid } = this.ruleset;
    const salt = randomHex(this.options.entropy, SALT_BYTES);
    const clock = dialect === 'amiga' ? undefined : this.timeControl;
    if (this.timeControl && !clock)
      this.warn(`${this.them}'s program has no clocks, so this game is played without.`);
    const { name: playerName, opponentName } = this.conversation;
    this.players = { player, opponent, playerName, opponentName };
    const header = {
      game: game.name,
      id,
      color: this.color,
      dialect,
      terms,
      maxPlies,
      clock,
      ...this.players,
      salt,
      setup,
    };
    this.log = new SeatLog(header, this.ruleset);
    this.lines.push(...makeHeader(grid, header));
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

  /** Records what a side has left, if the game has clocks and the figure has changed. */
  noteTime(color: Color, msLeft: number): void {
    const { log } = this;
    if (!log?.header.clock || log.has(color, 'timeout') || log.msLeft[color] === msLeft) return;
    this.add({ type: 'time', color, msLeft });
  }

  /** Records what has changed about the players, unless the record has not begun or is finished. */
  noteNames(changes: Players): void {
    const lines = makePlayers(changes, this.players);
    if (!this.log || this.settled || lines.length === 0 || ++this.renamings > MAX_RENAMINGS) return;
    this.players = { ...this.players, ...changes };
    this.lines.push(...lines);
  }

  noteHint(): void {
    if (!this.assisted) this.lines.push(...makeAssisted('hint'));
    this.assisted = true;
  }

  hearOwnColor(clash: 'fixed' | 'yield'): void {
    const before = this.clash;
    this.clash = this.log ? 'fixed' : clash;
    if (this.clash === 'fixed' && !before)
      this.notify({ type: 'warning', text: sameColor(this.color), topic: 'clash' });
  }

  /** Only before the game has a record. An army that does not fit the other colour has to be set up again. */
  switchColor(): void {
    this.color = this.opponent;
    this.options = { ...this.options, anyColor: true };
    this.setup &&= forOtherColor(this.ruleset, this.setup);
    this.clash = undefined;
    this.offeredClock = this.options.clock;
    this.conversation.startSession();
    this.inform(`You play ${COLOR_NAMES[this.color]}. Red chooses the board, the rules and the clock.`);
  }

  receiveChat(words: string): void {
    const text = bounded(words);
    if (text !== '') this.notify({ type: 'chat', text });
  }

  /** The charge goes into both records, so it calls the players by their colours. */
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

  /** A player who was ready for other terms must say so again. */
  adopt(ruleset: Ruleset<View>): void {
    if (!isDeepStrictEqual(ruleset.terms, this.ruleset.terms)) this.setup = undefined;
    this.ruleset = ruleset;
  }

  /** A player who was ready for another clock must say so again. */
  adoptClock(clock: TimeControl | undefined): void {
    if (!isDeepStrictEqual(clock, this.offeredClock)) this.setup = undefined;
    this.offeredClock = clock;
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
