import { ok, type Result } from '../../base/result.js';
import { LOOPBACK, parseAddress } from '../../lines/address.js';
import { parseTcpLine } from '../../lines/open.js';
import type { PortEntry } from '../../lines/ports.js';
import type { Tui } from '../../ui/tui.js';
import { Chooser, type ChooserRow, promptFor } from '../../ui/widgets/dialogs.js';
import type { DoorChoice } from '../plan.js';

const WHERE = 'Where to wait. With 0.0.0.0 any machine can call, and with a port alone only this one.';

/** Asks how the guest will come in. */
export function chooseDoor(tui: Tui, ports: readonly PortEntry[], open: (door: DoorChoice) => void): void {
  const typed = (
    label: string,
    note: string,
    hint: string,
    initial: string,
    parse: (text: string) => Result<DoorChoice>,
  ): ChooserRow => ({
    label: `${label}...`,
    note,
    pick: () => tui.open(promptFor({ title: label, hint, initial }, parse, open)),
  });
  const rows = [
    typed('By ssh', 'your friend types one line', WHERE, '0.0.0.0:2222', parseSsh),
    typed('By telnet', 'not encrypted', WHERE, '0.0.0.0:2323', (text) => parseTcpLine('listen', text)),
    typed(
      'By cable',
      'a terminal on a serial port',
      'Its path, such as /dev/ttyUSB0 or COM3.',
      ports[0]?.path ?? '',
      (path) => ok({ type: 'serial', path: path.trim() }),
    ),
  ];
  tui.open(new Chooser('Invite a Guest', () => rows));
}

function parseSsh(text: string): Result<DoorChoice> {
  const address = parseAddress(text, LOOPBACK);
  return address.ok ? ok({ type: 'ssh', address: address.value }) : address;
}
