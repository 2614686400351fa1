/** The kinds of terminal. `text` has no escapes, and so no way to move its cursor. */
export const TERMINAL_KINDS = ['xterm', 'vt100', 'ansi', 'text'] as const;
export type TerminalKind = (typeof TERMINAL_KINDS)[number];

export const GUEST_KINDS = ['auto', ...TERMINAL_KINDS] as const;
/** What `--guest` says of a guest's terminal. It is true, which means `auto`, if no kind follows it. */
export type GuestKind = (typeof GUEST_KINDS)[number] | true;
