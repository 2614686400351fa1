/** One short game in simulated time, with seeded mishaps and perhaps a liar, and what must hold after it. */

import { isDeepStrictEqual } from 'node:util';
import { byColor, COLORS, opposite } from '../../src/base/color.js';
import { pick, seededRandom } from '../../src/base/random.js';
import { parseEntry } from '../../src/game-log/entry-text.js';
import { GameLog } from '../../src/game-log/game-log.js';
import { forAppending, parseRecord, textToAppend } from '../../src/game-log/record.js';
import { restoreLog } from '../../src/game-log/restore.js';
import { pliesUndoneBy } from '../../src/game-log/takeback.js';
import { GAMES } from '../../src/games/catalog.js';
import { openingOf } from '../../src/games/game.js';
import { stratego } from '../../src/games/stratego/game.js';
import { Link } from '../../src/link/link.js';
import { makeMessage, parseMessage } from '../../src/match/modern/message.js';
import { findFolders } from '../../src/store/folders.js';
import { summarize } from '../../src/store/saved-games.js';
import { scoreboardOf } from '../../src/store/scoreboard.js';
import { Duel, pausedAt, rulesetOf, savedSeat, shortMove } from './duel.js';
import { RECORD_EDITS, WIRE_LIES } from './lies.js';

const RULESET = rulesetOf('duel');
/** Red may change to these before play. No switch that differs bears on so short a game. */
const LATE_RULESET = rulesetOf('duel', { ...RULESET.rules, 'quiet-draw': true });
/** Unfinished games with other people, one for each player. */
const OTHER_GAMES = byColor((color) =>
  pausedAt(2, { seed: -1 - COLORS.indexOf(color), both: { ruleset: RULESET } }),
);
const NO_FILES = findFolders('/nonexistent');
const CLOCK = { baseSeconds: 20, incrementSeconds: 1 };
/** Those that end in "s" befall both sides at once. One that is named twice is twice as likely. */
const MISHAPS = [
  ...'kill kill tear tear shorten shorten disk disk outage outage stray strays'.split(' '),
  ...'draw draw draws decline haggle haggle concede concessions'.split(' '),
  ...'takeback takebacks regret regret regret'.split(' '),
];
const MAX_MISHAPS = 6;
/** Long enough for every timer of the link and the match. */
const CALM_MS = 600_000;

const isCommitment = (line: string) => line.startsWith('commit');
const stepsIn = (lines: string[]) =>
  lines
    .filter((line) => line.startsWith('step'))
    .map((line) => parseEntry(RULESET, { key: 'step', value: line.slice(5, -1) }).step);
const termsOf = ({ ruleset, clock }) => ({ switches: ruleset.terms.switches, clock });
const startsWith = (whole: number[], start: number[]) => start.every((step, index) => whole[index] === step);

/** What went wrong, if anything, with the story of the game. */
export function playWithMishaps(seed: number): { faults: string[]; story: string[]; standing?: string } {
  const game = new MishapGame(seed);
  const { send } = Link.prototype;
  const { parseTerms } = stratego;
  // Every game here has one of two sets of terms, and reading them at each resume would take a tenth of the time.
  stratego.parseTerms = ({ switches }) => ({
    ok: true,
    value: switches['quiet-draw'] ? LATE_RULESET : RULESET,
  });
  Link.prototype.send = function (payload) {
    for (const sent of game.rewrite(this.options.color, payload)) send.call(this, sent);
  };
  try {
    game.play();
    return {
      faults: game.faults(),
      story: game.story,
      standing: game.duel[opposite(game.liar ?? 'blue')].state.standing,
    };
  } catch (error) {
    return { faults: [`threw ${error.stack}`], story: game.story };
  } finally {
    Link.prototype.send = send;
    stratego.parseTerms = parseTerms;
  }
}

class MishapGame {
  readonly story: string[] = [];
  readonly duel: Duel;
  readonly liar;
  private readonly random;
  private readonly lie: string | undefined;
  private wireLie;
  /** The liar's army as its edited record has it. */
  private swapped;
  private readonly timed: boolean;
  private dawdled = false;
  private lostCommitment = false;
  private revivedOffer = false;
  private stayedApart = false;
  /** While a disk is full: how many lines it took. */
  private readonly diskFullAt = {};
  /** What each player really did, and remembers whatever becomes of the record. */
  private readonly did = byColor(() => ({
    army: undefined,
    terms: undefined,
    moves: new Set(),
    /** The games in which the player asked for a takeback or accepted one, each with its plies. */
    takebacks: new Set(),
    conceded: false,
    drew: false,
  }));
  /** The steps that some disk has held since a record last lost lines. */
  private durable: number[] = [];

  constructor(seed: number) {
    this.random = seededRandom(-seed);
    const noise = this.random() < 0.3 ? { damage: 0.01, loss: 0.1, duplicates: 0.05 } : {};
    const conditions = { baud: this.pick([2400, 19_200]), latencyMs: this.pick([1, 20, 300]), ...noise };
    this.timed = seed % 3 === 0;
    const both = {
      clock: this.timed ? CLOCK : undefined,
      ruleset: RULESET,
      knownVariants: () => [RULESET.terms.variant],
      hasty: true,
      peer: 'modern',
      maxPlies: this.pick([4, 6, 6, 8, 8, 12, 20]),
    };
    this.duel = new Duel({ seed, conditions, both });
    for (const color of COLORS) this.watch(color);
    if (this.random() < 0.5) return;
    this.liar = this.pick(COLORS);
    this.lie = this.pick(Object.keys(this.pick([RECORD_EDITS, WIRE_LIES])));
  }

  play(): void {
    const mishaps = 1 + Math.floor(this.random() * MAX_MISHAPS);
    const lieAt = Math.floor(this.random() * mishaps);
    // Some lies are told in the handshake. Most mishaps wait until it is over.
    if (this.lie in WIRE_LIES && this.random() < 0.3) this.tell();
    if (this.random() < 0.3) this.changeTerms();
    // Few moves of so short a game can be taken back, so some games begin with a takeback.
    if (this.random() < 0.3) this.regret(this.pick(['red', 'red', 'blue']));
    const firstPly = this.pick([0, 0, 1, 2, 3, 5, 8]);
    if (this.random() < 0.9)
      this.run(() => this.duel.seats.every(({ state }) => state.view?.plies >= firstPly), 30_000);
    for (let count = 0; count < mishaps; count++) {
      // Few packets between mishaps make them cross each other, and more let the game get somewhere.
      const packets = this.duel.log.length + this.pick([0, 0, 1, 1, 2, 3, 5, 8, 13]);
      this.run(() => this.duel.log.length >= packets, this.pick([500, 5000, 30_000]));
      if (count === lieAt && this.lie) this.tell();
      const color = this.pick(COLORS);
      const mishap = this.timed && this.random() < 0.25 ? 'dawdle' : this.pick(MISHAPS);
      if (mishap === 'haggle') this.haggle(color);
      else if (mishap === 'regret') this.regret(color);
      else if (mishap.startsWith('stray')) this.stray(mishap === 'strays' ? COLORS : [color]);
      else if (/^(draw|conce)/.test(mishap) && this.random() < 0.5) this.loseAfter(color, mishap);
      else this.mishap(color, mishap);
    }
    // With the first commitment gone from the record, the army that the liar has now is as good as any.
    if (this.lostCommitment && this.swapped) this.did[this.liar].army = this.swapped;
    this.duel.conditions = { ...this.duel.conditions, down: false };
    for (const color of COLORS) delete this.diskFullAt[color];
    this.run(
      () => this.duel.seats.every(({ deadline }) => deadline === Infinity) && this.duel.quiet,
      CALM_MS,
    );
  }

  rewrite(color, payload: Uint8Array): Uint8Array[] {
    const lie =
      color === this.liar &&
      this.wireLie?.(parseMessage(payload), { color, ruleset: RULESET, random: this.random });
    if (!lie) return [payload];
    this.story.push(`${color} ${this.lie}`);
    this.wireLie = undefined;
    return lie.map(makeMessage);
  }

  faults(): string[] {
    const honest = COLORS.filter((color) => color !== this.liar);
    const checks = honest.flatMap((color) =>
      Object.entries({ ...this.checkSeat(color), ...(this.liar ? {} : this.checkHonest(color)) }),
    );
    return [...new Set(checks.filter(([, failed]) => failed).map(([fault]) => fault))];
  }

  private pick(items) {
    return pick(items, this.random);
  }

  private run(done: () => boolean, limitMs: number): void {
    this.duel.runUntil(() => {
      for (const color of COLORS) {
        this.did[color].conceded ||= this.timedOut(color);
        this.answer(color);
        this.revivedOffer ||= color !== this.liar && this.showsDeclinedOffer(color);
      }
      return done();
    }, limitMs);
  }

  /** Notes the moves that a player chooses, each with the game that it was chosen in. */
  private watch(color): void {
    const seat = this.duel[color];
    const { command } = seat.match;
    seat.does.recover = false;
    const move = ({ moves, pieces }) =>
      this.pick([this.pick(moves), moves.find(({ to }) => pieces[to]) ?? this.pick(moves)]);
    seat.player = { ...seat.player, move };
    seat.match.command = (order, now) => {
      const before = stepsIn(seat.lines);
      const seen = order.type === 'ready' && termsOf(seat.state);
      const result = command(order, now);
      if (result.ok && order.type === 'takeback') {
        const line = result.value[0].lines.find((each) => each.startsWith('offer'));
        this.did[color].takebacks.add(`${before}:${line.at(-2)}`);
      }
      if (result.ok && order.type === 'move')
        this.did[color].moves.add(`${before}:${order.move.from}-${order.move.to}`);
      if (result.ok && order.type === 'ready')
        Object.assign(this.did[color], { army: order.setup.pieces, terms: seen });
      return result;
    };
  }

  /** A player says truly whether they conceded or drew. Moves are taken back unseen, as in a headless run. */
  private answer(color): void {
    const { question } = this.duel[color].state;
    if (!question) return;
    const { conceded, drew } = this.did[color];
    const agrees = { moves: true, concession: conceded, draw: drew }[question.about];
    this.story.push(`${color} ${agrees ? 'agrees to' : 'disputes'} the ${question.about}`);
    this.duel.command(color, { type: agrees ? 'agree' : 'dispute' });
    this.answer(color);
  }

  /** The hardest case: the opponent has heard it, and perhaps answered, when the line that records it is lost. */
  private loseAfter(color, mishap: string): void {
    for (const seat of this.duel.seats) seat.does.move = false;
    this.dawdled = true;
    this.run(() => false, this.pick([0, 1000]));
    this.mishap(color, mishap);
    this.run(() => false, this.pick([50, 500, 2000]));
    const answersFirst = this.random() < 0.5;
    if (mishap === 'draw' && answersFirst) this.mishap(opposite(color), 'draw');
    this.mishap(color, this.pick(['tear', 'shorten']));
    this.duel[color].does.move = false;
    this.run(() => false, this.pick([0, 2000]));
    if (mishap === 'draw' && !answersFirst) this.mishap(opposite(color), 'draw');
    this.duel.goOn();
  }

  /** Red changes the clock or the rules when Blue may be done, and is done itself before Blue can answer. */
  private changeTerms(): void {
    const { duel } = this;
    duel.red.does.ready = false;
    for (let changes = this.pick([1, 2, 3]); changes > 0; changes--) {
      this.run(() => false, this.pick([0, 100, 3000]));
      const slower = this.timed ? { ...CLOCK, incrementSeconds: changes + 1 } : undefined;
      const command = this.pick([
        { type: 'clock', clock: slower },
        { type: 'clock', clock: undefined },
        { type: 'choose', ruleset: this.pick([RULESET, LATE_RULESET]) },
      ]);
      this.story.push(`red changes the ${command.type === 'clock' ? 'clock' : 'rules'}`);
      duel.red.does.ready = changes === 1;
      duel.command('red', command);
    }
  }

  /** These players come back with another of their unfinished games, until they are led to this one. */
  private stray(colors): void {
    const { duel } = this;
    const saved = byColor((color) => this.disk(color));
    const begun = COLORS.every((color) => saved[color].some(isCommitment));
    if (!begun || duel.conditions.down) return;
    this.story.push(`${colors.join(' and ')} in another game`);
    const astray = new Set(colors);
    const seats = byColor((color) => duel[color]);
    for (const color of astray) {
      const { lines } = OTHER_GAMES[color][this.pick(COLORS)];
      duel.start(color, { lines, unfinishedGames: () => [lines, saved[color]].map(savedSeat) });
    }
    const comeBack = (color) => {
      astray.delete(color);
      duel.endpoints[COLORS.indexOf(color)] = seats[color];
      this.restart(color, saved[color]);
    };
    duel.runUntil(() => {
      for (const color of astray) if (duel[color].state.sharedGame) comeBack(color);
      return astray.size === 0;
    }, CALM_MS);
    this.stayedApart ||= astray.size > 0;
    for (const color of astray) comeBack(color);
  }

  /** An offer is declined, and then either side may forget that, and ask for a draw after all. */
  private haggle(color): void {
    for (const seat of this.duel.seats) seat.does.move = false;
    this.dawdled = true;
    this.run(() => false, 1000);
    this.mishap(color, this.pick(['draw', 'draw', 'draws']));
    this.run(() => this.duel[opposite(color)].state.offer?.by === color, 5000);
    this.mishap(opposite(color), 'decline');
    for (const mishap of [this.pick(['kill', 'tear', 'shorten', 'outage']), 'draw']) {
      this.run(() => false, this.pick([0, 50, 2000]));
      this.mishap(this.pick(COLORS), mishap);
      for (const seat of this.duel.seats) seat.does.move = false;
    }
    this.duel.goOn();
  }

  /** A takeback is asked for and accepted, and anything may happen before, between and after. */
  private regret(color): void {
    const hold = () => {
      for (const seat of this.duel.seats) seat.does.move = false;
    };
    hold();
    this.dawdled = true;
    this.run(() => this.duel.quiet && this.duel.seats.some(({ state }) => state.mayMove), 30_000);
    // The players' own choice is too often a strike, which cannot be taken back.
    for (let plies = this.pick([0, 1, 2, 2, 3]); plies > 0; plies--) {
      const { mayMove, view, color: mover } = this.duel[this.duel.mover].state;
      const move = mayMove && shortMove(view);
      if (move) this.attempt(mover, 'move', { move });
      this.run(() => false, 1000);
    }
    for (const side of [color, opposite(color)]) {
      this.mishap(side, 'takeback');
      this.run(() => false, this.pick([0, 10, 50, 500, 2000]));
      const mishap = this.pick([
        'kill',
        'tear',
        'tear',
        'shorten',
        'disk',
        'draw',
        'concede',
        'move',
        '',
        '',
        '',
        '',
      ]);
      if (mishap === 'move') this.duel.goOn();
      else if (mishap) this.mishap(this.pick(COLORS), mishap);
      hold();
      if (side === color) this.run(() => this.duel[opposite(color)].state.offer?.by === color, 5000);
    }
    this.duel.goOn();
  }

  /** Whether a seat still shows an offer that its own record has as declined. */
  private showsDeclinedOffer(color): boolean {
    const { lines, state } = this.duel[color];
    const by = state.offer?.by;
    const offered = by ? lines.findLastIndex((line) => line.startsWith(`offer ${by}`)) : -1;
    return offered >= 0 && lines.includes(`decline ${opposite(by)} ${/\d+/.exec(lines[offered])};`, offered);
  }

  private mishap(color, mishap: string): void {
    const { duel } = this;
    this.story.push(`${color} ${mishap} at ply ${duel[color].state.view?.plies}`);
    if (mishap === 'dawdle') this.dawdle(color);
    if (mishap === 'decline') this.attempt(color, 'decline');
    if (mishap === 'kill') this.restart(color, this.disk(color));
    if (mishap === 'tear') this.restart(color, this.cut(color, 1));
    if (mishap === 'shorten') this.restart(color, this.cut(color, 1 + Math.floor(this.random() ** 2 * 20)));
    if (mishap === 'outage') duel.conditions = { ...duel.conditions, down: !duel.conditions.down };
    if (mishap === 'disk' && color in this.diskFullAt) delete this.diskFullAt[color];
    else if (mishap === 'disk' && duel[color].lines.length > 0)
      this.diskFullAt[color] = duel[color].lines.length;
    for (const side of mishap.endsWith('s') ? COLORS : [color]) {
      if (mishap.startsWith('draw')) this.did[side].drew = this.attempt(side, 'draw') || this.did[side].drew;
      if (mishap.startsWith('takeback')) this.attempt(side, 'takeback');
      if (mishap.startsWith('conce'))
        this.did[side].conceded = this.attempt(side, 'concede') || this.did[side].conceded;
    }
  }

  /** Makes no move for a while, which may be until the very moment that the clock runs out. */
  private dawdle(color): void {
    this.duel[color].does.move = false;
    this.dawdled = true;
    this.run(() => this.timedOut(color), this.pick([5000, 19_900, 60_000, 60_000]));
    this.duel.goOn();
  }

  private timedOut(color): boolean {
    return this.timed && this.duel[color].lines.includes(`timeout ${color};`);
  }

  private attempt(color, type, fields = {}): boolean {
    try {
      this.duel.command(color, { type, ...fields });
      return true;
    } catch (error) {
      if (error.message.startsWith(`${type}:`)) return false;
      throw error;
    }
  }

  private disk(color): string[] {
    return this.duel[color].lines.slice(0, this.diskFullAt[color]);
  }

  /** The record with its last lines gone, the first of them in part. A record with no header holds no game. */
  private cut(color, count: number): string[] {
    const lines = this.disk(color);
    const kept = Math.max(lines.findIndex((line) => line.startsWith('setup')) + 1, lines.length - count);
    const torn = lines[kept]?.slice(0, Math.floor(this.random() * lines[kept].length)) ?? '';
    return lines.length === 0
      ? []
      : forAppending([...lines.slice(0, kept), torn].join('\n'))
          .trimEnd()
          .split('\n');
  }

  private restart(color, lines: string[]): void {
    delete this.diskFullAt[color];
    this.lostCommitment ||= this.duel[color].lines.some(isCommitment) && !lines.some(isCommitment);
    this.duel.resume(color, lines);
    this.watch(color);
    const [shorter, longer] = COLORS.map((side) => stepsIn(this.disk(side))).sort(
      (a, b) => a.length - b.length,
    );
    this.durable = startsWith(longer, shorter) ? longer : [];
  }

  private tell(): void {
    const { liar: color, lie, duel, random } = this;
    if (lie in WIRE_LIES) {
      this.wireLie = WIRE_LIES[lie];
      return;
    }
    const truth = this.truth(stepsIn(duel[color].lines));
    if (!truth || !duel[color].state.view) return;
    const edited = RECORD_EDITS[lie](duel[color].lines, { color, ruleset: RULESET, truth, random });
    const restored = restoreLog(GAMES, parseRecord(edited.join('\n')).value);
    // The liar's own program refuses an edit that contradicts the game so far.
    if (!restored.ok || restored.value.damage) return;
    this.swapped = restored.value.log.pieces;
    this.story.push(`${color} ${lie} at ply ${truth.plies}`);
    this.restart(color, edited);
    // A player who has just resumed knows least.
    if (random() < 0.6) this.restart(opposite(color), this.disk(opposite(color)));
  }

  /** Those steps before a referee that knows the armies that were really set up, if it accepts them all. */
  private truth(steps: number[]): GameLog | undefined {
    const armies = byColor((color) => this.did[color].army);
    if (!armies.red || !armies.blue) return undefined;
    const log = new GameLog(RULESET, armies);
    log.start(openingOf(armies));
    return log.playAll(steps).ok ? log : undefined;
  }

  /** Whether the player really chose each of their moves in this game, allowed each takeback, and really gave it up or drew it. */
  private isTrue(color): boolean {
    const { lines, state } = this.duel[color];
    const { moves, takebacks, conceded, drew } = this.did[color];
    const steps = stepsIn(lines);
    const truth = this.truth(steps);
    const chosen = truth
      ?.view(color)
      .history.every(
        (ply, index) =>
          ply.color !== color ||
          moves.has(`${steps.slice(0, truth.stepsBefore(index))}:${ply.from}-${ply.to}`),
      );
    const allowed = steps.every(
      (step, index) =>
        !pliesUndoneBy(step) || takebacks.has(`${steps.slice(0, index)}:${pliesUndoneBy(step)}`),
    );
    const gaveUp = lines.includes(`concede ${color};`) || lines.includes(`timeout ${color};`);
    return chosen && allowed && (!gaveUp || conceded) && (state.ending.detail !== 'both agreed' || drew);
  }

  /** What holds for an honest player, whoever the opponent is. */
  private checkSeat(color) {
    const { lines, state } = this.duel[color];
    const { ending, standing } = state;
    // A resumed player waits for the steps that a liar says it holds, as anyone waits for a move that never comes.
    const behind = stepsIn(lines).length < stepsIn(this.duel[opposite(color)].lines).length;
    const withheld = this.lie === 'claims steps that it lacks' || (this.lie in WIRE_LIES && behind);
    const waitsForLiar =
      this.liar &&
      (withheld || restoreLog(GAMES, parseRecord(lines.join('\n')).value).value.log.referee?.actor !== color);
    if (!ending) return { 'the game hangs': !waitsForLiar };
    const saved = summarize(textToAppend('', lines)).value;
    const [row] = scoreboardOf([{ path: 'a.game', ...saved.game }], NO_FILES);
    const tally = {
      wins: Number(ending.winner === color),
      losses: Number(ending.winner === opposite(color)),
      draws: Number(!ending.winner && standing !== 'disputed'),
      disputed: Number(standing === 'disputed'),
    };
    return {
      'a player is bound by terms that they never saw': !isDeepStrictEqual(
        termsOf(state),
        this.did[color].terms,
      ),
      'a declined offer comes back': this.revivedOffer,
      'a lie is verified': standing === 'verified' && ending.winner !== color && !this.isTrue(color),
      'the record differs from the game':
        saved.damage || !isDeepStrictEqual([saved.game.ending, saved.game.standing], [ending, standing]),
      'the scoreboard differs from the record': !isDeepStrictEqual({ ...row, ...tally }, row),
    };
  }

  private checkHonest(color) {
    const { lines, state } = this.duel[color];
    const [red, blue] = this.duel.outcomes();
    const recovered = lines.includes('recovered;');
    return {
      'an honest player is accused': state.standing === 'disputed',
      'the shared game is not found': this.stayedApart,
      'the terms differ': !isDeepStrictEqual(...this.duel.seats.map(({ state }) => termsOf(state))),
      'the players disagree': !isDeepStrictEqual(red, blue),
      'a mishap costs time': state.ending?.reason === 'time' && !this.dawdled,
      'a takeback counts as assistance': state.assisted,
      'the game is never settled': !state.settled,
      'a saved move is lost': !startsWith(stepsIn(lines), this.durable),
      'a fair game is unproved': state.standing === 'unproved' && !recovered,
    };
  }
}
