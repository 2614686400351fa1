/** Writing a finished game as Gravon XML. The format has no place for rules, so not every game can be told in it. */

import { COLOR_NAMES, COLORS } from '../base/color.js';
import { ok, type Result, refusals } from '../base/result.js';
import { listed } from '../base/text.js';
import type { Replay } from '../game-log/replay.js';
import { movesIn } from '../games/move-count.js';
import { stratego } from '../games/stratego/game.js';
import { RULE_NAMES, RULE_TITLES, type Rules } from '../games/stratego/rules.js';
import { isMobile } from '../games/stratego/variant.js';
import { makeVariant } from '../games/stratego/variant-file.js';
import { isStrategoView, type StrategoView } from '../games/stratego/view.js';
import type { Folders } from '../store/folders.js';
import { loadVariant } from '../store/variants.js';
import { describeGravon, GRAVON_RULES, gravonTypeOf } from './gravon.js';
import { makeGravonXml } from './gravon-syntax.js';
import { parseForeignRecord } from './record.js';

interface GravonExport {
  readonly xml: string;
  /** What is true of the game, but is not in the file. */
  readonly notice: string | undefined;
}

const refuse = refusals({
  'other-game': "Gravon's format holds only classic, Barrage and Duel games of Stratego.",
  unfinished: 'Only a game that was played to a result can be exported.',
  illegal: (ply: number) => `Move ${movesIn(ply)} is illegal, so this game cannot be exported.`,
  'hidden-army': (side: string) => `${side}'s army was never revealed, and Gravon's format needs both.`,
  'defender-occupies': (ply: number) =>
    `Gravon's format cannot tell Defender Occupies, which moved a piece in move ${movesIn(ply)}. ` +
    'To export a game, play it with that rule off.',
  'saved-board': "This game went on from a saved board, and Gravon's format starts from two whole armies.",
  'other-ending': "Gravon's format cannot tell how this game ended under its rules.",
});

export function exportGravon(replay: Replay, folders: Folders): Result<GravonExport> {
  const { ending, illegal, log, players = [] } = replay;
  const start = replay.viewAt(0);
  if (!isStrategoView(start) || !isGravonVariant(start, folders)) return refuse('other-game');
  if (illegal) return refuse('illegal', illegal.ply);
  if (!ending || ending.stopped) return refuse('unfinished');
  if (log.opening?.savedTurn) return refuse('saved-board');
  const hidden = COLORS.find((color) => !log.armies[color]);
  if (hidden) return refuse('hidden-army', COLOR_NAMES[hidden]);

  const { history, rules, variant } = replay.viewAt(replay.lastPly) as StrategoView;
  const plies = history.slice(0, replay.lastPly);
  const occupied = plies.findIndex(
    ({ strike }) => strike?.survivor === 'defender' && isMobile(variant, strike.defender),
  );
  if (rules['defender-occupies'] && occupied >= 0) return refuse('defender-occupies', occupied + 1);

  const xml = makeGravonXml(describeGravon(start, plies, ending, players));
  // The moves are legal under Gravon's rules too, but an ending may rest on a rule that it lacks.
  const readBack = parseForeignRecord(xml, {}, folders);
  if (!readBack?.ok || readBack.value.illegal || readBack.value.ending?.reason !== ending.reason) {
    return refuse('other-ending');
  }
  return ok({ xml, notice: describeLostRules(rules) });
}

/** A variant file may call itself classic and be something else. */
function isGravonVariant({ variant }: StrategoView, folders: Folders): boolean {
  const shipped = gravonTypeOf(variant.name) && loadVariant(stratego, variant.name, folders);
  return Boolean(shipped && shipped.terms.variant === makeVariant(variant));
}

function describeLostRules(rules: Rules): string | undefined {
  const lost = RULE_NAMES.filter((name) => rules[name] !== GRAVON_RULES[name]).map(
    (name) => `${RULE_TITLES[name]} was ${rules[name] ? 'on' : 'off'}`,
  );
  return lost.length > 0
    ? `Gravon's format cannot tell that ${listed(lost)}. The moves are the same.`
    : undefined;
}
