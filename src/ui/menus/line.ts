import { ok, type Result } from '../../base/result.js';
import type { Call } from '../../call/call.js';
import { VIAS, type Via } from '../../link/pacer.js';
import type { OwnContext } from '../context.js';
import type { Tui } from '../tui.js';
import { Prompt } from '../widgets/dialogs.js';
import { group, type Menu, type MenuItem } from '../widgets/menu.js';
import { lineSettingsItem } from './settings-forms.js';

const VIA_LABELS: Readonly<Record<Via, string>> = {
  direct: 'Direct Line',
  write: 'Through write',
  talk: 'Through talk',
  irc: 'Through IRC',
};

/** Answers or redials, whichever `lineAlert` offers. At other times it is an ordinary key. */
const CALL_KEY = 'ctrl-r';

/** What is wrong with the line or wants the player's attention, and the key that deals with it. */
export function lineAlert({ trouble, modem, awaitsRedial, mismatch }: Call): string | undefined {
  if (modem.ringing) return 'The phone is ringing. Ctrl-R answers.';
  return trouble && awaitsRedial ? `${trouble} Ctrl-R redials.` : (trouble ?? mismatch);
}

export function lineMenu(context: OwnContext, call: Call, more: readonly MenuItem[]): Menu {
  const { tui } = context;
  const reopen = (): void => void report(tui, call.reopen());
  const vias = VIAS.map((via) => ({
    label: VIA_LABELS[via],
    command: `via-${via}`,
    checked: call.via === via,
    run: () => {
      call.via = via;
    },
  }));
  return {
    title: 'Line',
    items: [
      ...modemItems(tui, call),
      ...group(vias),
      ...group([
        lineSettingsItem(context, call.kind === 'serial' || call.port ? reopen : undefined),
        {
          label: call.kind === 'exec' ? 'Run the Program Again' : 'Reopen the Line',
          command: 'reopen',
          run: reopen,
        },
        ...more,
      ]),
    ],
  };
}

/** Tells the player how something that takes a while turned out. */
export async function report(tui: Tui, outcome: Result<string> | Promise<Result<string>>): Promise<void> {
  const result = await outcome;
  if (result.ok) tui.inform(result.value);
  else tui.warn(result.reason);
}

export function modemItems(tui: Tui, call: Call): MenuItem[] {
  const { modem, awaitsRedial } = call;
  const dial = (number: string): undefined => void report(tui, modem.dial(number));
  const hint = 'The number to call. A comma pauses.';
  const busy = modem.lostCall === 'answer' || ['dialling', 'answering', 'hanging-up'].includes(modem.state);
  return [
    {
      label: 'Dial...',
      command: 'dial',
      run: (number) =>
        number
          ? dial(number)
          : tui.open(new Prompt({ title: 'Dial', hint, submit: (text) => ok(dial(text)) })),
    },
    {
      label: 'Redial',
      command: 'redial',
      ...(awaitsRedial && !modem.ringing && { key: CALL_KEY }),
      unavailable: awaitsRedial || modem.canRedial ? undefined : 'There is no call to make again.',
      run: () => void report(tui, call.callAgain()),
    },
    {
      label: 'Answer',
      command: 'answer',
      ...(modem.ringing && { key: CALL_KEY }),
      run: () => void report(tui, modem.answer()),
    },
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
      unavailable:
        modem.state === 'offline' ? undefined : 'The game is not waiting for the modem to connect.',
      run: () => modem.assumeOnline(),
    },
  ];
}
