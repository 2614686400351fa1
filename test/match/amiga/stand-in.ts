/**
 * A stand-in for the 1994 program in simulated time, for the tests that cannot have the binary. It
 * counts, resends and stops reading as docs/amiga.md describes, and notes whatever would be fatal.
 */

import { byColor, opposite } from '../../../src/base/color.js';
import { orFail } from '../../../src/base/failure.js';
import { seededRandom } from '../../../src/base/random.js';
import { strategoRuleset } from '../../../src/games/stratego/game.js';
import { PRESETS } from '../../../src/games/stratego/rules.js';
import { packStep, unpackStep } from '../../../src/games/stratego/step.js';
import {
  ALPHABET_SIZE,
  DEFAULT_MARKERS,
  FIRST_CHAR,
  makeFrame,
  markersOf,
} from '../../../src/link/codec/frame.js';
import { makeBody1994, parseBody1994 } from '../../../src/link/codec/frame-1994.js';
import { makeMessage, parseMessage } from '../../../src/match/amiga/message.js';
import { differences } from '../../../src/match/wording.js';
import { createLevel } from '../../../src/players/stratego/engine.js';
import { CLASSIC, Contestant, hastySetup } from '../../support/duel.js';
import { Simulation } from '../../support/simulation.js';

const { variant } = CLASSIC;
const CUT_PACKET_MS = 800;

export class StandIn {
  /** What its window would show as errors. */
  readonly errors: string[] = [];
  /** The texts of the sound packets that it has read. */
  readonly heard: string[] = [];
  setup;
  rules;
  referee;
  over = false;
  inTerminal = false;
  /** How long its player takes to move, and to click a strike away. */
  thinkMs = 300;
  clickMs = 200;
  /** The text of its next move, or nothing while it has none to make. */
  choose: () => string | undefined;
  private readonly kept: string[] = [];
  private readonly unread: number[] = [];
  private output = [];
  private nextOut;
  private nextIn;
  private ready;
  private packet: string | undefined;
  private cutAt = Infinity;
  private readsAt = 0;
  private movesAt = Infinity;
  private boardBeforeFlag;

  constructor(
    readonly color,
    seed = 1,
  ) {
    const random = seededRandom(seed);
    const player = createLevel('recruit', random);
    this.setup = hastySetup(variant, color, seed);
    this.choose = () =>
      this.referee.owed() === undefined
        ? this.textOf(orFail(this.referee.stepFor(player.move(this.referee.view(color))), 'move'))
        : 'CON';
    this.restart();
  }

  get deadline(): number {
    if (this.output.length > 0) return 0;
    return Math.min(this.cutAt, this.movesAt, this.unread.length > 0 ? this.readsAt : Infinity);
  }

  get fatal(): string[] {
    return this.errors.filter((error) => error.startsWith('FATAL'));
  }

  /** A new game. As on the Amiga, the packets kept from the last one stay in the buffer. */
  restart(): void {
    Object.assign(this, {
      nextOut: 1,
      nextIn: 1,
      over: false,
      referee: undefined,
      boardBeforeFlag: undefined,
    });
    this.rules = { ...PRESETS[1994] };
    this.ready = { red: false, blue: false };
    this.movesAt = Infinity;
  }

  send(text: string): void {
    this.kept[this.nextOut++ % 30] = text;
    const body = makeBody1994(Buffer.from(text, 'latin1'), this.color);
    this.output.push({ type: 'send', bytes: makeFrame(body, this.color, DEFAULT_MARKERS).subarray(1) });
  }

  toggle(name): void {
    this.rules[name] = !this.rules[name];
    this.say({ type: 'rule', name, on: this.rules[name] });
  }

  done(): void {
    this.send('OK');
    this.noteReady(this.color);
    if (this.referee) this.check();
  }

  check(board = this.referee.squares()): void {
    this.say({ type: 'check', digit: this.nextOut % 10, board });
  }

  reveal(): void {
    const { pieces } = this.boardBeforeFlag?.view ?? this.referee.view(this.color);
    const own = pieces.flatMap((piece, square) =>
      piece?.color === this.color ? [{ square, kind: piece.kind }] : [],
    );
    this.say({ type: 'reveal', pieces: own });
  }

  receive(bytes: Uint8Array, now: number) {
    if (!this.inTerminal) this.unread.push(...bytes);
    return this.tick(now);
  }

  tick(now: number) {
    while (this.unread.length > 0 && now >= this.readsAt) this.read(this.unread.shift(), now);
    if (now >= this.cutAt) this.finishPacket(undefined, now);
    const itsTurn = !this.over && this.referee?.actor === this.color;
    if (itsTurn && this.movesAt === Infinity) this.movesAt = Math.max(now, this.readsAt) + this.thinkMs;
    if (now >= this.movesAt) this.move();
    return this.output.splice(0);
  }

  private say(message): void {
    this.send(makeMessage(message, this.color));
  }

  private textOf(step: number): string {
    return makeMessage({ type: 'act', act: unpackStep(variant, step) }, this.color);
  }

  private move(): void {
    this.movesAt = Infinity;
    const text = this.choose();
    if (text === undefined) return;
    this.send(text);
    if (text === 'CON') this.over = true;
    else this.referee.apply(packStep(parseMessage(text, this.color).act));
  }

  private read(byte: number, now: number): void {
    const { start, end } = markersOf(DEFAULT_MARKERS, opposite(this.color));
    if (this.packet === undefined && byte !== start) return;
    this.packet ??= '';
    this.cutAt = now + CUT_PACKET_MS;
    const value = byte - FIRST_CHAR[opposite(this.color)];
    if (value >= 0 && value < ALPHABET_SIZE) this.packet += String.fromCharCode(byte);
    if (byte === end) this.finishPacket(parseBody1994(this.packet, opposite(this.color)), now);
  }

  private finishPacket(payload: Uint8Array | undefined, now: number): void {
    this.packet = undefined;
    this.cutAt = Infinity;
    if (payload) {
      this.heard.push(Buffer.from(payload).toString('latin1'));
      this.hear(parseMessage(this.heard.at(-1), opposite(this.color)), now);
    } else {
      this.errors.push('Chksum Err');
      this.say({ type: 'resend', number: this.nextIn });
    }
    this.nextIn++;
  }

  private hear(message, now: number): void {
    if (message.type === 'ping') this.send('PONG');
    if (message.type === 'resend') this.send(this.kept[message.number % 30] ?? '');
    if (message.type === 'rule') this.rules[message.name] = message.on;
    if (message.type === 'other' && !message.text.startsWith('P')) this.errors.push('FATAL: unknown message');
    if (message.type === 'ok') this.hearOk();
    if (message.type === 'check' || message.type === 'checked') this.hearSanity(message);
    if (message.type === 'act' || message.type === 'concede') this.hearMove(message, now);
  }

  private hearOk(): void {
    if (this.referee && !this.over) this.errors.push('FATAL: OK taken for a move');
    else if (!this.over) this.noteReady(opposite(this.color));
  }

  private hearSanity({ type, digit, board, boardOk }): void {
    const countOk = digit === this.nextIn % 10;
    if (!countOk) this.errors.push('Sync Error');
    if (!countOk) this.nextIn = digit;
    const ours = this.boardBeforeFlag?.squares ?? this.referee?.squares();
    const agreed = boardOk ?? !(board && ours && differences(variant, ours, board));
    if (!agreed) this.errors.push('FATAL: Sanity Error');
    if (type === 'check') this.say({ type: 'checked', digit: this.nextOut % 10, countOk, boardOk: agreed });
  }

  private hearMove({ act }, now: number): void {
    const { referee } = this;
    const expected = referee && !this.over && referee.actor !== this.color;
    const before = () => ({ squares: referee.squares(), view: referee.view(this.color) });
    let last = expected && before();
    if (!expected || (act && referee.apply(packStep(act)) !== undefined)) {
      this.errors.push('FATAL: a move that makes no sense');
      return;
    }
    if (act?.type === 'strike') {
      last = before();
      this.send(this.textOf(referee.owed()));
      referee.apply(referee.owed());
    }
    this.over = !act || referee.ending !== undefined;
    if (referee.ending) this.boardBeforeFlag = last;
    else if (act && act.type !== 'move') this.readsAt = now + this.clickMs;
  }

  private noteReady(color): void {
    this.ready[color] = true;
    if (!this.ready.red || !this.ready.blue) return;
    const { pieces, saved } = this.setup;
    const own = pieces.map(({ square }) => square);
    const squares = byColor((side) => (side === this.color ? own : (saved?.enemy ?? variant.homes[side])));
    const opening = { squares, savedTurn: saved?.turn };
    this.referee = orFail(
      strategoRuleset(variant, this.rules).start(opening, { [this.color]: pieces }),
      'start',
    );
  }
}

/** Our seat, as `color`, and a stand-in for the Amiga on one simulated line. */
export class Visit extends Simulation {
  /** Sees each packet's text and sender, and says what becomes of it. */
  fate: (text: string, from: 'we' | 'it') => 'damaged' | 'lost' | undefined = () => undefined;
  private seed: number;

  constructor(
    readonly color,
    { seed = 1, conditions = {}, ...options } = {},
  ) {
    super(
      [new Contestant(color, seed, { hasty: true, ...options }), new StandIn(opposite(color), seed)],
      conditions,
      seed,
    );
    this.seed = seed;
  }

  get seat(): Contestant {
    return this.endpoints[0];
  }

  get amiga(): StandIn {
    return this.endpoints[1];
  }

  /** Puts a new process in our seat. */
  restart(options = {}): Contestant {
    this.endpoints[0] = new Contestant(this.color, ++this.seed, options);
    return this.seat;
  }

  command(command): void {
    this.emit(0, this.seat.command(command, this.now));
  }

  /** The next packet that matches meets that fate. */
  once(from: 'we' | 'it', pattern: RegExp, fate: 'damaged' | 'lost'): void {
    const earlier = this.fate;
    let waiting = true;
    this.fate = (text, sender) => {
      const decided = earlier(text, sender);
      if (decided || !waiting || sender !== from || !pattern.test(text)) return decided;
      waiting = false;
      return fate;
    };
  }

  /** Runs until the game is over on both sides. */
  finish(): boolean {
    return this.runUntil(() => this.seat.state.settled && this.amiga.over, 8 * 3_600_000);
  }

  override emit(from: number, output): void {
    const side = from === 0 ? this.seat.state.color : this.amiga.color;
    for (const effect of output.filter(({ type }) => type === 'send')) {
      const body = /[?-~]+/.exec(Buffer.from(effect.bytes).toString('latin1'))?.[0] ?? '';
      const text = Buffer.from(parseBody1994(body, side) ?? []).toString('latin1');
      const fate = this.fate(text, from === 0 ? 'we' : 'it');
      const bytes = fate === 'damaged' ? effect.bytes.filter((_, index) => index !== 4) : effect.bytes;
      if (fate !== 'lost') super.emit(from, [{ type: 'send', bytes }]);
    }
  }
}
