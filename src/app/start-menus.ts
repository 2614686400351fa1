import { describeScoreboard } from '../cli/wording.js';
import type { SavedGame } from '../store/saved-games.js';
import { listGames } from '../store/saved-games.js';
import { readScoreboard } from '../store/scoreboard.js';
import { EditorScreen } from '../ui/board/editor-screen.js';
import { helpMenu } from '../ui/board/help-menu.js';
import { ReplayScreen } from '../ui/board/replay-screen.js';
import type { Context } from '../ui/context.js';
import { presenterOf } from '../ui/presenters.js';
import { editMacrosItem, lineSettingsItem } from '../ui/settings-forms.js';
import { Pager } from '../ui/widgets/dialogs.js';
import type { Menu } from '../ui/widgets/menu.js';
import { group } from '../ui/widgets/menu.js';
import { loadReplay } from './load-replay.js';
import { chooseSavedGame, planMenu, resumeItem } from './menus.js';
import type { Plan } from './plan.js';

interface StartActions {
  /** Returns from a screen that a menu has opened. */
  back(): void;
  resume(game: SavedGame): void;
  quit(): void;
}

export function startMenus(context: Context, plan: Plan, { back, resume, quit }: StartActions): Menu[] {
  const { tui, folders } = context;

  const edit = (): void => tui.show(new EditorScreen(context, plan.ruleset, 'red', undefined, back).scene);
  const replay = ({ path }: SavedGame): void =>
    tui.show(new ReplayScreen(context, loadReplay(path, {}, folders), back).scene);
  const items = [
    resumeItem(context, resume),
    {
      label: 'Replay a Game...',
      command: '',
      run: () => chooseSavedGame(context, 'Replay', listGames(folders), replay),
    },
    {
      label: 'Scoreboard',
      command: '',
      run: () => tui.open(new Pager('Scoreboard', describeScoreboard(readScoreboard(folders)))),
    },
    {
      label: 'Edit Set-ups',
      command: '',
      unavailable: plan.ruleset.setupFormat ? undefined : 'This game has no set-ups.',
      run: edit,
    },
    ...group([lineSettingsItem(context), editMacrosItem(context)]),
    ...group([{ label: 'Quit', command: 'quit', run: quit }]),
  ];
  const view = () => plan.ruleset.preview('red', { pieces: [] });
  return [
    { title: 'Start', items },
    planMenu(context, plan),
    helpMenu(tui, presenterOf(context, plan.ruleset.game), view),
  ];
}
