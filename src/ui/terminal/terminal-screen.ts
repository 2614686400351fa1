import { COLOR_NAMES, opposite } from '../../base/color.js';
import type { Call } from '../../call/call.js';
import type { Monitor } from '../../call/monitor.js';
import type { Caller } from '../../link/peer-detector.js';
import { TERMINAL_OPTIONS, type TerminalOptions } from '../../store/choices.js';
import { type Component, STANDARD_SIZE } from '../component.js';
import type { OwnContext } from '../context.js';
import type { Input, KeyInput } from '../input/event.js';
import { type ButtonArea, Pointer } from '../input/pointer.js';
import { lineAlert, lineMenu } from '../menus/line.js';
import { editMacrosItem } from '../menus/settings-forms.js';
import type { Canvas, Span } from '../paint/canvas.js';
import { rowIn } from '../paint/geometry.js';
import { wrapped } from '../paint/glyphs.js';
import type { Theme } from '../paint/theme.js';
import { Transcript } from '../text/terminal.js';
import type { Reader, TextView } from '../text/view.js';
import { type Button, drawButtons, widthOfButtons } from '../widgets/buttons.js';
import { Pager } from '../widgets/dialogs.js';
import { group, itemsOf, type Menu, type MenuItem } from '../widgets/menu.js';
import { drawStatusBar, type Status } from '../widgets/status-bar.js';
import { Emulator } from './emulator.js';
import { HexView } from './hex-view.js';
import { LineTests } from './line-tests.js';
import { FUNCTION_KEYS, openTools } from './tools.js';

const OPTION_LABELS: Readonly<Record<keyof TerminalOptions, string>> = {
  localEcho: 'Local Echo',
  incomingCr: 'Incoming CR Means',
  enterSends: 'Enter Sends',
  backspaceSends: 'Backspace Sends',
};
const CONTROL_CODES = { CR: '\r', 'CR+LF': '\r\n', LF: '\n', DEL: '\x7f', BS: '\b' };
/** The keys whose sequences a host can switch between two forms, with the letter that ends both. */
const CURSOR_KEYS: Readonly<Record<string, string>> = {
  up: 'A',
  down: 'B',
  right: 'C',
  left: 'D',
  home: 'H',
  end: 'F',
};
/** The menu bar and the status bar. */
const BAR_ROWS = 2;
const MACRO_LABEL_CHARS = 56;

const WELCOME = 'What you type goes down the line. To play, press Ctrl-T, then Enter.';
const WRONG_BAUD =
  'This looks like a wrong baud rate. Both ends must match: see Line > Line Settings. ' +
  'For the art of a BBS, see Terminal > Tools > Character Set.';
const HELP = [
  'What you type goes down the line, Esc and Ctrl-C included. Use it to chat over a cable, to dial, ' +
    'or to log in and start talk, write or IRC. Then set up as Red, Blue or either.',
  '',
  'Ctrl-T            opens the menu; twice sends Ctrl-T',
  'F1 to F10         send the macros; a key with no macro goes down the line',
  'Wheel, Shift-PgUp scroll back',
  '',
  'If the text turns unreadable, choose Terminal > Reset Terminal. Terminal > Tools has a hex view, ' +
    'character sets, a log, and tests for when nothing arrives.',
  '',
  'During a game this shows the raw line, and F2 goes back. Once you type here, its packets wait ' +
    'until you return to the board, so that they cannot spoil a login.',
];

/** The ways from the terminal to a game, and out. */
export interface TerminalExtras {
  /** The menus that come before the terminal's own: starting a game, and quitting. */
  menus(): readonly Menu[];
  /** Shortcuts to some of their items. */
  buttons(): readonly Button[];
  /** More items for the Line menu. */
  lineItems(): readonly MenuItem[];
  /** Replaces the usual banner that shows until the first key. */
  welcome(): string | undefined;
}

/** The terminal that the program opens with, and that shows the raw line during a game. */
export class TerminalScreen implements Component {
  /** Room for the menu bar. */
  readonly minSize = { width: 52, height: 12 };
  readonly forwardsKeys = true;
  readonly lineTests: LineTests;
  showsHex = false;
  private readonly emulator: Emulator;
  private readonly transcript = new Transcript();
  private readonly hexView = new HexView(() => this.lineTests.describeInputs());
  private readonly pointer = new Pointer();
  private buttons: readonly ButtonArea[] = [];
  private notice: (Status & { isCurrent(): boolean }) | undefined;
  private welcomeDismissed = false;

  constructor(
    private readonly context: OwnContext,
    readonly call: Call,
    readonly monitor: Monitor,
    private readonly extras: TerminalExtras,
  ) {
    const { tui } = context;
    const changed = () => tui.isShowing(this) && tui.redraw();
    this.emulator = new Emulator({
      changed,
      reply: (text) => tui.isShowing(this) && call.write(Buffer.from(text)),
      bell: () => tui.isShowing(this) && context.audio.bell(),
    });
    this.lineTests = new LineTests(tui, call, () => this.hexView.describeTotals());
    monitor.listen({
      bytes: (direction, bytes, secret) => {
        this.hexView.add(direction, bytes, secret);
        changed();
      },
      show: (text) => {
        if (!tui.isTeletype) return this.emulator.write(text, call.charset);
        this.transcript.write(text);
        changed();
      },
      reset: () => this.emulator.reset(),
      logFailed: (reason) => tui.warn(reason),
    });
  }

  /** An opponent who is waiting for us to start a game. */
  get waitingPeer(): Caller | undefined {
    return this.monitor.hidesPackets ? this.call.waitingPeer : undefined;
  }

  /** During a game the terminal shows the raw line, packets and all. */
  setInGame(inGame: boolean): void {
    this.welcomeDismissed ||= inGame;
    this.notice = undefined;
    this.monitor.hidesPackets = !inGame;
  }

  menus(): Menu[] {
    const { context } = this;
    const help = (): void =>
      context.tui.open(new Pager('The Terminal', context.tui.isTeletype ? HELP.slice(0, 1) : HELP));
    const scroll = { label: 'Scroll Back', command: '', run: () => this.scrollPages(-1) };
    const reset = { label: 'Reset Terminal', command: '', run: () => this.monitor.reset() };
    const tools = { label: 'Tools...', command: '', run: () => openTools(context, this) };
    const first = this.extras.menus();
    return [
      ...first,
      { title: 'Macros', items: [...this.macroItems(itemsOf(first)), ...group([editMacrosItem(context)])] },
      lineMenu(context, this.call, this.extras.lineItems()),
      { title: 'Terminal', items: [reset, scroll, tools, ...group(this.optionItems())] },
      { title: 'Help', items: [{ label: 'The Terminal', command: '', run: help }] },
    ];
  }

  heading(theme: Theme): Span[] {
    return [{ text: '^T menu ', style: theme.bar }];
  }

  inform(text: string): void {
    this.notify({ text });
  }

  warn(text: string): void {
    this.notify({ text, urgent: true });
  }

  draw(canvas: Canvas, theme: Theme): void {
    const { emulator, view } = this;
    const between = canvas.height - BAR_ROWS;
    // A host on a serial line assumes 80x24 whatever our size, so the emulated screen is never smaller.
    const minimum = this.call.kind === 'exec' ? { width: 0, height: 0 } : STANDARD_SIZE;
    const size = { width: Math.max(canvas.width, minimum.width), height: Math.max(between, minimum.height) };
    emulator.resize(size);
    this.call.resize(size.width, size.height);

    // The bars are hidden while a full-screen program needs their rows.
    const isFull = view === emulator && emulator.needsMoreRows(between);
    const banner = this.banner() ?? (isFull ? undefined : this.welcome());
    const lines = banner ? wrapped(banner.text, canvas.width - 2) : [];
    const top = isFull ? 0 : 1;
    const bottom = canvas.height - top - lines.length;
    view.draw(canvas, theme, { x: 0, y: top, width: canvas.width, height: bottom - top });

    lines.forEach((line, index) => {
      const row = rowIn(canvas, bottom + index);
      const style = banner?.urgent ? theme.barWarning : theme.barAlert;
      canvas.fill(row, style);
      canvas.text(row, ` ${line}`, style);
    });
    if (isFull) this.buttons = [];
    else this.drawStatus(canvas, theme);
  }

  handle(input: Input): void {
    if (input.type === 'mouse') {
      const intent = this.pointer.read(input, { buttons: this.buttons });
      if (intent?.type === 'button') this.context.tui.run(intent.id);
    } else if (input.type === 'wheel') {
      this.view.scroll(input.rows);
    } else if (input.type === 'key') {
      this.handleKey(input);
    } else {
      this.send(input.text.replace(/\r\n?|\n/g, this.codeFor('enterSends')));
    }
  }

  asText({ say }: Reader): TextView {
    return this.transcript.view(
      say,
      () => this.call.label,
      () => (this.banner() ?? this.welcome())?.text,
    );
  }

  send(text: string): void {
    this.notice = undefined;
    this.welcomeDismissed = true;
    this.view.scroll(Infinity);
    this.call.type(text);
  }

  private get view(): Emulator | HexView {
    return this.showsHex ? this.hexView : this.emulator;
  }

  private drawStatus(canvas: Canvas, theme: Theme): void {
    const { log, logTrouble } = this.monitor;
    const parts = [this.call.label, log && 'logging', logTrouble && 'log failed'];
    drawStatusBar(canvas, theme, { text: parts.filter(Boolean).join(theme.separator) });
    const buttons = this.extras.buttons();
    const start = { x: canvas.width - widthOfButtons(buttons) - 1, y: canvas.height - 1 };
    this.buttons = drawButtons(canvas, theme, start, buttons);
  }

  /** A notice goes when the line's state changes. One that is not a warning also goes when an opponent appears. */
  private notify(notice: Status): void {
    const state = () => [lineAlert(this.call), notice.urgent || this.waitingPeer?.color].join();
    const before = state();
    this.notice = { ...notice, isCurrent: () => state() === before };
  }

  private banner(): Status | undefined {
    const { waitingPeer } = this;
    const trouble = lineAlert(this.call);
    if (!this.notice?.isCurrent()) this.notice = undefined;
    if (this.view.scrolledBack) return { text: 'Looking back: PgUp and PgDn scroll, Esc returns.' };
    if (this.notice && !trouble?.includes(this.notice.text)) return this.notice;
    if (trouble) return { text: trouble, urgent: true };
    if (waitingPeer) {
      const { color, resuming } = waitingPeer;
      const action = resuming ? 'resume your game' : `join as ${COLOR_NAMES[opposite(color)]}`;
      return { text: `${COLOR_NAMES[color]} is waiting: ${action} (Ctrl-T, then Enter).` };
    }
    return this.monitor.baudLooksWrong ? { text: WRONG_BAUD, urgent: true } : undefined;
  }

  private welcome(): Status | undefined {
    // The practice modem has a welcome of its own.
    const usual = this.call.kind === 'practice' ? undefined : WELCOME;
    const welcome = this.welcomeDismissed ? undefined : (this.extras.welcome() ?? usual);
    return welcome === undefined ? undefined : { text: welcome };
  }

  private handleKey({ name, raw }: KeyInput): void {
    const { view } = this;
    const key = view.scrolledBack && name.startsWith('page') ? `shift-${name}` : name;
    const letter = CURSOR_KEYS[key];
    if (key === 'shift-pageup' || key === 'shift-pagedown') this.scrollPages(key === 'shift-pageup' ? -1 : 1);
    else if (key === 'escape' && view.scrolledBack) view.scroll(Infinity);
    else if (raw === '\r') this.send(this.codeFor('enterSends'));
    else if (raw === '\x7f') this.send(this.codeFor('backspaceSends'));
    else if (letter) this.send(`\x1b${this.emulator.wantsApplicationArrows ? 'O' : '['}${letter}`);
    else this.send(raw);
  }

  private codeFor(key: 'enterSends' | 'backspaceSends'): string {
    return CONTROL_CODES[this.context.choices.get(key)];
  }

  private scrollPages(pages: number): void {
    this.view.scroll(pages * (this.context.tui.size.height - 4));
  }

  /** A macro gives up its key if one of the `other` items uses it, as Back to the Game uses F2. */
  private macroItems(other: readonly MenuItem[]): MenuItem[] {
    return FUNCTION_KEYS.map((code, index) => {
      const macro = this.context.settings.macros[index];
      const key = `f${index + 1}`;
      return {
        label: macro ? macro.slice(0, MACRO_LABEL_CHARS) : `(no macro: sends ${key.toUpperCase()})`,
        command: '',
        ...(!other.some((item) => item.key === key) && { key }),
        run: () => this.send(macro ? `${macro}\r` : code),
      };
    });
  }

  /** Each item cycles to the option's next value. */
  private optionItems(): MenuItem[] {
    return (Object.keys(OPTION_LABELS) as (keyof TerminalOptions)[]).map((name) => {
      const values: readonly string[] = TERMINAL_OPTIONS[name];
      const value = this.context.choices.get(name);
      const next = values[(values.indexOf(value) + 1) % values.length];
      const run = (): void => {
        this.inform(`${OPTION_LABELS[name]}: ${next}.`);
        this.context.choices.set({ [name]: next });
      };
      return { label: `${OPTION_LABELS[name]}: ${value}`, command: '', run };
    });
  }
}
