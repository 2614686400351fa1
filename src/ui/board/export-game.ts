import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { exportGravon } from '../../formats/gravon-export.js';
import { digestOf } from '../../game-log/digest.js';
import type { Replay } from '../../game-log/replay.js';
import { withHome, writeWhole } from '../../store/files.js';
import type { Context } from '../context.js';
import { Pager, Question } from '../widgets/dialogs.js';
import type { MenuItem } from '../widgets/menu.js';

const NAME_BYTES = 4;

/** With no file named, it makes up a name from the game, so that nothing has to be typed. */
export function exportItem({ tui, folders }: Context, replay: Replay): MenuItem {
  const tell = (...paragraphs: string[]): void => tui.open(new Pager('Export', paragraphs));
  const run = (typed: string): void => {
    const exported = exportGravon(replay, folders);
    if (!exported.ok) {
      tell(exported.reason);
      return;
    }
    const { xml, notice } = exported.value;
    const name = `${replay.log.ruleset.name}-${digestOf(xml, NAME_BYTES)}.xml`;
    const path = typed ? resolve(withHome(typed)) : join(folders.data, 'exports', name);
    const save = (): void => {
      writeWhole(path, xml);
      tell(`Saved in ${path}`, ...(notice ? ['', notice] : []));
    };
    if (typed && existsSync(path)) tui.open(new Question(`Replace ${typed}?`, save));
    else save();
  };
  return { label: 'Export as Gravon XML', command: 'export', run };
}
