import { attempt } from '../../base/failure.js';
import type { Ruleset, View } from '../../games/game.js';
import { AddressBook } from '../../lobby/client/address-book.js';
import { LobbyClient } from '../../lobby/client/client.js';
import type { Endpoint } from '../../lobby/transport/channel.js';
import type { Context } from '../../ui/context.js';
import { ConditionsForm } from '../../ui/lobby/conditions-form.js';
import { Stay } from './lobby-session.js';
import { type Arrival, Entrance, type EntranceHost } from './login.js';

interface VisitHost extends Pick<EntranceHost, 'parseEndpoint'> {
  usualRuleset(game?: string): Ruleset<View>;
}

/** The entrance, and behind it one login after another, until the player leaves. */
export function visit(context: Context, arrival: Arrival, host: VisitHost): Promise<void> {
  const { tui, folders } = context;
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
        if (!kept.ok) tui.warn(kept.reason);
      };
      stay?.close();
      stay = new Stay(context, client, form, leave);
      client.listen({
        report: (report) => report.type === 'welcome' && remember(report.token),
        status: (status) => {
          if (status.type !== 'closed') return;
          stay?.close();
          tui.show(entrance.scene);
          tui.warn(status.reason);
          if (status.cause === 'logout') remember(undefined);
        },
      });
      return client;
    };
    const entrance = new Entrance(tui, book, { parseEndpoint: host.parseEndpoint, connect, leave });
    entrance.arrive(arrival);
  });
}
