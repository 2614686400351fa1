import { onTestFinished } from 'vitest';
import { Cable } from '../support/cable.js';
import { Screen } from '../support/screen.js';

export function cable(options = {}) {
  const made = new Cable(options);
  onTestFinished(() => made.close());
  return made;
}

/** Two screens on a cable, past set-up, with their armies grouped by rank and Red to move. */
export async function startedGame(redArgs: string[] = [], options = {}, cableOptions = {}) {
  const wire = cable(cableOptions);
  const red = new Screen(['-p', wire.a, '--color', 'red', ...redArgs], options);
  const blue = new Screen(['-p', wire.b, '--color', 'blue'], options);
  for (const screen of [red, blue]) await screen.until('Linked with');
  red.enter('/done');
  // Red's rules arrive first. Had Blue been done before that, they would take it back to setting up.
  await blue.until('is done setting up');
  if (redArgs.includes('--clock')) await blue.until(/\d clock/);
  blue.enter('/done');
  await red.until('YOUR TURN');
  await blue.until("'s turn");
  return { wire, red, blue };
}

/** Types each move on the screen whose turn it is, Red's first. */
export async function play({ red, blue }, moves: string, first = 0) {
  for (const [index, move] of moves.split(' ').entries()) {
    const ply = first + index;
    const screen = ply % 2 ? blue : red;
    await screen.until(new RegExp(`move ${(ply >> 1) + 1} +YOUR TURN`));
    screen.enter(`/${move}`);
  }
}

/** One screen on the practice line, at set-up. */
export async function practice(args: string[] = [], options = {}) {
  const screen = new Screen(['--against', 'recruit', '--color', 'red', '--think', '0', ...args], options);
  await screen.until('SET UP');
  return screen;
}

/** The JSON line of a headless run that ended well. */
export async function resultOf(child) {
  const { code, stdout, stderr } = await child.exited;
  if (code !== 0) throw new Error(`It exited with ${code}: ${stderr}`);
  return JSON.parse(stdout);
}
