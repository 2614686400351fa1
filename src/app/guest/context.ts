import { randomFrom } from '../../base/random.js';
import type { Ruleset, View } from '../../games/game.js';
import { Choices } from '../../store/choices.js';
import { Audio } from '../../ui/audio/audio.js';
import { MessageBuffer } from '../../ui/board/game-menus.js';
import type { Context } from '../../ui/context.js';
import type { Tui } from '../../ui/tui.js';

/** All that a guest's screens are given. None of it leads to a file, a port, a program or a sound of the host's. */
export function guestContext(tui: Tui, variants: () => readonly Ruleset<View>[], seed?: number): Context {
  const choices = new Choices();
  return {
    tui,
    choices,
    audio: new Audio(choices, () => tui.bell()),
    messageBuffer: new MessageBuffer(),
    random: randomFrom(seed),
    variantsOf: (game) => ({ variants: variants().filter((each) => each.game === game), problems: [] }),
  };
}
