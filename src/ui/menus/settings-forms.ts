import { attempt } from '../../base/failure.js';
import { ok, type Result } from '../../base/result.js';
import { capitalized } from '../../base/text.js';
import {
  makeParameters,
  type Prefs,
  parseBaud,
  parseMarkersLine,
  parseParameters,
  parseUnit,
} from '../../store/prefs.js';
import type { OwnContext } from '../context.js';
import { Chooser, Prompt } from '../widgets/dialogs.js';
import type { MenuItem } from '../widgets/menu.js';

interface Field {
  readonly label: string;
  readonly hint: string;
  readonly value: string;
  /** Throws a Failure if the file cannot be written. */
  save(text: string): Result<unknown>;
}

export function lineSettingsItem(context: OwnContext, reopenPort?: () => void): MenuItem {
  const { settings } = context;
  const change = (changes: Result<Partial<Prefs>>, then?: () => void): Result<unknown> => {
    if (!changes.ok) return { ...changes, reason: capitalized(changes.reason) };
    settings.changePrefs(changes.value);
    return ok(then?.());
  };
  const pref = <Name extends keyof Prefs>(
    name: Name,
    parse: (text: string) => Result<Prefs[Name]>,
    then?: () => void,
  ) => ({
    value: String(settings.prefs[name]),
    save: (text: string) => {
      const parsed = parse(text.trim());
      return change(parsed.ok ? ok({ [name]: parsed.value }) : parsed, then);
    },
  });
  const fields = (): Field[] => [
    { label: 'Baud rate', hint: 'The same at both ends of a cable.', ...pref('baud', parseBaud, reopenPort) },
    {
      label: 'Parameters',
      hint: 'Parity, data bits and stop bits, as in N81. Add 7 for RTS/CTS, or X for XON/XOFF.',
      value: makeParameters(settings.prefs),
      save: (text) => change(parseParameters(text.trim()), reopenPort),
    },
    {
      label: 'Device',
      hint: 'The port to open at the next start, such as /dev/ttyUSB or COM. With serial.device, you choose each time.',
      ...pref('device', ok),
    },
    {
      label: 'Unit',
      hint: 'The number that follows the device name: the 0 in /dev/ttyUSB0.',
      ...pref('unit', parseUnit),
    },
    {
      label: 'Modem escape',
      hint: 'What gets the attention of a modem during a call. Usually +++.',
      ...pref('escape', ok),
    },
    {
      label: 'Hang-up command',
      hint: 'What makes the modem end a call. Usually ATH.',
      ...pref('hangup', ok),
    },
    { label: 'Speech', hint: 'SPEAK: for a voice, NIL: for silence, or a file.', ...pref('speech', ok) },
    {
      label: 'Markers',
      hint: 'Four characters that tell moves from other text on the line. Both players need the same, from the next game.',
      ...pref('markers', parseMarkersLine),
    },
  ];
  const run = () => openForm(context, 'Line Settings', 'prefs', fields);
  return { label: 'Line Settings...', command: 'settings', run };
}

export function editMacrosItem(context: OwnContext): MenuItem {
  const { settings } = context;
  const fields = (): Field[] =>
    settings.macros.map((value, index) => ({
      label: `F${index + 1}`,
      hint: 'In the terminal, the key types this text and then Enter.',
      value,
      save: (text) => ok(settings.changeMacro(index, text)),
    }));
  const run = () => openForm(context, 'Macros', 'macros', fields);
  return { label: 'Edit Macros...', command: 'macros', run };
}

/** Lists the fields with their values. Picking one opens a prompt to edit it. */
function openForm(
  { tui, settings }: OwnContext,
  title: string,
  file: 'prefs' | 'macros',
  fields: () => Field[],
): void {
  const rowOf = ({ label, hint, value, save }: Field) => {
    const submit = (text: string): Result<unknown> => {
      const attempted = attempt(() => save(text));
      const saved = attempted.ok ? attempted.value : attempted;
      if (saved.ok) tui.inform(`Saved in ${settings.sources[file]}.`);
      return saved;
    };
    const pick = () => tui.open(new Prompt({ title: label, hint, initial: value, submit }));
    return { label, note: value, staysOpen: true, pick };
  };
  tui.open(new Chooser(title, () => fields().map(rowOf)));
}
