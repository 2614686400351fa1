import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pick, type Random } from '../../src/base/random.js';
import { GAMES } from '../../src/games/catalog.js';
import { engineOf } from '../../src/players/create-player.js';
import { Choices } from '../../src/store/choices.js';
import { findFolders } from '../../src/store/folders.js';
import { listVariants } from '../../src/store/variants.js';
import { MessageBuffer } from '../../src/ui/board/game-menus.js';
import { GameScreen } from '../../src/ui/board/game-screen.js';
import { FullScreen } from '../../src/ui/full-screen.js';
import { themeFor } from '../../src/ui/paint/theme.js';
import { Tui } from '../../src/ui/tui.js';
import { itemsOf } from '../../src/ui/widgets/menu.js';
import { Duel } from '../support/duel.js';

const KEYS =
  'up down left right enter enter escape tab shift-tab delete pageup home ctrl-t f1 f3 f4 f5'.split(' ');
/** No slash and no dot, so that a set-up can be saved only in the scratch folder. */
const TEXTS = ['a', 'y', '3', ' ', '語', 'e7 1'];
const SILENT = { play() {}, bell() {}, say() {}, menuItems: () => [] };

/** Random keys, clicks, commands and resizes on the board screen of a real match. */
export function monkey(random: Random) {
  const below = (limit: number) => Math.floor(random() * limit);
  const folders = findFolders(mkdtempSync(join(tmpdir(), 'stratego-monkey-')));
  const game = pick(GAMES, random);
  const ruleset = pick(listVariants(game, folders).variants, random);
  const duel = new Duel({ seed: below(1e6), both: { ruleset, knownVariants: () => [] } });
  const color = pick(['red', 'blue'], random);
  const own = duel[color];
  own.does = { ready: false, move: false, reveal: false };
  for (const each of duel.seats)
    each.player = engineOf(game.name).createLevel('random', random, { thinkMs: 0 });

  const listeners = [];
  const seat = {
    get state() {
      return own.state;
    },
    you: color,
    abilities: { ping: {}, 'sanity-check': {}, draws: {}, rules: {}, reveal: {}, proof: {} },
    command(command) {
      const result = own.match.command(command, duel.now);
      if (result.ok) duel.emit(duel.seats.indexOf(own), result.value);
      for (const listener of listeners) listener.change();
      return result;
    },
    listen: (listener) => listeners.push(listener),
  };
  const theme = themeFor({ unicode: true, color: random() < 0.5 });
  const surface = {
    size: { width: 80, height: 24 },
    theme,
    hasMouse: true,
    paint() {},
    invalidate() {},
    bell() {},
  };
  const tui = new Tui();
  tui.attach(new FullScreen(tui, surface));
  const context = {
    tui,
    folders,
    choices: new Choices(folders),
    audio: SILENT,
    messageBuffer: new MessageBuffer(),
    random,
    variantsOf: (game) => listVariants(game, folders),
  };
  const screen = new GameScreen(context, seat, {
    connection: {},
    exits: () => [],
    nextButton: { id: 'again', label: 'Play Again' },
    menus: () => [],
    replay: () => undefined,
  });
  tui.show(screen);

  const mouse = (action, button, at) => tui.handle({ type: 'mouse', action, button, ...at });
  const anywhere = () => ({ x: below(surface.size.width + 2) - 1, y: below(surface.size.height + 2) - 1 });
  const actions = [
    () => tui.handle({ type: 'key', name: pick(KEYS, random), raw: '' }),
    () => tui.handle({ type: 'text', text: pick(TEXTS, random) }),
    () => {
      const [button, at] = [pick(['left', 'left', 'right'], random), anywhere()];
      mouse('press', button, at);
      mouse('release', button, random() < 0.6 ? at : anywhere());
    },
    () => {
      tui.show(screen);
      const { command } = pick(itemsOf(screen.menus()), random);
      if (command === 'concede' && random() < 0.8) return;
      tui.handle({ type: 'key', name: 'escape', raw: '' });
      tui.handle({ type: 'paste', text: `/${command} ${random() < 0.7 ? '' : pick(TEXTS, random)}` });
      tui.handle({ type: 'key', name: 'enter', raw: '\r' });
    },
    () => {
      own.does = { ready: random() < 0.1, move: true, reveal: false };
      duel.emit(duel.seats.indexOf(own), own.tick(duel.now));
      duel.runFor(40);
      own.does = { ready: false, move: false, reveal: false };
      for (const listener of listeners) listener.change();
    },
    () => {
      if (random() < 0.2)
        surface.size =
          random() < 0.2
            ? { width: 1 + below(80), height: 1 + below(24) }
            : { width: 80 + below(90), height: 24 + below(30) };
    },
  ];
  try {
    for (let count = 0; count < 120; count++) {
      tui.relayout();
      pick(actions, random)();
    }
  } finally {
    tui.show(undefined);
    rmSync(folders.data, { recursive: true });
  }
}
