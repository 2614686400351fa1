import { COLOR_NAMES, type Color, opposite } from '../../base/color.js';
import { capitalized } from '../../base/text.js';
import type { Ending, View } from '../../games/game.js';
import type { Presenter, Showing } from './presenter.js';

/** `you` is undefined for an onlooker. */
export function whose(color: Color, you: Color | undefined): string {
  return color === you ? 'your' : `${COLOR_NAMES[color]}'s`;
}

export function outcomeWithoutWinner({ stopped, reason }: Ending): string {
  if (stopped) return 'stopped';
  return reason === 'cheat' ? 'disputed' : 'drawn';
}

export function describeEnding(
  presenter: Presenter<View>,
  { view, you }: Showing<View>,
  ending: Ending,
): string {
  const { winner, reason } = ending;
  const detail = ending.detail?.replace(/\.$/, '');
  if (!winner) {
    const verdict = `The game is ${outcomeWithoutWinner(ending)}`;
    return detail ? `${verdict}: ${detail}.` : `${verdict}.`;
  }
  const loser = opposite(winner);
  const subject = loser === you ? 'you' : COLOR_NAMES[loser];
  const causes: Partial<Record<Ending['reason'], string>> = {
    'no-moves': `${subject} cannot move`,
    concede: `${subject} conceded`,
    time: `${subject} ran out of time`,
    cheat: `${subject} broke the rules`,
  };
  const cause = causes[reason] ?? presenter.describeLoss(view, whose(loser, you));
  const verdict = winner === you ? 'you win' : `${COLOR_NAMES[winner]} wins`;
  return capitalized(`${verdict}: ${cause}${detail ? ` (${detail})` : ''}.`);
}
