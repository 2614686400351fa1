/** The dialogs that ask for a server's trust, a name or a password. Answers are checked as the server would. */
import type { z } from 'zod';
import type { RequestOf } from '../../lobby/protocol/requests.js';
import { Email, Name, Password, parseWith } from '../../lobby/protocol/shapes.js';
import type { Tui } from '../tui.js';
import { Chooser, promptFor } from '../widgets/dialogs.js';

type Wording = Parameters<typeof promptFor>[0];

export const NAME_HINT = 'Your name on this server. Capitals make no difference.';
export const PASSWORD_HINT = 'It is not shown as you type, and is not remembered for you.';

/** Stays open until the answer fits the schema. A secret is taken as typed, and anything else is trimmed. */
export function ask<T>(tui: Tui, wording: Wording, schema: z.ZodType<T>, then: (answer: T) => void): void {
  tui.open(promptFor(wording, (text) => parseWith(schema, wording.secret ? text : text.trim()), then));
}

export function askPassword(tui: Tui, title: string, hint: string, then: (password: string) => void): void {
  ask(tui, { title, hint, secret: true }, Password, then);
}

/** Asks twice. */
export function askNewPassword(
  tui: Tui,
  title: string,
  hint: string,
  then: (password: string) => void,
): void {
  askPassword(tui, title, hint, (password) => {
    const same = Password.refine((text) => text === password, 'The two differ. Type it again, or press Esc.');
    ask(tui, { title: 'The same again', hint: 'Type the password once more.', secret: true }, same, then);
  });
}

export function askNewAccount(
  tui: Tui,
  initial: { readonly user?: string; readonly email?: string },
  then: (account: RequestOf<'register'>) => void,
): void {
  const hint = "Optional. It is for the server's owner, and no player ever sees it.";
  const parseEmail = (text: string) => parseWith(Email.optional(), text.trim() || undefined);
  ask(tui, { title: 'New player', hint: NAME_HINT, initial: initial.user }, Name, (name) =>
    askNewPassword(tui, `Password for ${name}`, PASSWORD_HINT, (password) => {
      const register = (email?: string): void => then({ type: 'register', name, password, email });
      tui.open(promptFor({ title: 'E-mail', hint, initial: initial.email }, parseEmail, register));
    }),
  );
}

export function askTrust(tui: Tui, server: string, fingerprint: string, trust: () => void): void {
  const preview = [
    'Its certificate has this SHA-256:',
    '',
    ...(fingerprint.match(/\w\w(?::\w\w){15}/g) ?? []),
    '',
    'The server prints the same when it starts. Once',
    'you trust it, only a renewal may take its place.',
  ];
  const rows = [
    { label: 'Trust it', preview, pick: trust },
    { label: 'Cancel', preview, pick: () => {} },
  ];
  tui.open(new Chooser(`${server} is new to you`, () => rows));
}
