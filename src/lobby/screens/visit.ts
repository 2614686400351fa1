import { attempt } from '../../base/failure.js';
import type { Ruleset, View } from '../../games/game.js';
import type { Context } from '../../ui/context.js';
import { AddressBook } from '../client/address-book.js';
import { LobbyClient } from '../client/client.js';
import type { Endpoint } from '../client/dial.js';
import { ConditionsForm } from './conditions-form.js';
import { type Arrival, Entrance, type EntranceHost } from './entrance.js';
import { Stay } from './stay.js';

interface VisitHost extends Pick<EntranceHost, 'parseEndpoint'> {
  usualRuleset(game?: string): Ruleset<View>;
}

/** The entrance, and behind it one login after another, until the player leaves. */
export function visit(context: Context, arrival: Arrival, host: VisitHost): Promise<void> {
  const { shell, folders } = context;
  const book = new AddressBook(folders);
  const form = new ConditionsForm(context, host.usualRuleset);
  let stay: Stay | undefined;

  return new Promise((resolve) => {
    const leave = (): void => {
      stay?.close();
      resolve();
    };
    const connect = (server: Endpoint, fingerprint: string): LobbyClient => {
      const client = new LobbyClient(server, fingerprint);
      // A login that cannot be remembered is still a login.
      const remember = (token: string | undefined): void => {
        const kept = attempt(() => book.remember(server, client.name, token));
        if (!kept.ok) shell.warn(kept.reason);
      };
      stay?.close();
      stay = new Stay(context, client, form, leave);
      client.listen({
        report: (report) => report.type === 'welcome' && remember(report.token),
        contact: (contact) => {
          if (contact.type !== 'closed') return;
          stay?.close();
          shell.show(entrance.scene);
          shell.warn(contact.reason);
          if (contact.cause === 'logout') remember(undefined);
        },
      });
      return client;
    };
    const entrance = new Entrance(shell, book, { parseEndpoint: host.parseEndpoint, connect, leave });
    entrance.arrive(arrival);
  });
}
