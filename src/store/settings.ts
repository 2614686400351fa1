import type { Folders } from './folders.js';
import { loadMacros, type Macros, saveMacros } from './macros.js';
import { loadPrefs, type Prefs, savePrefs } from './prefs.js';

export interface SettingsFiles {
  readonly prefs?: string | undefined;
  readonly macros?: string | undefined;
}

/** The prefs and macros in force, and the files that they came from. */
export class Settings {
  private filed: { prefs: Prefs; path: string };
  private keys: { macros: Macros; path: string };

  /** `overrides` come from the command line. They hold for this run, and are never saved. */
  constructor(
    private readonly folders: Folders,
    files: SettingsFiles,
    private overrides: Partial<Prefs> = {},
  ) {
    this.filed = loadPrefs(files.prefs, folders);
    this.keys = loadMacros(files.macros, folders);
  }

  get prefs(): Prefs {
    return { ...this.filed.prefs, ...this.overrides };
  }

  get macros(): Macros {
    return this.keys.macros;
  }

  get sources(): { readonly prefs: string; readonly macros: string } {
    return { prefs: this.filed.path, macros: this.keys.path };
  }

  changePrefs(changes: Partial<Prefs>): void {
    const prefs = { ...this.filed.prefs, ...changes };
    this.filed = { prefs, path: savePrefs(prefs, this.filed.path, this.folders) };
    this.overrides = { ...this.overrides, ...changes };
  }

  changeMacro(index: number, text: string): void {
    const macros = this.macros.with(index, text);
    this.keys = { macros, path: saveMacros(macros, this.keys.path, this.folders) };
  }
}
