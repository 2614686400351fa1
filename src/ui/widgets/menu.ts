export interface MenuItem {
  readonly label: string;
  /** What follows the slash when it is typed, and the id of any button for it. */
  readonly command: string;
  /** The name of a key that runs it. */
  readonly key?: string;
  readonly checked?: boolean;
  /** Why it is greyed out. */
  readonly unavailable?: string | undefined;
  /** A question to ask first when it is picked from the menu, where a slip is easy. */
  readonly confirm?: string;
  /** Starts a new group in its menu. */
  readonly divided?: boolean;
  /** `argument` is what was typed after the command. */
  run(argument: string): void;
}

export interface Menu {
  readonly title: string;
  readonly items: readonly MenuItem[];
}

export function itemsOf(menus: readonly Menu[]): MenuItem[] {
  return menus.flatMap((menu) => menu.items);
}

/** The items as a group of their own, under a line. */
export function group([first, ...rest]: readonly MenuItem[]): MenuItem[] {
  return first ? [{ ...first, divided: true }, ...rest] : [];
}
