/** Two matches and their computer players on a simulated line, driven as the program drives them. */

import { COLORS } from '../../src/base/color.js';
import { orFail } from '../../src/base/failure.js';
import { seededRandom } from '../../src/base/random.js';
import { parseRecord } from '../../src/game-log/record.js';
import { GAMES } from '../../src/games/catalog.js';
import { stratego, strategoRuleset } from '../../src/games/stratego/game.js';
import { PRESETS } from '../../src/games/stratego/rules.js';
import { facing, shuffledSetup } from '../../src/games/stratego/setup.js';
import { DEFAULT_MARKERS } from '../../src/link/codec/frame.js';
import { Conversation } from '../../src/match/conversation.js';
import type { Effect } from '../../src/match/match.js';
import { openMatch } from '../../src/match/open.js';
import { createLevel } from '../../src/players/stratego/engine.js';
import { findFolders } from '../../src/store/folders.js';
import { loadVariant } from '../../src/store/variants.js';
import { type Conditions, type Endpoint, Simulation, seededEntropy } from './simulation.js';

const folders = findFolders('/nonexistent');

export function rulesetOf(variant = 'classic', rules = PRESETS[1994]) {
  return strategoRuleset(loadVariant(stratego, variant, folders).variant, rules);
}

export const CLASSIC = rulesetOf();

/** A shuffle with the flag, which comes last, in a back corner. It is far quicker than a player's set-up. */
export function hastySetup(variant, color, seed: number) {
  const { pieces } = shuffledSetup(variant, color, seededRandom(seed));
  const corner = facing(variant, color, 0);
  const traded = pieces.at(-1).square;
  const trade = (square: number) => (square === corner ? traded : square === traded ? corner : square);
  return { pieces: pieces.map(({ square, kind }) => ({ square: trade(square), kind })) };
}

/** A move of one square with no strike, on a board ten squares wide. */
export function shortMove({ moves, pieces }) {
  return moves.find(({ from, to }) => !pieces[to] && [1, 10].includes(Math.abs(from - to)));
}

/** A record's lines, as `unfinishedGames` lists them. */
export function savedSeat(lines: string[]) {
  const { id, color } = orFail(parseRecord(lines.join('\n')), 'record');
  return { id, color, path: id };
}

/** A match with its disk, its message window and its player. */
export class Contestant implements Endpoint {
  readonly match;
  readonly conversation: Conversation;
  readonly notices = [];
  /** The lines of its record. */
  readonly lines: string[];
  /** What the player does unasked. */
  does = { ready: true, move: true, reveal: true, recover: true };
  /** The process dies when this many more effects have been carried out. */
  effectsLeft = Infinity;
  private readonly player;

  /** `options` are those of `openMatch`, and `lines`, a record to resume. A `hasty` player sets up at random. */
  constructor(color, seed: number, { lines = [], hasty = false, ...options } = {}) {
    this.lines = [...lines];
    this.player = createLevel('recruit', seededRandom(seed));
    if (hasty) this.player = { ...this.player, setUp: (view) => hastySetup(view.variant, view.color, seed) };
    this.conversation = options.conversation ?? new Conversation(seededEntropy(-seed));
    this.match = openMatch({
      conversation: this.conversation,
      games: GAMES,
      color,
      ruleset: CLASSIC,
      knownVariants: () => [CLASSIC.terms.variant],
      markers: DEFAULT_MARKERS,
      table: '',
      pacing: { via: 'direct', baud: 19_200 },
      peer: 'auto',
      entropy: seededEntropy(seed),
      record: lines.length > 0 ? orFail(parseRecord(lines.join('\n')), 'record') : undefined,
      ...options,
    });
  }

  get state() {
    return this.match.state;
  }

  get dead(): boolean {
    return this.effectsLeft === 0;
  }

  get deadline(): number {
    return this.dead ? Infinity : this.match.deadline;
  }

  /** The texts of its notices of one type. */
  told(type: 'chat' | 'info' | 'warning'): string[] {
    return this.notices.filter((notice) => notice.type === type).map(({ text }) => text);
  }

  receive(bytes: Uint8Array, now: number): Effect[] {
    return this.dead ? [] : this.carryOut(this.match.receive(bytes, now), now);
  }

  tick(now: number): Effect[] {
    return this.carryOut(this.match.tick(now), now);
  }

  /** Throws if the command is refused. */
  command(command, now: number): Effect[] {
    return this.carryOut(orFail(this.match.command(command, now), command.type), now);
  }

  private carryOut(effects: Effect[], now: number): Effect[] {
    const done = effects.slice(0, this.effectsLeft);
    this.effectsLeft -= done.length;
    for (const effect of done) {
      if (effect.type === 'record') this.lines.push(...effect.lines);
      if (effect.type === 'notice') this.notices.push(effect.notice);
    }
    const command = this.dead ? undefined : this.nextCommand();
    return command ? [...done, ...this.command(command, now)] : done;
  }

  private nextCommand() {
    const { phase, mayMove, view, ruleset, color, revealed, question } = this.state;
    if (question?.about === 'moves' && this.does.recover) return { type: 'agree' };
    if (phase === 'setup' && this.does.ready) {
      return { type: 'ready', setup: this.player.setUp(ruleset.preview(color, { pieces: [] })) };
    }
    if (mayMove && this.does.move) return { type: 'move', move: this.player.move(view) };
    return phase === 'over' && this.does.reveal && !revealed[color] ? { type: 'reveal' } : undefined;
  }
}

export interface DuelOptions {
  readonly seed?: number;
  readonly conditions?: Conditions;
  /** Options of `openMatch` for both seats, and for each. */
  readonly both?: object;
  readonly red?: object;
  readonly blue?: object;
}

export class Duel extends Simulation {
  private readonly options;
  private starts = 0;

  constructor({ seed = 1, conditions = {}, ...options }: DuelOptions = {}) {
    super([undefined, undefined], conditions, seed);
    this.options = { seed, ...options };
    for (const color of COLORS) this.start(color);
  }

  get red(): Contestant {
    return this.endpoints[0];
  }

  get blue(): Contestant {
    return this.endpoints[1];
  }

  get seats(): Contestant[] {
    return this.endpoints;
  }

  /** Puts a new process in that seat. With `lines` it resumes that record. */
  start(color, more = {}): Contestant {
    const { seed, both, [color]: own } = this.options;
    const pacing = { via: 'direct', baud: this.conditions.baud ?? 115_200 };
    const seat = new Contestant(color, seed * 1000 + this.starts++, { pacing, ...both, ...own, ...more });
    this.endpoints[COLORS.indexOf(color)] = seat;
    return seat;
  }

  /** Kills that seat's process and resumes its record. */
  resume(color, lines = this[color].lines): Contestant {
    return this.start(color, { lines });
  }

  command(color, command): void {
    this.emit(COLORS.indexOf(color), this[color].command(command, this.now));
  }

  get mover() {
    return this.red.state.mayMove ? 'red' : 'blue';
  }

  /** Lets both players move again. */
  goOn(): void {
    for (const [index, seat] of this.seats.entries()) {
      seat.does.move = true;
      this.emit(index, seat.tick(this.now));
    }
  }

  /** Runs until both seats have settled the game and seen each other's army. False if that never happens. */
  finish(limitMs?: number): boolean {
    return this.runUntil(
      () => this.seats.every(({ state }) => state.settled && state.revealed.red && state.revealed.blue),
      limitMs,
    );
  }

  /** What must be equal on both seats at the end. */
  outcomes() {
    return this.seats.map(({ state }) => ({
      ...state.ending,
      plies: state.view?.plies,
      position: state.position,
    }));
  }
}

/** A game stopped at that ply or just after, with nothing on its way. Its players wait to be let go on. */
export function pausedAt(plies: number, options: DuelOptions = {}): Duel {
  const duel = new Duel({ ...options, both: { hasty: true, ...options.both } });
  duel.runUntil(() => duel.red.state.view?.plies >= plies);
  for (const seat of duel.seats) seat.does.move = false;
  duel.runFor(5000);
  return duel;
}
