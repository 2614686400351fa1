import { basename } from 'node:path';
import { COLOR_NAMES } from '../../base/color.js';
import { describeInFile } from '../../base/failure.js';
import { capitalized, counted, inColumns } from '../../base/text.js';
import { gamesOn, type LineKind, lineKindOf, listRecords, type SavedGame } from '../../store/saved-games.js';
import type { ScoreRow } from '../../store/scoreboard.js';
import type { OwnContext } from '../../ui/context.js';
import { chooseOrWarn } from '../../ui/widgets/dialogs.js';
import type { MenuItem } from '../../ui/widgets/menu.js';

export function describeScoreboard(scores: readonly ScoreRow[]): string[] {
  if (scores.length === 0) return ['The scoreboard is empty.'];
  // These columns are left out while they are empty, so that the table fits a narrow screen.
  const rare = (['disputed', 'assisted'] as const).filter((name) => scores.some((each) => each[name] > 0));
  const rows = scores.map((each) => [
    each.game,
    each.variant,
    each.player,
    each.opponent,
    each.wins,
    each.losses,
    each.draws,
    ...rare.map((name) => each[name]),
  ]);
  return inColumns([
    ['Game', 'Variant', 'Player', 'Opponent', 'Won', 'Lost', 'Drawn', ...rare.map(capitalized)],
    ...rows,
  ]);
}

/** When, as whom, what, how long and how it stands. */
export function describeSavedGame(game: SavedGame): string[] {
  const { date, color, variant, plies } = game;
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  const when = local.toISOString().slice(0, 'yyyy-mm-ddThh:mm'.length).replace('T', ' ');
  return [when, COLOR_NAMES[color], `${game.game} ${variant}`, counted(plies, 'ply'), describeProgress(game)];
}

function describeProgress({ ending, standing, color, finished, assisted }: SavedGame): string {
  if (!ending) return 'unfinished';
  const undecided = ending.reason === 'cheat' ? undefined : 'drawn';
  const result = ending.winner ? `${ending.winner === color ? 'won' : 'lost'} (${ending.reason})` : undecided;
  return [result, standing, assisted && 'assisted', !finished && 'unconfirmed'].filter(Boolean).join(', ');
}

export function chooseSavedGame(
  { tui }: OwnContext,
  title: string,
  games: readonly SavedGame[],
  pick: (game: SavedGame) => void,
): void {
  const rows = games.map((game) => {
    const [label = '', ...rest] = describeSavedGame(game);
    return { label, note: rest.join(', '), pick: () => pick(game) };
  });
  chooseOrWarn(tui, title, rows, `There is no saved game to ${title.toLowerCase()}.`);
}

/**
 * With a line open, it lists only the games that can go on there. The latest game on a real line is listed even
 * if it is finished, since the opponent's record may have lost its end.
 */
export function resumeItem(
  context: OwnContext,
  resume: (game: SavedGame) => void,
  line?: LineKind,
): MenuItem {
  const run = (): void => {
    const { folders } = context;
    const { games, damaged } = listRecords(folders);
    const resumable = gamesOn(line, games, folders).filter(
      (game, index) => !game.finished || (index === 0 && lineKindOf(game, folders) === 'real'),
    );
    chooseSavedGame(context, 'Resume', resumable, resume);
    if (damaged[0]) context.tui.warn(describeInFile(damaged[0].problem, basename(damaged[0].path)));
  };
  return { label: 'Resume a Game...', command: 'resume', run };
}
