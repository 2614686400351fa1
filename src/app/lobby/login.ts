import { Failure } from '../../base/failure.js';
import type { Result } from '../../base/result.js';
import type { AddressBook } from '../../lobby/client/address-book.js';
import { fetchFingerprint, type LobbyClient, LoginRefusal } from '../../lobby/client/client.js';
import type { Credentials } from '../../lobby/protocol/requests.js';
import { Email, Name, Password, parseWith } from '../../lobby/protocol/shapes.js';
import type { Endpoint } from '../../lobby/transport/channel.js';
import { StartScene } from '../../ui/start-scene.js';
import type { Tui } from '../../ui/tui.js';
import type { PromptOptions } from '../../ui/widgets/dialogs.js';
import { Chooser, type ChooserRow, promptFor } from '../../ui/widgets/dialogs.js';
import type { Menu } from '../../ui/widgets/menu.js';

/** What the command line has already said. */
export interface Arrival {
  readonly server?: string | undefined;
  readonly user?: string;
  readonly password?: string | undefined;
  readonly email?: string;
  readonly register?: boolean;
  readonly trust?: boolean;
}

export interface EntranceHost {
  parseEndpoint(text: string): Result<Endpoint>;
  /** A client that is ready for whatever its login brings. It replaces any earlier one. */
  connect(server: Endpoint, fingerprint: string): LobbyClient;
  leave(): void;
}

/** The way in: which server, whether to trust it, and who is playing. */
export class Entrance {
  readonly scene: StartScene;
  private server: Endpoint | undefined;
  private name: string | undefined;
  /** Counts the calls made, so that the late answer to an earlier one is ignored. */
  private calls = 0;

  constructor(
    private readonly tui: Tui,
    private readonly book: AddressBook,
    private readonly host: EntranceHost,
  ) {
    this.scene = new StartScene(tui, { rows: () => this.rows(), menus: () => this.menus() });
  }

  /** Goes as far as it can without asking. */
  arrive(arrival: Arrival): void {
    this.tui.show(this.scene);
    const given = arrival.server === undefined ? undefined : this.host.parseEndpoint(arrival.server);
    if (given?.ok) this.approach(given.value, arrival);
    else this.askServer(arrival);
  }

  private rows(): ChooserRow[] {
    const { server, name } = this;
    const at = (act: (server: Endpoint) => void) => (): void => {
      if (server && this.book.fingerprint(server)) act(server);
      else if (server) this.approach(server, {});
      else this.askServer({});
    };
    const known =
      name === undefined ? [] : [{ label: `Log in as ${name}`, pick: at((to) => this.logIn(to, name)) }];
    return [
      ...known,
      {
        label: name === undefined ? 'Log in' : 'Log in as someone else',
        note: 'with a name and a password',
        pick: at((to) => this.askName('Log in', '', (other) => this.logIn(to, other))),
      },
      { label: 'New player', note: 'choose a name and a password', pick: at((to) => this.register(to, {})) },
      { label: 'Server', note: server?.label ?? 'none chosen', heading: '', pick: () => this.askServer({}) },
      { label: 'Leave', pick: () => this.leave() },
    ];
  }

  private menus(): Menu[] {
    return [{ title: 'Lobby', items: [{ label: 'Leave', command: 'quit', run: () => this.leave() }] }];
  }

  private leave(): void {
    this.calls++;
    this.host.leave();
  }

  private askServer(arrival: Arrival): void {
    const hint = 'Its address, as HOST:PORT. "stratego serve" starts one.';
    const initial = this.server?.label ?? this.book.latest ?? '';
    this.ask({ title: 'Lobby server', hint, initial }, this.host.parseEndpoint, (to) =>
      this.approach(to, arrival),
    );
  }

  private approach(server: Endpoint, arrival: Arrival): void {
    const { book } = this;
    this.server = server;
    const saved = book.login(server, arrival.user);
    this.name = arrival.register ? undefined : (arrival.user ?? saved?.name);
    const proceed = (): void => {
      if (arrival.register) this.register(server, arrival);
      else if (this.name && (saved?.token || arrival.user)) this.logIn(server, this.name, arrival.password);
    };
    if (book.fingerprint(server)) proceed();
    else this.meet(server, arrival, proceed);
  }

  private meet(server: Endpoint, arrival: Arrival, proceed: () => void): void {
    this.call(server, async (current) => {
      const fingerprint = await fetchFingerprint(server);
      if (!current()) return;
      const trust = (): void => {
        this.book.trust(server, fingerprint);
        proceed();
      };
      this.tui.inform('');
      if (arrival.trust) trust();
      else this.tui.open(trustDialog(server, fingerprint, trust));
    });
  }

  private logIn(server: Endpoint, name: string, password?: string): void {
    const token = this.book.login(server, name)?.token;
    if (password !== undefined) this.enter(server, { type: 'login', name, password });
    else if (token)
      this.enter(server, { type: 'resume', token }, () => this.book.remember(server, name, undefined));
    else this.askPassword(`Password for ${name}`, (typed) => this.logIn(server, name, typed));
    this.name = name;
  }

  private register(server: Endpoint, { user = '', password, email }: Arrival): void {
    const finish = (name: string, password: string, email: string | undefined): void =>
      this.enter(server, { type: 'register', name, password, email });
    if (user && password !== undefined) {
      finish(user, password, email);
      return;
    }
    const parseEmail = (text: string) => parseWith(Email.optional(), text.trim() || undefined);
    this.askName('New player', user, (name) =>
      this.askPassword(`Password for ${name}`, (first) => {
        const again = { title: 'The same again', hint: 'Type the password once more.', secret: true };
        const same = Password.refine(
          (text) => text === first,
          'The two differ. Type it again, or press Esc.',
        );
        this.ask(
          again,
          (text) => parseWith(same, text),
          () => {
            const hint = "Optional. It is for the server's owner, and no player ever sees it.";
            this.ask({ title: 'E-mail', hint, initial: email ?? '' }, parseEmail, (given) =>
              finish(name, first, given),
            );
          },
        );
      }),
    );
  }

  private enter(server: Endpoint, credentials: Credentials, onRefusal?: () => void): void {
    this.call(server, async () => {
      try {
        await this.host.connect(server, this.book.fingerprint(server) ?? '').logIn(credentials);
        if (credentials.type === 'register') this.name = credentials.name;
      } catch (error) {
        if (error instanceof LoginRefusal) onRefusal?.();
        throw error;
      }
    });
  }

  private call(server: Endpoint, work: (current: () => boolean) => Promise<void>): void {
    const call = ++this.calls;
    this.tui.inform(`Calling ${server.label}...`);
    work(() => call === this.calls).catch((error) => {
      if (!(error instanceof Failure)) throw error;
      if (call === this.calls) this.tui.warn(error.explanation);
    });
  }

  private askName(title: string, initial: string, then: (name: string) => void): void {
    const hint = 'Your name on this server. Capitals make no difference.';
    this.ask({ title, hint, initial }, (text) => parseWith(Name, text.trim()), then);
  }

  private askPassword(title: string, then: (password: string) => void): void {
    const hint = 'It is not saved on this machine.';
    this.ask({ title, hint, secret: true }, (text) => parseWith(Password, text), then);
  }

  private ask<T>(
    options: Omit<PromptOptions, 'submit'>,
    parse: (text: string) => Result<T>,
    then: (value: T) => void,
  ): void {
    this.tui.open(promptFor(options, parse, then));
  }
}

function trustDialog({ label }: Endpoint, fingerprint: string, trust: () => void): Chooser {
  const preview = [
    'Its certificate has this SHA-256:',
    '',
    ...(fingerprint.match(/\w\w(?::\w\w){15}/g) ?? []),
    '',
    'The server prints the same when it starts. Once',
    'you trust it, no other certificate is accepted.',
  ];
  return new Chooser(`${label} is new to you`, () => [
    { label: 'Trust it', preview, pick: trust },
    { label: 'Cancel', preview, pick: () => {} },
  ]);
}
