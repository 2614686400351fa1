import { type LineChoice, type OpenedLine, openLine } from '../lines/open.js';
import { FRAME_DELIMITERS } from '../link/codec/frame.js';
import type { Context } from '../ui/context.js';
import type { GameChoice } from '../ui/next-game.js';
import type { StartHost } from '../ui/start-screen.js';
import { Connection } from './connection.js';
import { LineSession } from './line-session.js';
import { loadReplay } from './load-replay.js';
import type { Plan } from './plan.js';
import { checkPlayer, pluginsFor } from './players.js';
import { firstCall } from './reconnect.js';
import { openContext } from './screens.js';

/** Fastplay is for many games, so it thinks for less than the usual time unless --think is shorter still. */
const FASTPLAY_THINK_MS = 20;

/** The start screen unless a line is named, then the terminal unless a colour is, then the board. */
export async function playOnScreen(
  plan: Plan,
  line: LineChoice | undefined,
  firstGame: GameChoice | undefined,
): Promise<void> {
  const { folders, settings, options } = plan;
  // A port that cannot be opened is reported on the plain terminal, where the message stays.
  const named = line && (await openLine(line, settings.prefs, FRAME_DELIMITERS));
  const context = openContext(folders, settings, plan.choices);
  // Against the computer there is nobody to reach first, unless the player asks to try the modem.
  const skipsTerminal = line?.type === 'practice' && options.dial === undefined && !options.answer;
  let isFirstLine = true;

  await new Promise<void>((quit) => {
    const showStartScreen = async (game?: GameChoice): Promise<void> => {
      const { StartScreen } = await import('../ui/start-screen.js');
      await new StartScreen(context, { ...startActions(plan, context), open, quit }).show(game);
    };

    const open: StartHost['open'] = async (choice, game, player) => {
      const opened = await openLine(choice, settings.prefs, FRAME_DELIMITERS);
      plan.player = player;
      begin(opened, game);
    };

    const begin = (opened: OpenedLine, game: GameChoice | undefined): void => {
      const connection = new Connection(settings, options.via, opened);
      const exits = { toStartScreen: () => void showStartScreen(), quit };
      const session = new LineSession(context, plan, connection, exits);
      void session.begin(game, isFirstLine ? firstCall(connection, options, game) : undefined);
      isFirstLine = false;
    };

    if (named) begin(named, firstGame ?? (skipsTerminal ? { color: 'red' } : undefined));
    else void showStartScreen(firstGame);
  });
}

/** What the start screen can do without leaving for a line. */
function startActions(plan: Plan, context: Context): Omit<StartHost, 'open' | 'quit'> {
  const { folders, options } = plan;
  const plugins = () => pluginsFor(plan.ruleset.game, folders);
  return {
    next: plan,
    player: options.player,
    plugins,
    checkPlayer: (spec) => checkPlayer(spec, plan.ruleset, folders),
    loadReplay: (path) => loadReplay(path, {}, folders),
    visitLobby: async () => (await import('./lobby/login.js')).visitLobby(context, undefined),
    fastplay: async ({ red, blue }, games, signal, onProgress) => {
      const { runFastplay } = await import('../players/fastplay/fastplay.js');
      return runFastplay({
        a: red,
        b: blue,
        games,
        ruleset: plan.ruleset,
        maxPlies: options.maxPlies,
        thinkMs: Math.min(options.think, FASTPLAY_THINK_MS),
        seed: options.seed ?? Date.now(),
        plugins: plugins(),
        signal,
        onProgress,
      });
    },
  };
}
