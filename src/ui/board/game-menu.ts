import { opposite } from '../../games/color.js';
import type { View } from '../../games/game.js';
import type { Command, MatchState } from '../../match/match.js';
import type { Context } from '../context.js';
import { group, type MenuItem } from '../widgets/menu.js';
import type { Presenter } from './presenter.js';
import { termsItems } from './terms-menu.js';

/** The Game menu, as far as it concerns this game and not the next. */
export function gameItems(
  context: Context,
  presenter: Presenter<View>,
  state: MatchState<View>,
  order: (command: Command<View>) => void,
): MenuItem[] {
  const { phase, color, lacks, ruleset } = state;
  const notBegun = state.view ? undefined : 'The game has not begun.';
  const notPlaying = phase === 'over' ? 'The game is over.' : notBegun;
  const notOver = phase === 'over' ? undefined : 'Pieces can be revealed once the game is over.';
  const fixed = color === 'blue' ? 'Only Red sets the rules.' : 'The rules are fixed once Red has set up.';

  const terms = termsItems(context, presenter, {
    ruleset,
    choose: (chosen) => order({ type: 'choose', ruleset: chosen }),
    forbids: (feature) => (color === 'red' && phase === 'setup' ? feature && lacks[feature] : fixed),
  });
  const reveal = {
    label: 'Reveal Pieces',
    command: 'reveal',
    unavailable: state.revealed[color] ? 'Your pieces are revealed.' : notOver,
    run: () => order({ type: 'reveal' }),
  };
  return [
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
    ...(ruleset.game.hasSecrets ? [reveal] : []),
    ...group(terms),
  ];
}
