import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { attempt, Failure } from '../../base/failure.js';
import { nameKey } from '../../base/name.js';
import type { Result } from '../../base/result.js';
import { PRIVATE_FILE, readTextFile, writeWhole } from '../../store/files.js';
import type { Folders } from '../../store/folders.js';
import { Name, parseMessage } from '../protocol/shapes.js';
import type { Endpoint, Identity } from '../transport/channel.js';

const VERSION = 1;
const MAX_BYTES = 1024 * 1024;

const Entry = z.object({
  address: z.string(),
  fingerprint: z.string(),
  /** Learnt at the first login. */
  key: z.string().optional(),
  /** The latest first. There is no token after logging out. */
  logins: z.array(z.object({ name: Name, token: z.string().optional() })),
});
type Entry = z.infer<typeof Entry>;

type Named = Pick<Endpoint, 'label'>;

const Book = z.object({ version: z.literal(VERSION), servers: z.array(Entry) });

/** The servers that this player has used, the latest first. It never holds a password. */
export class AddressBook {
  private readonly path: string;
  /** The entries that could not be written, by address. They are still used until the program ends. */
  private readonly unsaved = new Map<string, Entry>();

  constructor(folders: Folders) {
    this.path = join(folders.config, 'lobbies.json');
  }

  /** The last network address used. Servers on a serial line are skipped: only their labels hold a space. */
  get latest(): string | undefined {
    return this.read().find(({ address }) => !address.includes(' '))?.address;
  }

  /** The identity that the server had when it was last accepted. */
  pin(server: Endpoint): Identity | undefined {
    return this.find(server);
  }

  /** That player's login, or with no name, the latest. */
  login(server: Endpoint, name?: string): Entry['logins'][number] | undefined {
    return this.find(server)?.logins.find(
      (each) => name === undefined || nameKey(each.name) === nameKey(name),
    );
  }

  /** A failure to write is ignored here: the login that follows writes the entry again, and reports it. */
  trust(server: Endpoint, fingerprint: string): void {
    if (!this.find(server)) attempt(() => this.keep({ address: keyOf(server), fingerprint, logins: [] }));
  }

  /** `accepted` is the identity of the server that took the login. It becomes the pin. */
  remember(server: Endpoint, name: string, token: string | undefined, accepted?: Identity): Result {
    return attempt(() => {
      const entry = this.find(server);
      if (!entry) return;
      const others = entry.logins.filter((each) => nameKey(each.name) !== nameKey(name));
      const { fingerprint, key } = accepted ?? entry;
      this.keep({ ...entry, fingerprint, key, logins: [{ name, token }, ...others] });
    });
  }

  /** Deletes the tokens with the pin, so that they are never sent to a server with another certificate. */
  forget(server: Named): void {
    this.replace(keyOf(server), undefined);
  }

  private find(server: Named): Entry | undefined {
    return this.unsaved.get(keyOf(server)) ?? this.read().find(({ address }) => address === keyOf(server));
  }

  private keep(entry: Entry): void {
    this.unsaved.set(entry.address, entry);
    this.replace(entry.address, entry);
  }

  /** Never cached, as several clients may share the file. Ignoring a damaged file would lose its pins. */
  private read(): Entry[] {
    if (!existsSync(this.path)) return [];
    const book = parseMessage(Book, readTextFile(this.path, MAX_BYTES));
    if (book.ok) return book.value.servers;
    throw new Failure(
      `${this.path} is damaged, or from a newer version.`,
      'Delete it to start afresh. Each server must then be trusted again.',
    );
  }

  private replace(address: string, entry: Entry | undefined): void {
    const others = this.read().filter((each) => each.address !== address);
    const book = { version: VERSION, servers: entry ? [entry, ...others] : others };
    writeWhole(this.path, `${JSON.stringify(book, null, 2)}\n`, PRIVATE_FILE);
    this.unsaved.delete(address);
  }
}

function keyOf({ label }: Named): string {
  return label.toLowerCase();
}
