import { randomBytes } from 'node:crypto';
import { byColor } from '../../base/color.js';
import { orFail } from '../../base/failure.js';
import { playedOn } from '../../game-log/branch.js';
import { YOU } from '../../game-log/entry.js';
import type { Replay } from '../../game-log/replay.js';
import { openLine } from '../../lines/open.js';
import { FRAME_DELIMITERS } from '../../link/codec/frame.js';
import { DEFAULT_THINK_MS } from '../../players/budget.js';
import type { PhoneEntry } from '../../store/phone-book.js';
import type { MessageLog } from '../../ui/board/feeds.js';
import { type Branch, ReplayScreen } from '../../ui/board/replay-screen.js';
import type { OwnContext } from '../../ui/context.js';
import type { Invocation } from '../invocation.js';
import { type GameChoice, type Place, Plan } from '../plan.js';
import { openContext } from '../screens.js';
import { LineSession } from './line-session.js';

/** Goes to the start screen, the terminal and the board in turn. Naming a line skips the first, and a game the second. */
export async function playOnScreen(
  plan: Plan,
  line: Place | undefined,
  firstGame: GameChoice | undefined,
): Promise<void> {
  const { invocation, settings, choices, options } = plan;
  // A port that cannot be opened is reported on the plain terminal, where the message stays.
  const begin = line && (await enter(plan, line, firstGame ?? usualGame(plan, line)));
  const context = openContext(invocation, { settings, choices, seed: options.seed });
  await new Promise<void>((quit) => {
    const flow = new Flow(context, plan, quit);
    if (begin) begin(flow);
    else void flow.showStartScreen(firstGame);
  });
}

/** A game against the computer skips the terminal, unless the player asks to try the modem. */
function usualGame({ options }: Plan, place: Place): GameChoice | undefined {
  return place.type === 'practice' && options.dial === undefined && !options.answer
    ? { color: 'red' }
    : undefined;
}

function placeOf({ line, options }: PhoneEntry): Place {
  return options.guest ? { type: 'guest', door: line } : line;
}

/** Opens a line or a guest's door, or throws a Failure. Returns a function that goes on to its screen. */
async function enter(plan: Plan, place: Place, game: GameChoice | undefined): Promise<(flow: Flow) => void> {
  if (place.type !== 'guest') {
    const line = await openLine(place, plan.settings.prefs, FRAME_DELIMITERS);
    return (flow) => void new LineSession(flow, line).begin(game);
  }
  const [{ Table }, { GuestSession }] = await Promise.all([
    import('../guest/table.js'),
    import('./guest-session.js'),
  ]);
  const table = new Table(plan, place, game?.path);
  const door = await table.open();
  return (flow) => {
    try {
      new GuestSession(flow, table, door).begin(game);
    } catch (error) {
      // A saved game may not open, and then no guest must be let in.
      void table.close();
      throw error;
    }
  };
}

/** `stratego replay`. Playing on from it leads to the other screens. */
export function showReplay(invocation: Invocation, replay: Replay): Promise<void> {
  const plan = new Plan({ think: DEFAULT_THINK_MS, peer: 'auto' }, invocation);
  const context = openContext(invocation, plan);
  return new Promise((quit) => {
    const { playOn } = new Flow(context, plan, quit);
    context.tui.show(new ReplayScreen(context, replay, quit, playOn));
  });
}

/** Leads between the start screen and open lines, until the player quits. */
export class Flow {
  /** Each game's messages by the path of its record, so that a game resumed on another line still has its chat. */
  readonly messages = new Map<string, MessageLog>();

  constructor(
    readonly context: OwnContext,
    readonly plan: Plan,
    readonly quit: () => void,
  ) {}

  async showStartScreen(game?: GameChoice): Promise<void> {
    const { StartScreen } = await import('./start-screen.js');
    await new StartScreen(this).show(game);
  }

  /** Opens the line, and goes on to `game` if there is one. Throws a Failure if the line cannot be opened. */
  async open(target: Place | PhoneEntry, game: GameChoice | undefined, player?: string): Promise<void> {
    const { plan } = this;
    const entry = 'line' in target ? target : undefined;
    const place = 'line' in target ? placeOf(target) : target;
    plan.useEntry(entry);
    const begin = await enter(plan, place, game).catch((error) => {
      plan.useEntry(undefined);
      throw error;
    });
    plan.player = player;
    begin(this);
  }

  /** Starts a practice game from a position of a replay. */
  readonly playOn = ({ log, plies, color, level }: Branch): void => {
    const players = byColor((side) =>
      side === color ? { player: YOU, opponent: level } : { player: level },
    );
    const lines = orFail(playedOn(log, plies, players, randomBytes), 'Cannot play on');
    void this.open({ type: 'practice', opponent: level }, { color, lines, against: level });
  };
}
