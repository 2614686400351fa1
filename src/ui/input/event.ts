import type { Point } from '../paint/geometry.js';

export interface KeyInput {
  readonly type: 'key';
  /** `up`, `enter`, `f1`, `ctrl-t`, `shift-pageup`; `unknown` for a sequence with no name here. */
  readonly name: string;
  /** As the terminal sent it, for passing down the line. */
  readonly raw: string;
}

export interface MouseInput extends Point {
  readonly type: 'mouse';
  readonly action: 'press' | 'release' | 'move';
  readonly button: 'left' | 'middle' | 'right' | 'none';
}

export type Input =
  | KeyInput
  | MouseInput
  | { readonly type: 'text'; readonly text: string }
  | { readonly type: 'paste'; readonly text: string }
  /** Negative is up. */
  | { readonly type: 'wheel'; readonly rows: number };

export function keyOf(input: Input): string | undefined {
  return input.type === 'key' ? input.name : undefined;
}

export function isPress(input: Input): input is MouseInput & { readonly action: 'press' } {
  return input.type === 'mouse' && input.action === 'press';
}

export function isCancel(input: Input): boolean {
  return keyOf(input) === 'escape' || keyOf(input) === 'ctrl-c';
}
