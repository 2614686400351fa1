/** Opens a match, and carries out the commands that are about the game. Those about the line are the dialect's. */

import { orFail } from '../base/failure.js';
import { parseName } from '../base/name.js';
import { OK, ok, type Result } from '../base/result.js';
import { printable } from '../base/text.js';
import { nextIncrementMs } from '../game-log/clock.js';
import { HUMAN } from '../game-log/entry.js';
import { restoreLog } from '../game-log/restore.js';
import type { SeatLog } from '../game-log/seat-log.js';
import type { Setup } from '../games/game.js';
import type { Move } from '../games/grid.js';
import { Clocks } from './clocks.js';
import { LocalSide } from './local-side.js';
import {
  type Command,
  type Dialect,
  MAX_CHAT_CHARS,
  type Match,
  type MatchOptions,
  type Question,
} from './match.js';
import { firstDialect } from './negotiate.js';
import { DECLINING, HINT_TAKEN, refuse } from './wording.js';

/** Messages that may wait for a line that is down. */
const MAX_WAITING_CHATS = 50;

/** Starts or resumes a game. Throws a Failure for a record that cannot be played on. */
export function openMatch(options: MatchOptions): Match {
  const local = new LocalSide(options, resumedLog(options));
  let dialect = firstDialect(local);
  const clocks = new Clocks(local);
  let lineIsDown = false;
  const tick = (now: number) => {
    if (local.clash === 'yield') {
      local.switchColor();
      dialect = firstDialect(local);
    }
    clocks.expire(now);
    // The takeback's step tells the opponent what we have left, so our clock stops first.
    if (local.mayMove && local.log?.offers.agreedTakeback) clocks.update(now, true);
    dialect.tick(now);
    if (local.timeControl) clocks.update(now, lineIsDown || !bothPresent(local, dialect));
    return local.drain();
  };
  return {
    get state() {
      return local.state(dialect.state);
    },
    get log() {
      return local.log;
    },
    get deadline() {
      return Math.min(dialect.deadline, clocks.deadline);
    },
    readClocks: (now) => clocks.read(now),
    tick,
    receive(bytes, now) {
      dialect.receive(bytes, now);
      dialect = dialect.successor ?? dialect;
      return tick(now);
    },
    vet: (said, now) => dialect.vet?.(said, now),
    command(command, now) {
      if (command.type === 'move' && now >= clocks.deadline) return refuse('game-over');
      const { question } = dialect.state;
      const meant = asAnswer(command, question);
      const answers = meant.type === 'agree' || meant.type === 'dispute';
      const allowed = answers && !question ? refuse('no-question') : dialect.command(meant, now);
      const incrementMs = nextIncrementMs(local.timeControl, local.log);
      const done = allowed.ok ? execute(local, meant) : allowed;
      if (!done.ok) return done;
      if (meant.type === 'move') clocks.press(incrementMs, now);
      if (meant.type === 'outage' || meant.type === 'retry') lineIsDown = meant.type === 'outage';
      return ok(tick(now));
    },
  };
}

/** Clocks run only while both players are known to be on the line. */
function bothPresent({ conversation }: LocalSide, { state }: Dialect): boolean {
  const left = conversation.whereabouts === 'gone' || conversation.opponentWhereabouts === 'gone';
  return !left && state.link.contact === 'linked' && conversation.opponent !== undefined;
}

function resumedLog({ games, record }: MatchOptions): SeatLog | undefined {
  if (!record) return undefined;
  const source = "The game's record";
  const { log, damage } = orFail(restoreLog(games, record), source);
  return orFail(damage ?? ok(log), source);
}

/** While the player is asked whether they conceded or drew, `concede` or `draw` answers yes. */
function asAnswer(command: Command, question: Question | undefined): Command {
  const repeated = command.type === 'concede' ? 'concession' : command.type;
  return repeated === question?.about ? { type: 'agree' } : command;
}

function execute(local: LocalSide, command: Command): Result {
  switch (command.type) {
    case 'choose':
    case 'clock':
      return choose(local, command);
    case 'switch-color':
      if (local.log) return refuse('color-fixed');
      local.clash = 'yield';
      return OK;
    case 'whereabouts':
      local.conversation.whereabouts = command.whereabouts;
      return OK;
    case 'rematch':
      if (local.phase !== 'over') return refuse('early-rematch');
      local.conversation.offersRematch = true;
      return OK;
    case 'pace':
      local.options = { ...local.options, pacing: command.pacing };
      return OK;
    case 'ready':
      return ready(local, command.setup);
    case 'move':
      return play(local, command.move);
    case 'chat':
      return chat(local, printable(command.text).trim());
    case 'name':
      return rename(local, command.name);
    case 'concede':
      return local.phase === 'play' ? local.add({ type: 'concede', color: local.color }) : notInPlay(local);
    case 'draw':
    case 'takeback':
    case 'decline':
      return offerOrAnswer(local, command.type);
    case 'hint':
      return takeHint(local);
    case 'reveal':
      return reveal(local);
    default:
      return OK;
  }
}

function choose(local: LocalSide, choice: Command & { type: 'choose' | 'clock' }): Result {
  if (local.color !== 'red') return refuse('red-chooses');
  if (local.setup) return refuse('rules-fixed');
  if (choice.type === 'choose') local.adopt(choice.ruleset);
  else local.options = { ...local.options, clock: choice.clock };
  return OK;
}

function ready(local: LocalSide, setup: Setup): Result {
  if (local.setup) return refuse('already-ready');
  const fault = local.ruleset.checkSetup(local.color, setup);
  if (fault !== undefined) return refuse('bad-setup', fault);
  local.setup = setup;
  return OK;
}

function play(local: LocalSide, move: Move): Result {
  const referee = local.log?.referee;
  if (!referee || local.phase !== 'play') return notInPlay(local);
  if (local.blockedBy !== undefined) return refuse('blocked', local.blockedBy);
  if (!local.mayMove) return refuse('not-your-turn', local.them);
  const step = referee.stepFor(move);
  return step.ok ? local.add({ type: 'step', step: step.value }) : step;
}

function chat(local: LocalSide, text: string): Result {
  const { length } = [...text];
  if (length === 0) return refuse('empty-chat');
  if (length > MAX_CHAT_CHARS) return refuse('long-chat', length);
  if (local.conversation.outbox.length >= MAX_WAITING_CHATS) return refuse('chat-queue-full');
  local.conversation.outbox.push(text);
  return OK;
}

function rename(local: LocalSide, text: string): Result {
  const name = parseName(text);
  if (!name.ok) return name;
  local.conversation.name = name.value;
  local.noteNames({ playerName: name.value });
  return OK;
}

/** Chat in the player's name, which the player is shown too. */
function say(local: LocalSide, text: string): Result {
  const queued = chat(local, text);
  if (queued.ok) local.notify({ type: 'said', text });
  return queued;
}

function offerOrAnswer(local: LocalSide, type: 'draw' | 'takeback' | 'decline'): Result {
  const { log, color } = local;
  if (!log || local.phase !== 'play') return notInPlay(local);
  if (local.blockedBy !== undefined) return refuse('blocked', local.blockedBy);
  const decision = type === 'decline' ? log.declining(color) : log.proposing(color, type);
  if (!decision.ok) return decision;
  const theirs = log.offers.by(local.opponent);
  if (type === 'decline' && theirs) say(local, DECLINING[theirs.proposal]);
  return local.add(decision.value);
}

function takeHint(local: LocalSide): Result {
  if (local.phase !== 'play') return notInPlay(local);
  const told = (local.options.opponent ?? HUMAN) === HUMAN ? say(local, HINT_TAKEN) : OK;
  if (told.ok) local.noteHint();
  return told;
}

function reveal(local: LocalSide): Result {
  if (local.phase !== 'over') return refuse('early-reveal');
  if (local.log?.has(local.color, 'reveal')) return refuse('already-revealed');
  return local.add({ type: 'reveal' });
}

function notInPlay({ phase }: LocalSide): Result {
  return refuse(phase === 'over' ? 'game-over' : 'not-begun');
}
