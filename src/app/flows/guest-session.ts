import { basename } from 'node:path';
import { attempt } from '../../base/failure.js';
import { GuessFile } from '../../store/guesses.js';
import { GameScreen, type Venue } from '../../ui/board/game-screen.js';
import type { OwnContext } from '../../ui/context.js';
import { lineAlert, modemItems } from '../../ui/menus/line.js';
import { Pager } from '../../ui/widgets/dialogs.js';
import { group, type MenuItem } from '../../ui/widgets/menu.js';
import type { Door } from '../guest/doors.js';
import { PLAY_AGAIN, rematchItem } from '../guest/guest-screens.js';
import type { Table } from '../guest/table.js';
import { loadReplay } from '../load-replay.js';
import type { OpenGame } from '../open-game.js';
import type { GameChoice } from '../plan.js';
import { pausingHost, suggest } from '../players.js';
import type { Flow } from './flow.js';
import { checkGame } from './leaving.js';
import { nameItem } from './name.js';

/** The host's screen while a guest is invited. It has no terminal, which would show the guest's army. */
export class GuestSession {
  readonly context: OwnContext;
  game: (OpenGame & { readonly screen: GameScreen }) | undefined;
  private invitation: Pager | undefined;

  constructor(
    private readonly flow: Flow,
    private readonly table: Table,
    private readonly door: Door,
  ) {
    this.context = flow.context;
    const { tui, audio } = this.context;
    door.call?.listen({ change: () => tui.redraw() });
    table.listen({
      news: (text) => {
        this.game?.screen.log.add(text, 'text', 'guest');
        tui.redraw();
      },
      failed: ({ message }) => tui.warn(message),
      change: () => {
        if (!table.isSeated) return;
        if (this.invitation) tui.close(this.invitation);
        this.game?.screen.log.remove('invitation');
        audio.bell();
      },
    });
  }

  /** A player who has named a game goes straight to it, and finds the invitation among the messages. */
  begin(choice: GameChoice | undefined): void {
    this.startGame(choice ?? { color: 'red' });
    const lines = this.door.instructions;
    if (lines.length === 0) return;
    this.game?.screen.log.add(`For your guest: ${lines.join(' ')}`, 'accent', 'invitation');
    if (!choice) this.showInvitation();
  }

  leaveGame(): void {
    this.table.leaveGame();
    this.game = undefined;
  }

  private startGame(choice: GameChoice): void {
    const { plan } = this.flow;
    const earlier = this.game;
    if (earlier) ({ ruleset: plan.ruleset, clock: plan.clock } = earlier.seat.state);
    const game = this.table.start(
      choice,
      pausingHost(plan, (reason) => screen.log.add(reason, 'warning')),
    );
    const screen: GameScreen = new GameScreen(this.context, game.seat, this.venueOf(game));
    if (earlier) screen.log.continueFrom(earlier.screen.log);
    this.game = { ...game, screen };
    this.context.tui.show(screen);
    game.seat.listen({
      change: () => {
        const { rematchAs } = game.seat.state;
        const started = rematchAs && attempt(() => this.startGame({ color: rematchAs }));
        if (started?.ok === false) this.context.tui.warn(started.reason);
      },
    });
  }

  private venueOf({ seat }: OpenGame): Venue {
    const { table, door, context } = this;
    const { plan } = this.flow;
    const { call } = door;
    const hasModem = plan.options.dial !== undefined || plan.options.answer;
    return {
      connection: {
        label: 'with your guest',
        get trouble() {
          const waiting = `Waiting for your guest.${door.instructions.length > 0 ? ' /invite says how to call.' : ''}`;
          return table.isSeated ? undefined : ((call && lineAlert(call)) ?? waiting);
        },
      },
      watching: plan.player !== undefined,
      exits: () => [rematchItem(seat), ...this.exits()],
      nextButton: PLAY_AGAIN,
      menus: () => (call && hasModem ? [{ title: 'Modem', items: modemItems(context.tui, call) }] : []),
      plannedSetup: (ruleset) => plan.setupFor(ruleset, seat.state.color),
      suggest: (ruleset, view) => suggest(plan, ruleset, view),
      guesses: new GuessFile(plan.folders, basename(seat.record.path)),
      replay: () => loadReplay(seat.record.path, {}, plan.folders),
    };
  }

  private exits(): MenuItem[] {
    const { flow, table, door, context } = this;
    const close = async (): Promise<void> => {
      await table.close();
      flow.plan.leaveLine();
      await flow.showStartScreen();
    };
    const invite = { label: 'Show the Invitation', command: 'invite', run: () => this.showInvitation() };
    return [
      ...(door.instructions.length > 0 ? [invite] : []),
      nameItem(context.tui, flow.plan, (name) => this.game?.seat.command({ type: 'name', name })),
      ...group([
        { label: 'Back to the Start Screen', command: 'start', run: () => checkGame(this, close) },
        { label: 'Quit', command: 'quit', run: () => checkGame(this, flow.quit) },
      ]),
    ];
  }

  private showInvitation(): void {
    const { instructions, notes } = this.door;
    const lead = 'Pass this on to your guest, who needs nothing installed:';
    this.invitation = new Pager('Invite a Guest', [
      lead,
      '',
      ...instructions,
      ...notes.flatMap((note) => ['', note]),
    ]);
    this.context.tui.open(this.invitation);
  }
}
