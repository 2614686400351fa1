import { attempt } from '../base/failure.js';
import { type LineChoice, type OpenedLine, openLine } from '../lines/open.js';
import { report } from '../ui/line-menu.js';
import { Call } from './call.js';
import { Connection } from './connection.js';
import { openContext } from './context.js';
import type { Plan, Sitting } from './plan.js';

/** The start screen unless a line is named, then the terminal unless a colour is, then the board. */
export async function playOnScreen(
  plan: Plan,
  line: LineChoice | undefined,
  sitting: Sitting | undefined,
): Promise<void> {
  const { dial, answer, via } = plan.options;
  // A port that cannot be opened is reported on the plain terminal, where the message stays.
  const named = line && (await openLine(line, plan.settings.prefs));
  const context = openContext(plan.folders, plan.settings);
  const { tui } = context;
  let mustCall = dial !== undefined || answer;

  await new Promise<void>((quit) => {
    const showStartScreen = async (wanted?: Sitting): Promise<void> => {
      const { StartScreen } = await import('./start-screen.js');
      await new StartScreen(context, plan, { begin, quit }).show(wanted);
    };

    const begin = async (opened: OpenedLine, wanted: Sitting | undefined): Promise<void> => {
      const connection = new Connection(plan.settings, via, opened);
      const call = new Call(context, plan, connection, { toStartScreen: () => void showStartScreen(), quit });
      if (mustCall) {
        mustCall = false;
        const { modem } = connection;
        const connected = await report(tui, dial === undefined ? modem.answer() : modem.dial(dial));
        if (!connected) return;
      }
      const seated = attempt(() => wanted && call.sit(wanted));
      if (!seated.ok) tui.warn(seated.reason);
    };

    void (named ? begin(named, sitting) : showStartScreen(sitting));
  });
}
