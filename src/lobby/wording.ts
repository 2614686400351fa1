/** Describes players, games and results, for the lobby's screens, its web page and its log. */

import { type Color, opposite } from '../base/color.js';
import { listed } from '../base/text.js';
import { makeTimeControl } from '../game-log/time-control.js';
import { gameNamed } from '../games/catalog.js';
import type { Switches } from '../games/game.js';
import { countedMoves } from '../games/move-count.js';
import type { BriefSettings, GameSummary, Pairing, Person } from './protocol/shapes.js';

const SCORES = { red: '1-0', blue: '0-1' };

export function describePerson({ name, rating, computer }: Person): string {
  return `${name} (${computer ? 'computer, ' : ''}${rating})`;
}

/** A name in a table. */
export function markedName({ name, computer }: Person): string {
  return computer ? `${name} (computer)` : name;
}

export function describeSides({ players }: GameSummary): string {
  return `${players.red.name} v ${players.blue.name}`;
}

/** "classic, 1994 rules, 10+5 clock, rated". */
export function describeSettings(settings: BriefSettings): string {
  return settingsParts(settings).join(', ');
}

export function settingsParts(settings: BriefSettings): string[] {
  const { variant, clock, rated, maxPlies } = settings;
  return [
    variant,
    ...describeSwitches(settings),
    clock ? `${makeTimeControl(clock)} clock` : 'no clock',
    rated ? 'rated' : 'unrated',
    ...(maxPlies === undefined ? [] : [`drawn after ${countedMoves(maxPlies)}`]),
  ];
}

/** Empty for a game that has no switches. */
export function describeSwitches({ game: name, terms }: Pick<BriefSettings, 'game' | 'terms'>): string[] {
  const { switches = [], presets = {} } = gameNamed(name) ?? {};
  if (switches.length === 0) return [];
  const on = (setting: Switches): string[] => switches.filter((rule) => setting[rule]);
  const chosen = listed(on(terms.switches));
  const preset = Object.entries(presets).find(([, setting]) => listed(on(setting)) === chosen);
  return [preset ? `${preset[0]} rules` : chosen || 'no optional rules'];
}

/** "alice won on time". */
export function describeResult({ players, outcome }: GameSummary): string {
  if (!outcome) return 'in progress';
  const { winner, reason } = outcome.ending;
  if (!winner) return outcome.counted ? 'drawn' : 'stopped';
  if (reason === 'concede') return `${players[opposite(winner)].name} conceded`;
  return `${players[winner].name} won${reason === 'time' ? ' on time' : ''}`;
}

/** "game 12 (alice v bob) ended: bob conceded". */
export function describeFinish(game: GameSummary): string {
  const { ending } = game.outcome ?? {};
  const result = (!ending?.winner && ending?.detail) || describeResult(game);
  return `game ${game.id} (${describeSides(game)}) ended: ${result}`;
}

/** "1516 (+16)", after a rated game. */
export function describeNewRating({ players, outcome }: GameSummary, color: Color): string | undefined {
  if (outcome?.redGain === undefined) return undefined;
  const gain = color === 'red' ? outcome.redGain : -outcome.redGain;
  return `${players[color].rating + gain} (${gain < 0 ? '-' : '+'}${Math.abs(gain)})`;
}

/** Red's point, then Blue's. */
export function describeScore({ game, forfeit }: Pairing): string {
  if (forfeit) return `${SCORES[opposite(forfeit)]} forfeit`;
  if (!game) return '-';
  if (game.winner === undefined) return 'playing';
  return game.winner ? SCORES[game.winner] : 'drawn';
}
