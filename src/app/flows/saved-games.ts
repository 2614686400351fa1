import { basename } from 'node:path';
import { COLOR_NAMES } from '../../base/color.js';
import { describeInFile } from '../../base/failure.js';
import { nameKey } from '../../base/name.js';
import { capitalized, inColumns } from '../../base/text.js';
import { HUMAN, LOBBY, YOU } from '../../game-log/entry.js';
import type { Ending } from '../../games/game.js';
import { countedMoves } from '../../games/move-count.js';
import { LEVELS } from '../../players/player.js';
import {
  gamesOn,
  type LineKind,
  lineKindOf,
  listGames,
  listRecords,
  type SavedGame,
} from '../../store/saved-games.js';
import { type ScoreRow, scoreboardOf } from '../../store/scoreboard.js';
import type { OwnContext } from '../../ui/context.js';
import { Chooser, chooseOrWarn, Pager } from '../../ui/widgets/dialogs.js';
import type { MenuItem } from '../../ui/widgets/menu.js';

const HOW_DECIDED: Partial<Record<Ending['reason'], string>> = {
  flag: 'Flag taken',
  'no-moves': 'no move left',
  concede: 'conceded',
  time: 'out of time',
  cheat: 'rules broken',
  pieces: 'on pieces',
};

export function describeScoreboard(scores: readonly ScoreRow[]): string[] {
  if (scores.length === 0) return ['The scoreboard is empty.'];
  // These columns are left out while they are empty, so that the table fits a narrow screen.
  const rare = (['disputed', 'assisted'] as const).filter((name) => scores.some((each) => each[name] > 0));
  const rows = scores.map((each) => [
    each.game,
    each.variant,
    each.player,
    describeOpponent(each),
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

/** A friend whose name is also that of a kind of opponent is marked. */
function describeOpponent({ opponent = HUMAN, friend }: Pick<SavedGame, 'opponent' | 'friend'>): string {
  if (!friend) return opponent;
  return [HUMAN, LOBBY, YOU, ...LEVELS].includes(nameKey(friend)) ? `${friend} (friend)` : friend;
}

/** When, as which colour against whom, what, how long and how it stands. */
export function describeSavedGame(game: SavedGame): string[] {
  const { date, color, variant, plies } = game;
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  const when = local.toISOString().slice(0, 'yyyy-mm-ddThh:mm'.length).replace('T', ' ');
  const sides = game.player === HUMAN ? 'two players' : `${COLOR_NAMES[color]} vs ${describeOpponent(game)}`;
  return [when, sides, `${game.game} ${variant}`, countedMoves(plies), describeProgress(game)];
}

function describeProgress({
  ending,
  standing,
  color,
  finished,
  assisted,
  opponent = HUMAN,
}: SavedGame): string {
  if (!ending) return 'unfinished';
  const undecided = ending.reason === 'cheat' ? undefined : 'drawn';
  const result = ending.winner
    ? `${ending.winner === color ? 'won' : 'lost'} (${HOW_DECIDED[ending.reason]})`
    : undecided;
  // Nobody doubts the computer or a lobby's server.
  const trust = opponent === HUMAN || standing === 'disputed' ? standing : undefined;
  return [result, trust, assisted && 'assisted', !finished && 'unconfirmed'].filter(Boolean).join(', ');
}

/** What tells games apart comes first, since a narrow list cuts the end off. */
export function summaryOf(game: SavedGame): { label: string; note: string } {
  const [when = '', sides, , moves, progress] = describeSavedGame(game);
  return { label: when, note: [sides, progress, moves, game.variant].join(', ') };
}

export function showScoreboard({ tui, folders }: OwnContext): void {
  tui.open(new Pager('Scoreboard', describeScoreboard(scoreboardOf(listGames(folders), folders))));
}

/** Every saved game, newest first. Picking one replays it, or offers to go on with it if it is unfinished. */
export function showMyGames(
  context: OwnContext,
  { resume, replay }: Record<'resume' | 'replay', (game: SavedGame) => void>,
): void {
  const { tui, folders } = context;
  const open = (game: SavedGame): void => {
    const ways = [
      { label: 'Resume', note: 'go on playing', pick: () => resume(game) },
      { label: 'Replay', note: 'step through the moves so far', pick: () => replay(game) },
    ];
    if (game.ending) replay(game);
    else tui.open(new Chooser('An Unfinished Game', () => ways));
  };
  const games = listGames(folders).map((game, index) => ({
    ...summaryOf(game),
    heading: index === 0 ? 'Pick a game to replay or review it' : undefined,
    pick: () => open(game),
  }));
  const scores = {
    label: 'Scoreboard',
    note: 'against each friend and each level',
    staysOpen: true,
    pick: () => showScoreboard(context),
  };
  if (games.length > 0) tui.open(new Chooser('My Games', () => [scores, ...games], 1));
  else tui.inform('You have no games yet. Each one is saved here as you play.');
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
    const rows = resumable.map((game) => ({ ...summaryOf(game), pick: () => resume(game) }));
    chooseOrWarn(context.tui, 'Resume', rows, 'There is no saved game to resume.');
    if (damaged[0]) context.tui.warn(describeInFile(damaged[0].problem, basename(damaged[0].path)));
  };
  return { label: 'Resume a Game...', command: 'resume', run };
}
