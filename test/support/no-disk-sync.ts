// Only a power cut could show whether a file has reached the disk, so programs in a test's own process do not
// wait for that. Those in a process of their own still do.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

fs.fsyncSync = fs.fdatasyncSync = () => {};
syncBuiltinESMExports();
