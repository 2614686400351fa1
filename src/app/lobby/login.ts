import { Failure } from '../../base/failure.js';
import { type LobbyClient, LoginRefusal } from '../../lobby/client/client.js';
import type { Credentials } from '../../lobby/protocol/requests.js';
import { Name } from '../../lobby/protocol/shapes.js';
import type { Context } from '../../ui/context.js';
import type { ConditionsForm } from '../../ui/lobby/conditions-form.js';
import { ask, askNewAccount, askPassword, NAME_HINT, PASSWORD_HINT } from '../../ui/lobby/questions.js';
import type { ChooserRow } from '../../ui/widgets/dialogs.js';
import type { Menu } from '../../ui/widgets/menu.js';
import { TitleScreen } from '../../ui/widgets/title-screen.js';
import type { LobbyOptions } from './headless.js';
import { LobbySession } from './session.js';

/** The answers that the command line has already given. */
export type LoginOptions = Partial<LobbyOptions>;

/** Finds out who is playing, and takes them into the lobby. A subclass says how the server is reached. */
export abstract class Login extends TitleScreen {
  /** The player who last logged in. */
  protected name: string | undefined;
  protected client: LobbyClient | undefined;
  /** Counts the calls made, so that the late answer to an earlier one is ignored. */
  private calls = 0;

  constructor(
    private readonly context: Context,
    private readonly form: ConditionsForm,
    private readonly done: () => void,
  ) {
    super(context.tui);
  }

  protected abstract makeClient(): LobbyClient;

  menus(): Menu[] {
    return [{ title: 'Lobby', items: [{ label: 'Leave', command: 'quit', run: () => this.leave() }] }];
  }

  close(): void {
    this.calls++;
    this.client?.close();
  }

  protected rows(): ChooserRow[] {
    const { tui, name } = this;
    const logIn = (user: string): void => this.logIn(user);
    return [
      ...(name === undefined ? [] : [{ label: `Log in as ${name}`, pick: () => logIn(name) }]),
      {
        label: name === undefined ? 'Log in' : 'Log in as someone else',
        note: 'with a name and a password',
        pick: () => ask(tui, { title: 'Log in', hint: NAME_HINT }, Name, logIn),
      },
      { label: 'New player', note: 'choose a name and a password', pick: () => this.register() },
    ];
  }

  protected leave(): void {
    this.close();
    this.done();
  }

  protected logIn(name: string, password?: string): void {
    this.name = name;
    if (password !== undefined) this.submit({ type: 'login', name, password });
    else askPassword(this.tui, `Password for ${name}`, PASSWORD_HINT, (typed) => this.logIn(name, typed));
  }

  protected register({ user, password, email }: LoginOptions = {}): void {
    if (user && password !== undefined) this.submit({ type: 'register', name: user, password, email });
    else askNewAccount(this.tui, { user, email }, (account) => this.submit(account));
  }

  /** Replaces any earlier session. */
  protected submit(credentials: Credentials, onRefusal?: () => void): void {
    const client = this.makeClient();
    this.client?.close();
    this.client = client;
    new LobbySession(this.context, client, this.form, () => this.leave());
    this.call(client.server.label, async () => {
      try {
        await client.logIn(credentials);
        if (credentials.type === 'register') this.name = credentials.name;
      } catch (error) {
        if (error instanceof LoginRefusal) onRefusal?.();
        throw error;
      }
    });
  }

  protected call(server: string, work: (isLatest: () => boolean) => Promise<void>): void {
    const call = ++this.calls;
    this.tui.inform(`Calling ${server}...`);
    work(() => call === this.calls).catch((error) => {
      if (!(error instanceof Failure)) this.tui.onBug(error);
      else if (call === this.calls) this.tui.warn(error.explanation);
    });
  }
}
