import { OK, ok, type Result } from '../../base/result.js';
import { AddressBook } from '../../lobby/client/address-book.js';
import { fetchFingerprint, LobbyClient } from '../../lobby/client/client.js';
import type { Endpoint } from '../../lobby/transport/channel.js';
import { parseEndpoint } from '../../lobby/transport/tls.js';
import type { OwnContext } from '../../ui/context.js';
import { ConditionsForm } from '../../ui/lobby/conditions-form.js';
import { askTrust } from '../../ui/lobby/questions.js';
import { type ChooserRow, promptFor } from '../../ui/widgets/dialogs.js';
import { chooseRuleset, namesRuleset } from '../ruleset.js';
import { Login, type LoginOptions } from './login.js';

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
    const login = new VisitorsLogin(context, form, done);
    context.tui.show(login);
    context.onExit(() => login.close());
    if (server) login.useServer(server, options);
    else login.chooseServer(options);
  });
}

/** Also finds out which server and whether to trust it, and remembers the login. A session that ends comes back here. */
class VisitorsLogin extends Login {
  private server: Endpoint | undefined;
  private readonly book: AddressBook;

  constructor(context: OwnContext, form: ConditionsForm, done: () => void) {
    super(context, form, done);
    this.book = new AddressBook(context.folders);
  }

  chooseServer(options: LoginOptions = {}): void {
    const { server: current } = this;
    // A server on a serial line has a label that does not parse as an address.
    const parse = (text: string) => (current && text === current.label ? ok(current) : parseEndpoint(text));
    const hint = 'Its address, as HOST:PORT. "stratego serve" starts one.';
    const wording = { title: 'Lobby server', hint, initial: current?.label ?? this.book.latest };
    this.tui.open(promptFor(wording, parse, (server) => this.useServer(server, options)));
  }

  /** Chooses the server, and logs in at once if the options or a saved token allow it. */
  useServer(server: Endpoint, options: LoginOptions): void {
    const saved = this.book.login(server, options.user);
    this.server = server;
    this.name = options.register ? undefined : (options.user ?? saved?.name);
    const proceed = (): void => {
      if (options.register) this.register(options);
      else if (this.name && (saved?.token || options.user)) this.logIn(this.name, options.password);
    };
    if (this.book.pin(server)) proceed();
    else this.establishTrust(server, options, proceed);
  }

  protected override rows(): ChooserRow[] {
    const { server } = this;
    const withServer = (act: () => void) => (): void => {
      if (!server) this.chooseServer();
      else if (this.book.pin(server)) act();
      else this.useServer(server, {});
    };
    return [
      ...super.rows().map((row) => ({ ...row, pick: withServer(row.pick) })),
      { label: 'Server', note: server?.label ?? 'none chosen', heading: '', pick: () => this.chooseServer() },
      { label: 'Leave', pick: () => this.leave() },
    ];
  }

  protected override logIn(name: string, password?: string): void {
    const { chosen: server, book } = this;
    const token = password === undefined ? book.login(server, name)?.token : undefined;
    this.name = name;
    if (token) this.submit({ type: 'resume', token }, () => book.remember(server, name, undefined));
    else super.logIn(name, password);
  }

  protected makeClient(): LobbyClient {
    const { tui, book, chosen: server } = this;
    const client = new LobbyClient(server, book.pin(server) ?? { fingerprint: '' });
    let saved: Result = OK;
    client.listen({
      report: (report) => {
        if (report.type === 'welcome')
          saved = book.remember(server, client.name, report.token, client.identity);
        if (saved.ok || (report.type !== 'lobby' && report.type !== 'game')) return;
        // The warning waits for the screen that the player arrives on.
        const warning = `${saved.reason} This login will not be remembered.`;
        queueMicrotask(() => tui.warn(warning));
        saved = OK;
      },
      status: (status) => {
        if (status.type !== 'closed') return;
        client.close();
        tui.show(this);
        tui.warn(status.reason);
        if (status.cause === 'logout') book.remember(server, client.name, undefined);
      },
    });
    return client;
  }

  private get chosen(): Endpoint {
    if (!this.server) throw new RangeError('No server is chosen.');
    return this.server;
  }

  private establishTrust(server: Endpoint, options: LoginOptions, proceed: () => void): void {
    this.call(server.label, async (isLatest) => {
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
}
