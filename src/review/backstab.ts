/** The reasons for a turning point in Backstab. */

import { COLOR_NAMES, opposite } from '../base/color.js';
import { counted } from '../base/text.js';
import { GRID, isJump } from '../games/backstab/position.js';
import { type BackstabView, positionOf } from '../games/backstab/view.js';
import { codeOf, makeSquare, moveName } from '../games/grid.js';
import type { RatedMove } from '../players/analyst.js';

export function explainBackstab(view: BackstabView, played: RatedMove, best: RatedMove): string {
  const enemy = COLOR_NAMES[opposite(view.color)];
  const [ours, better] = [effectsOf(view, played), effectsOf(view, best)];
  const { move, reply } = played;
  const answer = reply && `${enemy} flip ${counted(ours.lost, 'piece')} by ${moveName(GRID, reply)}`;
  const [missed, exposed] = [better.flips - ours.flips, ours.lost - better.lost];

  if (best.chance === 1) return `This let a forced win slip${exposed > 0 ? `, and let ${answer}` : ''}.`;
  if (exposed > 0 && exposed >= missed) {
    const gap = ours.jumps && reply?.to === move.from;
    return gap
      ? `The jump left a gap on ${makeSquare(GRID, move.from)}, and let ${answer}.`
      : `This let ${answer}.`;
  }
  if (missed > 0)
    return `This missed a capture: ${moveName(GRID, best.move)} flips ${counted(better.flips, 'piece')}, not ${ours.flips}.`;
  if (ours.jumps && !better.jumps) return 'A jump adds no piece, and opens a gap. A clone was worth more.';
  if (played.chance === 0) return `After this, ${enemy} could force a win.`;
  return 'The better move leaves the pieces harder to flip in the moves that follow.';
}

/** How many pieces a move flips, and how many the reply then flips. */
function effectsOf(view: BackstabView, { move, reply }: RatedMove) {
  const position = positionOf(view);
  const code = codeOf(move.from, move.to);
  const flips = position.flipsAt(move.to);
  return { flips, lost: reply ? position.after(code).flipsAt(reply.to) : 0, jumps: isJump(code) };
}
