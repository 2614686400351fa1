/** The phone book on screen: its entries, and saving a call to it. */
import { attempt } from '../../base/failure.js';
import {
  addEntry,
  describeEntry,
  type PhoneEntry,
  phoneBookPath,
  readPhoneBook,
} from '../../store/phone-book.js';
import type { OwnContext } from '../../ui/context.js';
import { type ChooserRow, Pager, Prompt } from '../../ui/widgets/dialogs.js';
import type { MenuItem } from '../../ui/widgets/menu.js';

/** The start screen's rows. `id` is how one is remembered as the row used last. */
export function phoneBookRows(
  { tui, folders }: OwnContext,
  call: (entry: PhoneEntry, id: string) => void,
): (ChooserRow & { readonly id?: string })[] {
  const book = attempt(() => readPhoneBook(folders));
  if (!book.ok) {
    const pick = () => tui.open(new Pager('Phone Book', [book.reason]));
    return [{ label: 'Cannot be read...', note: 'see what is wrong with it', pick }];
  }
  return book.value.map((entry) => {
    const id = `call ${entry.name}`;
    return { id, label: entry.name, note: describeEntry(entry), pick: () => call(entry, id) };
  });
}

/** Saves the current call, under a name that the player types. */
export function saveCallItem({ tui, folders }: OwnContext, call: PhoneEntry): MenuItem {
  const save = (name: string): void => {
    addEntry(folders, { ...call, name });
    tui.inform(`Saved in ${phoneBookPath(folders)}, where you can also write its login script.`);
  };
  const hint = `A name for this call: ${describeEntry(call)}.`;
  const ask = () =>
    tui.open(new Prompt({ title: 'Phone Book', hint, submit: (name) => attempt(() => save(name)) }));
  return { label: 'Save to Phone Book...', command: 'phonebook', run: (name) => (name ? save(name) : ask()) };
}
