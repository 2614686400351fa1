export const COLORS = ['red', 'blue'] as const;
export type Color = (typeof COLORS)[number];

export type ByColor<T> = Readonly<Record<Color, T>>;

export const COLOR_NAMES: ByColor<string> = { red: 'Red', blue: 'Blue' };

export function opposite(color: Color): Color {
  return color === 'red' ? 'blue' : 'red';
}

export function byColor<T>(valueFor: (color: Color) => T): ByColor<T> {
  return { red: valueFor('red'), blue: valueFor('blue') };
}
