/** `npm run bench -- [SECTION...]`. docs/benchmarks.md says what each section measures. */

import { cpus } from 'node:os';
import { benchBeliefs } from './beliefs.js';
import { benchCalibration, fitBackstab } from './calibration.js';
import { benchChecksum } from './checksum.js';
import { benchGarbage } from './garbage.js';
import { benchGuests } from './guests.js';
import { benchLight } from './light.js';
import { benchArchive, benchLobby } from './lobby.js';
import { benchManners } from './manners.js';
import { benchMishaps, benchMutants } from './mishaps.js';
import { benchModem } from './modem.js';
import { benchPace } from './pace.js';
import { benchPlayouts } from './playouts.js';
import { benchRealTime } from './real-time.js';
import { benchSoak } from './soak.js';
import { benchTerminal } from './terminal.js';

const SECTIONS = new Map<string, () => string[] | Promise<string[]>>([
  ['pace', benchPace],
  ['checksum', benchChecksum],
  ['garbage', benchGarbage],
  ['playouts', benchPlayouts],
  ['beliefs', benchBeliefs],
  ['calibration', benchCalibration],
  ['manners', benchManners],
  ['backstab-fit', fitBackstab],
  ['real-time', benchRealTime],
  ['light', benchLight],
  ['terminal', benchTerminal],
  ['lobby', benchLobby],
  ['archive', benchArchive],
  ['guests', benchGuests],
  ['modem', benchModem],
  ['soak', benchSoak],
  ['mishaps', benchMishaps],
  ['mutants', benchMutants],
]);

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !SECTIONS.has(name));
if (unknown !== undefined) {
  console.error(`There is no section "${unknown}". Choose from: ${[...SECTIONS.keys()].join(', ')}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}`);
for (const [name, run] of SECTIONS) {
  if (asked.length > 0 && !asked.includes(name)) continue;
  console.log(`\n## ${name}\n`);
  console.log((await run()).join('\n'));
}
