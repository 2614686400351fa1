import { ok, type Result } from '../base/result.js';
import { VIAS, type Via } from '../link/pacer.js';
import type { Context } from './context.js';
import type { LineControls } from './line-controls.js';
import { lineSettingsItem } from './settings-forms.js';
import type { Tui } from './tui.js';
import { Prompt } from './widgets/dialogs.js';
import { group, type Menu, type MenuItem } from './widgets/menu.js';

const VIA_LABELS: Readonly<Record<Via, string>> = {
  direct: 'Direct Line',
  write: 'Through write',
  talk: 'Through talk',
  irc: 'Through IRC',
};

export function lineMenu(context: Context, connection: LineControls): Menu {
  const { tui } = context;
  const reopen = (): void => void report(tui, connection.reopen());
  const vias = VIAS.map((via) => ({
    label: VIA_LABELS[via],
    command: `via-${via}`,
    checked: connection.via === via,
    run: () => {
      connection.via = via;
    },
  }));
  return {
    title: 'Line',
    items: [
      ...modemItems(tui, connection),
      ...group(vias),
      ...group([
        lineSettingsItem(context, connection.kind === 'serial' ? reopen : undefined),
        {
          label: connection.kind === 'exec' ? 'Run the Program Again' : 'Reopen the Line',
          command: 'reopen',
          run: reopen,
        },
      ]),
    ],
  };
}

/** Tells the player how something that takes a while turned out. */
export async function report(tui: Tui, outcome: Promise<Result<string>>): Promise<boolean> {
  const result = await outcome;
  if (result.ok) tui.inform(result.value);
  else tui.warn(result.reason);
  return result.ok;
}

function modemItems(tui: Tui, { modem }: LineControls): MenuItem[] {
  const dial = (number: string): undefined => void report(tui, modem.dial(number));
  const hint = 'The number to call. A comma pauses.';
  const busy = ['dialling', 'answering', 'hanging-up'].includes(modem.state);
  return [
    {
      label: 'Dial...',
      command: 'dial',
      run: (number) =>
        number
          ? dial(number)
          : tui.open(new Prompt({ title: 'Dial', hint, submit: (text) => ok(dial(text)) })),
    },
    { label: 'Answer', command: 'answer', run: () => void report(tui, modem.answer()) },
    { label: 'Hang Up', command: 'hangup', run: () => void report(tui, modem.hangUp()) },
    {
      label: 'Cancel the Call',
      command: 'cancel',
      unavailable: busy ? undefined : 'No call is being made.',
      run: () => modem.cancel(),
    },
    {
      label: 'Assume Connected',
      command: 'online',
      unavailable: modem.state === 'offline' ? undefined : 'The modem is not holding packets back.',
      run: () => modem.assumeOnline(),
    },
  ];
}
