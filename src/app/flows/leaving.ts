/** The questions asked before a game on a line is left. Each runs `leave` at once if nothing would be lost. */

import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { counted } from '../../base/text.js';
import { withHome } from '../../store/files.js';
import { locate } from '../../store/folders.js';
import type { RecordFile } from '../../store/records.js';
import type { OwnContext } from '../../ui/context.js';
import { Chooser, promptFor, Question } from '../../ui/widgets/dialogs.js';
import type { LineSession } from './line-session.js';

type Session = Pick<LineSession, 'context' | 'game' | 'leaveGame'>;

/** Asks about an unsaved record, or else about a game in progress or an arranged army. */
export function checkGame(session: Session, leave: () => void): void {
  checkSaved(session, leave, () => {
    const phase = session.game?.seat.state.phase;
    const saved = phase === 'play' ? ' It is saved, and can be resumed.' : '';
    if (phase === 'play' || phase === 'ready')
      session.context.tui.open(new Question(`Leave the game unfinished?${saved}`, leave));
    else checkSetup(session, leave);
  });
}

/** Runs `next` if all of the game is on disk. Otherwise the player chooses what to do before `leave`. */
export function checkSaved(session: Session, leave: () => void, next = leave): void {
  const record = session.game?.seat.record;
  const abandon = (): void => {
    session.leaveGame();
    leave();
  };
  if (record?.error && !record.append([]).ok) offerRescue(session.context, record, abandon);
  else next();
}

export function checkSetup({ game }: Session, leave: () => void): void {
  if (game) game.screen.leaveSetup(leave);
  else leave();
}

export function checkChat({ context, connection }: LineSession, leave: () => void): void {
  const undelivered = connection.conversation.outbox.length;
  const question = `Leave with ${counted(undelivered, 'message')} not delivered?`;
  if (undelivered > 0) context.tui.open(new Question(question, leave));
  else leave();
}

/** Offers ways to keep a game whose last lines could not be written. */
function offerRescue(context: OwnContext, record: RecordFile, leave: () => void): void {
  const { tui, folders } = context;
  const retry = (): void => (record.append([]).ok ? leave() : offerRescue(context, record, leave));
  const hint =
    'A file on another disk. To go on with the game or count it, copy the file back over the record.';
  const elsewhere = promptFor(
    { title: 'Save Elsewhere', hint, initial: join(tmpdir(), basename(record.path)) },
    (path) => record.saveCopy(locate(withHome(path.trim()), folders)),
    leave,
  );
  const preview = [`${record.error} If you leave now, the end of this game is lost.`];
  const rows = [
    { label: 'Try Again', pick: retry, preview },
    { label: 'Save Elsewhere...', pick: () => tui.open(elsewhere), preview },
    { label: 'Leave Without Saving', pick: leave, preview },
  ];
  tui.open(new Chooser('The Game Is Not Saved', () => rows));
}
