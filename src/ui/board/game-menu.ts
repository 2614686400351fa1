import { opposite } from '../../base/color.js';
import type { View } from '../../games/game.js';
import type { Command, MatchState } from '../../match/match.js';
import type { Context } from '../context.js';
import { group, type MenuItem } from '../widgets/menu.js';
import type { Presenter } from './presenter.js';
import { termsItems } from './terms-menu.js';

type Order = (command: Command<View>) => void;

/** The ways in which a player can end a game. */
export function endingItems(
  { phase, color, view, drawOffer, lacks }: MatchState<View>,
  order: Order,
): MenuItem[] {
  const notBegun = view ? undefined : 'The game has not begun.';
  const notPlaying = phase === 'over' ? 'The game is over.' : notBegun;
  return [
    {
      label: drawOffer === opposite(color) ? 'Accept the Draw' : 'Offer a Draw',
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
  ];
}

/** What two players settle between them when nobody referees. */
export function peerItems(
  context: Context,
  presenter: Presenter<View>,
  state: MatchState<View>,
  order: Order,
): MenuItem[] {
  const { phase, color, lacks, ruleset, revealed } = state;
  const notOver = phase === 'over' ? undefined : 'Pieces can be revealed once the game is over.';
  const fixed = color === 'blue' ? 'Only Red sets the rules.' : 'The rules are fixed once Red has set up.';
  const reveal = {
    label: 'Reveal Pieces',
    command: 'reveal',
    unavailable: revealed[color] ? 'Your pieces are revealed.' : notOver,
    run: () => order({ type: 'reveal' }),
  };
  const terms = termsItems(context, presenter, {
    ruleset,
    choose: (chosen) => order({ type: 'choose', ruleset: chosen }),
    forbids: (feature) => (color === 'red' && phase === 'setup' ? feature && lacks[feature] : fixed),
  });
  return [
    ...(ruleset.game.hasSecrets ? [reveal] : []),
    { label: 'Sanity Check', command: 'sanity', run: () => order({ type: 'sanity-check' }) },
    ...group(terms),
  ];
}
