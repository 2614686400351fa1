import { opposite } from '../../games/color.js';
import { strategoRuleset } from '../../games/stratego/game.js';
import type { StrategoView } from '../../games/stratego/view.js';
import type { Command, MatchState } from '../../match/match.js';
import type { Context } from '../context.js';
import { group, type MenuItem } from '../widgets/menu.js';
import { rulesItems } from './rules-menu.js';
import { rankReportItem } from './view-menu.js';

/** The Game menu, as far as it concerns this game and not the next. */
export function gameItems(
  context: Context,
  state: MatchState<StrategoView>,
  view: () => StrategoView,
  order: (command: Command<StrategoView>) => void,
): MenuItem[] {
  const { phase, color, lacks } = state;
  const notPlaying = {
    setup: 'The game has not begun.',
    ready: 'The game has not begun.',
    play: undefined,
    over: 'The game is over.',
  }[phase];
  const notOver = phase === 'over' ? undefined : 'Pieces can be revealed once the game is over.';
  const rulesFixed =
    color === 'blue' ? 'Only Red sets the rules.' : 'The rules are fixed once Red has set up.';

  const rules = rulesItems(context, {
    chosen: view(),
    choose: (chosen) => order({ type: 'choose', ruleset: strategoRuleset(chosen.variant, chosen.rules) }),
    forbids: (feature) => (color === 'red' && phase === 'setup' ? feature && lacks[feature] : rulesFixed),
  });
  return [
    rankReportItem(context, view),
    { label: 'Sanity Check', command: 'sanity', run: () => order({ type: 'sanity-check' }) },
    {
      label: state.drawOffer === opposite(color) ? 'Accept the Draw' : 'Offer a Draw',
      command: 'draw',
      unavailable: lacks.draws ?? notPlaying,
      run: () => order({ type: 'draw' }),
    },
    {
      label: 'Concede',
      command: 'concede',
      confirm: 'Concede the game?',
      unavailable: notPlaying,
      run: () => order({ type: 'concede' }),
    },
    {
      label: 'Reveal Pieces',
      command: 'reveal',
      unavailable: state.revealed[color] ? 'Your pieces are revealed.' : notOver,
      run: () => order({ type: 'reveal' }),
    },
    ...group(rules),
  ];
}
