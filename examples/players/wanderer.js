// The shortest player there is. Copy it into the "players" folder of your configuration.

/** @type {import('serial-stratego/plugin').Plugin['move']} */
export function move(view, { random }) {
  return view.moves[Math.floor(random() * view.moves.length)];
}
