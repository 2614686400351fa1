import { existsSync } from 'node:fs';
import { loadReplay } from '../../app/load-replay.js';
import { Failure, orFail } from '../../base/failure.js';
import { exportGravon } from '../../formats/gravon-export.js';
import { writeWhole } from '../../store/files.js';
import { findFolders } from '../../store/folders.js';

export function exportGame(file: string, output: string | undefined): void {
  const folders = findFolders();
  const { xml, notice } = orFail(exportGravon(loadReplay(file, {}, folders), folders), file);
  if (output === undefined) process.stdout.write(xml);
  else if (existsSync(output)) throw new Failure(`${output} exists.`, 'Choose another name.');
  else writeWhole(output, xml);
  if (notice) console.error(`stratego: ${notice}`);
}
