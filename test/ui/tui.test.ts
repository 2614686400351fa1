import { expect, it, onTestFinished, vi } from 'vitest';
import { capabilitiesOf, ownTty } from '../../src/app/own-tty.js';
import { FullScreen } from '../../src/ui/full-screen.js';
import { themeFor } from '../../src/ui/paint/theme.js';
import { Tui } from '../../src/ui/tui.js';

/** Opens a menu of these commands with the second one current. `change` alters it, as a game may. */
function openMenu(commands) {
  const ran = [];
  const item = (command) => ({ label: command, command, run: () => ran.push(command) });
  let menus = [{ title: 'Game', items: commands.map(item) }];
  const surface = {
    size: { width: 80, height: 24 },
    theme: themeFor({ unicode: true, color: true }),
    paint: () => {},
    invalidate: () => {},
  };
  const tui = new Tui();
  tui.attach(new FullScreen(tui, surface));
  const press = (...names) => {
    for (const name of names) tui.handle({ type: 'key', name, raw: '' });
  };
  tui.show({ draw: () => {}, handle: () => {}, menus: () => menus });
  press('ctrl-t', 'down');
  const change = (fresh, before = []) => {
    menus = [...before, { title: 'Game', items: fresh.map(item) }];
  };
  return { ran, press, change };
}

it('runs the item that was chosen, though it and its menu have moved', () => {
  const { ran, press, change } = openMenu(['draw', 'ping', 'resign']);
  change(['ping', 'resign'], [{ title: 'Setup', items: [] }]);
  press('enter');
  expect(ran).toEqual(['ping']);
});

it('runs nothing in place of an item that has gone, until another is chosen', () => {
  for (const [keys, expected] of [
    [['enter'], []],
    [['up', 'enter'], ['draw']],
  ]) {
    const { ran, press, change } = openMenu(['draw', 'ping', 'resign']);
    change(['draw', 'resign']);
    press(...keys);
    expect(ran).toEqual(expected);
  }
});

it.each([
  ['linux', 'v20.19.0', 'xterm', true],
  ['linux', 'v24.2.0', 'vt100', false],
  ['win32', 'v22.16.0', undefined, false],
  ['win32', 'v22.17.0', undefined, true],
  ['win32', 'v24.1.0', undefined, false],
  ['win32', 'v25.0.0', undefined, true],
])('knows whether %s, Node %s and TERM=%s have a mouse', (platform, version, TERM, mouse) => {
  expect(capabilitiesOf({ TERM }, { platform, version }).mouse).toBe(mouse);
});

it('takes a terminal of unknown size for 80x24', () => {
  onTestFinished(() => void vi.restoreAllMocks());
  for (const stream of ['stdin', 'stdout'])
    vi.spyOn(process, stream, 'get').mockReturnValue({ isTTY: true, columns: 0, rows: 0 });
  expect(ownTty().size).toEqual({ width: 80, height: 24 });
});
