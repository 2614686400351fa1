import { type ByColor, COLOR_NAMES, COLORS, type Color } from '../base/color.js';
import { messageOf } from '../base/failure.js';
import { malformed, ok } from '../base/result.js';
import { engineOf } from '../players/create-player.js';
import { describeTotals, type Totals } from '../players/fastplay/tally.js';
import { HUMAN, LEVELS } from '../players/player.js';
import type { Context } from './context.js';
import type { NextGame } from './next-game.js';
import { Chooser, type ChooserRow, Progress, Prompt, promptFor } from './widgets/dialogs.js';

const DEFAULT_GAMES = 100;

export interface PlayersHost {
  readonly next: NextGame;
  plugins(): readonly { readonly name: string }[];
  /** Throws a Failure unless this player can play the next game. */
  checkPlayer(spec: string): void;
  fastplay(
    sides: ByColor<string>,
    games: number,
    signal: AbortSignal,
    onProgress: (totals: Totals) => void,
  ): Promise<unknown>;
}

/** Who plays each colour on the practice line: to play, to watch, or to run in fastplay. */
export class PlayersMenu {
  constructor(
    private readonly context: Context,
    private readonly host: PlayersHost,
    private readonly start: (sides: ByColor<string>) => void,
    private sides: ByColor<string>,
  ) {}

  open(): void {
    this.context.tui.open(new Chooser(`Players for ${this.host.next.ruleset.game.title}`, () => this.rows()));
  }

  private rows(): ChooserRow[] {
    const { sides } = this;
    const watching = COLORS.every((color) => sides[color] !== HUMAN);
    const colors = COLORS.map((color) => ({
      label: COLOR_NAMES[color],
      note: sides[color],
      staysOpen: true,
      pick: () => this.choose(color),
    }));
    const play = {
      heading: '',
      label: watching ? 'Watch' : 'Play',
      pick: () => this.checked(() => this.start(sides)),
    };
    const fastplay = {
      label: 'Fastplay...',
      note: 'many games, totals only',
      pick: () => this.checked(() => this.askCount()),
    };
    return [...colors, play, ...(watching ? [fastplay] : [])];
  }

  private choose(color: Color): void {
    const { tui } = this.context;
    const { game } = this.host.next.ruleset;
    const assign = (spec: string): undefined => {
      this.sides = { ...this.sides, [color]: spec };
    };
    const engine = engineOf(game.name);
    const row = (label: string, note: string): ChooserRow => ({ label, note, pick: () => assign(label) });
    const hint = 'The command of a program that speaks the UCC protocol.';
    const program = new Prompt({
      title: 'Program',
      hint,
      submit: (command) => ok(assign(`exec:${command.trim()}`)),
    });
    const rows = [
      row(HUMAN, 'Someone at this keyboard'),
      ...LEVELS.map((level) => row(level, engine.levels[level])),
      ...this.host.plugins().map(({ name }) => row(name, 'A plug-in')),
      ...(engine.runProgram
        ? [{ label: 'exec...', note: 'Another program', pick: () => tui.open(program) }]
        : []),
    ];
    const index = rows.findIndex(({ label }) => label === this.sides[color]);
    tui.open(new Chooser(COLOR_NAMES[color], () => rows, Math.max(0, index)));
  }

  private checked(then: () => void): void {
    const specs = Object.values(this.sides);
    const computers = specs.filter((spec) => spec !== HUMAN);
    for (const spec of computers.length > 0 ? computers : specs) this.host.checkPlayer(spec);
    then();
  }

  private askCount(): void {
    const hint = 'How many games? The colours alternate.';
    const options = { title: 'Fastplay', hint, initial: String(DEFAULT_GAMES) };
    const parse = (text: string) =>
      /^[1-9]\d{0,6}$/.test(text.trim()) ? ok(Number(text)) : malformed('Type a whole number, such as 100.');
    this.context.tui.open(promptFor(options, parse, (games) => void this.fastplay(games)));
  }

  private async fastplay(games: number): Promise<void> {
    const { tui } = this.context;
    const progress = new Progress('Fastplay', games);
    tui.open(progress);
    try {
      await this.host.fastplay(this.sides, games, progress.signal, (totals) => {
        progress.update(totals.games, describeTotals(totals));
        tui.redraw();
      });
    } catch (error) {
      progress.update(0, [messageOf(error)]);
    }
    progress.stop();
    tui.redraw();
  }
}
