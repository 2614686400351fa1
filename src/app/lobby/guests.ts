import type { GuestKind } from '../../base/terminal-kinds.js';
import { counted } from '../../base/text.js';
import { GAMES } from '../../games/catalog.js';
import type { Ruleset, View } from '../../games/game.js';
import type { Caller } from '../../guest/caller.js';
import { oldestInCrowd } from '../../guest/crowding.js';
import { findKind, NOT_ENCRYPTED } from '../../guest/greeting.js';
import { openSshDoor } from '../../guest/ssh-door.js';
import type { Reception } from '../../guest/tcp-door.js';
import type { Address } from '../../lines/address.js';
import { LobbyClient } from '../../lobby/client/client.js';
import type { Limits } from '../../lobby/limits.js';
import type { Acceptor } from '../../lobby/transport/channel.js';
import { inProcess } from '../../lobby/transport/in-process.js';
import type { Context } from '../../ui/context.js';
import { ConditionsForm } from '../../ui/lobby/conditions-form.js';
import { attachTui } from '../../ui/tty.js';
import { Tui } from '../../ui/tui.js';
import type { ChooserRow } from '../../ui/widgets/dialogs.js';
import { guestContext } from '../guest/context.js';
import type { Invocation } from '../invocation.js';
import { Login } from './login.js';

interface GuestOptions {
  readonly limits: Limits;
  readonly places: number;
  readonly variants: readonly Ruleset<View>[];
  /** Something has gone wrong. */
  log(text: string): void;
}

/** A lobby's guests. Each has the lobby's own client and screens, run in the server's process. */
export class LobbyGuests implements Reception {
  readonly limits: Limits;
  readonly places: number;
  private readonly callers = new Set<Caller>();
  private closing: Promise<unknown> | undefined;

  constructor(
    private readonly server: Acceptor,
    private readonly options: GuestOptions,
  ) {
    this.limits = options.limits;
    this.places = options.places;
  }

  welcome(caller: Caller, kind?: GuestKind): void {
    const { callers, places } = this;
    callers.add(caller);
    caller.onEnd(() => callers.delete(caller));
    if (callers.size > places)
      void this.givingWayTo(caller).hangUp(
        `The lobby is full, with ${counted(places, 'guest')}. Try again later.`,
      );
    this.serve(caller, kind).catch((error) => this.dropOnBug(caller, error));
  }

  /** Any user name will do, since the lobby has its own login. */
  async openSsh(
    at: Address,
    { folders, exit }: Invocation,
  ): Promise<{ address: Address; fingerprint: string }> {
    const { address, fingerprint, close } = await openSshDoor(at, folders, this, () => true);
    exit.before(() => this.close().then(close));
    return { address, fingerprint };
  }

  async close(): Promise<void> {
    this.closing ??= Promise.all(
      [...this.callers].map((caller) => caller.hangUp('The lobby is closing.', { isLast: true })),
    );
    await this.closing;
  }

  /** The newcomer, unless callers who never log in are crowding the lobby from another origin. */
  private givingWayTo(newcomer: Caller): Caller {
    const waiting = [...this.callers].filter((caller) => !caller.isAdmitted);
    const oldest = oldestInCrowd(waiting, ({ wire }) => wire.origin) ?? newcomer;
    const isAmongOthers = waiting.some(
      (other) => other !== oldest && other.wire.origin === oldest.wire.origin,
    );
    return isAmongOthers && oldest.wire.origin !== newcomer.wire.origin ? oldest : newcomer;
  }

  private dropOnBug(caller: Caller, error: unknown): void {
    this.options.log(`This is a bug: ${error instanceof Error ? error.stack : error}`);
    caller.drop();
  }

  private async serve(caller: Caller, named?: GuestKind): Promise<void> {
    const kind = await findKind(caller, named);
    if (!kind) return;
    const { variants } = this.options;
    const tui = new Tui();
    const context = guestContext(tui, () => variants);
    const login = new GuestsLogin(context, this.server, caller);
    tui.onBug = (error) => this.dropOnBug(caller, error);
    tui.show(login);
    if (!caller.wire.encrypted) tui.warn(`${NOT_ENCRYPTED} Use a password that you use nowhere else.`);
    const detach = attachTui(tui, caller.tty(kind));
    caller.onEnd(() => {
      login.close();
      tui.guard(detach);
      tui.show(undefined);
    });
  }
}

/** A login lasts exactly as long as its call, so that the next caller finds nothing of it. */
class GuestsLogin extends Login {
  constructor(
    context: Context,
    private readonly server: Acceptor,
    private readonly caller: Caller,
  ) {
    const usualRuleset = (name?: string): Ruleset<View> => {
      const [usual] = context.variantsOf(GAMES.find((game) => game.name === name) ?? GAMES[0]).variants;
      if (!usual) throw new RangeError(`There is no board for ${name}.`);
      return usual;
    };
    super(context, new ConditionsForm(context, usualRuleset, false), () => void caller.hangUp('Goodbye.'));
  }

  override close(): void {
    this.client?.send({ type: 'logout', everywhere: false });
    super.close();
  }

  protected override rows(): ChooserRow[] {
    return [...super.rows(), { label: 'Leave', pick: () => this.leave() }];
  }

  protected makeClient(): LobbyClient {
    const { server, caller, tui } = this;
    const endpoint = inProcess(server, caller.wire.origin, (work) => tui.guard(work));
    const client = new LobbyClient(endpoint, { fingerprint: '' });
    client.listen({
      status: (status) => (status.type === 'online' ? caller.admit() : void caller.hangUp(status.reason)),
    });
    return client;
  }
}
