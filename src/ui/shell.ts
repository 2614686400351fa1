import { attempt } from '../base/failure.js';
import { type Input, isPress, keyOf } from './input/event.js';
import { Canvas } from './paint/canvas.js';
import { rowIn, type Size } from './paint/geometry.js';
import { padCenter, widthOf, wrapped } from './paint/glyphs.js';
import type { Theme } from './paint/theme.js';
import type { Scene } from './scene.js';
import { itemsOf, type MenuItem } from './widgets/menu.js';
import { Dropdown, drawMenuBar, menuAt } from './widgets/menu-bar.js';
import type { Overlay } from './widgets/overlay.js';
import { Question } from './widgets/question.js';

/** However fast the line or the mouse, the screen is painted no more often than this. */
const FRAME_MS = 12;

/** What the shell needs of a terminal. */
export interface Surface {
  readonly size: Size;
  paint(canvas: Canvas): void;
  forget(): void;
  bell(): void;
}

/** The window: one scene under a menu bar, with any menus and dialogs on top. */
export class Shell {
  private scene: Scene | undefined;
  private overlays: Overlay[] = [];
  private timer: NodeJS.Timeout | undefined;
  private paintedAt = 0;
  /** Hit areas come from drawing, so input that follows a change of shape needs a frame first. */
  private reshaped = false;

  constructor(
    private readonly surface: Surface,
    readonly theme: Theme,
  ) {}

  get size(): Size {
    return this.surface.size;
  }

  isShowing(scene: Scene): boolean {
    return this.scene === scene;
  }

  show(scene: Scene | undefined): void {
    this.scene = scene;
    this.overlays = [];
    this.reshape();
  }

  open(overlay: Overlay): void {
    this.overlays.push(overlay);
    this.reshape();
  }

  inform(text: string): void {
    this.scene?.inform(text);
    this.redraw();
  }

  warn(text: string): void {
    this.scene?.warn(text);
    this.redraw();
  }

  bell(): void {
    this.surface.bell();
  }

  redraw(): void {
    const wait = this.paintedAt + FRAME_MS - performance.now();
    this.timer ??= setTimeout(() => this.paint(), Math.max(0, wait));
  }

  reshape(): void {
    this.reshaped = true;
    this.redraw();
  }

  /** Runs the menu item with this command, as if it had been typed. Returns false if there is none. */
  run(command: string, argument = ''): boolean {
    const item = itemsOf(this.scene?.menus() ?? []).find((candidate) => candidate.command === command);
    if (item) this.runItem(item, argument);
    return item !== undefined;
  }

  handle(input: Input): void {
    if (this.reshaped) this.paint();
    const outcome = attempt(() => this.scene && this.route(this.scene, input));
    if (!outcome.ok) this.warn(outcome.reason);
    this.redraw();
  }

  private route(scene: Scene, input: Input): void {
    const key = keyOf(input);
    const overlay = this.overlays.at(-1);
    // Nothing is done to a scene that cannot be seen.
    if (!this.fits(scene) && (!overlay || input.type === 'mouse')) {
      if (key === 'ctrl-t') this.openMenu(0);
      if (key === 'ctrl-c') this.run('quit');
      return;
    }
    if (overlay instanceof Dropdown && key === 'ctrl-t') {
      this.close(overlay);
      if (this.fits(scene)) scene.handle(input);
    } else if (overlay) {
      this.reshaped = input.type !== 'mouse' || input.action !== 'move';
      overlay.handle(input, () => this.close(overlay));
    } else if (key === 'ctrl-t') {
      this.openMenu(0);
    } else if (isPress(input) && menuAt(scene.menus(), input) >= 0) {
      this.openMenu(menuAt(scene.menus(), input));
    } else {
      const shortcut = key && itemsOf(scene.menus()).find((item) => item.key === key);
      if (shortcut) this.runItem(shortcut, '');
      else scene.handle(input);
    }
  }

  openMenu(index: number): void {
    const pick = (item: MenuItem): void => {
      if (item.confirm && !item.unavailable) this.open(new Question(item.confirm, () => item.run('')));
      else this.runItem(item, '');
    };
    this.open(new Dropdown(() => this.scene?.menus() ?? [], this.scene?.takesCommands ?? false, index, pick));
  }

  private runItem(item: MenuItem, argument: string): void {
    if (item.unavailable) this.warn(item.unavailable);
    else item.run(argument);
  }

  private close(overlay: Overlay): void {
    this.overlays = this.overlays.filter((other) => other !== overlay);
  }

  /** Sends the whole screen again, after something else has written on it. */
  refresh(): void {
    this.surface.forget();
    this.reshape();
  }

  private fits({ needs }: Scene): boolean {
    return this.size.width >= needs.width && this.size.height >= needs.height;
  }

  private paint(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.reshaped = false;
    const { scene, theme } = this;
    if (!scene) return;

    const canvas = new Canvas(this.size, theme.text);
    if (this.fits(scene)) drawScene(canvas, theme, scene);
    else drawTooSmall(canvas, theme, scene.needs);
    for (const overlay of this.overlays) {
      // Only what is on top shows where the keys go.
      canvas.cursor = undefined;
      canvas.restyle(theme.selected, theme.plain ? theme.text : theme.button);
      overlay.draw(canvas, theme);
    }
    this.surface.paint(canvas);
    this.paintedAt = performance.now();
  }
}

function drawScene(canvas: Canvas, theme: Theme, scene: Scene): void {
  drawMenuBar(canvas, theme, scene.menus());
  const heading = scene.heading(theme);
  const width = heading.reduce((sum, { text }) => sum + widthOf(text), 0);
  canvas.spans({ x: canvas.width - width, y: 0, width, height: 1 }, heading);
  scene.draw(canvas, theme);
}

function drawTooSmall(canvas: Canvas, theme: Theme, needs: Size): void {
  const size = `${needs.width}x${needs.height}`;
  const wrap = (text: string): string[] => wrapped(text, Math.max(1, canvas.width - 2));
  const full = wrap(
    `The window is too small: it is ${canvas.width}x${canvas.height}, and this screen needs ${size}. ` +
      'Enlarge it, or press Ctrl-T for the menu.',
  );
  const lines = full.length <= canvas.height ? full : wrap(`Enlarge the window to ${size}.`);
  const top = Math.max(0, (canvas.height - lines.length) >> 1);
  const padded = lines.map((line) => padCenter(line, canvas.width));
  canvas.lines(rowIn(canvas, top), padded, theme.warning);
}
