import { findFolders } from '../../store/folders.js';
import type { SettingsOptions } from '../options/play.js';
import { loadSettings, namedPort } from '../options/settings.js';
import { printColumns } from '../print.js';

export function config(options: SettingsOptions & { readonly json?: boolean }): void {
  const folders = findFolders();
  const settings = loadSettings(options, folders);
  const { prefs, macros, sources } = settings;
  const port = namedPort(options, settings) ?? null;
  if (options.json) {
    const { config, data } = folders;
    console.log(JSON.stringify({ ...prefs, port, macros, sources, folders: { config, data } }));
    return;
  }
  const values = Object.entries({ ...prefs, port: port ?? '(chosen on the start screen)' });
  console.log(`Prefs, from ${sources.prefs}`);
  printColumns(
    values.map(([name, value]) => ['', name, `${value}${name in options ? ` (from --${name})` : ''}`]),
  );
  console.log(`\nMacros, from ${sources.macros}`);
  printColumns(macros.map((macro, index) => ['', `F${index + 1}`, macro]));
  console.log('\nFolders');
  printColumns([
    ['', 'config', folders.config],
    ['', 'data', folders.data],
  ]);
}
