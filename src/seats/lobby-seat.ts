import { COLOR_NAMES, type Color, opposite } from '../base/color.js';
import { positionDigest } from '../game-log/digest.js';
import type { Setup, View } from '../games/game.js';
import type { Move } from '../games/grid.js';
import { Spectator } from '../lobby/client/spectator.js';
import type { Report } from '../lobby/protocol/reports.js';
import type { RequestOf } from '../lobby/protocol/requests.js';
import type { Command, MatchState, Phase } from '../match/match.js';
import type { SeatControls } from './seat.js';

/** A seat at a server's table, for the same screens and computer players as a seat on a cable. */
export class LobbySeat extends Spectator implements SeatControls<View> {
  resent = 0;
  /** Not yet acknowledged. It outlasts a break in the connection, and is then sent again. */
  private pending: RequestOf<'setup' | 'move'> | undefined;
  /** The connection that `pending` went out on is gone. */
  private unsent = false;
  private snapshot: MatchState<View> | undefined;

  get color(): Color {
    return this.game.latest.seat ?? 'red';
  }

  get state(): MatchState<View> {
    this.snapshot ??= this.describe();
    return this.snapshot;
  }

  command(command: Command<View>): string | undefined {
    switch (command.type) {
      case 'ready':
        return this.setUp(command.setup);
      case 'move':
        return this.move(command.move);
      case 'chat':
        return this.order({ type: 'chat', text: command.text });
      case 'concede':
        return this.order({ type: 'concede' });
      case 'draw':
        return this.order({ type: 'offer', proposal: 'draw' });
      case 'choose':
        return 'The rules were agreed in the challenge.';
      case 'reveal':
        return 'The server shows both armies when the game is over.';
      case 'ping':
      case 'sanity-check':
        return 'There is no need: the server referees this game.';
      case 'pace':
      case 'retry':
        return undefined;
    }
  }

  order(request: RequestOf<'chat' | 'offer' | 'concede' | 'claim'>): string | undefined {
    if (this.game.latest.fixture.outcome) return 'The game is over.';
    const sent = this.client.send(request);
    return sent.ok ? undefined : sent.reason;
  }

  protected override receive(report: Report): void {
    const live = !this.game.latest.fixture.outcome;
    super.receive(report);
    if (!live) return;
    if (report.type === 'chat') this.notify(report);
    if (report.type === 'game' && this.pending && this.unsent && this.client.send(this.pending).ok) {
      this.unsent = false;
      this.resent++;
    }
    if (report.type === 'refused') {
      if (report.request === this.pending?.type) this.pending = undefined;
      this.notify({ type: 'warning', text: report.reason });
      this.changed();
    }
  }

  protected override changed(): void {
    const { pending, game } = this;
    const done =
      pending?.type === 'move' ? game.referee?.plies !== pending.ply : game.latest.setups[this.color];
    if (done || game.latest.fixture.outcome) this.pending = undefined;
    if (this.client.status.type !== 'online') this.unsent = true;
    this.snapshot = undefined;
    super.changed();
  }

  private setUp(setup: Setup): string | undefined {
    if (this.state.phase !== 'setup') return 'You are already done setting up.';
    if (setup.saved) return 'A game in the lobby cannot start from a saved board.';
    return (
      this.game.ruleset.checkSetup(this.color, setup) ?? this.submit({ type: 'setup', pieces: setup.pieces })
    );
  }

  private move(move: Move): string | undefined {
    const { referee } = this.game;
    if (this.state.ending) return 'The game is over.';
    if (!referee) return 'The game has not begun.';
    if (this.pending) return 'Your move is on its way.';
    if (!this.state.mayMove) return `It is ${COLOR_NAMES[opposite(this.color)]}'s turn.`;
    const step = referee.stepFor(move);
    return step.ok
      ? this.submit({ type: 'move', ply: referee.plies, from: move.from, to: move.to })
      : step.reason;
  }

  private submit(request: RequestOf<'setup' | 'move'>): undefined {
    this.pending = request;
    this.unsent = !this.client.send(request).ok;
    this.changed();
  }

  private describe(): MatchState<View> {
    const { color, pending, client, game } = this;
    const { referee, ruleset, latest, ending } = game;
    const { offer, ready } = latest.status;
    const pieces = pending?.type === 'setup' ? pending.pieces : latest.setups[color];
    const before: Phase = pieces ? 'ready' : 'setup';
    const over = ending !== undefined;
    return {
      color,
      phase: over ? 'over' : referee ? 'play' : before,
      ruleset,
      setup: pieces && { pieces },
      view: game.view(color),
      opponentReady: ready[opposite(color)],
      mayMove: !over && !pending && referee?.actor === color,
      drawOffer: offer?.proposal === 'draw' ? offer.by : undefined,
      ending,
      revealed: { red: over, blue: over },
      verified: over,
      settled: over,
      position: positionDigest(referee),
      link: {
        contact: client.status.type === 'online' ? 'linked' : 'quiet',
        roundTripMs: undefined,
        heardAt: undefined,
        sent: client.sent,
        resent: this.resent,
        damaged: 0,
      },
      lacks: {},
    };
  }
}
