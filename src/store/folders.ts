import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import envPaths from 'env-paths';

export interface Folders {
  /** Prefs, macros, remembered choices and the user's variants. */
  readonly config: string;
  /** Game records and set-ups. */
  readonly data: string;
  /** The package itself. Nothing is ever written there. */
  readonly shipped: string;
}

export function findFolders(home: string | undefined = process.env.STRATEGO_HOME): Folders {
  const shipped = fileURLToPath(new URL('../..', import.meta.url));
  if (home) return { config: resolve(home), data: resolve(home), shipped };
  const { config, data } = envPaths('serial-stratego', { suffix: '' });
  return { config, data, shipped };
}
