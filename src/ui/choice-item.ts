import type { Choices } from '../store/choices.js';
import type { MenuItem } from './widgets/menu.js';

/** A menu item that switches a remembered choice on and off. */
export function choiceItem(
  choices: Choices,
  name: 'memoryAids' | 'modernRanks' | 'bell',
  label: string,
  command: string,
): MenuItem {
  const checked = choices.get(name);
  return { label, command, checked, run: () => choices.set({ [name]: !checked }) };
}
