import { attempt } from '../../base/failure.js';
import { MAX_NAME_CHARS, parseName } from '../../base/name.js';
import type { Tui } from '../../ui/tui.js';
import { promptFor } from '../../ui/widgets/dialogs.js';
import type { MenuItem } from '../../ui/widgets/menu.js';
import type { Plan } from '../plan.js';

const HINT = `What your opponents see, in up to ${MAX_NAME_CHARS} characters. With none, they see your colour.`;

/** Changes the player's name, and remembers it. `tell` passes it on to an opponent who is already there. */
export function nameItem(
  tui: Tui,
  player: Pick<Plan, 'name' | 'rename'>,
  tell?: (name: string) => void,
): MenuItem {
  const rename = (name: string): void => {
    const remembered = attempt(() => player.rename(name));
    tell?.(name);
    if (remembered.ok) tui.inform(`Opponents see ${name ? `you as ${name}` : 'only your colour'}.`);
    else tui.warn(remembered.reason);
  };
  const run = (typed: string): void => {
    const name = parseName(typed);
    if (!typed)
      tui.open(promptFor({ title: 'Your Name', hint: HINT, initial: player.name }, parseName, rename));
    else if (name.ok) rename(name.value);
    else tui.warn(name.reason);
  };
  return { label: 'Your Name...', command: 'name', run };
}
