import { Failure } from '../../base/failure.js';
import { OK, ok, type Result } from '../../base/result.js';
import { AddressBook } from '../../lobby/client/address-book.js';
import { fetchFingerprint, LobbyClient, LoginRefusal } from '../../lobby/client/client.js';
import type { Credentials } from '../../lobby/protocol/requests.js';
import { Name } from '../../lobby/protocol/shapes.js';
import type { Endpoint } from '../../lobby/transport/channel.js';
import { parseEndpoint } from '../../lobby/transport/tls.js';
import type { OwnContext } from '../../ui/context.js';
import { ConditionsForm } from '../../ui/lobby/conditions-form.js';
import {
  ask,
  askNewAccount,
  askPassword,
  askTrust,
  NAME_HINT,
  PASSWORD_HINT,
} from '../../ui/lobby/questions.js';
import { type ChooserRow, promptFor } from '../../ui/widgets/dialogs.js';
import type { Menu } from '../../ui/widgets/menu.js';
import { TitleScreen } from '../../ui/widgets/title-screen.js';
import { chooseRuleset, namesRuleset } from '../ruleset.js';
import type { LobbyOptions } from './headless.js';
import { LobbySession } from './session.js';

/** The answers that the command line has already given. */
type LoginOptions = Partial<LobbyOptions>;

/** Logs in, asking for whatever is not known, and resolves when the player leaves the lobby. */
export function visitLobby(
  context: OwnContext,
  server: Endpoint | undefined,
  options: LoginOptions = {},
): Promise<void> {
  const { folders, choices } = context;
  const usualRuleset = (game?: string) =>
    chooseRuleset(game ? { game } : options, folders, { remembered: choices });
  const form = new ConditionsForm(context, usualRuleset, namesRuleset(options));
  return new Promise((done) => {
    const login = new Login(context, form, done);
    context.tui.show(login);
    context.onExit(() => login.close());
    if (server) login.useServer(server, options);
    else login.chooseServer(options);
  });
}

/** Finds out which server, whether to trust it, and who is playing. A session that ends comes back here. */
class Login extends TitleScreen {
  private server: Endpoint | undefined;
  /** The player who last logged in to that server. */
  private name: string | undefined;
  private readonly book: AddressBook;
  private session: LobbySession | undefined;
  /** Counts the calls made, so that the late answer to an earlier one is ignored. */
  private calls = 0;

  constructor(
    private readonly context: OwnContext,
    private readonly form: ConditionsForm,
    private readonly done: () => void,
  ) {
    super(context.tui);
    this.book = new AddressBook(context.folders);
  }

  menus(): Menu[] {
    return [{ title: 'Lobby', items: [{ label: 'Leave', command: 'quit', run: () => this.leave() }] }];
  }

  protected rows(): ChooserRow[] {
    const { tui, server, name } = this;
    const logIn = (user: string) => this.withServer((to) => this.logIn(to, user));
    return [
      ...(name === undefined ? [] : [{ label: `Log in as ${name}`, pick: () => logIn(name) }]),
      {
        label: name === undefined ? 'Log in' : 'Log in as someone else',
        note: 'with a name and a password',
        pick: () => this.withServer(() => ask(tui, { title: 'Log in', hint: NAME_HINT }, Name, logIn)),
      },
      {
        label: 'New player',
        note: 'choose a name and a password',
        pick: () => this.withServer((to) => this.register(to)),
      },
      { label: 'Server', note: server?.label ?? 'none chosen', heading: '', pick: () => this.chooseServer() },
      { label: 'Leave', pick: () => this.leave() },
    ];
  }

  private leave(): void {
    this.close();
    this.done();
  }

  close(): void {
    this.calls++;
    this.session?.client.close();
  }

  chooseServer(options: LoginOptions = {}): void {
    const { server: current } = this;
    // A server on a serial line has a label that does not parse as an address.
    const parse = (text: string) => (current && text === current.label ? ok(current) : parseEndpoint(text));
    const hint = 'Its address, as HOST:PORT. "stratego serve" starts one.';
    const wording = { title: 'Lobby server', hint, initial: current?.label ?? this.book.latest };
    this.tui.open(promptFor(wording, parse, (server) => this.useServer(server, options)));
  }

  /** Runs `act` if a trusted server is chosen. Otherwise it asks for one. */
  private withServer(act: (server: Endpoint) => void): void {
    const { server } = this;
    if (!server) this.chooseServer();
    else if (this.book.pin(server)) act(server);
    else this.useServer(server, {});
  }

  /** Chooses the server, and logs in at once if the options or a saved token allow it. */
  useServer(server: Endpoint, options: LoginOptions): void {
    const saved = this.book.login(server, options.user);
    this.server = server;
    this.name = options.register ? undefined : (options.user ?? saved?.name);
    const proceed = (): void => {
      if (options.register) this.register(server, options);
      else if (this.name && (saved?.token || options.user)) this.logIn(server, this.name, options.password);
    };
    if (this.book.pin(server)) proceed();
    else this.establishTrust(server, options, proceed);
  }

  private logIn(server: Endpoint, name: string, password?: string): void {
    const token = this.book.login(server, name)?.token;
    const forgetToken = (): void => void this.book.remember(server, name, undefined);
    if (password !== undefined) this.submit(server, { type: 'login', name, password });
    else if (token) this.submit(server, { type: 'resume', token }, forgetToken);
    else
      askPassword(this.tui, `Password for ${name}`, PASSWORD_HINT, (typed) =>
        this.logIn(server, name, typed),
      );
    this.name = name;
  }

  private register(server: Endpoint, { user, password, email }: LoginOptions = {}): void {
    if (user && password !== undefined)
      this.submit(server, { type: 'register', name: user, password, email });
    else askNewAccount(this.tui, { user, email }, (account) => this.submit(server, account));
  }

  private establishTrust(server: Endpoint, options: LoginOptions, proceed: () => void): void {
    this.call(server, async (isLatest) => {
      const fingerprint = await fetchFingerprint(server);
      if (!isLatest()) return;
      const trust = (): void => {
        this.book.trust(server, fingerprint);
        proceed();
      };
      this.tui.inform('');
      if (options.trust) trust();
      else askTrust(this.tui, server.label, fingerprint, trust);
    });
  }

  private submit(server: Endpoint, credentials: Credentials, onRefusal?: () => void): void {
    this.call(server, async () => {
      try {
        await this.startSession(server).logIn(credentials);
        if (credentials.type === 'register') this.name = credentials.name;
      } catch (error) {
        if (error instanceof LoginRefusal) onRefusal?.();
        throw error;
      }
    });
  }

  /** Replaces any earlier session. */
  private startSession(server: Endpoint): LobbyClient {
    const { tui } = this;
    const client = new LobbyClient(server, this.book.pin(server) ?? { fingerprint: '' });
    let saved: Result = OK;
    this.session?.client.close();
    this.session = new LobbySession(this.context, client, this.form, () => this.leave());
    client.listen({
      report: (report) => {
        if (report.type === 'welcome')
          saved = this.book.remember(server, client.name, report.token, client.identity);
        // The warning waits for the screen that the player arrives on.
        if (saved.ok || (report.type !== 'lobby' && report.type !== 'game')) return;
        tui.warn(`${saved.reason} This login will not be remembered.`);
        saved = OK;
      },
      status: (status) => {
        if (status.type !== 'closed') return;
        client.close();
        tui.show(this);
        tui.warn(status.reason);
        if (status.cause === 'logout') this.book.remember(server, client.name, undefined);
      },
    });
    return client;
  }

  private call(server: Endpoint, work: (isLatest: () => boolean) => Promise<void>): void {
    const call = ++this.calls;
    this.tui.inform(`Calling ${server.label}...`);
    work(() => call === this.calls).catch((error) => {
      if (!(error instanceof Failure)) throw error;
      if (call === this.calls) this.tui.warn(error.explanation);
    });
  }
}
