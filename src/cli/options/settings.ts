import { devicePath } from '../../lines/ports.js';
import type { Folders } from '../../store/folders.js';
import { Settings } from '../../store/settings.js';
import type { SettingsOptions } from './play.js';

export function loadSettings(options: SettingsOptions, folders: Folders): Settings {
  const { baud, flow } = options;
  return new Settings(folders, options, { ...(baud && { baud }), ...(flow && { flow }) });
}

/** The serial port that the user has named, on the command line or in the prefs. */
export function namedPort(options: SettingsOptions, { prefs }: Settings): string | undefined {
  return options.port ?? devicePath(prefs.device, prefs.unit);
}
