/** What a player can do about their own account. */
import { Name, Password, parseWith } from '../../lobby/protocol/shapes.js';
import { promptFor, Question } from '../widgets/dialogs.js';
import { group, type Menu, type MenuItem, unavailableUnless } from '../widgets/menu.js';
import type { LobbyActions } from './actions.js';
import { askPasswordAgain } from './login-screen.js';

export function accountMenu(actions: LobbyActions): Menu {
  const unavailable = unavailableUnless(actions.client.offers('accounts'));
  const ignoring: MenuItem[] = [
    { label: 'Ignore a Player...', command: 'ignore', run: (name) => askWhom(actions, 'ignore', name) },
    { label: 'Stop Ignoring...', command: 'unignore', run: (name) => askWhom(actions, 'unignore', name) },
    { label: 'Whom You Ignore', command: 'ignored', run: () => actions.send({ type: 'ignored' }) },
  ];
  const own: MenuItem[] = [
    { label: 'Change Password...', command: 'password', run: () => changePassword(actions) },
    { label: 'Delete Your Account...', command: 'delete-account', run: () => deleteAccount(actions) },
  ];
  return { title: 'Account', items: [...ignoring, ...group(own)].map((item) => ({ ...item, unavailable })) };
}

/** For the screen of a game. */
export function ignoreItem(actions: LobbyActions, opponent: string): MenuItem {
  return {
    label: 'Ignore Your Opponent',
    command: 'ignore',
    confirm: `Ignore all that ${opponent} says? /unignore in the lobby ends that.`,
    unavailable: unavailableUnless(actions.client.offers('accounts')),
    run: (name) => actions.send({ type: 'ignore', player: name || opponent }),
  };
}

function askWhom(actions: LobbyActions, type: 'ignore' | 'unignore', typed: string): void {
  const send = (player: string): void => actions.send({ type, player });
  const title = type === 'ignore' ? 'Ignore' : 'Stop ignoring';
  const hint = 'A name. You get no chat, challenges or notices from a player whom you ignore.';
  if (typed) send(typed);
  else actions.tui.open(promptFor({ title, hint }, (text) => parseWith(Name, text.trim()), send));
}

function askSecret(
  { tui }: LobbyActions,
  title: string,
  hint: string,
  then: (password: string) => void,
): void {
  tui.open(promptFor({ title, hint, secret: true }, (text) => parseWith(Password, text), then));
}

function changePassword(actions: LobbyActions): void {
  askSecret(actions, 'Change your password', 'First, the one that you have now.', (password) =>
    askSecret(actions, 'New password', 'Your logins on other machines will need it.', (newPassword) =>
      askPasswordAgain(actions.tui, newPassword, () =>
        actions.send({ type: 'password', password, newPassword }),
      ),
    ),
  );
}

function deleteAccount(actions: LobbyActions): void {
  const { name } = actions.client;
  const question = `Delete ${name} for good? Your ratings go. Your finished games stay, without your name.`;
  const ask = (): void =>
    askSecret(actions, `Delete ${name}`, 'Your password, to be sure that it is you.', (password) =>
      actions.send({ type: 'delete-account', password }),
    );
  actions.tui.open(new Question(question, ask));
}
