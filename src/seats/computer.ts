import { setTimeout as sleep } from 'node:timers/promises';
import { opposite } from '../base/color.js';
import { Failure, messageOf } from '../base/failure.js';
import { seededRandom } from '../base/random.js';
import { OK } from '../base/result.js';
import type { Game, Setup, View } from '../games/game.js';
import type { Command } from '../match/match.js';
import { timeForMove } from '../players/budget.js';
import { engineOf } from '../players/create-player.js';
import { type ManagedPlayer, type Manners, parseLevel } from '../players/player.js';
import type { Seat } from './seat.js';

/** With less than this on its clock, a computer player makes no pause for show. */
const HURRY_MS = 60_000;
const RESIGNATION = 'Well played. I resign.';

export interface ComputerHost {
  /** The least time that a move takes, so that a person can follow the game. */
  readonly pauseMs: number;
  /** The other seat is known to be a person's, who is spared the rest of a game that is decided or dead. */
  readonly againstPerson?: boolean;
  /** A set-up to use in place of the player's own. */
  setup?(): Setup | undefined;
  /** Something has gone wrong. Unless `stuck`, the game can still end: a player that fails concedes at its next turn. */
  onFailure(reason: string, stuck: boolean): void;
}

/**
 * Lets a computer player take a seat of any kind: it sets up, moves within its clock, answers offers, and
 * reveals at the end. Against a person it also resigns and offers a draw. Returns a function that stops it.
 */
export function seatComputer(
  seat: Seat,
  open: (game: Game<View>) => ManagedPlayer<View>,
  host: ComputerHost,
): () => void {
  let current: { readonly game: Game<View>; readonly player: ManagedPlayer<View> } | undefined;
  let busy = false;
  let stopped = false;
  let forfeited = false;
  let offeredDraw = false;

  const submit = (command: Command): void => {
    const result = stopped ? OK : seat.command(command);
    if (!result.ok) throw new Failure(result.reason);
  };

  // Blue does not know the game until Red names it.
  const currentPlayer = (): ManagedPlayer<View> => {
    const { ruleset } = seat.state;
    if (current?.game !== ruleset.game) {
      current?.player.close();
      current = { game: ruleset.game, player: open(ruleset.game) };
    }
    return current.player;
  };

  /** A plug-in, a program and the two levels that do not try to win play every game out. */
  const manners = (): Manners<View> | undefined => {
    const level = host.againstPerson && parseLevel(currentPlayer().name);
    const tries = level && level !== 'giveaway' && level !== 'random';
    return tries ? engineOf(seat.state.ruleset.game.name) : undefined;
  };

  const setUp = async (): Promise<void> => {
    const { ruleset, color } = seat.state;
    // A game has to begin before it can be conceded, so a player that has failed is given a set-up.
    const player = forfeited
      ? engineOf(ruleset.game.name).createLevel('random', seededRandom(0), { thinkMs: 0 })
      : currentPlayer();
    const setup = host.setup?.() ?? (await player.setUp(ruleset.preview(color, { pieces: [] })));
    const { state } = seat;
    if (state.ruleset === ruleset && state.color === color && state.phase === 'setup')
      submit({ type: 'ready', setup });
  };

  const move = async (view: View): Promise<void> => {
    const playable = currentPlayer().checkRuleset(seat.state.ruleset);
    if (!playable.ok) throw new Failure(playable.reason);
    const msLeft = seat.attendance?.players[view.color].msLeft ?? Infinity;
    const limitMs = timeForMove(msLeft, 1000 * (seat.state.clock?.incrementSeconds ?? 0));
    const pauses = host.pauseMs > 0 && msLeft > HURRY_MS;
    const [move] = await Promise.all([currentPlayer().move(view, limitMs), pauses && sleep(host.pauseMs)]);
    if (!seat.state.mayMove || seat.state.view?.plies !== view.plies) return;
    if (!manners()?.resigns(view)) return submit({ type: 'move', move });
    seat.command({ type: 'chat', text: RESIGNATION });
    submit({ type: 'concede' });
  };

  /** Once a game, and on the opponent's turn, so that the offer stands while they think. */
  const offerDraw = (): void => {
    const { phase, view, color, offer } = seat.state;
    if (offeredDraw || offer || phase !== 'play' || view?.turn !== opposite(color)) return;
    if (manners()?.offersDraw(view)) offeredDraw = seat.command({ type: 'draw' }).ok;
  };

  /** It does not wait for the thinking to end. It stops a game only where it would take a draw, and takes nothing back. */
  const answerOffer = (): void => {
    const { view, color, ruleset, offer } = seat.state;
    if (!view || offer?.by !== opposite(color)) return;
    const accepts = offer.proposal !== 'takeback' && engineOf(ruleset.game.name).acceptsDraw(view);
    // A refused answer, as while the line is catching up, is given again at the next change.
    seat.command({ type: accepts ? offer.proposal : 'decline' });
  };

  const nextTask = (): (() => unknown) | undefined => {
    const { phase, mayMove, view, revealed, color } = seat.state;
    if (phase === 'setup') return setUp;
    if (mayMove && view) return forfeited ? () => submit({ type: 'concede' }) : () => move(view);
    return phase === 'over' && !revealed[color] ? () => submit({ type: 'reveal' }) : undefined;
  };

  const work = async (): Promise<void> => {
    if (!stopped) answerOffer();
    if (busy) return;
    busy = true;
    try {
      for (let task = nextTask(); task && !stopped; task = nextTask()) await task();
      if (!stopped) offerDraw();
      busy = false;
    } catch (error) {
      if (stopped) return;
      const stuck = forfeited;
      forfeited = true;
      busy = stuck;
      host.onFailure(messageOf(error), stuck);
      void work();
    }
  };

  const stopListening = seat.listen({ change: () => void work() });
  queueMicrotask(() => void work());
  return () => {
    stopped = true;
    stopListening();
    current?.player.close();
  };
}
