import { attempt } from '../base/failure.js';
import { ok, type Result } from '../base/result.js';
import { capitalized } from '../base/text.js';
import {
  makeParameters,
  type Prefs,
  parseBaud,
  parseMarkersLine,
  parseParameters,
  parseUnit,
} from '../store/prefs.js';
import type { Context } from './context.js';
import { Chooser, Prompt } from './widgets/dialogs.js';
import type { MenuItem } from './widgets/menu.js';

interface Field {
  readonly label: string;
  readonly hint: string;
  /** The port has to be reopened for it to count. */
  readonly ofPort?: boolean;
  show(prefs: Prefs): string;
  parse(text: string): Result<Partial<Prefs>>;
}

function field<Name extends keyof Prefs>(name: Name, parse: (text: string) => Result<Prefs[Name]>) {
  return {
    show: (prefs: Prefs): string => String(prefs[name]),
    parse: (text: string): Result<Partial<Prefs>> => {
      const result = parse(text);
      return result.ok ? ok({ [name]: result.value }) : result;
    },
  };
}

const FIELDS: readonly Field[] = [
  {
    label: 'Baud rate',
    hint: 'The same at both ends of a cable.',
    ofPort: true,
    ...field('baud', parseBaud),
  },
  {
    label: 'Parameters',
    hint: 'Parity, data bits and stop bits, as in N81. Add 7 for RTS/CTS, X for XON/XOFF, S to share the port.',
    ofPort: true,
    show: makeParameters,
    parse: parseParameters,
  },
  {
    label: 'Device',
    hint: 'The port to open at the next start, such as /dev/ttyUSB or COM. serial.device means: ask.',
    ...field('device', ok),
  },
  { label: 'Unit', hint: 'The number that follows the device name.', ...field('unit', parseUnit) },
  { label: 'Modem escape', hint: 'Usually +++.', ...field('escape', ok) },
  { label: 'Hang-up command', hint: 'Usually ATH.', ...field('hangup', ok) },
  { label: 'Speech', hint: 'SPEAK: for a voice, NIL: for silence, or a file.', ...field('speech', ok) },
  {
    label: 'Markers',
    hint: 'Four characters, the same for both players. A change counts from the next game.',
    ...field('markers', parseMarkersLine),
  },
];

export function lineSettingsItem(context: Context, reopenPort?: () => void): MenuItem {
  const { tui, settings } = context;
  const edit = ({ label, hint, ofPort, show, parse }: Field): void => {
    const submit = (text: string): Result => {
      const changes = parse(text.trim());
      if (!changes.ok) return { ...changes, reason: capitalized(changes.reason) };
      const saved = reportSaving(context, 'prefs', () => settings.changePrefs(changes.value));
      if (saved.ok && ofPort) reopenPort?.();
      return saved;
    };
    tui.open(new Prompt({ title: label, hint, initial: show(settings.prefs), submit }));
  };
  const rows = () =>
    FIELDS.map((each) => ({
      label: each.label,
      note: each.show(settings.prefs),
      staysOpen: true,
      pick: () => edit(each),
    }));
  return {
    label: 'Line Settings...',
    command: 'settings',
    run: () => tui.open(new Chooser('Line Settings', rows)),
  };
}

export function editMacrosItem(context: Context): MenuItem {
  const { tui, settings } = context;
  const edit = (initial: string, index: number): void => {
    const submit = (text: string) => reportSaving(context, 'macros', () => settings.changeMacro(index, text));
    tui.open(
      new Prompt({ title: `F${index + 1}`, hint: 'It is sent as it is, with a CR.', initial, submit }),
    );
  };
  const rows = () =>
    settings.macros.map((note, index) => ({
      label: `F${index + 1}`,
      note,
      staysOpen: true,
      pick: () => edit(note, index),
    }));
  return { label: 'Edit Macros...', command: 'macros', run: () => tui.open(new Chooser('Macros', rows)) };
}

function reportSaving({ tui, settings }: Context, file: 'prefs' | 'macros', save: () => void): Result {
  const outcome = attempt(save);
  if (outcome.ok) tui.inform(`Saved in ${settings.sources[file]}.`);
  return outcome;
}
